//go:build !purego && (linux || darwin || windows)

package jit

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

// Supported reports whether this build can run generated code at all.
const Supported = true

// Enter runs the code at address code with BX holding state, and returns what
// it leaves in AX. The state escapes to the heap, where it does not move.
func Enter(code uintptr, state unsafe.Pointer) uint64 {
	if Mode(mode.Load()) == Eager {
		entries.Add(1)
	}
	return enter(code, state)
}

func enter(code uintptr, state unsafe.Pointer) uint64

func platformObstacle() string {
	// Every CPU with these also has LZCNT and MOVBE.
	if !cpu.X86.HasAVX2 || !cpu.X86.HasBMI1 || !cpu.X86.HasBMI2 || !cpu.X86.HasPOPCNT {
		return "the CPU lacks AVX2 or BMI2"
	}
	return systemObstacle()
}
