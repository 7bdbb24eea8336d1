package guardpage

import (
	"testing"
	"unsafe"

	"golang.org/x/sys/windows"
)

//go:nocheckptr
func allocate(tb testing.TB, size, page int) []byte {
	tb.Helper()
	all, err := windows.VirtualAlloc(0, uintptr(size+2*page), windows.MEM_RESERVE, windows.PAGE_NOACCESS)
	if err != nil {
		tb.Fatalf("guardpage: reserving: %v", err)
	}
	tb.Cleanup(func() {
		if err := windows.VirtualFree(all, 0, windows.MEM_RELEASE); err != nil {
			tb.Errorf("guardpage: releasing: %v", err)
		}
	})
	start, err := windows.VirtualAlloc(all+uintptr(page), uintptr(size), windows.MEM_COMMIT, windows.PAGE_READWRITE)
	if err != nil {
		tb.Fatalf("guardpage: committing: %v", err)
	}
	return unsafe.Slice((*byte)(unsafe.Add(nil, start)), size+page)[:size] // outside the Go heap, so it never moves
}
