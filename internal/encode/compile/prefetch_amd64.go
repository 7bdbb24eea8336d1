// This file writes the amd64 code that asks for memory before it is needed.

package compile

import (
	"unsafe"

	"github.com/machjson/machjson/internal/jit/amd64"
	"github.com/machjson/machjson/internal/memory/layout"
)

// prefetchDistance is far enough ahead for a line to arrive from main memory in time.
const prefetchDistance = 1 << 10

// prefetchOutput asks for memory that the output will soon reach. A large result goes to memory
// that is in no cache, and without this its many small stores would queue up behind each miss.
func (c leafWriter) prefetchOutput() { c.Prefetch(out(prefetchDistance)) }

// The parts of a tree of interfaces lie all over the heap. An exit for a map ends the processor's own
// looking ahead, so without help it would wait for each part in turn.
const anySize, anyData = int(unsafe.Sizeof(layout.Interface{})), int(unsafe.Offsetof(layout.Interface{}.Data))

// prefetchAllHeld asks for what the first few of count interfaces hold. It changes both registers, and t1.
func (c leafWriter) prefetchAllHeld(first, count amd64.Reg) {
	const most = 32 // more would be gone from the cache by their turn
	c.Mov32(t1, amd64.Imm(most))
	c.Cmp(count, t1)
	c.Cmov(amd64.Above, count, t1)
	next := c.Here()
	c.prefetchHeld(amd64.At(first, 0))
	c.Add(first, amd64.Imm(anySize))
	c.Sub(count, amd64.Imm(1))
	c.J(amd64.NotZero, next)
}

// prefetchNextHeld asks for what the next element of a list of interfaces holds, if there is one. It changes t1.
func (c leafWriter) prefetchNextHeld() {
	last := c.NewLabel()
	c.Cmp(frameCount, amd64.Imm(1))
	c.J(amd64.Equal, last)
	c.prefetchHeld(amd64.At(regValue, anySize))
	c.Bind(last)
}

func (c leafWriter) prefetchHeld(holder amd64.Mem) {
	c.Mov(t1, holder.Plus(anyData))
	c.Prefetch(amd64.At(t1, 0))
}
