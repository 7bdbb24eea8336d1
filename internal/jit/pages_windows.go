//go:build amd64 && !purego

package jit

import (
	"errors"

	"golang.org/x/sys/windows"
)

func systemObstacle() string { return "" }

func mapExecutable(code []byte, size int) (uintptr, error) {
	base, err := windows.VirtualAlloc(0, uintptr(size), windows.MEM_COMMIT|windows.MEM_RESERVE, windows.PAGE_READWRITE)
	if err != nil {
		return 0, err
	}
	// The system does the copy, which spares us a pointer made from an integer.
	err = windows.WriteProcessMemory(windows.CurrentProcess(), base, &code[0], uintptr(len(code)), nil)
	if err == nil {
		var old uint32
		err = windows.VirtualProtect(base, uintptr(size), windows.PAGE_EXECUTE_READ, &old)
	}
	if err != nil {
		return 0, errors.Join(err, windows.VirtualFree(base, 0, windows.MEM_RELEASE))
	}
	return base, nil
}
