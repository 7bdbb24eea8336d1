// This file writes the amd64 code for a run of \u escapes, in which some producers write all text
// that is not ASCII. Each escape gets a lane of 32 bits.

package compile

import (
	"encoding/binary"
	"slices"

	"github.com/machjson/machjson/internal/jit/amd64"
)

const escapeSize, escapesPerHalf = len(`\u0000`), 4

// inLanes returns a constant that has v in each lane.
func (w textWriter) inLanes(v uint32) amd64.Mem {
	return w.Splat(binary.LittleEndian.AppendUint32(nil, v)...)
}

// A runWriter writes the code for a given count of escapes, in vectors of the width that takes.
type runWriter struct {
	textWriter
	count               int
	units, faults, a, b amd64.Vec
}

// escapeRun decodes four or eight escapes at once if they all give two bytes, or all three, as text
// in one script does. It then jumps to next; otherwise it falls through.
func (w textWriter) escapeRun(next amd64.Label) {
	single, four := w.NewLabel(), w.NewLabel()
	w.jumpAtEscape(escapesPerHalf-1, amd64.Equal, w.later(func() {
		w.jumpAtEscape(2*escapesPerHalf-1, amd64.NotEqual, four)
		w.uniformEscapes(2*escapesPerHalf, next, four)
		w.Bind(four)
		w.uniformEscapes(escapesPerHalf, next, single)
	}))
	w.Bind(single)
}

// jumpAtEscape compares the head of a \u escape with the place that escape n of a run would have.
func (w textWriter) jumpAtEscape(n int, c amd64.Cond, l amd64.Label) {
	w.Cmp16(amd64.At(rIn, n*escapeSize), amd64.Imm('\\'|'u'<<8))
	w.J(c, l)
}

// uniformEscapes decodes count escapes and jumps to next, or else jumps to other.
func (w textWriter) uniformEscapes(count int, next, other amd64.Label) {
	const none = 0x80
	r := runWriter{w, count, amd64.Y0, amd64.Y1, amd64.Y2, amd64.Y3}
	if count == escapesPerHalf {
		r = runWriter{w, count, amd64.X0, amd64.X1, amd64.X2, amd64.X3}
	}
	again, twoBytes := w.Here(), w.NewLabel()
	r.readUnits()
	finish := func(length int, marks uint32, order amd64.Mem) {
		w.V2(amd64.VPTEST, r.faults, r.faults)
		w.J(amd64.NotZero, other)
		r.spread(length)
		w.V(amd64.VPOR, r.units, r.units, w.inLanes(marks))
		w.V(amd64.VPSHUFB, r.units, r.units, order)
		w.VStore(amd64.At(rOut, 0), r.units.Low())
		if count > escapesPerHalf {
			w.VUpperHalf(r.units.Low(), r.units)
			w.VStore(amd64.At(rOut, escapesPerHalf*length), r.units.Low())
		}
		w.Add(rIn, amd64.Imm(count*escapeSize))
		w.Add(rOut, amd64.Imm(count*length))
		if count > escapesPerHalf {
			w.jumpAtEscape(0, amd64.NotEqual, next)
			w.jumpAtEscape(count-1, amd64.NotEqual, next)
			w.checkRoom()
			w.Jmp(again)
		} else {
			w.Jmp(next)
		}
	}
	w.V2(amd64.VPTEST, r.units, w.inLanes(0xF800))
	w.J(amd64.Zero, twoBytes)
	r.refuse(0xF800, 0, firstSurrogate)
	finish(3, 0xE08080, w.Splat(2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12, none, none, none, none))
	w.Bind(twoBytes)
	r.refuse(0xFF80, 0)
	finish(2, 0xC080, w.Splat(1, 0, 5, 4, 9, 8, 13, 12))
}

// readUnits fills units from the input. faults is zero unless some escape is malformed.
func (r runWriter) readUnits() {
	// Each load brings two escapes. Their digits go to the lower words, and their heads to the upper.
	for i, v := range []amd64.Vec{r.units, r.a} {
		r.VLoad(v.Low(), amd64.At(rIn, 2*i*escapeSize))
		if r.count > escapesPerHalf {
			r.VImm(amd64.VINSERTI128, v, v, amd64.At(rIn, (2*i+escapesPerHalf)*escapeSize), 1)
		}
		r.V(amd64.VPSHUFB, v, v, r.Splat(2, 3, 4, 5, 8, 9, 10, 11, 0, 1, 0, 1, 6, 7, 6, 7))
	}
	r.V(amd64.VPUNPCKHQ, r.faults, r.units, r.a)
	r.V(amd64.VPUNPCKLQ, r.units, r.units, r.a)
	r.V(amd64.VPXOR, r.faults, r.faults, r.Splat('\\', 'u'))

	// Read each byte as a digit and as a letter. The right reading is the smaller, and below 16.
	r.V(amd64.VPADDB, r.a, r.units, r.Splat(0xFF-'9'))
	r.V(amd64.VPSUBUSB, r.a, r.a, r.Splat(6))
	r.V(amd64.VPSUBB, r.a, r.a, r.Splat(0xF0))
	r.V(amd64.VPAND, r.units, r.units, r.Splat(0xFF-('a'-'A')))
	r.V(amd64.VPSUBB, r.units, r.units, r.Splat('A'))
	r.V(amd64.VPADDUSB, r.units, r.units, r.Splat(10))
	r.V(amd64.VPMINUB, r.units, r.units, r.a)
	r.V(amd64.VPAND, r.a, r.units, r.Splat(0xF0))
	r.V(amd64.VPOR, r.faults, r.faults, r.a)
	r.V(amd64.VPMADDUBSW, r.units, r.units, r.Splat(16, 1))
	r.V(amd64.VPMADDWD, r.units, r.units, r.Splat(0, 1, 1, 0))
}

// refuse adds to faults the units that have one of the values under the mask.
func (r runWriter) refuse(mask uint32, values ...uint32) {
	r.V(amd64.VPAND, r.a, r.units, r.inLanes(mask))
	for _, value := range values {
		r.V(amd64.VPCMPEQD, r.b, r.a, r.inLanes(value))
		r.V(amd64.VPOR, r.faults, r.faults, r.b)
	}
}

// spread moves each unit's groups of six bits to the bytes of its lane, lowest first.
func (r runWriter) spread(length int) {
	groups := []amd64.Vec{r.units, r.a, r.b}[:length]
	for i, group := range slices.Backward(groups) {
		if i > 0 {
			r.VShift(amd64.VPSLLD, group, r.units, uint8(2*i))
		}
		r.V(amd64.VPAND, group, group, r.inLanes(0x3F<<(8*i)))
	}
	for _, group := range groups[1:] {
		r.V(amd64.VPOR, r.units, r.units, group)
	}
}
