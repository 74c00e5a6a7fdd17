package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	openai "github.com/sashabaranov/go-openai"
)

const (
	chatPath = "/chat/completions"
	// minSecretBytes leaves out keys such as "none", which local servers want and which would match ordinary words.
	minSecretBytes = 6
	// maxKeptBytes is how much is kept of the end of an answer, and of the reasoning before it.
	maxKeptBytes = 100_000
)

// formats are the ways to ask for an answer, best first.
var formats = []openai.ChatCompletionResponseFormatType{
	openai.ChatCompletionResponseFormatTypeJSONSchema,
	openai.ChatCompletionResponseFormatTypeJSONObject,
	"", // The request has no response_format.
}

// endpoint makes calls to one model. It is safe for concurrent use.
type endpoint struct {
	config   Config
	address  *url.URL
	client   *http.Client
	secrets  []string
	identity []byte // all that decides an answer, besides the messages

	// format is the first that worked, or nil. It never changes, so no later failure can alter how the model is asked.
	format       atomic.Pointer[openai.ChatCompletionResponseFormatType]
	warnEstimate sync.Once
	lastOutput   atomic.Int64 // the tokens of the latest answer
}

// reply is what a model said.
type reply struct {
	Answer       string `json:"answer"`
	Reasoning    string `json:"reasoning,omitempty"`
	Refusal      string `json:"refusal,omitempty"`
	Unparsed     string `json:"unparsed,omitempty"` // the error that came in place of an answer which the endpoint could not parse
	FinishReason string `json:"finish_reason,omitempty"`
	Format       string `json:"format,omitempty"` // the response_format that this agent asked for
}

func newEndpoint(config Config) (*endpoint, error) {
	address, err := url.Parse(strings.TrimSpace(config.BaseURL))
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil, errors.New("--base-url must be a whole address, such as http://localhost:8080/v1")
	}
	if strings.ContainsFunc(config.Key, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil, errors.New("the key has a space or another character that no key has; copy it again")
	}
	// The path is extended by itself, since Azure's address ends with a query.
	address.Path = strings.TrimSuffix(strings.TrimRight(address.Path, "/"), chatPath) + chatPath
	address.RawPath = ""
	identity, err := json.Marshal([]any{address.Host, address.Path, address.RawQuery, config.Model, config.Options})
	if err != nil {
		return nil, err
	}
	transport := &http.Transport{
		Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true, TLSHandshakeTimeout: 30 * time.Second,
		MaxIdleConnsPerHost: tablesAtOnce, IdleConnTimeout: time.Minute,
		HTTP2: &http.HTTP2Config{SendPingTimeout: 30 * time.Second}, // All calls share one connection, so a dead one must be noticed.
	}
	// A redirect could take the key to another host, so it is reported and not followed.
	noRedirects := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &endpoint{
		config: config, address: address, identity: identity, secrets: secretsOf(config.Key, address),
		client: &http.Client{Transport: transport, CheckRedirect: noRedirects},
	}, nil
}

// secretsOf lists the key, and the parts of an address in which one may be given.
func secretsOf(key string, address *url.URL) []string {
	password, _ := address.User.Password()
	secrets := []string{key, password}
	for name, values := range address.Query() {
		if name != "api-version" {
			secrets = append(secrets, values...)
		}
	}
	return slices.DeleteFunc(secrets, func(s string) bool { return len(s) < minSecretBytes })
}

// redact takes the secrets out of a text. An endpoint may well quote the key that it was sent.
func (e *endpoint) redact(text string) string {
	for _, secret := range e.secrets {
		text = strings.ReplaceAll(text, secret, "[key]")
	}
	return text
}

func (e *endpoint) redactAll(messages []message) []message {
	redacted := slices.Clone(messages)
	for i := range redacted {
		redacted[i].Content = e.redact(redacted[i].Content)
	}
	return redacted
}

