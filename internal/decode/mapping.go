// This file decodes maps.
//
// Members are first collected as entries, which are structs of a key and a value, so
// that a map can be built once, at its final size. Entries lie in scratch space,
// which is pooled and is zero between uses.
//
// That would not do for a value with a method, which may keep its receiver. Such a
// map gets one entry of its own, which serves each member in turn, as in encoding/json.

package decode

import (
	"encoding/json"
	"errors"
	"reflect"
	"strconv"
	"unsafe"

	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/memory/block"
	"github.com/machjson/machjson/internal/stdlib"
	"github.com/machjson/machjson/internal/text/number"
	"github.com/machjson/machjson/internal/text/scan"
)

// openMaps are the maps that the portable engine is filling, outermost first.
type openMaps struct {
	maps      []openMap
	shownMaps int // so many of them hold all their finished entries
}

// An openMap is a map that the portable engine is filling.
type openMap struct {
	node    *plan.Node
	owner   unsafe.Pointer // where the map is stored
	entries List
	count   int // of finished entries that are not in the map yet

	names     map[string]bool // see noteMapKey
	spellings map[any]string  // of the keys that a rule has converted; see noteConvertedKey
}

func (s *State) mapping(n *plan.Node, p unsafe.Pointer, i int) int {
	if s.schema.UniqueKeys && *(*unsafe.Pointer)(p) != nil {
		return s.mergeIntoMap(n, p, i)
	}
	if !s.enter() {
		return Stop
	}
	i = scan.SkipSpace(s.src, i+1)
	if at(s.src, i) == '}' { // it needs no room for entries
		s.Insert(n, p, nil, 0, i)
		s.depth--
		return i + 1
	}
	level := len(s.maps)
	s.maps = append(s.maps, openMap{node: n, owner: p, entries: s.claimEntries(n, i)})
	for more := true; more; {
		m := &s.maps[level]
		if uintptr(m.count)*n.Store.Size == m.entries.Room {
			m.entries, m.count = s.GrowEntries(n, p, m.entries, m.count, i)
		}
		end, kept := s.Member(n, unsafe.Add(m.entries.Data, uintptr(m.count)*n.Store.Size), i) // below room
		if kept || end == Stop && s.schema.HandsBackErrors {                                   // encoding/json/v2 stores the value that failed
			s.maps[level].count++ // m is stale if an inner map has grown the list
			s.shownMaps = min(s.shownMaps, level)
		}
		i, more = s.separator(end, '}')
	}
	m := &s.maps[level]
	s.Insert(n, p, m.entries.Data, m.count, i)
	*m = openMap{}
	s.maps, s.shownMaps = s.maps[:level], min(s.shownMaps, level)
	if i == Stop {
		return Stop
	}
	if n.Store.Use == block.Scratch {
		s.unclaim(n)
	}
	s.depth--
	return i + 1
}

// mergeIntoMap decodes into a new map first, so that a key which the old one has does not count as a repeat.
func (s *State) mergeIntoMap(n *plan.Node, p unsafe.Pointer, i int) int {
	old, fresh := reflect.NewAt(n.Type, p).Elem(), reflect.New(n.Type)
	end := s.mapping(n, fresh.UnsafePointer(), i)
	for key, value := range fresh.Elem().Seq2() {
		if old.IsNil() { // a method has cleared it
			old.Set(reflect.MakeMap(n.Type))
		}
		old.SetMapIndex(key, value)
	}
	return end
}

// showOpenMaps moves the finished entries into their maps, where foreign code can see them.
func (s *State) showOpenMaps(i int) {
	for level := s.shownMaps; level < len(s.maps); level++ {
		m := &s.maps[level]
		s.Insert(m.node, m.owner, m.entries.Data, m.count, i)
		done := uintptr(m.count) * m.node.Store.Size
		m.entries.Data = unsafe.Add(m.entries.Data, done) // the entry that is being decoded
		m.entries.Room, m.count = m.entries.Room-done, 0
	}
	s.shownMaps = len(s.maps)
}

// claimEntries returns room for at least one entry of the map n.
func (s *State) claimEntries(n *plan.Node, i int) List {
	if n.Store.Use == block.Objects {
		return List{Data: s.box(n.Store, i), Room: n.Store.Size}
	}
	span := s.Pool(n.Store).Free()
	if span.Room() == 0 {
		span = s.Refill(n.Store, 1, len(s.src)-i)
	}
	s.Pools[n.Store.Index].Open += block.SpanSize
	return List{Data: span.Peek(), Room: span.Room()}
}

// GrowEntries makes room after count entries, and returns how many are still waiting.
func (s *State) GrowEntries(n *plan.Node, p unsafe.Pointer, old List, count, i int) (List, int) {
	if n.Store.Use == block.Objects {
		s.Insert(n, p, old.Data, count, i)
		s.Pool(n.Store).Typed().Clear(old.Data, count)
		return old, 0
	}
	wasShown := s.unclaim(n).Peek() != old.Data
	if wasShown || !n.Store.CanGrow(count) {
		s.Insert(n, p, old.Data, count, i)
		return s.claimEntries(n, i), 0
	}
	s.Refill(n.Store, 2*count, len(s.src)-i)
	entries := s.claimEntries(n, i)
	s.Pool(n.Store).Typed().Copy(entries.Data, old.Data, count)
	return entries, count
}

