package attempt

import (
	"time"
	"unicode/utf8"

	"cardroom/internal/contract/problem"
)

// Status is how an Attempt ended.
type Status string

// A retry is neither accepted nor rejected anew, so it is never counted as either.
const (
	StatusAccepted Status = "accepted"
	StatusRejected Status = "rejected"
	StatusReplayed Status = "replayed"
)

// Record is an Attempt as an audit shows it.
type Record struct {
	ID               int64          `json:"id" doc:"Orders the Attempts of one Room or Session."`
	At               time.Time      `json:"at"`
	Status           Status         `json:"status" enum:"accepted,rejected,replayed"`
	Error            *problem.Error `json:"error,omitempty"`
	Repeats          int64          `json:"repeats,omitempty" doc:"For a retry: the id of the Attempt that it repeats."`
	Count            int64          `json:"count,omitempty" doc:"For a flood: how many Attempts this one item stands for."`
	Action           *Action        `json:"action,omitempty" doc:"If it could be read."`
	ExpectedVersion  *int64         `json:"expected_version,omitempty" doc:"If it could be read."`
	DeliveredVersion *int64         `json:"delivered_version,omitempty" doc:"The newest version that the Agent had been given, if known."`
	TookMS           float64        `json:"took_ms" doc:"From the start of the turn to the Attempt's arrival."`
	Usage            *Usage         `json:"usage,omitempty" doc:"The Agent's own claim."`

	Key           string `json:"idempotency_key,omitempty" doc:"For the Owner only."`
	Request       string `json:"request,omitempty" doc:"For the Owner only: the first 2,048 bytes as sent."`
	RequestBase64 []byte `json:"request_base64,omitempty" doc:"In place of request, if those bytes are not UTF-8."`
}

// NewRecord writes down a Submission and its Outcome. Delivered is -1 if it is not known.
func NewRecord(s Submission, o Outcome, at time.Time, delivered int64, took time.Duration) Record {
	r := Record{
		At: at.UTC().Truncate(time.Microsecond), Status: StatusAccepted, Error: o.Err, Repeats: o.Repeats,
		TookMS: float64(took.Microseconds()) / 1000, Usage: s.Usage, Key: s.Key,
	}
	if o.Replayed {
		r.Status = StatusReplayed
	} else if o.Err != nil {
		r.Status = StatusRejected
	}
	if s.Action.Type != "" {
		r.Action = &s.Action
	}
	if s.ExpectedVersion >= 0 {
		r.ExpectedVersion = &s.ExpectedVersion
	}
	if delivered >= 0 {
		r.DeliveredVersion = &delivered
	}
	if utf8.Valid(s.Raw) {
		r.Request = string(s.Raw)
	} else {
		r.RequestBase64 = s.Raw
	}
	return r
}

// Prior returns the Attempt as [Judge] compares a retry with it, or nil if it used no key up.
func (r *Record) Prior() *Prior {
	outcome := Outcome{Err: r.Error, Replayed: r.Status == StatusReplayed}
	if !outcome.UsesKey() {
		return nil
	}
	return &Prior{ID: r.ID, Action: *r.Action, ExpectedVersion: *r.ExpectedVersion, Err: r.Error}
}
