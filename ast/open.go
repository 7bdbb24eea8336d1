package ast

import (
	"bytes"
	"sync/atomic"

	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/text/scan"
)

// batchSize is how many children are parsed at a time.
const batchSize = 64

// children opens a container if it is still raw.
func (n *Node) children() *body {
	if n.isRaw() {
		n.openOnce()
	}
	return n.body
}

// openOnce lets the first of the readers that race win.
func (n *Node) openOnce() {
	b := n.open()
	if n.lockRaw() {
		n.body = b
		atomic.StoreUint32(&n.state, parsed)
	}
}

func (n *Node) open() *body {
	var b *body
	if n.valid && len(n.text) < scan.LargeContainer {
		if b = n.openShort(); b != nil {
			return b
		}
	}
	var r reader // a literal would be built elsewhere, and copying it stalls the processor
	r.text, r.valid, r.detaches, r.level = n.text, n.valid, n.detaches, n.childLevel()
	r.pos, r.more = scan.Enter(view.Bytes(n.text), 0)
	if n.level >= outlineLevel {
		r.extent = n.findExtent()
	}
	r.read(func(count int) []Pair {
		b = bodyFor(count)
		return b.pairs
	})
	if r.more || r.err != nil || n.detaches {
		rest := &backlog{reader: r}
		if n.detaches {
			rest.waiting, b.pairs = b.pairs, nil
		}
		t := b.needTable()
		t.backlog, rest.first = rest, t.slots
		t.ready.Store(&rest.first)
	}
	return b
}

// openShort is open for the most common container: a valid one with little text and few children.
// It needs no batches and no outline. It returns nil for any other.
func (n *Node) openShort() *body {
	text := n.text
	first := scan.SkipSpace(view.Bytes(text), 1)
	if first == len(text)-1 {
		return nil
	}
	var room [32]uint32
	ends := scan.Split(view.Bytes(text), first, room[:])
	if len(ends) == 0 || len(ends) == len(room) {
		return nil
	}
	var r reader
	r.text, r.pos, r.level = text, first, n.childLevel()
	b := bodyFor(r.count(ends))
	r.cut(b.pairs, ends, first-1)
	return b
}

// A reader cuts the text of a container into raw children.
type reader struct {
	text     string
	pos      int
	more     bool
	valid    bool
	detaches bool   // as in traits
	level    uint8  // of the children
	extent   extent // of the text, if that lies in an outline
	keys     []byte // the unused rest of a buffer that keys with escapes share
	err      error
}

// A backlog is the work that remains after a container has been opened.
type backlog struct {
	reader
	first []*Pair // what table.ready points to at the start

	// With detaches, the first batch waits here until it is needed as a whole.
	waiting []Pair
	copies  []*Pair // of those waiting children that have been asked for by key
}

func (r *reader) fail(pos int, code scan.Code) {
	r.more, r.err = false, syntaxError(r.text, pos, code).detachedIf(r.detaches)
}

// read parses the next batch of children into the zero Pairs that it gets from allocate.
func (r *reader) read(allocate func(count int) []Pair) {
	if !r.more {
		allocate(0)
		return
	}
	if r.valid && r.extent.ends == nil {
		var room [2 * batchSize]uint32
		if ends := scan.Split(view.Bytes(r.text), r.pos, room[:]); len(ends) > 0 {
			r.cut(allocate(r.count(ends)), ends, 0)
			last := int(ends[len(ends)-1])
			r.pos, r.more = scan.SkipSpace(view.Bytes(r.text), last+1), r.text[last] == ','
			return
		}
	}
	r.check(allocate)
}

// count returns how many children end at the given offsets. A member has two: its key's and its value's.
func (r *reader) count(ends []uint32) int {
	if r.text[0] == '{' {
		return len(ends) / 2
	}
	return len(ends)
}

// cut fills pairs from valid text whose keys and values end, but for space, at the given offsets.
// indent is the width of the space before the first key, where that is known.
func (r *reader) cut(pairs []Pair, ends []uint32, indent int) {
	if r.text[0] == '{' {
		r.cutMembers(pairs, ends, indent)
		return
	}
	text, from := r.text, r.pos
	for n := range pairs {
		end := int(ends[n])
		pairs[n].Value.setValid(text[scan.SkipSpace(view.Bytes(text), from):trimEnd(text, end)], r.level)
		from = end + 1
	}
}

