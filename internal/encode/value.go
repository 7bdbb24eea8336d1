// This file is the heart of the portable engine: it picks what to do for one value, and
// walks pointers, lists and interfaces.

package encode

import (
	"cmp"
	"errors"
	"reflect"
	"unsafe"

	"github.com/machjson/machjson/internal/encode/plan"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/schema"
	"github.com/machjson/machjson/internal/text/number"
)

// StepRoom is enough for a key, a scalar other than a string, and the punctuation after it.
const StepRoom = plan.KeyRoom + number.Room + 8

// longSlice is the length from which a slice is offered to [Runner.RunLong].
const longSlice = 8 << 10

// commaRoom is what a container leaves after its end, where any number of others may end too.
const commaRoom = 1

// Value appends the value at p with the portable engine.
func (e *State) Value(b []byte, n *plan.Node, p unsafe.Pointer) ([]byte, error) {
	b = e.Reserve(b, StepRoom)
	switch n.Kind {
	case plan.Bool:
		return appendBool(b, *(*bool)(p)), nil
	case plan.Int8, plan.Int16, plan.Int32, plan.Int64:
		return putInt(b, loadInt(n.Kind, p)), nil
	case plan.Uint8, plan.Uint16, plan.Uint32, plan.Uint64:
		return b[:len(b)+number.PutUint(numberRoom(b), loadUint(n.Kind, p))], nil
	case plan.Float32, plan.Float64:
		return e.float(b, n, p)
	case plan.String:
		return e.string(b, *(*string)(p)), nil
	case plan.Number:
		return e.number(b, *(*string)(p), false)
	case plan.Bytes:
		return e.bytes(b, *(*[]byte)(p)), nil
	case plan.Time:
		return e.Time(b, n, p)
	case plan.Raw:
		return e.raw(b, n, *(*[]byte)(p))
	case plan.Quoted:
		return e.quoted(b, n.Elem, p)
	case plan.SelfCoded:
		return e.SelfCoded(b, n, p)
	case plan.Interface:
		return e.methodInterface(b, n, p)
	case plan.Any:
		return e.dynamic(b, *(*any)(p))
	case plan.Pointer, plan.Slice, plan.Map:
		if n.ExtendedKey && e.opts&ExtendedKeys == 0 {
			return e.foreign(b, n, p)
		}
		if *(*unsafe.Pointer)(p) == nil { // the first word of all three
			return e.null(b, n.Kind), nil
		}
		if e.Depth >= CycleDepth {
			return e.guarded(b, n, p)
		}
		return e.follow(b, n, p)
	case plan.Array:
		return e.elements(b, n, p, n.Len)
	case plan.Struct:
		return e.structure(b, n, p)
	default:
		return e.rarerValue(b, n, p)
	}
}

func (e *State) rarerValue(b []byte, n *plan.Node, p unsafe.Pointer) ([]byte, error) {
	switch n.Kind {
	case plan.ByteArray:
		return e.bytes(b, unsafe.Slice((*byte)(p), n.Len)), nil
	case plan.Converted:
		return e.converted(b, n, p)
	case plan.Union:
		return e.union(b, n, p)
	case plan.Spliced:
		return e.spliced(b, n, p)
	case plan.Constant:
		return e.string(b, n.Text), nil
	case plan.Naming:
		return e.string(b, nameOf(n, p)), nil
	case plan.Optional:
		return e.optional(b, n, p)
	case plan.Refused:
		return nil, n.Err
	default:
		return e.foreign(b, n, p)
	}
}

func (e *State) optional(b []byte, n *plan.Node, p unsafe.Pointer) ([]byte, error) {
	switch flags := *(*schema.OptionalFlags)(unsafe.Add(p, n.FlagsOffset)); {
	case !flags.Present || flags.Null:
		return append(b, "null"...), nil
	case e.style.CallsOptionals:
		return e.SelfCoded(b, n, p)
	case n.NeedsCopy:
		p = copyOf(n, p)
	}
	return e.Value(b, n.Elem, p)
}

// copyOf returns the address of a copy of the value at p.
func copyOf(n *plan.Node, p unsafe.Pointer) unsafe.Pointer {
	own := reflect.New(n.Type)
	own.Elem().Set(valueAt(n, p))
	return own.UnsafePointer()
}

// null appends what stands for a nil value of the given kind.
func (e *State) null(b []byte, kind plan.Kind) []byte {
	switch {
	case kind == plan.Map && e.style.EmptyForNilMap:
		return append(b, "{}"...)
	case kind == plan.Bytes && e.style.EmptyForNilSlice && e.schema.PlainBytesOnly:
		return append(b, `""`...)
	case (kind == plan.Slice || kind == plan.Bytes) && e.style.EmptyForNilSlice:
		return append(b, "[]"...)
	}
	return append(b, "null"...)
}

