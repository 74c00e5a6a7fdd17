package session

import (
	"fmt"

	"cardroom/internal/text"
)

// Verdict is what replaying an evidence file found.
type Verdict struct {
	Session string `json:"session"`
	Agent   string `json:"agent"`
	Game    string `json:"game"`
	OK      bool   `json:"ok"`
	// Where is the first part that is wrong, such as items[12].result.entries[0].amount.
	Where string `json:"where,omitempty"`
	Error string `json:"error,omitempty"`
	// What agreed with the replay.
	Attempts    int64 `json:"attempts"`
	Transitions int64 `json:"transitions"`
	Entries     int64 `json:"entries"`
	Rounds      int64 `json:"rounds"`
	Net         int64 `json:"net"`
	// Seal is the same in every copy of this evidence that the server gives the same viewer.
	Seal string `json:"seal,omitempty"`
	// Unproved lists what even a file that agrees does not show.
	Unproved []string `json:"unproved,omitempty"`
}

// String describes the Verdict in words.
func (v Verdict) String() string {
	words := fmt.Sprintf("Session %+.40q (%+.40q playing %+.40q) ", v.Session, v.Agent, v.Game)
	if !v.OK {
		return words + fmt.Sprintf("does not agree with its replay at %s: %s", v.Where, v.Error)
	}
	words += fmt.Sprintf("agrees with its replay: %s, %s, %s, %s, net %+d.\nSeal: %s\n",
		text.Plural(v.Attempts, "Attempt"), text.Plural(v.Transitions, "Transition"), text.Plural(v.Entries, "entry"),
		text.Plural(v.Rounds, "round"), v.Net, v.Seal)
	words += "Replay does not prove:"
	for _, limit := range v.Unproved {
		words += "\n  - " + limit
	}
	return words
}

func (r *replay) verdict(ok bool) Verdict {
	v := Verdict{
		Session: r.session.ID, Agent: r.session.Agent, Game: r.session.Game, OK: ok,
		Attempts: r.attempts, Transitions: r.position.Version, Entries: r.entries, Rounds: r.position.Played, Net: r.position.Net,
	}
	if !ok {
		return v
	}
	v.Seal = r.seal.String()
	v.Unproved = []string{
		"who or what chose the actions, or why: it rebuilds the engine's Transitions, not the Agent's choices",
		"that a server wrote this file, or its times and usage: anybody can compute digests, so compare the seal with a fresh download's",
	}
	if r.setup.Blind {
		v.Unproved = append(v.Unproved,
			"that the seed was random and kept secret: it only matches seed_hash, which you can compare with the one published at the start",
			"what the account held before the Session")
	} else {
		v.Unproved = append(v.Unproved, "that the Agent played blind: its Owner chose the seed, and so could know every card")
	}
	if r.shared {
		v.Unproved = append(v.Unproved, "the entries that other Sessions or a top-up added to the account meanwhile, whose sum is taken as given")
	}
	return v
}
