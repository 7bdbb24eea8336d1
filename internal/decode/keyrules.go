// This file keeps the rules about keys: that none repeats, and that none is missing.
//
// Each open struct has a few words on the stack Machine.Seen, with a bit for each
// field that its object has had so far. Machine code sets the same bits. Keys that
// name no field are remembered by their text, and a map notices a repeated key by
// not growing.

package decode

import (
	"bytes"
	"fmt"
	"math/bits"
	"strings"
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

	firstPass  rehearsal // see second.go
	wireString string    // the wire value of a conversion, if it is a string
}

func (s *state) resetRules() {
	const maxKept = 1 << 10
	s.unknownKeys.Reset()
	s.Seen, s.keyOwners, s.lookedAhead, s.ends, s.wireString = s.Seen[:0], s.keyOwners[:0], 0, nil, ""
	s.costOfSkipping = 0
	if cap(s.Seen) > maxKept {
		s.Seen, s.keyOwners = nil, nil
	}
}

// setSeen sets a bit of the innermost struct, and reports whether it was clear.
func (s *state) setSeen(o *plan.Object, bit int) (isNew bool) {
	word := &s.Seen[len(s.Seen)-o.SeenWords+bit/64]
	isNew = *word>>(bit%64)&1 == 0
	*word |= 1 << (bit % 64)
	return isNew
}

// noteField notes that the value at i is for the given field. It reports whether decoding goes on.
func (s *state) noteField(o *plan.Object, index, i int) bool {
	return s.setSeen(o, index) || !s.profile.UniqueKeys || s.repeatedField(i)
}

// repeatedField records that the value at i is the second for its field. It reports whether decoding goes on.
func (s *state) repeatedField(i int) bool {
	if s.problem != nil || s.standard != nil { // finding the key takes linear time, so it is done only once
		s.problems++
		return s.standard == nil
	}
	return s.repeatedKey(trail.KeyBefore(s.src, i))
}

// repeatedKey records that the key at i repeats another. It reports whether decoding goes on.
func (s *state) repeatedKey(i int) bool {
	name, end := s.transient(i)
	if end == stop || s.problem != nil {
		s.problems++
		return end != stop && s.standard == nil
	}
	return s.note(Problem{Cause: BrokenRule, Err: fmt.Errorf("duplicate key %.64q", name), Start: i, End: end}) != stop
}

// noteUnknownKey notes the key at i, which names no field. It reports whether decoding goes on.
func (s *state) noteUnknownKey(o *plan.Object, name []byte, i, end int) bool {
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
func (s *state) noteMapKey(key *plan.Node, i int) bool {
	if key.Op == plan.Int || key.Op == plan.Uint { // these are the keys that machine code may bring here
		return true
	}
	name, end := s.transient(i)
	m := &s.openMaps[len(s.openMaps)-1]
	switch {
	case end == stop:
		return false
	case m.names[string(name)]:
		return s.repeatedKey(i)
	case m.names == nil:
		m.names = map[string]bool{}
	}
	m.names[string(name)] = true
	return true
}

// checkAllAtOnce is called for each unknown key, here at offset i. Each costs an exit from machine
// code. Where they are many, it is cheaper to search the whole input for repeats once. If there is
// none, the code can skip unknown members by itself from then on.
func (s *state) checkAllAtOnce(i int) {
	const costOfKey = 100
	s.costOfSkipping += costOfKey
	isWorthIt := s.costOfSkipping > max(8*costOfKey, i/2, len(s.src)/32)
	if !isWorthIt || !s.whole || s.opts&(checked|searched|LooseSkip) != 0 {
		return
	}
	s.opts |= searched
	if s.isIntact() && s.unknownKeys.None(s.src, s.opts&FixUTF8 != 0) && !s.refusesSurrogateIn(s.src) {
		s.opts |= checked
		s.tune()
	}
}

// isIntact reports whether the input that has been passed can still be read as JSON. The target or a
// method may have overwritten some, and one lost quote would hide every later key from a search.
func (s *state) isIntact() bool {
	return s.preserved == nil && (s.foreignCalls == 0 || scan.Valid(s.src))
}

func (s *state) refusesSurrogateIn(text []byte) bool {
	return s.standard != nil && s.opts&RejectSurrogate != 0 && hasLoneSurrogate(text)
}

// inspect applies the rules to the value from i to end, which the engine passes without
// reading. It returns end, or stop.
func (s *state) inspect(i, end int) int {
	if !s.profile.UniqueKeys || end == stop || s.opts&checked != 0 {
		return end
	}
	text := s.src[i:end]
	s.costOfSkipping += len(text)
	if s.refusesSurrogateIn(text) {
		return stop
	}
	if c := text[0]; c != '{' && c != '[' {
		return end
	}
	if pos := s.unknownKeys.First(text, s.opts&FixUTF8 != 0); pos >= 0 && !s.repeatedKey(i+pos) {
		return stop
	}
	return end
}

// hasLoneSurrogate looks into each string of a valid value that may have one.
func hasLoneSurrogate(value []byte) bool {
	if !mayHaveSurrogate(value) {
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
func (s *state) repeatedMapKey(n *plan.Node, i int) {
	if s.problem != nil || s.standard != nil {
		s.note(Problem{Cause: BrokenRule})
		return
	}
	if pos := s.unknownKeys.First(s.src[:i], s.opts&FixUTF8 != 0); pos >= 0 {
		s.repeatedKey(pos)
		return
	}
	start := trail.Opening(s.src, i)
	if n.Key.Op == plan.Int || n.Key.Op == plan.Uint {
		if pos := repeatedInteger(s.src[:i], start); pos >= 0 {
			s.repeatedKey(pos)
			return
		}
	}
	s.note(Problem{Cause: BrokenRule, Err: fmt.Errorf("duplicate key: two spellings give the same %v", n.Key.Type), Start: start, End: i})
}

// repeatedInteger returns the offset of the first key that spells the same integer as an earlier one,
// in the object that opens at src[i], or -1.
func repeatedInteger(src []byte, i int) (pos int) {
	seen := map[string]bool{}
	for i, more := scan.Enter(src, i); more; {
		bodyEnd, value, _, code := scan.Key(src, i)
		if code != scan.OK {
			break
		}
		text, _ := scan.Unquote(nil, src[i+1:bodyEnd], false)
		plain := strings.TrimLeft(string(text), "+-0") // integers differ only in a plus and in zeros
		if plain != "" && text[0] == '-' {
			plain = "-" + plain
		}
		if seen[plain] {
			return i
		}
		seen[plain] = true
		end, _ := scan.SkipLoose(src, value)
		i, more, _ = scan.Next(src, end, '}')
	}
	return -1
}

// checkRequired records a problem if the object that closes at i lacks a required field.
func (s *state) checkRequired(o *plan.Object, i int) {
	seen := s.Seen[len(s.Seen)-o.SeenWords:]
	for w, required := range o.Required {
		missing := required &^ seen[w]
		if missing == 0 {
			continue
		}
		if s.problem != nil {
			s.problems++
			return
		}
		name := o.Fields[64*w+bits.TrailingZeros64(missing)].Name
		s.note(Problem{Cause: BrokenRule, Err: fmt.Errorf("the required field %q is missing", name), Start: trail.Opening(s.src, i), End: i + 1})
		return
	}
}
