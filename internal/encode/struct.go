// This file writes structs in the portable engine.

package encode

import (
	"reflect"
	"time"
	"unsafe"

	"github.com/machjson/machjson/internal/encode/plan"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/schema"
	"github.com/machjson/machjson/internal/text/number"
)

// structure appends a struct. Every member ends in a comma, and the last becomes the brace.
func (e *State) structure(b []byte, n *plan.Node, base unsafe.Pointer) ([]byte, error) {
	if n.LooseNames != nil && fallbackMayClash(n, base) {
		return e.foreign(b, n, base)
	}
	e.Depth += n.Depth
	b = append(b, '{')
	for f := n.First; f != nil; f = f.Next {
		var err error // not carried from one round to the next, which would cost two registers
		if f.Conditional {
			switch {
			case f.OmittedByWord:
				if *(*uintptr)(unsafe.Add(base, f.WordOffset)) == 0 {
					continue
				}
			case f.Unusual:
				b, err = e.unusualField(b, f, base)
				if err != nil {
					return nil, err
				}
				continue
			case isEmpty(f, unsafe.Add(base, f.Offset)):
				continue
			}
		}
		b = appendKey(e.Reserve(b, plan.KeyRoom+plainRoom), &f.Key, int(f.KeyLen))
		// The commonest kinds are spelled out, to spare the calls that would lead to them.
		switch p := unsafe.Add(base, f.Offset); {
		case f.Kind == plan.String:
			s := *(*string)(p)
			plain := len(s) <= plainText && copyPlain(endOf(b), s)
			if plain {
				b = withComma(b, len(s)+len(`""`))
			} else {
				b = append(e.escapedString(b, s), ',')
			}
			continue
		case f.Kind == plan.Int64:
			b = withComma(b, number.PutInt((*[number.Room]byte)(endOf(b)), *(*int64)(p)))
			continue
		case f.Kind == plan.Bool:
			b = append(appendBool(b, *(*bool)(p)), ',')
			continue
		case f.Kind == plan.Struct:
			b, err = e.structure(b, f.Node, p)
		case f.Kind == plan.Slice:
			switch slice := *(*layout.Slice)(p); {
			case !e.isOrdinary(slice):
				b, err = e.Value(b, f.Node, p)
			case slice.Len == 0:
				b = append(b, "[]"...)
			default:
				b, err = e.elements(b, f.Node, slice.Data, slice.Len)
			}
		case f.Kind == plan.Float64:
			b, err = e.float(b, f.Node, p)
		case (f.Kind == plan.Pointer || f.Kind == plan.Any) && *(*unsafe.Pointer)(p) == nil:
			b = append(b, "null,"...)
			continue
		case f.Kind == plan.Pointer && e.Depth < CycleDepth:
			b, err = e.pointer(b, f.Node, p)
		default:
			b, err = e.Value(b, f.Node, p)
		}
		if err != nil {
			return nil, err
		}
		b = append(b, ',')
	}
	if b[len(b)-1] == ',' {
		b = b[:len(b)-1]
	}
	var err error
	if n.Fallback != nil {
		b, err = e.CloseWithFallback(b, n, base)
	} else {
		b = e.Reserve(append(b, '}'), commaRoom)
	}
	e.Depth -= n.Depth
	return b, err
}

// appendKey appends the first n bytes of key to b, which has room for all of them.
func appendKey(b []byte, key *[plan.KeyRoom]byte, n int) []byte {
	// One assignment of this size would be a call, since the compiler cannot rule out an overlap.
	type halves [2][plan.KeyRoom / 2]byte
	to, from := (*halves)(endOf(b)), (*halves)(unsafe.Pointer(key))
	to[0] = from[0]
	to[1] = from[1]
	return b[:len(b)+n]
}

// endOf returns the address of the spare capacity of b, which the caller has reserved.
func endOf(b []byte) unsafe.Pointer { return unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), len(b)) }

// withComma extends b by the n bytes that have been written after it, and a comma.
func withComma(b []byte, n int) []byte {
	b = b[:len(b)+n+1]
	b[len(b)-1] = ','
	return b
}

// addressOf returns the address of a field of the struct at p, or nil if a pointer on the way is nil.
func addressOf(f *plan.Field, p unsafe.Pointer) unsafe.Pointer {
	for i := range f.Via {
		p = *(*unsafe.Pointer)(unsafe.Add(p, f.Via[i].Offset))
		if p == nil {
			return nil
		}
	}
	return unsafe.Add(p, f.Offset)
}

// unusualField appends any field of the struct at p, with its comma, or nothing.
func (e *State) unusualField(b []byte, f *plan.Field, p unsafe.Pointer) ([]byte, error) {
	p = addressOf(f, p)
	if p == nil || e.halted != nil || IsOmitted(f, p) {
		return b, e.halted
	}
	start := e.filledSize + len(b)
	if f.KeyLen > 0 {
		b = append(e.Reserve(b, StepRoom), f.Key[:f.KeyLen]...)
	} else {
		b = append(e.string(b, f.Name), ':')
	}
	valueStart := e.filledSize + len(b)
	b, err := e.Value(b, f.Node, p)
	if err != nil {
		return nil, err
	}
	if size := e.filledSize + len(b) - valueStart; f.DropIfEmpty && size <= len("null") { // such a member is in one piece
		switch string(b[len(b)-size:]) {
		case "null", `""`, "{}", "[]":
			return b[:start-e.filledSize], nil
		}
	}
	return append(b, ','), nil
}

func isEmpty(f *plan.Field, p unsafe.Pointer) bool {
	switch f.Omit {
	case plan.IfZero8:
		return *(*uint8)(p) == 0
	case plan.IfZero16:
		return *(*uint16)(p) == 0
	case plan.IfZero32:
		return *(*uint32)(p) == 0
	case plan.IfZero64:
		return *(*uint64)(p) == 0
	case plan.IfZeroFloat32:
		return *(*float32)(p) == 0
	case plan.IfZeroFloat64:
		return *(*float64)(p) == 0
	case plan.IfNil:
		return *(*unsafe.Pointer)(p) == nil
	case plan.IfNoLength:
		return (*layout.String)(p).Len == 0 // a slice begins like a string
	case plan.IfAbsent:
		return !(*schema.OptionalFlags)(unsafe.Add(p, f.Node.FlagsOffset)).Present
	case plan.IfEmptyMap:
		return *(*unsafe.Pointer)(p) == nil || mapAt(f.Node, p).Len() == 0
	default:
		return f.Omit == plan.Always
	}
}

// isZero runs the field's omitzero test, which may call a user's method.
func isZero(f *plan.Field, p unsafe.Pointer) bool {
	switch f.ZeroTest {
	case plan.ZeroByReflect:
		return f.Lens.At(p).IsZero()
	case plan.ZeroByTime:
		return (*time.Time)(p).IsZero()
	case plan.ZeroByAddress:
		return layout.Interface{Type: f.Receiver, Data: p}.Any().(schema.IsZeroer).IsZero()
	case plan.ZeroByCopy:
		box := reflect.New(f.Node.Type)
		box.Elem().Set(valueAt(f.Node, p))
		return box.Interface().(schema.IsZeroer).IsZero()
	case plan.ZeroByValue:
		v := boxed(f.Node, p)
		return isNil(v) || v.(schema.IsZeroer).IsZero()
	default:
		return false
	}
}

// isNil reports whether v is nil or holds a nil pointer.
func isNil(v any) bool {
	held := reflect.ValueOf(v)
	return v == nil || held.Kind() == reflect.Pointer && held.IsNil()
}
