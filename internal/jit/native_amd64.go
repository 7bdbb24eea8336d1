//go:build !purego && (linux || darwin || windows)

// This file holds what the JIT must know of an amd64 processor.

package jit

import (
	"golang.org/x/sys/cpu"

	"github.com/machjson/machjson/internal/jit/amd64"
)

// hasLZCNT asks the processor, because x/sys/cpu does not. Without the feature
// the instruction does not fault: it silently counts something else.
func hasLZCNT() bool

func platformObstacle() string {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasBMI1 || !cpu.X86.HasBMI2 || !cpu.X86.HasPOPCNT || !hasLZCNT() {
		return "the CPU lacks AVX2, BMI2 or LZCNT"
	}
	return systemObstacle()
}

// sampleCode returns the program that selfCheck describes.
func sampleCode(wanted byte, addend uint32) ([]byte, error) {
	a := amd64.New()
	routine := a.NewLabel()
	a.Call(routine)
	a.Add(amd64.AX, amd64.At(amd64.CX, 0))
	a.Add(amd64.AX, amd64.Imm(addend))
	a.Ret()
	a.Bind(routine)
	a.VLoad(amd64.X0, amd64.At(amd64.BX, 0))
	a.V(amd64.VPCMPEQB, amd64.X0, amd64.X0, a.Splat(wanted))
	a.VMask(amd64.AX, amd64.X0)
	a.Tzcnt(amd64.AX, amd64.AX)
	a.Ret()
	return a.Link(), nil
}
