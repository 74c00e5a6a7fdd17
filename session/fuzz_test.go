package session_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"cardroom/session"
)

// storedEvidence was written by a server, and must verify under every later build.
func storedEvidence(t testing.TB) (files [][]byte) {
	paths, _ := filepath.Glob("testdata/*.json")
	for _, path := range paths {
		file, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	if len(files) == 0 {
		t.Fatal("testdata has no evidence")
	}
	return files
}

func TestStoredEvidenceStillVerifies(t *testing.T) {
	for _, file := range storedEvidence(t) {
		if v, err := session.VerifyEvidence(bytes.NewReader(file)); !v.OK {
			t.Errorf("%v, %v", v, err)
		}
	}
}

// FuzzVerifyEvidence also reseals each input, to reach the replay behind the digests.
func FuzzVerifyEvidence(f *testing.F) {
	genuine := map[string]bool{}
	for _, file := range storedEvidence(f) {
		f.Add(file)
		genuine[string(marshal(parse(file)))] = true
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		v, err := session.VerifyEvidence(bytes.NewReader(data))
		if !v.OK && err == nil && v.Where == "" {
			t.Errorf("no reason is given: %+v", v)
		}
		file := parse(data)
		if v.OK && file != nil && !genuine[string(marshal(file))] {
			t.Error("a changed file verifies")
		}
		_, hasItems := file["items"].([]any)
		if _, hasProjection := file["projection"].(string); hasItems && hasProjection {
			session.Reseal(file)
			_, _ = session.VerifyEvidence(bytes.NewReader(marshal(file)))
		}
	})
}
