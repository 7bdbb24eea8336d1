// This file writes structs in the portable engine.

package encode

import (
	"reflect"
	"time"
	"unsafe"

	"github.com/machjson/machjson/internal/encode/plan"
	"github.com/machjson/machjson/internal/memory/layout"
)

// structure appends a struct. Every member ends in a comma, and the last becomes the brace.
func (e *encoder) structure(b []byte, n *plan.Node, base unsafe.Pointer) (_ []byte, err error) {
	if n.LooseNames != nil && fallbackMayClash(n, base) {
		return e.foreign(b, n, base)
	}
	e.depth += n.Depth
	b = append(b, '{')
	fields := n.Fields
	for i := range fields {
		f := &fields[i]
		if f.Unusual {
			b, err = e.unusualField(b, f, base)
			if err != nil {
				return nil, err
			}
			continue
		}
		p := unsafe.Add(base, f.Offset)
		// The two commonest tests are spelled out, to spare a call.
		switch f.Omit {
		case plan.Never:
		case plan.IfNil:
			if *(*unsafe.Pointer)(p) == nil {
				continue
			}
		case plan.IfNoLength:
			if (*layout.String)(p).Len == 0 {
				continue
			}
		default:
			if isOmitted(f, p) {
				continue
			}
		}
		b = appendKey(e.reserve(b, stepRoom), &f.Key, int(f.KeyLen))
		switch f.Kind {
		case plan.String:
			var plain bool
			b, plain = appendPlain(b, *(*string)(p))
			if !plain {
				b = e.escapedString(b, *(*string)(p))
			}
			b = append(b, ',')
			continue
		case plan.Int64:
			b = append(putInt(b, *(*int64)(p)), ',')
			continue
		case plan.Bool:
			b = append(appendBool(b, *(*bool)(p)), ',')
			continue
		case plan.Struct:
			b, err = e.structure(b, f.Node, p)
		default:
			b, err = e.value(b, f.Node, p)
		}
		if err != nil {
			return nil, err
		}
		b = append(b, ',')
	}
	if b[len(b)-1] == ',' {
		b = b[:len(b)-1]
	}
	if n.Fallback != nil {
		b, err = e.closeWithFallback(b, n, base)
	} else {
		b = append(b, '}')
	}
	e.depth -= n.Depth
	return b, err
}

// appendKey appends the first n bytes of key to b, which has room for all of them.
func appendKey(b []byte, key *[plan.KeyRoom]byte, n int) []byte {
	*(*[plan.KeyRoom]byte)(b[len(b) : len(b)+plan.KeyRoom]) = *key
	return b[:len(b)+n]
}

// addressOf returns the address of a field of the struct at p, or nil if a pointer on the way is nil.
func addressOf(f *plan.Field, p unsafe.Pointer) unsafe.Pointer {
	for _, offset := range f.Via {
		p = *(*unsafe.Pointer)(unsafe.Add(p, offset))
		if p == nil {
			return nil
		}
	}
	return unsafe.Add(p, f.Offset)
}

// unusualField appends any field of the struct at p, with its comma, or nothing.
func (e *encoder) unusualField(b []byte, f *plan.Field, p unsafe.Pointer) ([]byte, error) {
	p = addressOf(f, p)
	if p == nil || e.halted != nil || isOmitted(f, p) || isZero(f, p) {
		return b, e.halted
	}
	start := len(b)
	if f.KeyLen > 0 {
		b = append(e.reserve(b, stepRoom), f.Key[:f.KeyLen]...)
	} else {
		b = append(e.string(b, f.Name), ':')
	}
	valueStart := len(b)
	b, err := e.value(b, f.Node, p)
	if err != nil {
		return nil, err
	}
	if f.DropIfEmpty { // the output is in one piece then
		switch string(b[valueStart:]) {
		case "null", `""`, "{}", "[]":
			return b[:start], nil
		}
	}
	return append(b, ','), nil
}

func isOmitted(f *plan.Field, p unsafe.Pointer) bool {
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
		return valueAt(f.Node, p).IsZero()
	case plan.ZeroByTime:
		return (*time.Time)(p).IsZero()
	case plan.ZeroByAddress:
		return layout.Interface{Type: f.Receiver, Data: p}.Any().(plan.IsZeroer).IsZero()
	case plan.ZeroByCopy:
		box := reflect.New(f.Node.Type)
		box.Elem().Set(valueAt(f.Node, p))
		return box.Interface().(plan.IsZeroer).IsZero()
	case plan.ZeroByValue:
		v := boxed(f.Node, p)
		return isNil(v) || v.(plan.IsZeroer).IsZero()
	default:
		return false
	}
}

// isNil reports whether v is nil or holds a nil pointer.
func isNil(v any) bool {
	held := reflect.ValueOf(v)
	return v == nil || held.Kind() == reflect.Pointer && held.IsNil()
}
