//go:build !purego && (amd64 || arm64)

// This file puts code into the room that the function generatedCode keeps free in the program's own
// text. The package comment says why.

package jit

import (
	"bytes"
	"os"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
)

// roomSize is how much of generatedCode is sure to be padding. It starts one step after the function does.
const roomStep, roomSize = 2 << 10, 1920<<10 - roomStep

// generatedCode is never called.
func generatedCode() //nolint:unused // assembly defines it, and takes its address

// roomAddress returns where generatedCode starts. Go would give the address of a wrapper.
func roomAddress() unsafe.Pointer

// A room hands out whole pages.
type room struct {
	mu    sync.Mutex
	start unsafe.Pointer
	taken []byte // 1 for each page that is in use

	refusal error // of the system; then no more is tried
	outside int   // pieces of code that lie elsewhere
}

var textRoom room

// place is mapExecutable for the room, or else for fresh pages.
func place(code []byte, size int) (base uintptr, free func() error, err error) {
	r := &textRoom
	if base, free = r.take(code, size); free != nil {
		return base, free, nil
	}
	base, unmap, err := mapExecutable(code, size)
	if err != nil {
		return 0, nil, err
	}
	r.countOutside(1)
	return base, func() error { r.countOutside(-1); return unmap() }, nil
}

func (r *room) countOutside(change int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.outside += change
}

// take fills the first free pages that are enough. It returns no function if that cannot be done.
func (r *room) take(code []byte, size int) (base uintptr, free func() error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	page := os.Getpagesize()
	if r.start == nil {
		first := unsafe.Add(roomAddress(), roomStep)
		unaligned := int(-uintptr(first) % uintptr(page))
		r.start, r.taken = unsafe.Add(first, unaligned), make([]byte, (roomSize-unaligned)/page)
	}
	index := bytes.Index(r.taken, make([]byte, size/page))
	if index < 0 || r.refusal != nil {
		return 0, nil
	}
	pages, marks := unsafe.Slice((*byte)(unsafe.Add(r.start, index*page)), size), r.taken[index:][:size/page]
	if r.refusal = replace(pages, unix.PROT_READ|unix.PROT_WRITE); r.refusal == nil {
		copy(pages, code)
		r.refusal = unix.Mprotect(pages, unix.PROT_READ|unix.PROT_EXEC)
	}
	if r.refusal != nil {
		return 0, nil
	}
	base = uintptr(unsafe.Pointer(&pages[0])) // outside the Go heap, so it never moves
	showToProcessors(base, len(code))
	copy(marks, bytes.Repeat([]byte{1}, len(marks)))
	return base, func() error {
		err := replace(pages, unix.PROT_NONE) // unmapped, the addresses might be given to somebody else
		if r.mu.Lock(); err == nil {
			clear(marks)
		}
		r.mu.Unlock()
		return err
	}
}

// replace puts new, anonymous pages in the place of the given ones. So the program's own pages are
// never written, which a policy such as SELinux's would judge more strictly than a fresh mapping.
func replace(pages []byte, protection int) error {
	const flags, noFile = unix.MAP_FIXED | unix.MAP_ANON | unix.MAP_PRIVATE, ^uintptr(0)
	if _, _, errno := unix.Syscall6(unix.SYS_MMAP, uintptr(unsafe.Pointer(&pages[0])), uintptr(len(pages)), uintptr(protection), flags, noFile, 0); errno != 0 {
		return errno
	}
	return nil
}

// WhyUnnamed returns why the runtime cannot name all generated code, or "".
func WhyUnnamed() string {
	textRoom.mu.Lock()
	defer textRoom.mu.Unlock()
	switch {
	case textRoom.refusal != nil:
		return "code is unnamed, as the system refuses to replace pages of the program: " + textRoom.refusal.Error()
	case textRoom.outside > 0:
		return "some code is unnamed, as the room for it in the program was full"
	}
	return ""
}
