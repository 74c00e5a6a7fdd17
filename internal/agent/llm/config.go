package llm

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxInstructionsBytes is the most that a file of instructions may hold.
const maxInstructionsBytes = 100_000

// Config says which model plays, and how it is asked.
type Config struct {
	Model   string
	BaseURL string
	Key     string // may be empty
	// Instructions replace those of the game.
	Instructions string
	// Options are added to every request. One that is null takes a member out.
	Options map[string]json.RawMessage
	Price   *Price // nil if it is not known
	// CacheDir, if set, keeps every answer, and gives it again for the same request.
	CacheDir string
	// Timeout is how long one call may take, from its start to its last byte.
	Timeout time.Duration
	// MaxWait is how long the endpoint may keep failing before play pauses.
	MaxWait time.Duration
	// Warn is told of trouble that play survives, from any goroutine.
	Warn func(message string)
}

// Price is what a million tokens cost.
type Price struct{ Input, Output float64 }

// ParsePrice reads a price such as "2.50,10".
func ParsePrice(typed string) (*Price, error) {
	wrong := fmt.Errorf("--price is %q; give the prices of a million input and a million output tokens, as in 2.50,10", typed)
	var amounts []float64
	for part := range strings.SplitSeq(typed, ",") {
		amount, err := strconv.ParseFloat(strings.Trim(part, " $€£"), 64)
		if err != nil || math.IsNaN(amount) || amount < 0 || amount > 1e9 {
			return nil, wrong
		}
		amounts = append(amounts, amount)
	}
	if len(amounts) != 2 {
		return nil, wrong
	}
	return &Price{Input: amounts[0], Output: amounts[1]}, nil
}

var (
	// ownMembers are the members of a request that no option may change.
	ownMembers = []string{"model", "messages", "stream"}
	// bareWord is a string whose quotes a shell has taken away.
	bareWord = regexp.MustCompile(`^[A-Za-z][\w./:-]*$`)
)

// ParseOptions reads options such as temperature=0.5 and reasoning_effort=low.
func ParseOptions(typed []string) (map[string]json.RawMessage, error) {
	options := map[string]json.RawMessage{}
	for _, option := range typed {
		name, value, found := strings.Cut(option, "=")
		name = strings.TrimSpace(name)
		value = strings.TrimSpace(value)
		switch {
		case !found || name == "":
			return nil, fmt.Errorf("--option is %q; it must be KEY=JSON, as in temperature=0.5", option)
		case slices.Contains(ownMembers, name):
			return nil, fmt.Errorf("--option cannot set %s, which cardroom llm sets itself", name)
		case json.Valid([]byte(value)):
			options[name] = json.RawMessage(value)
		case slices.Contains([]string{"True", "False", "None"}, value):
			return nil, fmt.Errorf("--option %s is %s; JSON has true, false and null", name, value)
		case bareWord.MatchString(value):
			options[name] = json.RawMessage(strconv.Quote(value))
		default:
			return nil, fmt.Errorf(`--option %s is %q, which is not JSON; a shell needs quotes around it, as in 'stop=["END"]'`, name, value)
		}
	}
	return options, nil
}

// ReadInstructions reads a text file, in UTF-8 or with a byte-order mark.
func ReadInstructions(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	decoded := transform.NewReader(file, unicode.BOMOverride(transform.Nop))
	data, err := io.ReadAll(io.LimitReader(decoded, maxInstructionsBytes+1))
	if err != nil {
		return "", err
	}
	text := strings.TrimSpace(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)))
	switch {
	case len(data) > maxInstructionsBytes:
		return "", fmt.Errorf("%s is over the limit of %d bytes", path, maxInstructionsBytes)
	case !utf8.ValidString(text) || strings.ContainsRune(text, 0):
		return "", errors.New(path + " is not text in UTF-8; save it again as that")
	case text == "":
		return "", errors.New(path + " is empty")
	}
	return text, nil
}
