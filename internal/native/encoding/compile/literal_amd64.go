// This file writes the amd64 code that stores known text.

package compile

import (
	"encoding/binary"

	"github.com/machjson/machjson/internal/jit/amd64"
)

// putText writes text at an offset from the output, and moves past it.
func (c leafWriter) putText(offset int, text []byte) {
	c.store(offset, text)
	c.Add(regOut, amd64.Imm(offset+len(text)))
}

// store writes text at an offset from the output, with as few stores as it can.
func (c leafWriter) store(offset int, text []byte) {
	for ; len(text) > 0; offset += 32 {
		var chunk [32]byte
		n := copy(chunk[:], text)
		text = text[n:]
		switch word := amd64.Imm(binary.LittleEndian.Uint64(chunk[:])); {
		case n == 1:
			c.Mov8(out(offset), word)
		case n <= 4:
			c.Mov32(out(offset), word)
		case n <= 8:
			c.Mov(amd64.CX, word)
			c.Mov(out(offset), amd64.CX)
		case n <= 16:
			c.VLoad(amd64.X0, c.Const(string(chunk[:16])))
			c.VStore(out(offset), amd64.X0)
		default:
			c.VLoad(amd64.Y0, c.Const(string(chunk[:])))
			c.VStore(out(offset), amd64.Y0)
		}
	}
}

// putBool writes the bool at value.
func (c leafWriter) putBool(value amd64.Mem) {
	c.Mov32(amd64.CX, amd64.Imm(textWord("true")))
	c.Cmp8(value, amd64.Imm(1)) // the carry is set for false, which is one byte longer
	c.Cmov(amd64.Carry, amd64.CX, c.Const64(textWord("false")))
	c.Mov(out(0), amd64.CX)
	c.Adc(regOut, amd64.Imm(len("true")))
}

// copyKey copies [plan.KeyRoom] bytes to the output, and does not move past them.
func (c leafWriter) copyKey(from amd64.Mem) {
	c.VLoad(amd64.Y0, from)
	c.VStore(out(0), amd64.Y0)
}
