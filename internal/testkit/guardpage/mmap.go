//go:build linux || darwin

package guardpage

import (
	"syscall"
	"testing"
)

func allocate(tb testing.TB, size, page int) []byte {
	tb.Helper()
	all, err := syscall.Mmap(-1, 0, size+2*page, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err != nil {
		tb.Fatalf("guardpage: mmap: %v", err)
	}
	tb.Cleanup(func() {
		if err := syscall.Munmap(all); err != nil {
			tb.Errorf("guardpage: munmap: %v", err)
		}
	})
	mem := all[page : page+size]
	if err := syscall.Mprotect(mem, syscall.PROT_READ|syscall.PROT_WRITE); err != nil {
		tb.Fatalf("guardpage: mprotect: %v", err)
	}
	return mem
}
