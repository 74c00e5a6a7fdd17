package llm

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	openai "github.com/sashabaranov/go-openai"
)

// cause is why a call gave no answer. None of them is the model's fault.
type cause int

const (
	rateLimited    cause = iota
	broken               // a server error, a lost connection, or a reply that is no chat completion
	timedOut             // the reply was not whole in time
	requestRefused       // for a reason that may hold for this request, or for all
	neverPasses          // this request is said to be too long, or to be blocked by a filter
	needsUser            // the key, the credit, the address or the model's name
)

// maxDetailBytes is how much of an endpoint's message is shown.
const maxDetailBytes = 600

// failure is a call that gave no answer.
type failure struct {
	cause      cause
	detail     string        // with the endpoint's own message, and no secret
	retryAfter time.Duration // 0 if the endpoint did not say
}

// Providers share statuses but not codes, so these are looked for anywhere in an error.
var (
	// Gemini's ordinary rate limit speaks of a quota and of billing too, so those words alone prove nothing.
	noCredit = regexp.MustCompile(`(?i)insufficient[_ ](quota|credit|balance|funds)|credit balance|billing_(hard_limit|not_active)|` +
		`budget[_ ](has been )?exceeded`)
	badKey         = regexp.MustCompile(`(?i)invalid[_ ]api[_ ]key|api[_ ]key[_ ](not valid|invalid|expired)|incorrect api key`)
	requestTooLong = regexp.MustCompile(`(?i)context[_ ](length|size|window)|prompt is too long|request too large|string_above_max_length`)
	requestBlocked = regexp.MustCompile(`(?i)content[_ ](filter|policy|management)|invalid_prompt|flagged|data_inspection_failed`)
	aboutFormat    = regexp.MustCompile(`(?i)response_format|json_schema|json_object|structured output|grammar`)
	// Groq and llama.cpp report as an error what is really the model's mistake.
	unparsedAnswer = regexp.MustCompile(`json_validate_failed|Failed to parse input at pos`)
)

// explain says why a call failed, from the library's error and from what the endpoint sent.
func (e *endpoint) explain(err error, x *exchange) *failure {
	f := &failure{cause: broken, retryAfter: retryAfter(x.header)}
	if request, ok := errors.AsType[*url.Error](err); ok {
		err = request.Err // The rest repeats the address, whose query may hold a key.
	}
	_, badCertificate := errors.AsType[*tls.CertificateVerificationError](err)
	var what string
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		f.cause = timedOut
		what = fmt.Sprintf("gave no answer in %v; --timeout and the turn's time set that limit", x.took.Round(time.Millisecond))
	case badCertificate || errors.Is(err, http.ErrSchemeMismatch):
		f.cause = needsUser
		what = "cannot be used: " + err.Error()
	case x.status == 0:
		what = "cannot be reached: " + err.Error()
	case x.status < http.StatusMultipleChoices:
		what = fmt.Sprintf("sent no chat completion (%v): %s", err, x.body)
	default:
		f.cause = causeOf(x.status, x.body)
		what = fmt.Sprintf("answered HTTP %d: %s", x.status, cmp.Or(messageOf(err), string(x.body), x.header.Get("Location")))
	}
	what = strings.Join(strings.Fields(e.redact(what)), " ")
	f.detail = e.address.Host + " " + strings.ToValidUTF8(what[:min(len(what), maxDetailBytes)], "")
	if e.config.Key == "" && (x.status == http.StatusUnauthorized || x.status == http.StatusForbidden || badKey.Match(x.body)) {
		f.detail += "; no key was sent, so name the variable that holds this endpoint's with --api-key-env"
	}
	return f
}

func causeOf(status int, body []byte) cause {
	switch {
	case noCredit.Match(body):
		return needsUser
	case status >= http.StatusInternalServerError:
		return broken
	case badKey.Match(body):
		return needsUser
	case status == http.StatusRequestEntityTooLarge || requestTooLong.Match(body) || requestBlocked.Match(body):
		return neverPasses
	}
	switch status {
	case http.StatusTooManyRequests:
		return rateLimited
	case http.StatusRequestTimeout, http.StatusConflict, http.StatusFailedDependency, http.StatusTooEarly, 498, 499:
		return broken // Groq and nginx use the last two for a lack of capacity and a cancelled call.
	case http.StatusBadRequest, http.StatusUnprocessableEntity:
		return requestRefused
	}
	return needsUser
}

// messageOf returns the message of an error in OpenAI's form, or "" for any other.
func messageOf(err error) string {
	if apiErr, ok := errors.AsType[*openai.APIError](err); ok {
		return apiErr.Message
	}
	return ""
}

// retryAfter reads the wait that an endpoint asks for, or returns 0.
func retryAfter(header http.Header) time.Duration {
	const longest = 1000 * time.Hour // keeps any number from overflowing
	if ms, err := strconv.ParseFloat(header.Get("Retry-After-Ms"), 64); err == nil && ms > 0 {
		return time.Duration(min(ms*float64(time.Millisecond), float64(longest)))
	}
	if seconds, err := strconv.ParseFloat(header.Get("Retry-After"), 64); err == nil && seconds > 0 {
		return time.Duration(min(seconds*float64(time.Second), float64(longest)))
	}
	if at, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		return max(0, time.Until(at))
	}
	return 0
}
