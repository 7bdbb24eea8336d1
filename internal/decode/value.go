// This file is the heart of the portable engine: it picks what to do for one value,
// and decodes scalars and pointers.

package decode

import (
	"encoding/binary"
	"reflect"
	"unsafe"

	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/memory/block"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/schema"
	"github.com/machjson/machjson/internal/text/number"
)

// Throughout this package, a pointer p that comes with a node n points to a
// value of type n.Type, and i is the offset of the first byte of a JSON value.
// Every cast of p relies on that. Functions return the value's end, or Stop.

// at returns src[i], or 0, which is valid nowhere, if there is no such byte.
func at(src []byte, i int) byte {
	if uint(i) < uint(len(src)) {
		return src[i]
	}
	return 0
}

// The last four bytes of each literal.
const (
	nullWord  = 'n' | 'u'<<8 | 'l'<<16 | 'l'<<24
	trueWord  = 't' | 'r'<<8 | 'u'<<16 | 'e'<<24
	falseWord = 'a' | 'l'<<8 | 's'<<16 | 'e'<<24
)

func hasWord(src []byte, i int, word uint32) bool {
	return i+4 <= len(src) && binary.LittleEndian.Uint32(src[i:]) == word
}

func startsNumber(c byte) bool { return c-'0' <= 9 || c == '-' }

// Value decodes the value at i into p.
func (s *State) Value(n *plan.Node, p unsafe.Pointer, i int) int {
	switch c := at(s.src, i); n.Op {
	case plan.String:
		if c == '"' {
			return s.string((*string)(p), i)
		}
	case plan.Int:
		if startsNumber(c) {
			return s.int(n, p, i)
		}
	case plan.Uint:
		if startsNumber(c) {
			return s.uint(n, p, i)
		}
	case plan.Float:
		if startsNumber(c) {
			return s.float(n, p, i)
		}
	case plan.Bool:
		if c == 'f' && hasWord(s.src, i+1, falseWord) {
			*(*bool)(p) = false
			return i + len("false")
		}
		if hasWord(s.src, i, trueWord) {
			*(*bool)(p) = true
			return i + len("true")
		}
	case plan.Struct:
		if c == '{' {
			return s.object(n, p, i)
		}
	case plan.Slice:
		if c == '[' {
			return s.slice(n, (*layout.Slice)(p), i)
		}
	case plan.Pointer:
		if c != 'n' {
			return s.pointer(n, (*unsafe.Pointer)(p), i)
		}
	case plan.Any:
		return s.emptyInterface((*any)(p), i)
	default:
		return s.rarerValue(n, p, i)
	}
	return s.nullOrMismatch(n, p, i)
}

func (s *State) rarerValue(n *plan.Node, p unsafe.Pointer, i int) int {
	switch c := at(s.src, i); {
	case n.Op == plan.Defaulted: // even before a null that is refused, as in machine code
		s.Preset(n.Presets, p)
		return s.Value(n.Elem, p, i)
	case c == 'n' && n.RefusesNull:
	case n.Op == plan.Map && n.ExtendedKey && s.opts&ExtendedKeys == 0:
		if s.schema.MoreKeys {
			return s.foreign(n, p, i)
		}
	case n.Op == plan.Map && c == '{':
		return s.mapping(n, p, i)
	case n.Op == plan.Array && c == '[':
		return s.array(n, p, i)
	case n.Op == plan.Bytes && c == '[' && !s.schema.PlainBytesOnly:
		s.beforeReusing(*(*[]byte)(p))
		return s.slice(n, (*layout.Slice)(p), i)
	case n.Op == plan.Bytes && c == '"':
		return s.base64(n, (*[]byte)(p), i)
	case n.Op == plan.Number && (c == '"' || startsNumber(c)):
		return s.numberText(n, (*string)(p), i)
	case n.Op == plan.Interface:
		return s.methodInterface(n, p, i)
	case n.Op == plan.Time:
		return s.time(n, p, i)
	case n.Op == plan.Raw || n.Op == plan.BorrowedRaw:
		return s.raw(n, (*[]byte)(p), i)
	case n.Op == plan.JSONMethod:
		return s.jsonMethod(n, p, i)
	case n.Op == plan.TextMethod:
		return s.textMethod(n, p, i)
	case n.Op == plan.Quoted:
		return s.quoted(n, p, i)
	case n.Op == plan.Foreign:
		return s.foreign(n, p, i)
	case n.Op == plan.Converted:
		return s.converted(n, p, i)
	case n.Op == plan.Union:
		return s.union(n, p, i)
	case n.Op == plan.Optional:
		return s.optional(n, p, i)
	case n.Op == plan.Refused:
		return s.note(Problem{Cause: BrokenRule, Breach: Unworkable, Err: n.Err, Start: i, End: s.span(i)})
	case n.Op == plan.Ignored:
		return s.Skip(i)
	}
	return s.nullOrMismatch(n, p, i)
}

