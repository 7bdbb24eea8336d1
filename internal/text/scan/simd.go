package scan

import (
	"cmp"

	"github.com/machjson/machjson/internal/memory/bulk"
	"github.com/machjson/machjson/internal/switches"
)

const (
	blockSize = 64         // the bytes that a kernel takes at once
	pieceSize = bulk.Piece // the most for one call, because assembly cannot be preempted
)

// carried is what a kernel hands from one block, and one call, to the next.
type carried struct {
	nesting uint64
	commas  uint64
	own     kernelState // zero at the start
}

var _ = carried{}.own // on amd64 only the assembly reads it

var (
	whySIMDOff = cmp.Or(switches.SIMD().WhyOff, whyNoKernels())
	simdOn     = whySIMDOff == ""
)

func useKernels() bool { return haveKernels && simdOn }

// SIMD returns the name of the vector instruction set in use, or "" and the reason for none.
func SIMD() (name, whyOff string) {
	if useKernels() {
		return kernelSet(), ""
	}
	return "", whySIMDOff
}

// SetSIMD switches the kernels on, where they can run, or off. It is for tests, and must not
// run beside other calls into the package.
func SetSIMD(on bool) (restore func()) {
	wasOn, why := simdOn, whySIMDOff
	if whySIMDOff = whyNoKernels(); whySIMDOff == "" && !on {
		whySIMDOff = "switched off by a test"
	}
	simdOn = whySIMDOff == ""
	return func() { simdOn, whySIMDOff = wasOn, why }
}
