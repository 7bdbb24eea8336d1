package ast

import (
	"sync/atomic"

	"github.com/machjson/machjson/internal/scan"
	"github.com/machjson/machjson/internal/view"
)

// firstBatch is how many children are parsed when a container is opened.
const firstBatch = 16

// children opens a container if it is still raw. Of readers that race, the first to finish wins.
func (n *Node) children() *body {
	if n.isRaw() {
		b := n.open()
		if n.lockRaw() {
			n.body = b
			atomic.StoreUint32(&n.state, parsed)
		}
	}
	return n.body
}

func (n *Node) open() *body {
	r := reader{text: n.text, level: n.level + 1}
	r.pos, r.more = scan.Enter(view.Bytes(n.text), 0)
	if n.level >= outlineLevel {
		r.useOutline(n)
	}
	var batch [firstBatch]Pair
	count := r.read(batch[:])
	if !r.more && r.err == nil {
		return smallBody(batch[:count])
	}
	b := smallBody(batch[:count])
	t := b.needTable()
	t.reader = new(r)
	t.pending.Store(true)
	return b
}

// A reader cuts the text of a container into raw children.
type reader struct {
	text  string
	pos   int
	more  bool
	level uint16   // of the children
	known []extent // the large children still to come, if the text has an outline
	err   error
}

func (r *reader) fail(pos int, code scan.Code) {
	r.more, r.err = false, syntaxError(r.text, pos, code)
}

// read fills a prefix of pairs, which must be zero, and returns its length.
func (r *reader) read(pairs []Pair) int {
	b, closer := view.Bytes(r.text), r.text[0]+2
	n := 0
	for ; r.more && n < len(pairs); n++ {
		start, p := r.pos, &pairs[n]
		if closer == '}' {
			bodyEnd, at, flags, code := scan.Key(b, start)
			if code != scan.OK {
				r.fail(at, code)
				break
			}
			p.Key, start = unquoted(r.text[start+1:bodyEnd], flags), at
		}
		end, code := r.skip(b, start, &p.Value)
		if code == scan.OK {
			r.pos, r.more, code = scan.Next(b, end, closer)
		} else {
			r.pos = end
		}
		if code != scan.OK {
			r.fail(r.pos, code)
			break
		}
		v := &p.Value
		v.text, v.state, v.kind, v.level = r.text[start:end], raw, kindOf[b[start]], r.level
	}
	return n
}

// skip finds the end of the child at b[start], and hands the child its part of the outline.
func (r *reader) skip(b []byte, start int, child *Node) (end int, code scan.Code) {
	if len(r.known) == 0 || r.known[0].offset != start {
		return scan.SkipLoose(b, start)
	}
	e := &r.known[0]
	r.known, child.body = r.known[1:], &body{extra: e}
	return start + e.size, scan.OK
}

// unquoted returns the text of a valid string's body, which it shares if it has no escapes.
func unquoted(body string, flags scan.StringFlags) string {
	if flags&scan.Escaped == 0 {
		return body
	}
	text, _ := scan.Unquote(make([]byte, 0, len(body)), view.Bytes(body), false)
	return view.String(text)
}

// Opening a level skips over all the levels below, so a walk would cost depth times size.
// At outlineLevel one pass therefore notes where each large container ends.
const (
	outlineLevel = 24
	largeExtent  = 256
)

// An extent is the place of a container within its parent, and of its own large children.
type extent struct {
	offset, size int
	inner        []extent
}

func (r *reader) useOutline(n *Node) {
	if n.level > outlineLevel {
		if c := n.snapshot(); c.body != nil && c.state == raw {
			if e, ok := c.body.extra.(*extent); ok {
				r.known = e.inner
			}
		}
		return
	}
	if len(n.text) >= largeExtent {
		inner, end, code := outline(view.Bytes(n.text), 0, outlineLevel)
		if r.known = inner; code != scan.OK {
			r.fail(end, code)
		}
	}
}

// outline returns the large containers inside the one that opens at b[start], and its end.
func outline(b []byte, start, depth int) (inner []extent, end int, code scan.Code) {
	if depth >= scan.MaxDepth {
		return nil, start, scan.TooDeep
	}
	i, more := scan.Enter(b, start)
	for more {
		if b[start] == '{' {
			if _, i, _, code = scan.Key(b, i); code != scan.OK {
				return nil, i, code
			}
		}
		var below []extent
		if i < len(b) && kindOf[b[i]].isContainer() {
			if below, end, code = outline(b, i, depth+1); end-i >= largeExtent {
				inner = append(inner, extent{offset: i - start, size: end - i, inner: below})
			}
		} else {
			end, code = scan.SkipLoose(b, i)
		}
		if code != scan.OK {
			return nil, end, code
		}
		if i, more, code = scan.Next(b, end, b[start]+2); code != scan.OK {
			return nil, i, code
		}
	}
	return inner, i + 1, scan.OK
}