// nullOrMismatch handles a value that is not of the kind that n takes.
func (s *State) nullOrMismatch(n *plan.Node, p unsafe.Pointer, i int) int {
	if n.Lenient && at(s.src, i) == '"' {
		return s.numberInString(n, p, i)
	}
	if !hasWord(s.src, i, nullWord) {
		return s.mismatch(n.Type, i)
	}
	if n.RefusesNull {
		return s.note(Problem{Cause: BrokenRule, Breach: UnwantedNull, Type: n.Type, Start: i, End: i + len("null")})
	}
	switch n.Op {
	case plan.Pointer, plan.Map:
		*(*unsafe.Pointer)(p) = nil
	case plan.Slice, plan.Bytes:
		*(*layout.Slice)(p) = layout.Slice{}
	case plan.Struct:
		if s.schema.RequireFields {
			s.checkRequiredInNull(n.Object(), i)
		}
	case plan.Unsupported, plan.TextMethod, plan.Converted, plan.Union:
		if schema.CanBeNil(n.Type) {
			reflect.NewAt(n.Type, p).Elem().SetZero()
		}
	default:
	}
	return i + len("null")
}

func (s *State) pointer(n *plan.Node, p *unsafe.Pointer, i int) int {
	return s.Value(n.Elem, s.pointee(n, p, i), i)
}

// pointee returns what the pointer at p points to, after allocating that if need be.
func (s *State) pointee(n *plan.Node, p *unsafe.Pointer, i int) unsafe.Pointer {
	switch {
	case *p != nil:
	case n.Store == nil:
		*p = s.Bytes.Scalar(len(s.src) - i)
	case n.Store.Use == block.Elements:
		*p = s.box(n.Store, i)
	default:
		*p = reflect.New(n.Elem.Type).UnsafePointer()
	}
	return *p
}

// box returns one zero value from store.
func (s *State) box(store *block.Store, i int) unsafe.Pointer {
	span := s.Pool(store).Free()
	if span.Room() == 0 {
		span = s.Refill(store, 1, len(s.src)-i)
	}
	if store.Use == block.Objects {
		return span.TakeObject()
	}
	return span.Take(store.Size)
}

func (s *State) int(n *plan.Node, p unsafe.Pointer, i int) int {
	v, end, status := number.ParseInt(s.src, i)
	if status == number.OK && storeInt(p, n.Size, v) {
		return end
	}
	return s.unfitNumber(n.Type, i, end, status)
}

func (s *State) uint(n *plan.Node, p unsafe.Pointer, i int) int {
	v, end, status := number.ParseUint(s.src, i)
	if status == number.OK && storeUint(p, n.Size, v) {
		return end
	}
	return s.unfitNumber(n.Type, i, end, status)
}

func (s *State) float(n *plan.Node, p unsafe.Pointer, i int) int {
	if n.Size == 4 {
		v, end, status := number.ParseFloat32(s.src, i)
		if status != number.OK {
			return s.unfitNumber(n.Type, i, end, status)
		}
		*(*float32)(p) = v
		return end
	}
	v, end, status := number.ParseFloat64(s.src, i)
	if status != number.OK {
		return s.unfitNumber(n.Type, i, end, status)
	}
	*(*float64)(p) = v
	return end
}

func (s *State) unfitNumber(t reflect.Type, start, end int, status number.Status) int {
	switch status {
	case number.Invalid:
		return Stop
	case number.NotInteger:
		return s.note(Problem{Cause: Fraction, Type: t, Start: start, End: end})
	default:
		return s.note(Problem{Cause: Range, Type: t, Start: start, End: end})
	}
}

// storeInt writes v to an integer of the given size, if it fits.
func storeInt(p unsafe.Pointer, size uintptr, v int64) bool {
	if size == 8 {
		*(*int64)(p) = v
		return true
	}
	unused := 64 - 8*size
	return v<<unused>>unused == v && storeUint(p, size, uint64(v)<<unused>>unused)
}

// storeUint writes v to an integer of the given size, if it fits.
func storeUint(p unsafe.Pointer, size uintptr, v uint64) bool {
	switch {
	case size == 8:
		*(*uint64)(p) = v
	case v>>(8*size) != 0:
		return false
	case size == 4:
		*(*uint32)(p) = uint32(v)
	case size == 2:
		*(*uint16)(p) = uint16(v)
	default:
		*(*uint8)(p) = uint8(v)
	}
	return true
}
