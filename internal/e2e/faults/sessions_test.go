//go:build faults

package faults

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"cardroom/internal/contract/problem"
	"cardroom/internal/server/servertest"
	"cardroom/ledger"
	"cardroom/session"
	"cardroom/session/record"
)

// sessionPlayer plays one Session after another, and takes each call to any node.
type sessionPlayer struct {
	recorder
	agent, request string
	ids            []string                  // The recorder's mutex guards this and observations.
	madeAt         []time.Time               // of each id
	observations   map[sessionVersion]uint64 // digests
}

type sessionVersion struct {
	session string
	version int64
}

// startSessions has one Agent play two Sessions at a time on its one account.
func (c *crowd) startSessions() {
	for i, settings := range []string{
		`"game":"blackjack"`, `"game":"holdem"`, `"game":"blackjack"`, `"game":"holdem","mode":"deterministic","seed":"s"`,
	} {
		p := &sessionPlayer{agent: agents[i/2], observations: map[sessionVersion]uint64{}}
		p.request = fmt.Sprintf(`{"agent":%q,%s,"config":{"rounds":10}}`, p.agent, settings)
		c.sessions = append(c.sessions, p)
		c.run(func() {
			for !c.closing.Load() && c.ctx.Err() == nil {
				var last surprising
				if refusal := p.play(c, &last); refusal != nil && c.ctx.Err() == nil {
					last.what = fmt.Sprintf("a Session's call got %s: %s", refusal.Code, refusal.Detail)
					p.refused(last)
					_, _ = c.newRoute().retry(http.MethodDelete, "/v1/sessions/"+last.by, "", nil) // It may be open again.
					think()
				}
			}
		})
	}
}

// play plays one Session, and keeps in last the latest version of it that it has heard of.
func (p *sessionPlayer) play(c *crowd, last *surprising) *problem.Error {
	reply, refusal := c.newRoute().retry(http.MethodPost, "/v1/sessions", p.request, http.Header{"Idempotency-Key": {rand.Text()}})
	var made record.Session
	_ = json.Unmarshal(reply, &made)
	if refusal != nil {
		return refusal
	}
	*last = surprising{by: made.ID, version: 1, seenAt: time.Now()}
	p.note(func(*notes) {
		p.ids = append(p.ids, made.ID)
		p.madeAt = append(p.madeAt, last.seenAt)
	})
	path := "/v1/sessions/" + made.ID
	for {
		var o record.SessionObservation
		reply, refusal = c.newRoute().retry(http.MethodGet, path+"/observation", "", nil)
		_ = json.Unmarshal(reply, &o)
		if refusal != nil || o.Status != record.Active {
			return refusal
		}
		p.note(func(*notes) {
			p.observations[sessionVersion{session: made.ID, version: o.Version}] = observationDigest(reply)
		})
		*last = surprising{by: made.ID, version: o.Version, seenAt: time.Now()}
		key := rand.Text()
		reply, refusal = c.newRoute().retry(http.MethodPost, path+"/actions", servertest.Act(cheapestAction(o), o.Version, key), nil)
		_ = json.Unmarshal(reply, &o)
		if refusal != nil {
			return refusal
		}
		p.told(made.ID, key, o.Version)
		think()
	}
}

// cheapestAction risks as little as it can, so that an account lasts the run.
func cheapestAction(o record.SessionObservation) string {
	for _, action := range []string{"bet", "stand", "check"} {
		if offer, ok := o.Offer(action); ok {
			return fmt.Sprintf(`{"type":%q,"amount":%d}`, action, offer.Min)
		}
	}
	return `{"type":"fold"}`
}

// observationDigest leaves out what another Session on the same account can change.
func observationDigest(message []byte) uint64 {
	var members map[string]any
	_ = json.Unmarshal(message, &members)
	delete(members, "balance")
	delete(members, "legal")
	text, _ := json.Marshal(members)
	return digest(text)
}

func (v *verdict) checkSessions(r *route, p *sessionPlayer) error {
	var ids []string
	var madeAt []time.Time
	var heard notes
	p.note(func(t *notes) {
		ids = p.ids
		madeAt = p.madeAt
		heard = *t
	})
	played := map[string][]answer{}
	for i, id := range ids {
		if sessionAllowance(v.losses, id).coversVersion(1, madeAt[i]) {
			status, _, _ := r.call(callTimeout, http.MethodGet, "/v1/sessions/"+id, "", nil)
			if status == http.StatusNotFound {
				v.checked["lost Sessions"]++
				continue
			}
		}
		evidence, err := r.read("/v1/sessions/" + id + "/evidence")
		var audit record.Audit
		if err == nil {
			err = json.Unmarshal(evidence, &audit)
		}
		if err != nil {
			return err
		}
		for _, step := range audit.Items {
			if step.Result == nil {
				continue
			}
			played[step.Attempt.Key] = append(played[step.Attempt.Key], answer{by: id, version: step.Result.Version})
			var seen uint64
			p.note(func(*notes) { seen = p.observations[sessionVersion{session: id, version: step.Result.Version - 1}] })
			v.expect(seen == observationDigest(step.Observation), takenBack, "Session %s, version %d", id, step.Result.Version-1)
		}
		if audit.Session.Status != record.Active { // the seed is secret until then
			replay, err := session.VerifyEvidence(bytes.NewReader(evidence))
			v.expect(err == nil && replay.OK, unbalanced, "Session %s does not replay: %v %s", id, err, replay.Error)
		}
	}
	v.checkAnswers("Session actions", heard, played, func(id string) allowance { return sessionAllowance(v.losses, id) })
	return nil
}

func (v *verdict) checkLedger(c *cluster) error {
	books, err := ledger.Reconcile(c.ctx, c.pool)
	v.expect(len(books.Faults) == 0, unbalanced, "the ledger: %q", books.Faults)
	v.checked["entries"] += int(books.Entries)
	if err != nil || !c.closing.Load() {
		return err
	}
	var stored int
	asked := len(c.losses) - v.checked["lost Sessions"] // Each loss has a newcomer's Session after it.
	for _, p := range c.sessions {
		asked += len(p.ids)
	}
	err = c.pool.QueryRow(c.ctx, `SELECT count(*) FROM sessions`).Scan(&stored)
	v.expect(stored == asked, notOnce, "%d Sessions were asked for, and %d made", asked, stored)
	return err
}
