// This file keeps the rules about keys: that none repeats, and that none is missing.
//
// Each open struct has a few words on the stack State.Seen, with a bit for each
// field that its object has had so far. Machine code sets the same bits. Keys that
// name no field are remembered by their text, and a map notices a repeated key by
// not growing.

package decode

import (
	"bytes"
	"math/bits"
	"unsafe"

	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/text/repeats"
	"github.com/machjson/machjson/internal/text/scan"
	"github.com/machjson/machjson/internal/text/trail"
)

// ruleState is the part of a state that only rules need.
type ruleState struct {
	unknownKeys repeats.Stack

	// keyOwners tells, for each level of unknownKeys, how long Seen was at the time.
	// Machine code does not report that a struct has closed, so its level is found stale later.
	keyOwners []int

	// costOfSkipping is about how many nanoseconds unknown members have taken; see checkAllAtOnce.
	costOfSkipping int

	lookedAhead int         // bytes passed in search of unions' keys
	ends        map[int]int // of the large containers, by their start, once that search has grown costly

	firstPass  rehearsal // see attempt.go
	wireString string    // the wire value of a conversion, if it is a string
}

func (s *State) resetRules() {
	const maxKept = 1 << 10
	s.unknownKeys.Reset()
	s.Seen, s.keyOwners, s.lookedAhead, s.ends, s.wireString = s.Seen[:0], s.keyOwners[:0], 0, nil, ""
	s.costOfSkipping = 0
	if cap(s.Seen) > maxKept {
		s.Seen, s.keyOwners = nil, nil
	}
}

// setSeen sets a bit of the innermost struct, and reports whether it was clear.
func (s *State) setSeen(o *plan.Object, bit int) (isNew bool) {
	word := &s.Seen[len(s.Seen)-o.SeenWords+bit/64]
	isNew = *word>>(bit%64)&1 == 0
	*word |= 1 << (bit % 64)
	return isNew
}

// noteField notes that the value at i is for the given field. It reports whether decoding goes on.
func (s *State) noteField(o *plan.Object, index, i int) bool {
	return s.setSeen(o, index) || !s.schema.UniqueKeys || s.RepeatedField(i)
}

// RepeatedField records that the value at i is the second for its field. It reports whether decoding goes on.
func (s *State) RepeatedField(i int) bool {
	if s.hasEnough() || s.schema.HandsBackErrors { // finding the key takes linear time
		s.problems++
		return !s.schema.HandsBackErrors
	}
	return s.repeatedKey(trail.KeyBefore(s.src, i))
}

// repeatedKey records that the key at i repeats another. It reports whether decoding goes on.
func (s *State) repeatedKey(i int) bool {
	name, end := s.transient(i)
	if end == Stop || s.hasEnough() {
		s.problems++
		return end != Stop && !s.schema.HandsBackErrors
	}
	return s.note(Problem{Cause: BrokenRule, Breach: RepeatedKey, Name: string(name), Start: i, End: end}) != Stop
}

// noteUnknownKey notes the key at i, which names no field. It reports whether decoding goes on.
func (s *State) noteUnknownKey(o *plan.Object, name []byte, i, end int) bool {
	s.checkAllAtOnce(i)
	if s.opts&checked != 0 {
		return true
	}
	isFirst, owner := s.setSeen(o, len(o.Fields)), len(s.Seen)
	for last := len(s.keyOwners) - 1; last >= 0 && (s.keyOwners[last] > owner || isFirst && s.keyOwners[last] == owner); last-- {
		s.unknownKeys.Close()
		s.keyOwners = s.keyOwners[:last]
	}
	if isFirst {
		s.unknownKeys.Open()
		s.keyOwners = append(s.keyOwners, owner)
	}
	if len(name) != end-i-len(`""`) || unsafe.SliceData(name) != &s.src[i+1] { // it lies in scratch space
		name = bytes.Clone(name)
	}
	return s.unknownKeys.Add(name) || s.repeatedKey(i)
}

// noteMapKey notes the key at i of the innermost open map. It reports whether decoding goes on.
//
// One text may give keys that Go finds unequal, such as two pointers, NaN, or times that each
// have their own zone. The map then grows by a repeat too, so such keys are remembered by their text.
func (s *State) noteMapKey(key *plan.Node, i int) bool {
	if key.IsInteger() && s.schema.HandsBackErrors { // that needs no place, so machine code may have the map
		return true
	}
	name, end := s.transient(i)
	if key.IsInteger() {
		name = plainInteger(name)
	}
	m := &s.maps[len(s.maps)-1]
	switch {
	case end == Stop:
		return false
	case m.names[string(name)]:
		return s.repeatedKey(i)
	case m.names == nil:
		m.names = map[string]bool{}
	}
	m.names[string(name)] = true
	return true
}

// plainInteger returns a text that all spellings of an integer share. They differ only in a plus and in zeros.
func plainInteger(text []byte) []byte {
	digits := bytes.TrimLeft(text, "+-0")
	if len(digits) > 0 && text[0] == '-' {
		return append([]byte{'-'}, digits...)
	}
	return digits
}

// checkAllAtOnce is called for each unknown key, here at offset i. Each costs an exit from machine
// code. Where they are many, it is cheaper to search the whole input for repeats once. If there is
// none, the code can skip unknown members by itself from then on.
func (s *State) checkAllAtOnce(i int) {
	const costOfKey = 100
	s.costOfSkipping += costOfKey
	isWorthIt := s.costOfSkipping > max(8*costOfKey, i/2, len(s.src)/32)
	if !isWorthIt || !s.Whole || s.opts&(checked|searched|LooseSkip) != 0 {
		return
	}
	s.opts |= searched
	if s.isIntact() && s.unknownKeys.None(s.src, s.opts&FixUTF8 != 0) && !s.refusesSurrogateIn(s.src) {
		s.opts |= checked
	}
}

