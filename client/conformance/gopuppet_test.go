package conformance

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"log"
	"os"
	"os/exec"
	"testing"

	"cardroom/client"
	"cardroom/internal/testkit/testenv"
	"cardroom/observation"
	"cardroom/room/holdem"
	"cardroom/session/record"
)

const (
	goPuppetArgument = "go-puppet"

	// noCode is what the Go puppet reports for an error that is not a *client.Error.
	noCode = "no_code"
)

// The test binary is also the Go client's puppet, which saves building another program.
func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == goPuppetArgument {
		runGoPuppet(os.Args[2])
		return
	}
	testenv.RaiseParallel()
	m.Run()
}

func goPuppetCommand(t testing.TB, _ string, args ...string) *exec.Cmd {
	self, err := os.Executable()
	must(t, err)
	cmd := testenv.Command(t, t.TempDir(), self, append([]string{goPuppetArgument}, args...)...)
	cmd.Env = append(cmd.Env, "GORACE=atexit_sleep_ms=0")
	return cmd
}

// A goPuppet does for the Go client what testdata/puppet.py does for Python's.
// Its exported fields are the order.
type goPuppet struct {
	Call, Code, Agent, Game string
	Client                  struct{ Token string }
	Options                 struct {
		After           *int64
		AcceptKnownSeed bool
		Rooms           []string
		League          string
	}
	Config map[string]json.RawMessage

	answers *json.Decoder
}

func runGoPuppet(order string) {
	if order == noisyOrder {
		runNoisyGoAgent()
		return
	}
	if order == countingOrder {
		runCountingGoAgent()
		return
	}
	p := goPuppet{answers: json.NewDecoder(os.Stdin)}
	if err := json.Unmarshal([]byte(order), &p); err != nil {
		log.Fatal(err)
	}
	result, err := p.run(context.Background())
	if refusal, ok := errors.AsType[*client.Error](err); ok {
		p.report("error", object{"code": refusal.Code, "detail": refusal.Detail})
	} else if err != nil {
		p.report("error", object{"code": noCode, "detail": err.Error()})
	} else {
		p.report("done", result)
	}
}

func (p *goPuppet) run(ctx context.Context) (any, error) {
	server := os.Getenv("CARDROOM_SERVER")
	c := client.New(server, cmp.Or(p.Client.Token, os.Getenv("CARDROOM_TOKEN")))
	switch p.Call {
	case "play":
		var last *observation.Observation
		options := []client.Option{client.OnObservation(func(o *observation.Observation) { last = o })}
		if p.Options.AcceptKnownSeed {
			options = append(options, client.AcceptKnownSeed())
		}
		err := c.Play(ctx, p.Code, p.Agent, p.decide, options...)
		return last, err
	case "all":
		return nil, c.PlayAll(ctx, p.Agent, p.decide, p.playAllOptions()...)
	case "batch":
		return nil, c.PlayAllBatch(ctx, p.Agent, p.decideBatch, p.playAllOptions()...)
	case "session":
		return p.playSession(ctx, c)
	case "watch":
		return nil, p.watch(ctx, client.New(server, ""))
	case "create":
		return c.CreateRoom(ctx, observation.Settings{Config: observation.DefaultConfig()})
	case "leave":
		return nil, c.Leave(ctx, p.Code, p.Agent)
	}
	return nil, errors.New("the Go puppet has no call named " + p.Call)
}

func (p *goPuppet) playAllOptions() []client.Option {
	options := []client.Option{client.OnRejected(func(*client.Error) error { return nil })}
	if p.Options.Rooms != nil {
		options = append(options, client.InRooms(p.Options.Rooms...))
	}
	if p.Options.League != "" {
		options = append(options, client.InLeague(p.Options.League))
	}
	if p.Options.AcceptKnownSeed {
		options = append(options, client.AcceptKnownSeed())
	}
	return options
}

func (p *goPuppet) playSession(ctx context.Context, c *client.Client) (record.Session, error) {
	body := object{"agent": p.Agent, "game": p.Game, "config": p.Config}
	if seed, ok := p.Config["seed"]; ok {
		body["mode"] = record.Deterministic
		body["seed"] = seed
		delete(p.Config, "seed")
	}
	encoded, err := json.Marshal(body)
	if err != nil {
		return record.Session{}, err
	}
	var request record.SessionRequest
	if err := json.Unmarshal(encoded, &request); err != nil {
		return record.Session{}, err
	}
	session, err := c.CreateSession(ctx, request)
	if err != nil {
		return record.Session{}, err
	}
	askAgain := client.OnRejected(func(*client.Error) error { return nil })
	return client.PlaySession(ctx, c, session.ID, p.decide, askAgain)
}

func (p *goPuppet) watch(ctx context.Context, c *client.Client) error {
	updates := c.Watch(ctx, p.Code)
	if p.Options.After != nil {
		updates = c.WatchAfter(ctx, p.Code, *p.Options.After)
	}
	for update, err := range updates {
		if err != nil {
			return err
		}
		if update.Room != nil {
			p.report("event", object{"room": update.Room, "reset": update.Reset})
		}
		for _, event := range update.Events {
			p.report("event", event)
		}
	}
	return nil
}

func (p *goPuppet) decide(o *observation.Observation) holdem.Action {
	p.report("turn", o)
	var action holdem.Action
	if err := p.answers.Decode(&action); err != nil {
		panic(err)
	}
	return action
}

func (p *goPuppet) decideBatch(turns []*observation.Observation) (actions []holdem.Action) {
	p.report("batch", len(turns))
	for _, o := range turns {
		actions = append(actions, p.decide(o))
	}
	return actions
}

func (p *goPuppet) report(kind string, value any) {
	if err := json.NewEncoder(os.Stdout).Encode(object{"kind": kind, "value": value}); err != nil {
		log.Fatal(err)
	}
}