func (r *reader) cutMembers(pairs []Pair, ends []uint32, indent int) {
	b, text, from, level := view.Bytes(r.text), r.text, r.pos-indent, r.level
	for n := range pairs {
		colon, end := int(ends[2*n]), int(ends[2*n+1])
		keyEnd := trimEnd(text, colon) - 1

		// Members are mostly indented alike, so the key is first sought where the last one stood.
		// A quote there that is not escaped, and lies before the key's end, must be its start.
		open := from + indent
		if open >= keyEnd || text[open] != '"' || text[open-1] == '\\' {
			open = scan.SkipSpace(b, from)
			indent = open - from
		}
		p := &pairs[n]
		p.Key = text[open+1 : keyEnd]
		if !scan.IsPlain(b, open+1, keyEnd) {
			p.Key = r.unquoteKey(b[open+1 : keyEnd])
		}
		start := colon + 1
		if text[start] == ' ' {
			start++
		}
		p.Value.setValid(text[scan.SkipSpace(b, start):trimEnd(text, end)], level)
		from = end + 1
	}
}

// setValid makes the zero Node n a raw one for valid text.
func (n *Node) setValid(text string, level uint8) {
	n.text, n.state, n.traits = text, raw, traits{kind: kindOf[text[0]], valid: true, level: level}
}

// unquoteKey returns the text of a key that may have an escape, or not be ASCII.
func (r *reader) unquoteKey(body []byte) string {
	if bytes.IndexByte(body, '\\') < 0 {
		return scan.AsUTF8(view.String(body))
	}
	if cap(r.keys) < len(body) {
		r.keys = make([]byte, 0, max(len(body), min(maxShared, len(r.text)/4)))
	}
	key, _ := scan.Unquote(r.keys, body, true)
	r.keys = key[len(key):]
	return view.String(key)
}

// trimEnd moves end back over the space after a valid value.
func trimEnd(text string, end int) int {
	for text[end-1] <= ' ' {
		end--
	}
	return end
}

// check is read for text that may be bad. It validates each child, so that bad text inside one
// cannot hide those after it.
func (r *reader) check(allocate func(count int) []Pair) {
	var batch [batchSize / 4]Pair
	b, closer := view.Bytes(r.text), r.text[0]+2
	n := 0
	for ; r.more && n < len(batch); n++ {
		start, p := r.pos, &batch[n]
		if closer == '}' {
			bodyEnd, at, flags, code := scan.Key(b, start)
			if code != scan.OK {
				r.fail(at, code)
				break
			}
			p.Key, start = unquoted(r.text[start+1:bodyEnd], flags), at
		}
		end, code := r.skip(b, start, &p.Value)
		if r.pos = end; code == scan.OK {
			r.pos, r.more, code = scan.Next(b, end, closer)
		}
		if code != scan.OK {
			r.fail(r.pos, code)
			break
		}
		p.Value.setValid(r.text[start:end], r.level)
	}
	copy(allocate(n), batch[:n])
}

// skip finds the end of the child at b[start], and hands a large child its place in the outline.
func (r *reader) skip(b []byte, start int, child *Node) (end int, code scan.Code) {
	if !r.valid {
		return scan.Value(b, start, 1)
	}
	inner := extent{r.extent.ends, r.extent.offset + start}
	if end, isLarge := inner.ends[inner.offset]; isLarge {
		child.body = &body{extra: new(inner)}
		return end - r.extent.offset, scan.OK
	}
	return scan.SkipLoose(b, start)
}

// unquoted returns the text of a valid string's body, which it shares if that is the same.
// Bytes that are not UTF-8 become U+FFFD.
func unquoted(body string, flags scan.StringFlags) string {
	if flags == 0 {
		return body
	}
	return translated(body, flags)
}

func translated(body string, flags scan.StringFlags) string {
	if flags == scan.NonASCII {
		return scan.AsUTF8(body)
	}
	text, _ := scan.Unquote(make([]byte, 0, len(body)), view.Bytes(body), true)
	return view.String(text)
}
