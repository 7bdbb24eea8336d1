// This file takes the snapshot of a map, from which either engine then writes it.

package encode

import (
	"fmt"
	"reflect"
	"runtime"
	"strconv"
	"unsafe"

	"github.com/machjson/machjson/internal/encode/plan"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/stdlib"
	"github.com/machjson/machjson/internal/text/number"
	"github.com/machjson/machjson/internal/text/scan"
)

// mapAt returns the map at p. It is valueAt without the search for a pointer type.
func mapAt(n *plan.Node, p unsafe.Pointer) reflect.Value {
	if !n.Direct {
		return valueAt(n, p)
	}
	return reflect.ValueOf(layout.Interface{Type: n.Word, Data: *(*unsafe.Pointer)(p)}.Any())
}

// Gather takes a snapshot of the map at p. Unless it is empty, that opens a level of e.maps, which
// the caller closes when it has written the members. b is the output so far, for errors.
func (e *State) Gather(b []byte, n *plan.Node, p unsafe.Pointer) (members []Member, values unsafe.Pointer, err error) {
	level := e.maps.next()
	switch n.Shape { // each list has the type that the shape stands for
	case layout.MapOfInterface:
		members, values = gatherAs(e, level, &level.interfaces, n.Key.Kind, p)
	case layout.MapOfString:
		members, values = gatherAs(e, level, &level.strings, n.Key.Kind, p)
	case layout.MapOfSlice:
		members, values = gatherAs(e, level, &level.slices, n.Key.Kind, p)
	case layout.MapOfPointer:
		members, values = gatherAs(e, level, &level.pointers, n.Key.Kind, p)
	case layout.MapOf8Bits:
		members, values = gatherAs(e, level, &level.bits8, n.Key.Kind, p)
	case layout.MapOf32Bits:
		members, values = gatherAs(e, level, &level.bits32, n.Key.Kind, p)
	case layout.MapOf64Bits:
		members, values = gatherAs(e, level, &level.bits64, n.Key.Kind, p)
	default:
		if !n.AsWords {
			return e.gatherByReflection(b, level, n, mapAt(n, p))
		}
		members, values = wordGatherers[n.Elem.Size/layout.Word](e, level, n, p)
	}
	return members, values, nil
}

// gatherAs gathers the map at p, whose shape has values of type V.
func gatherAs[V any](e *State, level *mapLevel, room *[]V, keys plan.Kind, p unsafe.Pointer) ([]Member, unsafe.Pointer) {
	if keys == plan.String {
		return gatherKnown(e, level, room, *(*map[string]V)(p))
	}
	return gatherNumbered(e, level, room, *(*map[uint64]V)(p), keys.IsSigned())
}

// gatherNumbered is gatherKnown for integers as keys. It lays each key out as it is to be written.
func gatherNumbered[V any](e *State, level *mapLevel, room *[]V, m map[uint64]V, signed bool) ([]Member, unsafe.Pointer) {
	count := len(m)
	if count == 0 {
		return nil, nil
	}
	e.maps.push()
	if count > len(*room) {
		extend(level, room, count)
	}
	members, values, text, i := level.memberRoom(count), (*room)[:count], level.keyText[:0], 0
	for key, value := range m {
		if cap(text)-len(text) < StepRoom { // the keys so far stay where they are
			text = allocate(2*cap(text) + 4*StepRoom)
		}
		start := len(text) + len(`"`)
		if text = append(text, '"'); signed {
			text = putInt(text, int64(key))
		} else {
			text = text[:start+number.PutUint(numberRoom(text), key)]
		}
		digits := view.String(text[start:])
		members[i], values[i] = Member{Key: digits, Index: uint32(i), LiteralLen: uint16(len(digits) + len(`"":`))}, value
		text = append(text, '"', ':')
		i++
	}
	level.keyText, members = text, members[:i] // fewer only in a data race
	if e.opts&SortMapKeys != 0 {
		members = level.sort(members)
	}
	return members, unsafe.Pointer(&values[0])
}

// gatherKnown gathers m, with its values in room, which is one of the level's lists.
func gatherKnown[V any](e *State, level *mapLevel, room *[]V, m map[string]V) ([]Member, unsafe.Pointer) {
	count := len(m)
	if count == 0 {
		return nil, nil
	}
	e.maps.push()
	if count > len(*room) {
		extend(level, room, count)
	}
	values := (*room)[:count]
	base := unsafe.Pointer(&values[0])
	slot := e.maps.slotFor(count)
	if slot != nil && slot.isWorthTrying() {
	candidates:
		for way, known := range &slot.shapes {
			if known == nil || len(known.members) != count {
				continue
			}
			// A map that has all the keys of a shape, and no more than that many, has no others.
			members := known.members
			for i := range members {
				value, ok := m[members[i].Key]
				if !ok {
					continue candidates
				}
				values[i] = value
			}
			slot.moveToFront(way)
			slot.inRow = 0
			level.shape = known
			return members, base
		}
	}
	return rangeOver(e, level, slot, m, values), base
}

// rangeOver gathers a map whose keys are not known, and may teach them to slot.
func rangeOver[V any](e *State, level *mapLevel, slot *shapeSlot, m map[string]V, values []V) []Member {
	members, i := level.memberRoom(len(values)), 0
	for key, value := range m {
		members[i], values[i] = Member{Key: key, Index: uint32(i)}, value
		if slot != nil { // the keys of a larger map are mostly identifiers, and reading them now would stall
			members[i].Place = placeOf(key)
		}
		i++
	}
	members = members[:i] // fewer only in a data race, which must not expose stale members
	if slot != nil && slot.missed() {
		members = level.sort(members)
		e.maps.learn(slot, members)
	} else if e.opts&SortMapKeys != 0 {
		members = level.sort(members)
	}
	return members
}

