// This file decides whether this process generates code, and remembers why not.

package jit

import (
	"sync"
	"sync/atomic"

	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/switches"
)

// Mode says when types are compiled.
type Mode uint32

// The modes. MACHJSON_JIT=off, on and eager choose one.
const (
	undecided Mode = iota
	Off            // no machine code runs, even if it exists
	Lazy           // a type is compiled once it has done enough work to repay that
	Eager          // a type is compiled on first use, and entries are counted
)

var (
	// These are plain integers because the assembly of enter uses them too. Go uses them atomically.
	mode    uint32
	entries uint64

	statusMu sync.Mutex
	whyOff   string
)

// Current returns the mode in force. It is cheap enough for every call.
func Current() Mode {
	if m := Mode(atomic.LoadUint32(&mode)); m != undecided {
		return m
	}
	return decide()
}

func decide() Mode {
	statusMu.Lock()
	defer statusMu.Unlock()
	if m := Mode(atomic.LoadUint32(&mode)); m != undecided {
		return m
	}
	whyOff = obstacle()
	m := Lazy
	switch {
	case whyOff != "":
		m = Off
	case switches.JIT().State == switches.Eager:
		m = Eager
	case RaceDetector && !isInsistedOn():
		m = Off
	}
	atomic.StoreUint32(&mode, uint32(m))
	return m
}

// isInsistedOn reports whether the user wants machine code even where it is off by default.
func isInsistedOn() bool {
	state := switches.JIT().State
	return state == switches.On || state == switches.Eager
}

// obstacle returns what rules machine code out before any is written, or "".
func obstacle() string {
	if why := switches.JIT().WhyOff; why != "" {
		return why
	}
	if why := switches.SIMD().WhyOff; why != "" {
		return why + ", and generated code uses SIMD"
	}
	if _, why := switches.JITLimit(defaultBudget); why != "" {
		return why
	}
	if err := layout.Check(); err != nil {
		return err.Error()
	}
	return platformObstacle()
}

// switchOff records that the system will not run our code.
func switchOff(why string) {
	statusMu.Lock()
	defer statusMu.Unlock()
	whyOff = why
	atomic.StoreUint32(&mode, uint32(Off))
}

// Status reports whether new types can be compiled and, if not, why. The first
// call runs the self-check to find out.
func Status() (on bool, why string) {
	if Current() != Off {
		_ = probe() // it records a failure in whyOff
	}
	statusMu.Lock()
	defer statusMu.Unlock()
	switch {
	case whyOff != "":
		return false, whyOff
	case Mode(atomic.LoadUint32(&mode)) == Off && RaceDetector:
		return false, "the race detector cannot see generated code (MACHJSON_JIT=on overrides this)"
	case Mode(atomic.LoadUint32(&mode)) == Off:
		return false, "switched off by a test"
	case budgetSpent.Load():
		return false, errBudget.Error()
	}
	return true, ""
}

// SetMode is for tests. It reports false, and changes nothing, if m needs
// machine code and this process cannot run any.
func SetMode(m Mode) (restore func(), ok bool) {
	old := Current()
	if m != Off && obstacle() == "" {
		_ = probe() // it records a failure in whyOff
	}
	statusMu.Lock()
	defer statusMu.Unlock()
	if whyOff != "" {
		return func() {}, m == Off
	}
	atomic.StoreUint32(&mode, uint32(m))
	return func() { atomic.StoreUint32(&mode, uint32(old)) }, true
}

// Entries returns how often machine code has been entered in [Eager] mode.
// Other modes do not count, because that would write a shared cache line.
func Entries() uint64 { return atomic.LoadUint64(&entries) }
