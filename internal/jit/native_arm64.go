//go:build !purego && (linux || darwin || windows)

// This file holds what the JIT must know of an arm64 processor.
//
// There, a core fetches instructions past its data cache, and may have fetched them long before it
// runs them. New code therefore needs two things, by "Concurrent modification and execution of
// instructions" in chapter B2 of the Arm Architecture Reference Manual for A-profile (Arm DDI 0487):
//
//  1. The core that wrote it cleans the data cache and invalidates the instruction caches.
//  2. Then every core that will run it has a context synchronization event, such as an ISB.
//
// The file for each system says how it gets both. An emulator needs neither, so no test under one
// can show a mistake here.

package jit

import (
	"runtime"
	"sync/atomic"

	"github.com/machjson/machjson/internal/jit/arm64"
)

// barrierOnEntry makes the trampoline run an ISB, while the system cannot make all cores have
// their event at once. It is set before the code that needs it is published.
var barrierOnEntry atomic.Uint32

// Go's arm64 port requires NEON, so there is no feature to detect.
func platformObstacle() string {
	switch {
	case runtime.GOOS == "ios":
		return "no JIT for ios/arm64"
	case runtime.GOOS != "linux" && !isInsistedOn():
		return "the JIT is untested on " + runtime.GOOS + "/arm64; MACHJSON_JIT=on turns it on"
	}
	return ""
}

// sampleCode returns the program that selfCheck describes.
func sampleCode(wanted byte, addend uint32) ([]byte, error) {
	a := arm64.New()
	routine := a.NewLabel()
	a.Mov(arm64.R2, arm64.LR)
	a.Bl(routine)
	a.Load(8, arm64.R1, arm64.At(arm64.R1, 0))
	a.Add(arm64.R0, arm64.R1, arm64.R0.Lsr(2))
	a.Add(arm64.R0, arm64.R0, arm64.Imm(addend))
	a.RetTo(arm64.R2)
	a.Bind(routine)
	a.VLoad(16, arm64.V0, arm64.At(arm64.R19, 0))
	a.VLoad(16, arm64.V1, a.Const(arm64.Splat(wanted)))
	a.V(arm64.CMEQ, arm64.B16, arm64.V0, arm64.V0, arm64.V1)
	a.NibbleMask(arm64.R0, arm64.V0)
	a.Ctz(arm64.R0, arm64.R0)
	a.Ret()
	return a.Link()
}
