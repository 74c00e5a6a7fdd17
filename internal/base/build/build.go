// Package build identifies the running build of cardroom, so that stored results
// can say what produced them. It knows nothing of what is stored.
package build

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"sync"
)

// ID is the module's version if it was built from a clean checkout, and
// otherwise a hash of the program itself.
var ID = sync.OnceValue(func() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		if v := info.Main.Version; strings.HasPrefix(v, "v") && !strings.HasSuffix(v, "+dirty") {
			return v
		}
	}
	sum, err := hashExecutable()
	if err != nil {
		return "unknown"
	}
	return "sha256:" + hex.EncodeToString(sum[:8])
})

func hashExecutable() ([]byte, error) {
	path, err := os.Executable()
	if err != nil {
		return nil, err
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	h := sha256.New()
	_, err = io.Copy(h, f)
	return h.Sum(nil), err
}
