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
	command := browserCommand()
	if len(command) == 0 {
		return
	}
	browser := exec.Command(command[0], append(command[1:], address)...)
	if err := browser.Start(); err != nil {
		return
	}
	go func() { _ = browser.Wait() }()
}

// browserCommand returns nil where there is no display, because a text browser
// would take over the terminal in which the person is to paste an address.
func browserCommand() []string {
	if command := strings.Fields(os.Getenv("BROWSER")); len(command) > 0 {
		return command
	}
	if runtime.GOOS == "darwin" {
		return []string{"open"}
	}
	if os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != "" {
		return []string{"xdg-open"}
	}
	return nil
}
