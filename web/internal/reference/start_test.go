package reference_test

import (
	"html"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
	"cardroom/session/record"
)

func docsSection(t *testing.T, node *servertest.Node, pattern string) string {
	t.Helper()
	found := regexp.MustCompile(`(?s)` + pattern).FindSubmatch(node.Do(http.MethodGet, "/docs", "", nil).Body)
	if found == nil {
		t.Fatalf("/docs has nothing like %s", pattern)
	}
	return html.UnescapeString(string(found[1]))
}

func TestTheFirstHandWorksAsPasted(t *testing.T) {
	t.Parallel()
	testenv.Program(t, "curl")
	node := servertest.Start(t)
	// A second Owner must not find the Agent's name taken, and the same script may be pasted again.
	for _, owner := range []string{"olive", "pat"} {
		token := node.Owner(owner)
		script := docsSection(t, node, `<pre class="script"[^>]*><code>(.*?)</code>`)
		for range 2 {
			shell := exec.CommandContext(t.Context(), "sh")
			shell.Stdin = strings.NewReader(script)
			shell.Env = []string{"PATH=" + os.Getenv("PATH"), "CARDROOM_TOKEN=" + token}
			output, err := shell.CombinedOutput()
			if err != nil || !strings.Contains(string(output), `"type":"accepted"`) || !strings.Contains(string(output), `"status":"finished"`) {
				t.Fatalf("the script ended with %v:\n%s", err, output)
			}
			_, replay, _ := strings.Cut(strings.TrimSpace(string(output)), "Replay the hand at "+node.URL)
			if status := node.Do(http.MethodGet, replay, "", nil).Status; replay == "" || status != http.StatusOK {
				t.Errorf("the replay at %q answers %d", replay, status)
			}
		}
	}
}

func TestThePageListsEveryActionOfEveryGame(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	listed := docsSection(t, node, `<section id="actions"(.*?)</section>`)
	var games struct{ Items []record.Game }
	node.JSON(http.MethodGet, "/v1/games", "", nil, &games)
	wanted := []string{`{"type": "raise", "to": N}`, `{"type": "bet", "amount": N}`, "total bet on this street"}
	for _, game := range games.Items {
		for _, action := range regexp.MustCompile(`"const":("\w+")`).FindAllSubmatch(game.Schemas.Action, -1) {
			wanted = append(wanted, `{"type": `+string(action[1]))
		}
	}
	if len(wanted) < 13 {
		t.Fatalf("the games have only the actions %q", wanted)
	}
	for _, want := range wanted {
		if !strings.Contains(listed, want) {
			t.Errorf("the actions lack %s", want)
		}
	}
}
