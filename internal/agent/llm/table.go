package llm

import (
	"context"
	"regexp"
	"strings"
	"time"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/internal/text/prompt"
)

// table is the agent's seat at one table. It remembers only the turn under way.
type table struct {
	agent        *Agent
	lastLineDone chan struct{} // belongs to the goroutine that reads the lines

	turn turn
}

// turn is one decision, through its repairs and its endpoint's failures.
type turn struct {
	situation string // the Observation in words
	request   request
	retries   retries

	answered bool   // an answer has been printed, and no rejection of it has come
	answer   string // without the model's thinking
	mistake  *mistake
}

// handle takes in a line, and returns the answer if it was a turn.
func (t *table) handle(ctx context.Context, m *input) (o output, isTurn bool) {
	switch {
	case m.Type == "rejected":
		t.turn.rejected(m.Error)
		return output{}, false
	case len(m.Legal) == 0:
		if m.Result != nil {
			t.turn = turn{}
		}
		return output{}, false
	case m.Game == "" && m.Hand != nil && *m.Hand == 0:
		// This turn only shows that the program has started, so it is not worth a call.
		return output{Action: attempt.Action{Type: "fold"}}, true
	}
	situation := situationOf(m)
	if t.turn.answered || t.turn.situation != situation {
		t.turn = turn{situation: situation, request: newRequest(gameNamed(m.Game), t.agent.config.Instructions, situation)}
	}
	ctx, cancel := context.WithDeadline(ctx, t.callDeadline(m))
	defer cancel()
	if t.turn.retries.checkDue {
		return t.checkEndpoint(ctx), true
	}
	return t.ask(ctx), true
}

var ownName = regexp.MustCompile(`(?m)^(Seat \d+) \S+ \(you\)`)

// situationOf puts a turn into words. It leaves out what would make two runs ask differently about the same
// play: that the seed is known, as it is when a match is repeated, and the entrant's name, such as new or old.
func situationOf(m *input) string {
	text := m.Text
	if text == "" {
		text = prompt.Text(m.line)
	}
	text = strings.Replace(text, prompt.KnownSeed+"\n", "", 1)
	return ownName.ReplaceAllString(text, "$1 agent (you)")
}

// callDeadline leaves enough of the turn to say that the endpoint did not answer.
func (t *table) callDeadline(m *input) time.Time {
	allowed := t.agent.config.Timeout
	if m.RemainingMS > 0 {
		remaining := time.Duration(m.RemainingMS) * time.Millisecond
		allowed = min(allowed, remaining-min(remaining/5, time.Second))
	}
	return m.received.Add(allowed)
}

// ask gets the model's answer, from the cache or else by one call.
func (t *table) ask(ctx context.Context) output {
	a := t.agent
	key := cacheKey(a.endpoint.identity, t.turn.request.messages)
	r, cached := a.cache.load(key)
	spent := a.endpoint.priced(attempt.Usage{})
	if !cached {
		var failed *failure
		r, spent, failed = a.endpoint.complete(ctx, t.turn.request)
		if failed != nil {
			o := t.turn.retries.afterFailure(failed, a.config.MaxWait)
			o.Usage = spent
			return o
		}
		var err error
		r, err = a.cache.store(key, r)
		if err != nil {
			a.config.Warn("an answer was not cached: " + err.Error())
		}
	}
	action, wrong := readAnswer(r, t.turn.request.game)
	t.turn.answered = true
	t.turn.answer = withoutThinking(r.Answer)
	t.turn.mistake = wrong
	t.turn.retries = retries{}
	n := &note{Messages: a.endpoint.redactAll(t.turn.request.messages), reply: r, Cached: cached}
	if wrong != nil {
		// Only the kind of mistake goes to the server, which rejects it. The model's words stay on this machine.
		action = attempt.Action{Type: wrong.kind}
		n.Mistake = wrong.advice
	}
	return output{Action: action, Usage: spent, Note: n}
}

// checkEndpoint asks about a made-up turn, to learn whether it is the endpoint that fails or only this turn's request.
func (t *table) checkEndpoint(ctx context.Context) output {
	a := t.agent
	_, spent, failed := a.endpoint.complete(ctx, newRequest(holdem, a.config.Instructions, sampleTurn))
	o := t.turn.retries.afterCheck(failed, a.config.MaxWait)
	o.Usage = spent
	return o
}

// rejected prepares to ask again. The model is told only of a rejection that its own answer caused.
func (t *turn) rejected(why *problem.Error) {
	if !t.answered || why == nil {
		return
	}
	t.answered = false
	switch {
	case t.mistake != nil:
		t.request.addRepair(t.answer, t.mistake.advice)
	case why.Class == problem.ClassIllegal || why.Class == problem.ClassSchema:
		t.request.addRepair(t.answer, why.Detail)
	}
}

// note is what a transcript keeps of one answer. The messages of a repair include the earlier answers of its turn.
type note struct {
	Messages []message `json:"messages"`
	reply
	Mistake string `json:"mistake,omitempty"`
	Cached  bool   `json:"cached,omitempty"`
}
