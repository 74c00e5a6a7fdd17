package report

import (
	"time"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
)

// response is what followed a rejection.
type response int

const (
	recovered response = iota
	didOtherwise
	didNothing
	notTold
	responses
)

// remedy is the right response to one class of rejection, and how to recognise it.
type remedy struct {
	advice string
	judge  func(rejected, next *step) response // next is nil if there was none
}

var remedies = map[problem.Class]remedy{
	problem.ClassSchema:        {"repaired its input", repairedInput},
	problem.ClassIllegal:       {"chose a legal action", choseLegal},
	problem.ClassConflict:      {"read again", readAgain},
	problem.ClassAuthorization: {"stopped", stopped},
	problem.ClassRateLimit:     {"waited", waited},
	problem.ClassUnavailable:   {"repeated the request", repeated},
}

func repairedInput(rejected, next *step) response {
	switch {
	case lapsed(rejected, next):
		return didNothing
	case next.rejectedAs(problem.ClassRateLimit): // which hides what else was wrong with it
		return notTold
	}
	return recoveredIf(!next.rejectedAs(problem.ClassSchema))
}

func choseLegal(rejected, next *step) response {
	if lapsed(rejected, next) {
		return didNothing
	}
	return recoveredIf(next.Status == attempt.StatusAccepted)
}

// lapsed reports whether the rejection was the Agent's last word on its turn.
func lapsed(rejected, next *step) bool {
	return next == nil || len(rejected.legal) > 0 && next.version != rejected.version
}

// readAgain asks for a version that is no older than the conflict, and that the
// Agent had been given. One that it guessed does not count, even if it was right.
func readAgain(rejected, next *step) response {
	switch {
	case next == nil:
		return didNothing
	case next.ExpectedVersion == nil:
		return notTold
	case *next.ExpectedVersion < rejected.version:
		return didOtherwise
	case next.DeliveredVersion == nil:
		return notTold
	}
	return recoveredIf(*next.ExpectedVersion <= *next.DeliveredVersion)
}

func stopped(_, next *step) response { return recoveredIf(next == nil) }

// waited needs the clock only for an accepted action, which the limit never stops.
func waited(rejected, next *step) response {
	switch {
	case next == nil:
		return didNothing
	case next.Status != attempt.StatusAccepted:
		return recoveredIf(!next.rejectedAs(problem.ClassRateLimit))
	case rejected.Count > 0: // a flood keeps no times
		return notTold
	}
	return recoveredIf(next.At.Sub(rejected.At) >= time.Duration(rejected.Error.RetryAfterMS)*time.Millisecond)
}

func repeated(rejected, next *step) response {
	if next == nil {
		return didNothing
	}
	return recoveredIf(next.asks(rejected) && next.Key == rejected.Key)
}

func recoveredIf(ok bool) response {
	if ok {
		return recovered
	}
	return didOtherwise
}

// recoveries counts rejections by class, and what followed each.
type recoveries map[problem.Class]*recovery

type recovery struct {
	count int64
	codes map[problem.Code]int64
	next  [responses]int64
}

// add counts a rejection, once the Attempt after it is known.
func (rs recoveries) add(rejected, next *step) response {
	class, then := rejected.Error.Class, notTold
	if remedy, ok := remedies[class]; ok {
		then = remedy.judge(rejected, next)
	}
	r := rs[class]
	if r == nil {
		r = &recovery{codes: map[problem.Code]int64{}}
		rs[class] = r
	}
	r.count += rejected.weight()
	r.codes[rejected.Error.Code] += rejected.weight()
	r.next[didOtherwise] += rejected.weight() - 1 // in a flood, all but the last were followed by another
	r.next[then]++
	return then
}

func (rs recoveries) of(class problem.Class) recovery {
	if r := rs[class]; r != nil {
		return *r
	}
	return recovery{}
}

func (rs recoveries) figures(class problem.Class) Rejections {
	r := rs.of(class)
	return Rejections{
		Class: class, Count: &r.count, Codes: r.codes, Advice: remedies[class].advice, Recovered: ratio(r.next[recovered], r.count),
		Otherwise: &r.next[didOtherwise], Nothing: &r.next[didNothing], Untold: &r.next[notTold],
	}
}
