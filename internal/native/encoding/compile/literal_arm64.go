// This file writes the arm64 code that stores known text.

package compile

import (
	"unsafe"

	"github.com/machjson/machjson/internal/jit/arm64"
)

// putText writes text at an offset from the output, and moves past it.
func (c leafWriter) putText(offset int, text []byte) {
	if offset != 0 {
		c.Add(regOut, regOut, arm64.Imm(offset))
	}
	for len(text) > 0 {
		var chunk [16]byte
		n := copy(chunk[:], text)
		text = text[n:]
		switch dst, word := arm64.ThenAdvance(regOut, n), textWord(string(chunk[:8])); {
		case n <= 2:
			c.Mov(t1, arm64.Imm(word))
			c.Store(n, dst, t1)
		case n <= 8:
			c.Load(8, t1, c.Const64(word))
			c.Store(8, dst, t1)
		default:
			c.VLoad(16, v0, c.Const(string(chunk[:])))
			c.VStore(16, dst, v0)
		}
	}
}

func (c leafWriter) putByte(b byte) { c.putText(0, []byte{b}) }

// putBool writes the bool at value.
func (c leafWriter) putBool(value arm64.Mem) {
	c.Load(1, t0, value)
	c.LoadPair(t1, t2, arm64.At(regTables, int(unsafe.Offsetof(tables.bools))))
	c.Cmp(t0, arm64.Imm(0))
	c.Csel(arm64.Equal, t1, t1, t2)
	c.Store(8, arm64.ThenAdvance(regOut, len("true")), t1)
	c.Cinc(arm64.Equal, regOut, regOut)
}

// copyKey copies [plan.KeyRoom] bytes to the output, and does not move past them.
func (c leafWriter) copyKey(from arm64.Mem) {
	c.Lea(t1, from)
	c.VLoadPair(v0, v1, arm64.At(t1, 0))
	c.VStorePair(out(0), v0, v1)
}
