package login

import (
	"os"
	"os/exec"
	"runtime"
	"strings"
)

// OpenBrowser tries to show an address in the person's browser, the one in
// $BROWSER if that is set. Whether it appeared cannot be known, so callers print
// the address as well.
func OpenBrowser(address string) {
	command := strings.Fields(os.Getenv("BROWSER"))
	switch {
	case len(command) > 0:
	case runtime.GOOS == "darwin":
		command = []string{"open"}
	case os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != "":
		command = []string{"xdg-open"}
	default:
		return
	}
	browser := exec.Command(command[0], append(command[1:], address)...)
	if browser.Start() == nil {
		go func() { _ = browser.Wait() }()
	}
}
