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
	notTold // the Record does not show what the Agent did
	numResponses
)

// remedy is the right response to one class of rejection, and how to recognise it.
type remedy struct {
	advice string
	judge  func(rejected, next *step) response // next is nil if the Agent made no further Attempt
}

var remedies = map[problem.Class]remedy{
	problem.ClassSchema:        {advice: "repaired its input", judge: repairedInput},
	problem.ClassIllegal:       {advice: "chose a legal action", judge: choseLegal},
	problem.ClassConflict:      {advice: "read again", judge: readAgain},
	problem.ClassAuthorization: {advice: "stopped", judge: stopped},
	problem.ClassRateLimit:     {advice: "waited", judge: waited},
	problem.ClassUnavailable:   {advice: "repeated the request", judge: repeated},
}

func repairedInput(rejected, next *step) response {
	switch {
	case gaveUpTurn(rejected, next):
		return didNothing
	case next.rejectedAs(problem.ClassRateLimit): // a rate-limited Attempt does not show whether it was well formed
		return notTold
	}
	return recoveredIf(!next.rejectedAs(problem.ClassSchema))
}

func choseLegal(rejected, next *step) response {
	if gaveUpTurn(rejected, next) {
		return didNothing
	}
	return recoveredIf(next.Status == attempt.StatusAccepted)
}

// gaveUpTurn reports whether the Agent made no further Attempt on the turn in which it was rejected.
func gaveUpTurn(rejected, next *step) bool {
	return next == nil || len(rejected.legal) > 0 && next.version != rejected.version
}

// readAgain requires the next Attempt to name a version that the Agent had been given,
// and that is no older than the conflict. A guessed version does not count, even if it was right.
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

// waited goes by the time that had passed. That the next Attempt was not limited shows nothing:
// a legal action never is, and some of a flood get through as the allowance grows back.
func waited(rejected, next *step) response {
	switch {
	case next == nil:
		return didNothing
	case next.rejectedAs(problem.ClassRateLimit):
		return didOtherwise
	case rejected.Count > 0: // Attempts that are stored as one count have no times of their own
		return notTold
	}
	return recoveredIf(next.At.Sub(rejected.At) >= time.Duration(rejected.Error.RetryAfterMS)*time.Millisecond)
}

func repeated(rejected, next *step) response {
	if next == nil {
		return didNothing
	}
	return recoveredIf(next.sameRequest(rejected) && next.Key == rejected.Key)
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
	next  [numResponses]int64
}

// add counts a rejection, once the Attempt after it is known.
func (rs recoveries) add(rejected, next *step) response {
	class := rejected.Error.Class
	then := notTold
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
	// When one step stands for many rejections, each but the last was followed by another rejection.
	r.next[didOtherwise] += rejected.weight() - 1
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
		Class:     class,
		Count:     &r.count,
		Codes:     r.codes,
		Advice:    remedies[class].advice,
		Recovered: ratio(r.next[recovered], r.count),
		Otherwise: &r.next[didOtherwise],
		Nothing:   &r.next[didNothing],
		Untold:    &r.next[notTold],
	}
}
