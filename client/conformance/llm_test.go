package conformance

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cardroom/internal/testkit/testenv"
)

// openAIStandIn takes the place of the package openai. Each call has the next outcome of its script.
const openAIStandIn = `
from types import SimpleNamespace as Object

class APIError(Exception):
    def __init__(self, status_code, code):
        super().__init__("no, sk-secret")
        self.status_code, self.code = status_code, code

script = ["I fold.", APIError(503, None), '{"type": "raise", "to": 300, "why": "aces"}', APIError(429, "insufficient_quota")]

def create(**request):
    outcome = script.pop(0)
    if isinstance(outcome, APIError):
        raise outcome
    return Object(choices=[Object(message=Object(content=outcome))], usage=Object(prompt_tokens=120, completion_tokens=9))

def OpenAI(**options):
    return Object(api_key="sk-secret", chat=Object(completions=Object(create=create)))
`

func TestTheLLMExampleNeverActsForItsModel(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	testenv.Copy(t, dir, python.example("llm"))
	must(t, os.WriteFile(filepath.Join(dir, "openai.py"), []byte(openAIStandIn), 0o600))
	const turn = `{"type":"observation","hand":1,"legal":[],"text":"Act."}` + "\n"
	cmd := testenv.Command(t, dir, testenv.Program(t, "python3"), "llm.py", "m")
	cmd.Stdin = strings.NewReader(strings.Replace(turn, `"hand":1`, `"hand":0`, 1) + turn +
		`{"type":"rejected","error":{"detail":"no type"}}` + "\n" + turn + turn + turn)
	printed, err := cmd.Output()
	must(t, err)

	const usage = `"usage":{"model":"m","input_tokens":120,"output_tokens":9}`
	want := []string{
		`{"type":"fold"}`,
		`{"action":{},` + usage + `,"note":{"prompt":"Act.","answer":"I fold."}}`,
		`{"type":"unavailable","detail":"no, [key]","retry_after_ms":5000}`,
		`{"action":{"type":"raise","to":300},` + usage + `,"note":{"prompt":"Act.\nYour last answer was rejected: no type",` +
			`"answer":"{\"type\": \"raise\", \"to\": 300, \"why\": \"aces\"}"}}`,
		`{"type":"unavailable","detail":"no, [key]"}`,
	}
	var got bytes.Buffer
	for line := range bytes.Lines(printed) {
		must(t, json.Compact(&got, line))
	}
	if got.String() != strings.Join(want, "") {
		t.Errorf("it printed\n%s", printed)
	}
}