// wordGatherers holds gatherWords for each size of value, in words.
var wordGatherers = [layout.MaxValueWords + 1]func(*State, *mapLevel, *plan.Node, unsafe.Pointer) ([]Member, unsafe.Pointer){
	gatherWords[[0]uintptr],
	gatherWords[[1]uintptr], gatherWords[[2]uintptr], gatherWords[[3]uintptr], gatherWords[[4]uintptr],
	gatherWords[[5]uintptr], gatherWords[[6]uintptr], gatherWords[[7]uintptr], gatherWords[[8]uintptr],
	gatherWords[[9]uintptr], gatherWords[[10]uintptr], gatherWords[[11]uintptr], gatherWords[[12]uintptr],
	gatherWords[[13]uintptr], gatherWords[[14]uintptr], gatherWords[[15]uintptr], gatherWords[[16]uintptr],
}

// gatherWords gathers the map at p, whose values are as large as V, an array of words.
//
// The collector does not see the pointers in such words. So they are copied on to memory of their
// real type, and until then the map keeps their targets alive: no user's code runs meanwhile.
func gatherWords[V any](e *State, level *mapLevel, n *plan.Node, p unsafe.Pointer) ([]Member, unsafe.Pointer) {
	m := *(*map[string]V)(p) // layout.ReadsAsWords allows this view, for reading
	if len(m) == 0 {
		return nil, nil
	}
	store := level.storeFor(n)
	members, words := gatherKnown(e, level, (*[]V)(unsafe.Pointer(&store.words)), m) // only ever used as this type
	values := store.fill(level, words, len(members))
	runtime.KeepAlive(m)
	return members, values
}

func (e *State) gatherByReflection(b []byte, level *mapLevel, n *plan.Node, m reflect.Value) ([]Member, unsafe.Pointer, error) {
	count := m.Len()
	if count == 0 {
		return nil, nil, nil
	}
	e.maps.push()
	store := level.storeFor(n)
	base := store.room(level, count)
	members := level.memberRoom(count)[:0]
	level.keyText = level.keyText[:0]
	var iter reflect.MapIter
	iter.Reset(m)
	// A key's method could add to the map, so the count is tested too.
	for i := 0; i < count && iter.Next(); i++ {
		store.key.SetIterKey(&iter)
		store.lens.At(unsafe.Add(base, uintptr(i)*n.Elem.Size)).SetIterValue(&iter) // i is below count
		key, err := e.keyText(level, n.Key, store.keyAddress)
		switch {
		case err == nil:
		case n.Key.Kind.IsFloat():
			return nil, nil, e.fail(b, Problem{Cause: NotFinite, Value: store.key.Interface()})
		case n.Key.Kind != plan.SelfCoded:
			return nil, nil, e.breaksRule(b, err)
		default:
			return nil, nil, e.fail(b, Problem{Cause: KeyFailed, Node: n, Err: err})
		}
		members = append(members, Member{Key: key, Index: uint32(i), Place: placeOf(key)})
	}
	if n.Key.Kind == plan.Converted {
		members = level.sort(members)
		return members, base, e.checkConvertedKeys(b, n, members)
	}
	if e.opts&SortMapKeys != 0 {
		members = level.sort(members)
	}
	return members, base, nil
}

// keyText returns the map key at p as text, which may lie in level.keyText.
func (e *State) keyText(level *mapLevel, n *plan.Node, p unsafe.Pointer) (string, error) {
	text := level.keyText
	switch {
	case n.Kind == plan.String:
		return *(*string)(p), nil
	case n.Kind == plan.Converted:
		wire := reflect.New(n.Elem.Type)
		if err := n.Conversion.ToWire(receiver(n, p), wire.Interface()); err != nil {
			return "", err
		}
		return e.keyText(level, n.Elem, wire.UnsafePointer())
	case n.Kind == plan.Foreign:
		return stdlib.KeyText(valueAt(n, p))
	case n.Kind == plan.Bool:
		return strconv.FormatBool(*(*bool)(p)), nil
	case n.Kind.IsSigned():
		text = number.AppendInt(text, loadInt(n.Kind, p))
	case n.Kind.IsUnsigned():
		text = number.AppendUint(text, loadUint(n.Kind, p))
	case n.Kind == plan.SelfCoded:
		v := receiver(n, p)
		if v == nil || n.Type.Kind() == reflect.Pointer && isNil(v) {
			if e.opts&NoQuoteTextMarshaler != 0 {
				return `""`, nil
			}
			return "", nil
		}
		own, err := e.textOf(n, v)
		if err == nil && e.opts&(NoQuoteTextMarshaler|NoValidateJSONMarshaler) == NoQuoteTextMarshaler {
			err = checkUnquotedKey(own)
		}
		if err != nil {
			return "", err
		}
		text = append(text, own...)
	default:
		f := valueAt(n, p).Float()
		if !isFinite(f) {
			return "", fmt.Errorf("%v cannot be a key", f)
		}
		text = number.AppendFloat(text, f, n.Type.Bits())
	}
	key := text[len(level.keyText):]
	level.keyText = text
	return view.String(key), nil
}

// checkUnquotedKey reports an error unless text, which a method has given for a map's key, has its own quotes.
func checkUnquotedKey(text []byte) error {
	if !scan.Valid(text) || text[0] != '"' {
		return fmt.Errorf("the key %.200q is no JSON string", text)
	}
	return nil
}
