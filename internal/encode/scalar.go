// This file writes numbers, strings and bytes in the portable engine.

package encode

import (
	"encoding/base64"
	"encoding/json"
	"math"
	"unsafe"

	"github.com/machjson/machjson/internal/encode/plan"
	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/stdlib"
	"github.com/machjson/machjson/internal/text/number"
	"github.com/machjson/machjson/internal/text/scan"
)

// TextPiece is how much of a long string or byte slice is written in one step, which bounds
// both the time between yields and the buffer of a stream. Base64 needs a multiple of three, and
// whole pages would end each piece where machine code cannot read on.
const TextPiece = 24000

func appendBool(b []byte, v bool) []byte {
	if v {
		return append(b, "true"...)
	}
	return append(b, "false"...)
}

// numberRoom returns the spare capacity of b, which the caller has reserved.
func numberRoom(b []byte) *[number.Room]byte {
	return (*[number.Room]byte)(b[len(b) : len(b)+number.Room])
}

func putInt(b []byte, v int64) []byte { return b[:len(b)+number.PutInt(numberRoom(b), v)] }

func loadInt(kind plan.Kind, p unsafe.Pointer) int64 {
	switch kind {
	case plan.Int8:
		return int64(*(*int8)(p))
	case plan.Int16:
		return int64(*(*int16)(p))
	case plan.Int32:
		return int64(*(*int32)(p))
	default:
		return *(*int64)(p)
	}
}

func loadUint(kind plan.Kind, p unsafe.Pointer) uint64 {
	switch kind {
	case plan.Uint8:
		return uint64(*(*uint8)(p))
	case plan.Uint16:
		return uint64(*(*uint16)(p))
	case plan.Uint32:
		return uint64(*(*uint32)(p))
	default:
		return *(*uint64)(p)
	}
}

func isFinite(f float64) bool { return math.Abs(f) <= math.MaxFloat64 }

// float appends a float of either size, for which the caller has reserved room.
func (e *State) float(b []byte, n *plan.Node, p unsafe.Pointer) ([]byte, error) {
	if n.Kind == plan.Float64 {
		if f := *(*float64)(p); isFinite(f) {
			return b[:len(b)+number.PutFloat64(numberRoom(b), f)], nil
		}
	} else if f := *(*float32)(p); isFinite(float64(f)) {
		return b[:len(b)+number.PutFloat32(numberRoom(b), f)], nil
	}
	if e.opts&EncodeNullForInfOrNan != 0 {
		return append(b, "null"...), nil
	}
	return nil, e.fail(b, Problem{Cause: NotFinite, Value: boxed(n, p)})
}

// string appends s in quotes, and leaves room for a keyword and some punctuation.
func (e *State) string(b []byte, s string) []byte {
	plain := len(s) <= plainText && cap(b)-len(b) >= len(s)+StepRoom && copyPlain(endOf(b), s)
	if plain {
		return b[:len(b)+len(s)+len(`""`)]
	}
	return e.escapedString(b, s)
}

func (e *State) escapedString(b []byte, s string) []byte {
	e.CheckText(b, s)
	if len(s) > TextPiece {
		return append(e.StringBody(append(b, '"'), s), '"')
	}
	if (len(s) <= shortText || !e.hasKernels) && e.style.ChecksRunes() && view.Shared {
		return e.stringByAutomaton(b, s)
	}
	return scan.AppendQuoted(e.Reserve(b, e.roomToEscape(len(s))), s, e.style.Quote)
}

// roomToEscape returns what to reserve for n bytes of text. If its escapes need more, the buffer is
// enlarged. That is right for a result, but a stream must be flushed instead.
func (e *State) roomToEscape(n int) int {
	if e.stream != nil {
		n += min(n, TextPiece) * (len(`\u0000`) - 1) // only the output of a method can be longer
	}
	return n + StepRoom
}

// StringBody appends s, escaped but without quotes, to b, which is not empty.
func (e *State) StringBody(b []byte, s string) []byte {
	for len(s) > 0 {
		n := scan.PieceEnd(s, TextPiece)
		b = e.Reserve(b, e.roomToEscape(n))
		// The opening quote lands on the last byte, which is then put back.
		at := len(b) - 1
		last := b[at]
		b = scan.AppendQuoted(b[:at], s[:n], e.style.Quote)
		b[at] = last
		b, s = b[:len(b)-1], s[n:]
	}
	return b
}

func (e *State) bytes(b, data []byte) []byte {
	if data == nil {
		return e.null(b, plan.Bytes)
	}
	b = append(b, '"')
	for len(data) > 0 {
		n := min(len(data), TextPiece)
		b = e.Reserve(b, base64.StdEncoding.EncodedLen(n)+StepRoom)
		b, data = base64.StdEncoding.AppendEncode(b, data[:n]), data[n:]
	}
	return append(b, '"')
}

// number appends a json.Number.
func (e *State) number(b []byte, literal string, quoted bool) ([]byte, error) {
	end, code := scan.Number(view.Bytes(literal), 0)
	switch {
	case code == scan.OK && end == len(literal):
		return append(e.Reserve(b, len(literal)+StepRoom), literal...), nil
	case e.schema.HandsBackErrors:
		return e.handOver(b, json.Number(literal))
	case literal == "":
		return append(b, '0'), nil
	}
	return nil, e.fail(b, Problem{Cause: Unwritable, Value: stdlib.Number(literal, quoted)})
}

// quoted appends the scalar at p inside a string.
func (e *State) quoted(b []byte, n *plan.Node, p unsafe.Pointer) (_ []byte, err error) {
	switch {
	case n.Kind == plan.String:
		return e.string(b, view.String(scan.AppendQuoted(e.textRoom(), *(*string)(p), e.style.Quote))), nil
	case n.Kind == plan.Number:
		b, err = e.number(append(b, '"'), *(*string)(p), true)
	case n.Kind.IsFloat() && !isFinite(valueAt(n, p).Float()):
		return e.float(b, n, p)
	default:
		b, err = e.Value(append(b, '"'), n, p)
	}
	return append(b, '"'), err
}

// textRoom returns an empty buffer for text that is used up before anything else is encoded.
func (e *State) textRoom() []byte {
	if e.text == nil {
		e.text = make([]byte, 0, 256)
	}
	return e.text
}
