//go:build !purego && (amd64 || arm64) && (linux || darwin || windows)

// This file is the way into generated code.

package jit

import "unsafe"

// Supported reports whether this build can run generated code at all.
const Supported = true

// Enter runs the code at address code, and returns its result.
//
// state must be on the heap, where it does not move. stack is the caller's
// pointer variables. Those move with the goroutine's stack, so the code must not
// remember their address from one entry to the next.
func Enter(code uintptr, state, stack unsafe.Pointer) uint64 { return enter(code, state, stack) }

// enter also counts [Entries]. If Enter did that, it would be too large to be inlined.
//
//go:noescape
func enter(code uintptr, state, stack unsafe.Pointer) uint64