// complete asks the model once, in the best format that the endpoint takes. A call that failed may have a usage too.
func (e *endpoint) complete(ctx context.Context, r request) (reply, *usage, *failure) {
	candidates := formats
	if _, chosenByUser := e.config.Options["response_format"]; chosenByUser {
		candidates = formats[len(formats)-1:]
	} else if known := e.format.Load(); known != nil {
		candidates = []openai.ChatCompletionResponseFormatType{*known}
	}
	for {
		format := candidates[0]
		candidates = candidates[1:]
		answer, spent, failed := e.call(ctx, r, format)
		if failed == nil {
			e.format.CompareAndSwap(nil, &format)
			return answer, spent, nil
		}
		mayBeTheFormat := failed.cause == requestRefused || aboutFormat.MatchString(failed.detail)
		if !mayBeTheFormat || len(candidates) == 0 {
			return reply{}, spent, failed
		}
	}
}

func (e *endpoint) call(ctx context.Context, r request, format openai.ChatCompletionResponseFormatType) (reply, *usage, *failure) {
	chat := openai.ChatCompletionRequest{Model: e.config.Model, Messages: r.messages}
	if format != "" {
		chat.ResponseFormat = &openai.ChatCompletionResponseFormat{Type: format}
	}
	if format == openai.ChatCompletionResponseFormatTypeJSONSchema {
		schema := r.game.actionSchema()
		chat.ResponseFormat.JSONSchema = &openai.ChatCompletionResponseFormatJSONSchema{Name: "action", Strict: true, Schema: schema}
	}
	x := &exchange{endpoint: e}
	config := openai.DefaultConfig(e.config.Key)
	config.BaseURL = "" // The exchange has the whole address.
	config.HTTPClient = x
	completion, err := openai.NewClientWithConfig(config).CreateChatCompletion(ctx, chat)
	if err == nil && len(completion.Choices) == 0 {
		err = errors.New("it has no choices")
	}
	var answer reply
	switch {
	case err == nil:
		answer = e.readReply(completion.Choices[0], x.body)
	case unparsedAnswer.Match(x.body):
		answer = reply{Unparsed: lastBytes(e.redact(string(x.body)), maxKeptBytes)}
	case errors.Is(err, context.DeadlineExceeded) && x.sent.Load():
		return reply{}, e.abandonedUsage(r), e.explain(err, x)
	default:
		return reply{}, e.reportedUsage(x), e.explain(err, x)
	}
	answer.Format = string(format)
	spent := e.reportedUsage(x)
	if spent == nil {
		spent = e.estimatedUsage(x, r, answer)
	}
	e.lastOutput.Store(spent.OutputTokens)
	return answer, spent, nil
}

func (e *endpoint) readReply(choice openai.ChatCompletionChoice, body []byte) reply {
	// OpenRouter, Ollama and Groq have a name of their own for the reasoning.
	var other struct {
		Choices []struct{ Message struct{ Reasoning string } }
	}
	reasoning := choice.Message.ReasoningContent
	if json.Unmarshal(body, &other) == nil {
		reasoning = cmp.Or(reasoning, other.Choices[0].Message.Reasoning)
	}
	answer := choice.Message.Content
	refusal := choice.Message.Refusal
	for _, part := range choice.Message.MultiContent {
		switch part.Type {
		case openai.ChatMessagePartTypeText, "output_text":
			answer += part.Text
		case "refusal":
			refusal = cmp.Or(refusal, "(refused)")
		default:
			reasoning += part.Text
		}
	}
	if len(answer) > maxKeptBytes {
		// Cutting first could take away the start of a thought, and leave the rest to be read as the answer.
		answer = withoutThinking(answer)
	}
	keep := func(text string) string { return lastBytes(e.redact(text), maxKeptBytes) }
	finish := strings.ToLower(string(choice.FinishReason))
	return reply{Answer: keep(answer), Reasoning: keep(reasoning), Refusal: keep(refusal), FinishReason: keep(finish)}
}
