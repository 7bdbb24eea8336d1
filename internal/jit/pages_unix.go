//go:build amd64 && !purego && (linux || darwin)

package jit

import (
	"errors"
	"unsafe"

	"golang.org/x/sys/unix"
)

func mapExecutable(code []byte, size int) (uintptr, error) {
	pages, err := unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		return 0, err
	}
	copy(pages, code)
	if err := unix.Mprotect(pages, unix.PROT_READ|unix.PROT_EXEC); err != nil {
		return 0, errors.Join(err, unix.Munmap(pages))
	}
	return uintptr(unsafe.Pointer(&pages[0])), nil // outside the Go heap, so it never moves
}
