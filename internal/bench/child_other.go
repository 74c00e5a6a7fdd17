//go:build !linux

package bench

import "syscall"

// Only Linux can end a child when its parent is killed.
func diesWithParent() *syscall.SysProcAttr { return nil }