// isIntact reports whether the input that has been passed can still be read as JSON. The target or a
// method may have overwritten some, and one lost quote would hide every later key from a search.
func (s *State) isIntact() bool {
	return s.preserved == nil && (!s.ranForeignCode || scan.Valid(s.src))
}

func (s *State) refusesSurrogateIn(text []byte) bool {
	return s.schema.HandsBackErrors && s.opts&RejectSurrogate != 0 && hasLoneSurrogate(text)
}

// inspect applies the rules to the value from i to end, which the engine passes without
// reading. It returns end, or Stop.
func (s *State) inspect(i, end int) int {
	if !s.schema.UniqueKeys || end == Stop || s.opts&checked != 0 {
		return end
	}
	text := s.src[i:end]
	s.costOfSkipping += len(text)
	if s.refusesSurrogateIn(text) {
		return Stop
	}
	if c := text[0]; c != '{' && c != '[' {
		return end
	}
	if pos := s.unknownKeys.First(text, s.opts&FixUTF8 != 0); pos >= 0 && !s.repeatedKey(i+pos) {
		return Stop
	}
	return end
}

// hasLoneSurrogate looks into each string of a valid value that may have one.
func hasLoneSurrogate(value []byte) bool {
	if !MayHaveSurrogate(value) {
		return false
	}
	for {
		start := bytes.IndexByte(value, '"')
		if start < 0 {
			return false
		}
		end, flags, code := scan.String(value, start)
		if code != scan.OK {
			return true
		}
		if flags&scan.Escaped != 0 {
			if _, lone := scan.Unquote(nil, value[start+1:end-1], false); lone >= 0 {
				return true
			}
		}
		value = value[end:]
	}
}

// repeatedMapKey records that a map of n, which is open at offset i, did not grow by every entry.
func (s *State) repeatedMapKey(n *plan.Node, i int) {
	switch {
	case s.hasEnough() || s.schema.HandsBackErrors:
		s.note(Problem{Cause: BrokenRule})
	case n.Key.Op == plan.String:
		s.mapRepeated = true
		s.problems++
	default: // noteMapKey has found no text twice
		s.note(Problem{Cause: BrokenRule, Breach: EqualKeys, Type: n.Key.Type, Start: trail.Opening(s.src, i), End: i})
	}
}

// placeRepeat ends a call that has had a problem, in a value that ends at end. A map notices a
// repeated key only when it is filled, which the two engines do at different moments. So that they
// agree, a repeat is found by a search of the input, and outranks any problem that lies after it.
func (s *State) placeRepeat(end int) {
	if s.schema.AllErrors && (s.problem == nil || s.problem.Cause != Syntax) {
		if s.listRepeats(end); s.problem != nil {
			return
		}
	}
	if s.problem != nil {
		if s.problem.Cause == Syntax {
			return
		}
		end = s.problem.Start
	}
	if pos := s.unknownKeys.First(s.src[:end], s.opts&FixUTF8 != 0); pos >= 0 {
		s.problem = nil
		s.repeatedKey(pos)
	}
	if s.problem == nil { // a method has overwritten the input
		s.problem = &Problem{Cause: BrokenRule, Breach: RepeatedKey, End: end}
	}
}

// listRepeats adds the keys that repeat before end to the problems. Those may then be too many, out of
// order, or there twice, which package report puts right.
func (s *State) listRepeats(end int) {
	var found []Problem
	for pos := range s.unknownKeys.All(s.src[:end], s.opts&FixUTF8 != 0) {
		if found = append(found, Problem{Cause: BrokenRule, Breach: RepeatedKey, Start: pos, End: s.span(pos)}); len(found) > MaxOthers {
			break
		}
	}
	if s.problem == nil && found != nil {
		s.problem, found = &found[0], found[1:]
	}
	if s.problem != nil {
		s.problem.Others = append(s.problem.Others, found...)
	}
}

// CheckRequired records a problem if the object that closes at i lacks a required field.
func (s *State) CheckRequired(o *plan.Object, i int) {
	s.noteMissing(o, s.Seen[len(s.Seen)-o.SeenWords:], i+1, func() int { return trail.Opening(s.src, i) })
}

// checkRequiredInNull is checkRequired for the null at i, which would leave all the fields as they are.
func (s *State) checkRequiredInNull(o *plan.Object, i int) {
	s.noteMissing(o, make([]uint64, o.SeenWords), i+len("null"), func() int { return i })
}

// noteMissing records the required fields that are not among those seen, in the value that ends at
// end. Finding its start takes linear time, so that is done only for a call's first problem.
func (s *State) noteMissing(o *plan.Object, seen []uint64, end int, start func() int) {
	for w, required := range o.Required {
		for missing := required &^ seen[w]; missing != 0; missing &= missing - 1 {
			if s.hasEnough() {
				s.problems++
				return
			}
			problem := Problem{Cause: BrokenRule, Breach: MissingField, Name: o.Fields[64*w+bits.TrailingZeros64(missing)].Name, Start: end - 1, End: end}
			if s.problem == nil {
				problem.Start = start()
			}
			s.note(problem)
		}
	}
}