// follow appends a pointer, slice or map that is not nil.
func (e *State) follow(b []byte, n *plan.Node, p unsafe.Pointer) ([]byte, error) {
	switch n.Kind {
	case plan.Pointer:
		return e.pointer(b, n, p)
	case plan.Slice:
		slice := *(*layout.Slice)(p)
		if slice.Len >= longSlice {
			if b, done, err := e.runner.RunLong(b, n, p); done {
				return b, err
			}
		}
		return e.elements(b, n, slice.Data, slice.Len)
	default:
		return e.mapValue(b, n, p)
	}
}

// pointer is follow for a pointer.
func (e *State) pointer(b []byte, n *plan.Node, p unsafe.Pointer) (_ []byte, err error) {
	e.Depth += n.Depth
	switch target := *(*unsafe.Pointer)(p); {
	case target == nil: // another goroutine has cleared it since the caller looked
		b = append(b, "null"...)
	case n.Elem.Kind == plan.Struct:
		b, err = e.structure(b, n.Elem, target)
	case n.Elem.Kind == plan.String:
		b = e.string(b, *(*string)(target))
	default:
		b, err = e.Value(b, n.Elem, target)
	}
	e.Depth -= n.Depth
	return b, err
}

// isOrdinary reports whether elements is all that it takes to append the slice.
func (e *State) isOrdinary(slice layout.Slice) bool {
	return slice.Data != nil && slice.Len < longSlice && e.Depth < CycleDepth
}

// elements appends count values of n.Elem that lie at p.
func (e *State) elements(b []byte, n *plan.Node, p unsafe.Pointer, count int) ([]byte, error) {
	if count == 0 {
		return append(b, "[]"...), nil
	}
	e.Depth += n.Depth
	b = append(b, '[')
	elem := n.Elem
	for i := range count {
		var err error
		b = e.Reserve(b, StepRoom)
		switch at := unsafe.Add(p, uintptr(i)*elem.Size); elem.Kind {
		case plan.Int64:
			b = putInt(b, *(*int64)(at))
		case plan.Float64:
			b, err = e.float(b, elem, at)
		case plan.String:
			b = e.string(b, *(*string)(at))
		case plan.Struct:
			b, err = e.structure(b, elem, at)
		case plan.Array:
			b, err = e.elements(b, elem, at, elem.Len)
		default:
			b, err = e.Value(b, elem, at)
		}
		if err != nil || e.halted != nil {
			return nil, cmp.Or(err, e.halted)
		}
		b = append(b, ',')
	}
	b[len(b)-1] = ']'
	e.Depth -= n.Depth
	return e.Reserve(b, commaRoom), nil
}

// dynamic appends the content of an interface.
func (e *State) dynamic(b []byte, v any) ([]byte, error) {
	if v == nil {
		return append(b, "null"...), nil
	}
	if e.schema.Conversions != nil || e.schema.QuoteNumbers { // even the commonest types may differ
		return e.Held(b, plan.ForHeld(e.schema, reflect.TypeOf(v)), layout.Words(v).Data)
	}
	switch v := v.(type) {
	case string:
		return e.string(b, v), nil
	case bool:
		return appendBool(b, v), nil
	case float64:
		if isFinite(v) {
			b = e.Reserve(b, StepRoom)
			return b[:len(b)+number.PutFloat64(numberRoom(b), v)], nil
		}
	}
	return e.Held(b, plan.ForHeld(e.schema, reflect.TypeOf(v)), layout.Words(v).Data)
}

var errTorn = errors.New("json: an interface has a type but no value, so another goroutine is changing it")

// Held appends the value of type n.Type for which an interface has the given data word.
func (e *State) Held(b []byte, n *plan.Node, data unsafe.Pointer) (_ []byte, err error) {
	if other := n.Replacement.Load(); other != nil && e.opts&FollowReplacements != 0 {
		n = other
	}
	switch {
	case data == nil && !n.Direct: // reading it might fault in a way that cannot be recovered
		panic(errTorn)
	case n.NeedsCopy:
		data = copyOf(n, data)
	case !n.Direct:
	case n.Kind == plan.Pointer && data != nil && e.Depth < CycleDepth:
		e.Depth += n.Depth
		b, err = e.runner.Run(b, n.Elem, data)
		e.Depth -= n.Depth
		return b, err
	default:
		// The word is the value itself, and needs an address.
		word := e.words.Push()
		*word = data
		b, err = e.runner.Run(b, n, unsafe.Pointer(word))
		*word = nil
		e.words.Pop()
		return b, err
	}
	return e.runner.Run(b, n, data)
}

// methodInterface appends the content of an interface that has methods.
func (e *State) methodInterface(b []byte, n *plan.Node, p unsafe.Pointer) ([]byte, error) {
	field := n.Lens.At(p)
	if held := field.Elem(); n.Method != schema.NoMethod && !e.schema.MethodsOfCopies && held.Kind() == reflect.Pointer && held.IsNil() && !e.isConverted(held.Interface()) {
		return e.nilReceiver(b, n, p)
	}
	return e.dynamic(b, field.Interface())
}

func valueAt(n *plan.Node, p unsafe.Pointer) reflect.Value {
	return reflect.NewAt(n.Type, p).Elem()
}
