package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"regexp"
	"strings"
	"time"

	"cardroom/internal/agent/llm"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/wire"
)

const (
	defaultBaseURL = "https://api.openai.com/v1"
	defaultKeyEnv  = "OPENAI_API_KEY"
	// maxCallTimeout keeps a turn of several calls within the longest that a Room allows.
	maxCallTimeout = 6 * time.Hour
)

// llmCommand has no CARDROOM_ variables, since the commands that run a program do not pass those on.
type llmCommand struct {
	Model     string        `env:"-" required:"" placeholder:"NAME" help:"The model, as its endpoint names it."`
	BaseURL   string        `env:"OPENAI_BASE_URL" placeholder:"URL" help:"Any endpoint of OpenAI's chat API. By default, OpenAI's own."`
	APIKeyEnv string        `env:"-" name:"api-key-env" placeholder:"NAME" help:"The variable with the key. OPENAI_API_KEY serves only its own provider."`
	Prompt    string        `env:"-" type:"path" placeholder:"FILE" help:"Instructions for the model, in place of the built-in ones."`
	Option    []string      `env:"-" sep:"none" placeholder:"KEY=JSON" help:"A member of every request, such as temperature=0. Repeat it for more."`
	Price     string        `env:"-" placeholder:"IN,OUT" help:"What a million input tokens and a million output tokens cost."`
	Cache     string        `env:"-" type:"path" placeholder:"DIR" help:"Keep each answer here, and make no call for a request that has one."`
	Timeout   time.Duration `env:"-" default:"5m" help:"How long one call may take before it is tried again."`
	MaxWait   time.Duration `env:"-" default:"15m" help:"How long the endpoint may keep failing before play pauses."`
}

func (c *llmCommand) Run(ctx context.Context) error {
	config, err := c.config()
	if err != nil {
		return err
	}
	agent, err := llm.New(config)
	if err != nil {
		return err
	}
	return unlessInterrupted(ctx, agent.Play(ctx, os.Stdin, os.Stdout))
}

func (c *llmCommand) config() (config llm.Config, err error) {
	config = llm.Config{
		Model: strings.TrimSpace(c.Model), BaseURL: cmp.Or(c.BaseURL, defaultBaseURL), CacheDir: c.Cache,
		Timeout: c.Timeout, MaxWait: c.MaxWait, Warn: note,
	}
	switch {
	case config.Model == "" || len(config.Model) > attempt.MaxModelBytes:
		return config, fmt.Errorf("--model must be a name of 1 to %d bytes", attempt.MaxModelBytes)
	case c.Timeout <= 0 || c.Timeout > maxCallTimeout:
		return config, fmt.Errorf("--timeout is %v; it must be above 0, and at most %v", c.Timeout, maxCallTimeout)
	case c.MaxWait < 0:
		return config, fmt.Errorf("--max-wait is %v; it must not be below 0", c.MaxWait)
	}
	var keyErr, optionErr, priceErr, promptErr error
	config.Key, keyErr = c.key()
	config.Options, optionErr = llm.ParseOptions(c.Option)
	if c.Price != "" {
		config.Price, priceErr = llm.ParsePrice(c.Price)
	}
	if c.Prompt != "" {
		config.Instructions, promptErr = llm.ReadInstructions(c.Prompt)
	}
	return config, errors.Join(keyErr, optionErr, priceErr, promptErr)
}

// variableName tells a variable's usual name from a key that was given in its place, and must not be printed.
var variableName = regexp.MustCompile(`^[A-Z][A-Z0-9_]*$`)

// key may be empty only for an endpoint that the user named, since a local one needs none.
func (c *llmCommand) key() (string, error) {
	if c.APIKeyEnv == "" && !takesDefaultKey(c.BaseURL, os.Getenv("OPENAI_BASE_URL")) {
		return "", nil
	}
	name := cmp.Or(c.APIKeyEnv, defaultKeyEnv)
	key := strings.TrimSpace(os.Getenv(name))
	switch {
	case key != "" || c.APIKeyEnv == "" && c.BaseURL != "":
		return key, nil
	case c.APIKeyEnv == "":
		return "", errors.New("set OPENAI_API_KEY, or give another endpoint with --base-url")
	case strings.HasPrefix(name, "CARDROOM_"):
		return "", fmt.Errorf("%s is not set here, since a program gets no variable that starts with CARDROOM_; use another name", name)
	case variableName.MatchString(name):
		return "", fmt.Errorf("%s is not set; export it, with the key as its value", name)
	}
	return "", errors.New("--api-key-env names no variable that is set; give the variable's name with no $, and not the key itself")
}

// takesDefaultKey reports whether OPENAI_API_KEY may go to an endpoint. Many people have it set
// all the time, so naming another provider's address must not hand that provider the key.
func takesDefaultKey(baseURL, environmentURL string) bool {
	own, ownErr := url.Parse(strings.TrimSpace(cmp.Or(environmentURL, defaultBaseURL)))
	named, namedErr := url.Parse(strings.TrimSpace(cmp.Or(baseURL, defaultBaseURL)))
	if namedErr != nil {
		return false
	}
	return wire.IsLoopback(named.Hostname()) || ownErr == nil && named.Scheme == own.Scheme && strings.EqualFold(named.Host, own.Host)
}
