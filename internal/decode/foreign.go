// This file is the one door to foreign code: users' methods, encoding/json, and
// the decoder of a type that an interface holds. Such code may look at the
// target, change it, panic, or decode something else meanwhile.

package decode

import (
	"bytes"
	"cmp"
	"unsafe"

	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/text/scan"
)

// callOut lets foreign code decode the value at i into p. It passes that code
// the value's end, and returns what it returns.
//
// The code sees only valid input, and a target that holds all that came before.
// For the frames of machine code, the driver has seen to that already.
//
// A rule's function sees neither: it gets a finished value, and returns another.
// It need not wait for the rest to be validated, except in a stream, where a value
// that the buffer cuts off is decoded again.
func (s *State) callOut(n *plan.Node, p unsafe.Pointer, i int, foreign func(end int) int) int {
	if s.rehearsal != nil {
		s.rehearsal.metForeignCode = true
		return s.inspect(i, s.span(i))
	}
	isRoot := !s.Validated && n.Op != plan.Converted && i == scan.SkipSpace(s.src, 0)
	mustValidate := n.Op != plan.Converted || s.Source != nil
	if mustValidate && !s.validate() {
		return Stop
	}
	if s.shownMaps < len(s.maps) || s.Source != nil {
		s.admitForeignCode(i)
	}
	end := s.end // validating the root has just measured it
	if !isRoot {
		end = s.span(i)
	}
	if n.Op != plan.Converted { // the engine itself reads what a conversion gets, and stores its result
		s.ranForeignCode = true
		if s.ruleState != nil {
			end = s.inspect(i, end)
		}
	}
	if end == Stop {
		return Stop
	}
	if n.MayAlias && pointsInto(s.src, p, n.Size) {
		s.preserveInput()
	}
	return foreign(end)
}

// admitForeignCode readies the call for code that we do not control.
func (s *State) admitForeignCode(i int) {
	if s.shownMaps < len(s.maps) {
		s.showOpenMaps(i)
	}
	if s.Source != nil && !s.passed { // such code may panic, or read on in the stream
		s.passed = true
		s.Source.Consume(cmp.Or(s.end, len(s.src))) // a value that came validated is all of the input
	}
}

// argument returns a piece of the input for a method. Some keep it, against the
// rules, and must not find another stream's data there once the buffer is pooled.
// Others write to it, which must not change a string.
func (s *State) argument(text []byte, i int) []byte {
	if len(text) == 0 || s.opts&ReadOnly == 0 && (s.Source == nil || !s.Source.IsPooled()) {
		return text
	}
	return s.Bytes.Clone(text, len(s.src)-i)
}

// preserveInput copies the input before the target overwrites it, which happens
// when a program decodes a RawMessage into the struct that holds it. Errors are
// worded afterwards, from the text.
func (s *State) preserveInput() {
	if s.preserved == nil && s.opts&ReadOnly == 0 {
		s.preserved = new(bytes.Clone(s.src))
	}
}

// addressOf is for memory on the heap, which never moves.
func addressOf(p *byte) uintptr { return uintptr(unsafe.Pointer(p)) }

// beforeReusing must precede a write to the array of a slice that the target already had.
func (s *State) beforeReusing(b []byte) {
	array, input := addressOf(unsafe.SliceData(b)), addressOf(unsafe.SliceData(s.src))
	if array < input+uintptr(len(s.src)) && input < array+uintptr(cap(b)) {
		s.preserveInput()
	}
}

// pointsInto reports whether one of the first words of the value at p is an
// address in text, as in a type that keeps raw JSON. The value may hold a mutex
// that is in use, and the race detector must not hold our look against anyone.
//
//go:norace
func pointsInto(text []byte, p unsafe.Pointer, size uintptr) bool {
	const searched = 32 * layout.Word
	start, size := uintptr(unsafe.Pointer(unsafe.SliceData(text))), min(size, searched)
	if size > 6*layout.Word && startsWithZeros(p, int(size)) { // most are, and that is quicker to see
		return false
	}
	for _, word := range unsafe.Slice((*uintptr)(p), size/layout.Word) { // aligned, as it holds pointers
		if word-start < uintptr(len(text)) {
			return true
		}
	}
	return false
}
