package acpc

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"cardroom/observation"
	"cardroom/room/holdem"
)

func checkVersion(line string) error {
	version, ok := strings.CutPrefix(line, "VERSION:")
	if !ok || !strings.HasPrefix(version, "2.") {
		return fmt.Errorf("the bot began with %.60q, and an ACPC 2.0 bot begins with VERSION:2.0.0", line)
	}
	return nil
}

// answer returns the action in a bot's line, if the line answers this state.
func (s state) answer(line string) (action string, ok bool) {
	const cardsField = 4
	asked := strings.Split(s.line, ":")
	got := strings.SplitN(line, ":", cardsField+2)
	if len(got) <= cardsField || strings.Join(got[:cardsField], ":") != strings.Join(asked[:cardsField], ":") {
		return "", false
	}
	return strings.Join(got[cardsField+1:], ""), true
}

// action turns a bot's action into a legal one. ACPC's dealer corrects mistakes and
// bots rely on that, so this corrects them in the same way, and says what it did.
func (s state) action(sent string, o *observation.Observation) (action holdem.Action, correction string) {
	call := holdem.Action{Type: holdem.Call}
	if _, free := o.Choice(holdem.Check); free {
		call.Type = holdem.Check
	}
	sent = strings.ToLower(strings.TrimSpace(sent))
	switch sent[:min(1, len(sent))] {
	case "c", "k":
		return call, ""
	case "f":
		if call.Type == holdem.Check {
			return call, "a fold became a check, which was free"
		}
		return holdem.Action{Type: holdem.Fold}, ""
	case "r", "b":
		total, err := leadingNumber(sent[1:])
		raise, allowed := o.Choice(holdem.Raise)
		if err != nil || !allowed {
			break
		}
		fitted := min(max(total, raise.Min+s.floor), raise.Max+s.floor)
		if fitted != total {
			correction = fmt.Sprintf("r%d became r%d, the nearest legal raise", total, fitted)
		}
		return holdem.Action{Type: holdem.Raise, To: fitted - s.floor}, correction
	}
	return call, fmt.Sprintf("%.40q is not a legal action, and became a %s", sent, call.Type)
}

// leadingNumber reads as C's scanf does, so that "250.0" is 250.
func leadingNumber(text string) (int64, error) {
	text = strings.TrimSpace(text)
	rest := strings.TrimLeft(strings.TrimLeft(text, "+-"), "0123456789")
	n, err := strconv.ParseInt(text[:len(text)-len(rest)], 10, 64)
	if errors.Is(err, strconv.ErrRange) {
		return n, nil
	}
	return n, err
}
