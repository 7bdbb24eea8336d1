// This file finds the field of a struct that a key names.

package plan

import (
	"encoding/binary"
	"math/bits"
	"strings"

	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/schema"
	"github.com/machjson/machjson/internal/text/scan"
)

// The constants of [Hash], which machine code repeats.
const (
	CaseBits   = 0x2020202020202020
	Multiplier = 0x9E3779B97F4A7C15
	TailShift  = 27
	HashShift  = 44
)

// Hash mixes a name's first eight bytes, its last two and its length, so that
// ASCII case does not matter. Input cannot make a search slow, because a table
// holds only the struct's own names.
func Hash(name []byte) uint32 {
	var head, tail uint64
	n := len(name)
	switch {
	case n >= 8:
		head = binary.LittleEndian.Uint64(name) | CaseBits
	case n >= 4: // in two parts, which may overlap
		head = uint64(binary.LittleEndian.Uint32(name)) | uint64(binary.LittleEndian.Uint32(name[n-4:]))<<(8*(n-4)&63)
		head |= CaseBits >> (8 * (8 - n) & 63)
	default:
		for i, c := range name {
			head |= uint64(c|0x20) << (8 * i & 63)
		}
	}
	if n >= 2 {
		tail = uint64(binary.LittleEndian.Uint16(name[n-2:]))
	} else if n == 1 {
		tail = uint64(name[0])<<8 | '"' // what precedes it in the input
	}
	return uint32((head + (tail|0x2020)<<TailShift + uint64(n)) * Multiplier >> HashShift)
}

// TableSize returns the number of slots for n names. Tables are sparse, so
// that most unknown keys find an empty slot at once.
func TableSize(n int) int { return 4 << bits.Len(uint(n)) }

func (o *Object) index() {
	o.slots = make([]int32, TableSize(len(o.Fields)))
	mask := uint32(len(o.slots) - 1)
	for i := range o.Fields {
		h := Hash(view.Bytes(o.Fields[i].Name))
		for o.slots[h&mask] != 0 {
			h++
		}
		o.slots[h&mask] = int32(i + 1)
	}
}

// Find returns the index of the field for a key, or -1. An exact match wins;
// unless exact is set, a match under case folding comes next.
func (o *Object) Find(key []byte, exact bool) int {
	best, mask := -1, uint32(len(o.slots)-1)
	for h := Hash(key); o.slots[h&mask] != 0; h++ {
		i := int(o.slots[h&mask] - 1)
		if name := o.Fields[i].Name; name == string(key) {
			return i
		} else if len(name) == len(key) && !exact {
			best = o.better(best, i, key)
		}
	}
	if !exact && (o.Intricate || !scan.IsASCII(key)) { // folding may change the length, and so the hash
		for i := range o.Fields {
			best = o.better(best, i, key)
		}
	}
	return best
}

// better returns i if that field matches key under folding and outranks best.
func (o *Object) better(best, i int, key []byte) int {
	f := &o.Fields[i]
	if f.Strict || !strings.EqualFold(f.Name, view.String(key)) {
		return best
	}
	if best >= 0 && o.Node.plan.Schema.ShallowFoldWins && len(f.Index) != len(o.Fields[best].Index) {
		if len(f.Index) < len(o.Fields[best].Index) {
			return i
		}
		return best
	}
	if best < 0 || i < best {
		return i
	}
	return best
}

// FindLoosely is the search for a key that matches no name exactly, in a dialect that folds only on
// request. It looks at the fields whose tags ask for that, or with all set at
// those whose tags do not forbid it. It returns -1 for no match.
func (o *Object) FindLoosely(key []byte, all bool) (index int, ambiguous bool) {
	index = -1
	if !all && !o.HasLoose {
		return index, false
	}
	var room [32]byte
	for _, i := range o.byLooseName[string(schema.AppendLoose(room[:0], key))] {
		if f := &o.Fields[i]; f.Loose || all && !f.Strict {
			index, ambiguous = i, index >= 0
		}
	}
	return index, ambiguous
}

func (o *Object) indexLoosely() {
	o.byLooseName = make(map[string][]int, len(o.Fields))
	for i := range o.Fields {
		name := string(schema.AppendLoose(nil, []byte(o.Fields[i].Name)))
		o.byLooseName[name] = append(o.byLooseName[name], i)
		o.HasLoose = o.HasLoose || o.Fields[i].Loose
	}
}
