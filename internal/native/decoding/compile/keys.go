//go:build amd64 || arm64

// This file builds the hash table in which the leaf routine findKey looks up a key that was not
// as predicted.

package compile

import (
	"encoding/binary"
	"strings"

	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/jit/macro"
)

// A key table is a header, then slots of two bytes that each hold an entry's
// offset in the table or zero, then the entries. A jump is four bytes that hold
// the distance from their end. Names are in lower case unless keys are exact.
const (
	tableInGo    = 0 // jump, with the cursor at the key
	tableUnknown = 4 // jump, with the cursor after the colon
	tableMask    = 8 // for the index of a slot
	tableSlots   = 12

	entryJump   = 0 // to the field, which passes the key itself
	entryLength = 4
	entryName   = 5

	maxTable = 1 << 16
)

// keyTable writes the table for o. If it cannot hold every name, all keys are left to Go.
func (c *compiler) keyTable(o *plan.Object, matched []macro.Label, unknown, inGo macro.Label) {
	type entry struct {
		name string
		jump macro.Label
	}
	var entries []entry
	slots := make([]byte, 2*plan.TableSize(len(o.Fields)))
	mask, size := len(slots)/2-1, tableSlots+len(slots)
	known := make(map[string]int, len(o.Fields))
	complete := !o.Intricate
	for i := 0; i < len(o.Fields) && complete; i++ {
		name := o.Fields[i].Name
		if c.variant&ExactKeys == 0 {
			name = strings.ToLower(name)
		}
		if twin, ok := known[name]; ok { // only Go can tell the two apart
			entries[twin].jump = c.later(func() { c.Move(rCursor, rStart); c.Jump(inGo) })
			continue
		}
		if len(name) > maxName { // such keys never get as far as the table
			continue
		}
		h := int(plan.Hash([]byte(name)))
		for binary.LittleEndian.Uint16(slots[2*(h&mask):]) != 0 {
			h++
		}
		binary.LittleEndian.PutUint16(slots[2*(h&mask):], uint16(size))
		known[name], entries = len(entries), append(entries, entry{name, matched[i]})
		size += entryName + len(name)
		complete = size < maxTable
	}
	if !complete {
		entries, slots, mask = nil, make([]byte, 2), 0
	}
	if !complete || o.Fallback != nil || o.HasLoose {
		unknown = c.later(func() { c.Move(rCursor, rStart); c.Jump(inGo) })
	}
	c.Inline("table of keys")
	c.Distance(inGo)
	c.Distance(unknown)
	c.Bytes(binary.LittleEndian.AppendUint32(nil, uint32(mask))...)
	c.Bytes(slots...)
	for _, e := range entries {
		c.Distance(e.jump)
		c.Bytes(byte(len(e.name)))
		c.Bytes([]byte(e.name)...) // a vector that reads past it finds more code or constants
	}
	c.EndData()
}

// keyRoutine looks up the key at the cursor in rTable, and jumps on.
func (c *compiler) keyRoutine() {
	c.findKey = c.startPiece("find key")
	leaves, inGo, escaped := c.leaves, c.NewLabel(), c.NewLabel()
	c.Move(rStart, rCursor)
	leaves.search(escaped, inGo, func() {
		c.afterKey(inGo, func() {
			// The field's code adds a constant, so the cursor need not wait for the lookup.
			if c.variant&Pretty == 0 {
				c.Sub(rCursor, macro.Imm(1))
			}
			leaves.jumpVia(rEntry, entryJump)
		}, c.enterField)
	}, func() {
		c.afterKey(inGo, func() {
			c.Address(rCursor, pastKey(keyExtra-1+int(c.variant&Pretty)))
			leaves.jumpVia(rTable, tableUnknown)
		}, func() { leaves.jumpVia(rTable, tableUnknown) })
	})
	c.Bind(escaped)
	leaves.escapedKey(inGo)
	c.Bind(inGo)
	c.Move(rCursor, rStart)
	leaves.jumpVia(rTable, tableInGo)
}

// enterField goes to the field of rEntry, from just after the colon of a key of length t1.
func (c *compiler) enterField() {
	c.Sub(rCursor, t1)
	c.Sub(rCursor, macro.Imm(keyExtra))
	c.leaves.jumpVia(rEntry, entryJump)
}

// afterKey checks what follows the key. If that is spaced as the variant
// expects, tight's code runs with the cursor unmoved. Otherwise loose's
// runs with the cursor after the colon. Neither may fall through.
func (c *compiler) afterKey(inGo macro.Label, tight, loose func()) {
	other := c.later(func() {
		colon := c.NewLabel()
		c.Address(rCursor, pastKey(3))
		c.JumpIf8(input(-1), macro.NotEqual, ' ', colon)
		c.Add(rCursor, macro.Imm(1))
		c.Bind(colon)
		c.JumpIf8(input(-1), macro.NotEqual, ':', inGo)
		loose()
	})
	if c.variant&Pretty != 0 {
		c.JumpIf16(pastKey(2), macro.NotEqual, ':'|' '<<8, other)
	} else {
		c.JumpIf8(pastKey(2), macro.NotEqual, ':', other)
	}
	tight()
}