// Member decodes the key at i and its value into an entry. An entry whose key
// is unfit is not kept, and is zero again.
func (s *State) Member(n *plan.Node, entry unsafe.Pointer, i int) (end int, kept bool) {
	if at(s.src, i) != '"' {
		return Stop, false
	}
	value := unsafe.Add(entry, n.ValueOffset) // the entry's second field
	if n.Key.Op == plan.String {
		end = s.colon(s.string((*string)(entry), i))
		if end != Stop {
			end = s.Value(n.Elem, value, end)
		}
		return end, end != Stop
	}
	keyEnd := s.span(i)
	end = s.colon(keyEnd)
	if end == Stop || s.schema.UniqueKeys && !s.noteMapKey(n.Key, i) {
		return Stop, false
	}
	switch {
	case !s.schema.KeyBeforeValue && !s.schema.AllErrors: // which lists problems in their order
		end = s.Value(n.Elem, value, end)
		if end != Stop {
			s.knownStart, s.knownEnd = i, keyEnd
			end, kept = s.mapKey(n.Key, entry, i, end)
		}
	default:
		s.knownStart, s.knownEnd = i, keyEnd
		end, kept = s.mapKey(n.Key, entry, i, end)
		if kept {
			end = s.Value(n.Elem, value, end)
		} else if end != Stop {
			end = s.span(end)
		}
	}
	if !kept && (end != Stop || !s.schema.HandsBackErrors) {
		s.Pool(n.Store).Typed().Clear(entry, 1)
	}
	return end, kept && end != Stop
}

// mapKey decodes the key at i, and returns next unless decoding stops.
func (s *State) mapKey(key *plan.Node, p unsafe.Pointer, i, next int) (end int, ok bool) {
	switch key.Op {
	case plan.Converted:
		problems, wire := s.problems, reflect.New(key.Elem.Type).UnsafePointer()
		end, ok = s.mapKey(key.Elem, wire, i, next)
		if ok && s.convert(key, p, wire, i, s.span(i)) == Stop {
			return Stop, false
		}
		return end, ok && s.problems == problems && s.noteConvertedKey(key, p, i)
	case plan.String:
		if s.string((*string)(p), i) == Stop {
			return Stop, false
		}
		return next, true
	case plan.JSONMethod, plan.TextMethod:
		failures, own := s.methodFailures, reflect.New(key.Type) // the method may keep its receiver
		if s.Value(key, own.UnsafePointer(), i) == Stop {
			return Stop, false
		}
		reflect.ValueOf(receiver(key, p)).Elem().Set(own.Elem())
		return next, s.methodFailures == failures
	case plan.Foreign:
		return s.foreignKey(key, p, i, next)
	default:
		return s.numberKey(key, p, i, next)
	}
}

// noteConvertedKey remembers which text has given the key at p, in the innermost open map. If a rule
// makes one key of two texts, the second would replace the first in silence, so it is refused.
func (s *State) noteConvertedKey(key *plan.Node, p unsafe.Pointer, i int) (kept bool) {
	m, made := &s.maps[len(s.maps)-1], reflect.NewAt(key.Type, p).Elem()
	if key != m.node.Key || !made.Comparable() { // it is only a step on the way to the key
		return true
	}
	text, end := s.transient(i)
	if other, taken := m.spellings[made.Interface()]; taken && other != string(text) {
		s.note(Problem{Cause: BrokenRule, Breach: EqualKeys, Type: key.Type, Start: i, End: end})
		return false
	}
	if m.spellings == nil {
		m.spellings = map[any]string{}
	}
	m.spellings[made.Interface()] = string(text)
	return true
}

// foreignKey is mapKey for a key that only encoding/json can make.
func (s *State) foreignKey(key *plan.Node, p unsafe.Pointer, i, next int) (end int, ok bool) {
	end = s.callOut(key, p, i, func(end int) int {
		err := stdlib.ReadKey(reflect.NewAt(key.Type, p).Elem(), s.src[i:end])
		if _, unfit := errors.AsType[*json.UnmarshalTypeError](err); unfit {
			return s.note(Problem{Cause: BadKey, Type: key.Type, Start: i, End: end})
		}
		if err != nil {
			return s.note(Problem{Cause: Foreign, Err: err, Start: i, End: end})
		}
		ok = true
		return end
	})
	if end == Stop {
		return Stop, false
	}
	return next, ok
}

// numberKey is mapKey for a number or a boolean.
func (s *State) numberKey(key *plan.Node, p unsafe.Pointer, i, next int) (end int, ok bool) {
	text, end := s.transient(i)
	if end == Stop {
		return Stop, false
	}
	switch {
	case s.schema.StrictForms: // the key must be a JSON number
		if ended(scan.Number(text, 0)) != len(text) || storeNumber(key, p, text) != number.OK {
			return Stop, false
		}
		return next, true
	case key.Op == plan.Bool:
		*(*bool)(p) = string(text) == "true"
		ok = *(*bool)(p) || string(text) == "false"
	case key.Op == plan.Int:
		v, err := strconv.ParseInt(frozen(text), 10, 64)
		ok = err == nil && storeInt(p, key.Size, v)
	case key.Op == plan.Uint:
		v, err := strconv.ParseUint(frozen(text), 10, 64)
		ok = err == nil && storeUint(p, key.Size, v)
	default:
		v, err := strconv.ParseFloat(frozen(text), key.Type.Bits())
		ok = err == nil
		if ok {
			reflect.NewAt(key.Type, p).Elem().SetFloat(v)
		}
	}
	if ok || s.schema.MoreKeys && string(text) == "null" {
		return next, true
	}
	s.note(Problem{Cause: BadKey, Type: key.Type, Start: i, End: end})
	return next, false
}
