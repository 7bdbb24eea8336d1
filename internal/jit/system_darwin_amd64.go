//go:build amd64 && !purego

// This file finds out whether macOS would let this process run generated code.

package jit

import (
	"os"
	"syscall"
	"unsafe"
)

// systemObstacle asks for the process's code-signing flags, because the
// hardened runtime may kill a process that runs unsigned pages instead of
// refusing to map them.
func systemObstacle() string {
	if isInsistedOn() {
		return ""
	}
	const (
		getStatus = 0
		strict    = 0x100 | 0x200 | 0x1000 | 0x10000 // CS_HARD, CS_KILL, CS_ENFORCEMENT, CS_RUNTIME
	)
	var flags uint32
	// The kernel writes exactly the four bytes of flags.
	_, _, errno := syscall.Syscall6(syscall.SYS_CSOPS, uintptr(os.Getpid()), getStatus,
		uintptr(unsafe.Pointer(&flags)), unsafe.Sizeof(flags), 0, 0)
	if errno != 0 || flags&strict != 0 {
		return "the process may be hardened; set MACHJSON_JIT=on if it is allowed unsigned executable memory"
	}
	return ""
}
