//go:build !purego && (amd64 || arm64)

// This file gets executable pages from Windows.

package jit

import (
	"errors"
	"syscall"

	"golang.org/x/sys/windows"
)

var (
	kernel32              = windows.NewLazySystemDLL("kernel32.dll")
	flushInstructionCache = kernel32.NewProc("FlushInstructionCache")
)

// showToProcessors does what Microsoft's page on VirtualProtect leaves to the caller, on every
// processor: to call FlushInstructionCache once the code is in place.
func showToProcessors(base uintptr, size int) error {
	if err := flushInstructionCache.Find(); err != nil {
		return err
	}
	// With the Call of an older x/sys, a build without optimisation does not link on arm64.
	ok, _, err := syscall.SyscallN(flushInstructionCache.Addr(), uintptr(windows.CurrentProcess()), base, uintptr(size))
	if ok == 0 {
		return err
	}
	return showToOtherProcessors()
}

func mapExecutable(code []byte, size int) (base uintptr, free func() error, err error) {
	base, err = windows.VirtualAlloc(0, uintptr(size), windows.MEM_COMMIT|windows.MEM_RESERVE, windows.PAGE_READWRITE)
	if err != nil {
		return 0, nil, err
	}
	pages := base
	free = func() error { return windows.VirtualFree(pages, 0, windows.MEM_RELEASE) }
	// The system does the copy, which spares us a pointer made from an integer.
	err = windows.WriteProcessMemory(windows.CurrentProcess(), base, &code[0], uintptr(len(code)), nil)
	if err == nil {
		var old uint32
		err = windows.VirtualProtect(base, uintptr(size), windows.PAGE_EXECUTE_READ, &old)
	}
	if err == nil {
		err = showToProcessors(base, len(code))
	}
	if err != nil {
		err = errors.Join(err, free())
		return 0, nil, err
	}
	return base, free, nil
}
