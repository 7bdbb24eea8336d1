// Package patch applies merge patches (RFC 7396) and JSON Patches (RFC 6902) to valid documents.
//
// An operation may depend on what any earlier one has moved or copied, so a patch cannot be made in
// one walk. It works on a tree of pieces of the text, in which only the containers on its paths are
// cut up. Those keep their space and the spelling of their keys.
package patch

import (
	"errors"
	"fmt"
	"math"

	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/text/scan"
)

// The causes of failure, beside locate.ErrNotExist.
var (
	ErrBad        = errors.New("bad patch")
	ErrTestFailed = errors.New("the document has a different value")
	ErrLimit      = errors.New("limit exceeded")
)

// A source is a valid text that nodes are cut from.
type source struct {
	text    []byte
	skipper scan.Skipper
}

func (s *source) valueAt(i int) node {
	return node{source: s, start: i, end: s.skipper.End(s.text, i)}
}

func (s *source) whole() node {
	return node{source: s, start: scan.SkipSpace(s.text, 0), end: scan.TextEnd(s.text)}
}

// A node is a value. Until it is opened it is only text, and a copy of it is independent.
type node struct {
	*source
	start, end int
	opened     *container
	placedBy   int // the number of the operation that has put it here, plus one
}

func (n *node) first() byte { return n.text[n.start] }

func (n *node) raw() []byte { return n.text[n.start:n.end] }

// A container is an array or an object that has been cut up.
type container struct {
	members     []member
	lead, trail string // the space inside the brackets
	count       int    // of the members of an object that are left, or of the elements of an array

	searches int
	lastWith map[string]int // for a wide object that is searched often, the last member with each key
}

// A member is that of an object, or one or more elements of an array; see array.go.
type member struct {
	node
	head string // the key and the colon, as they are written
	tail string // the separator that follows, if it is more than a comma

	key      string
	previous int // with lastWith, the member before this with the same key, or -1

	count int // of the values; 0 for a member that has been removed
	group []member
}

// A patcher is the state of one call.
type patcher struct {
	doc, patch source
	root       node

	spent, allowed int
	keys           []byte  // room for the heads of new members
	found, spare   []*node // see follow
	matches        []int
}

// Work that may exceed the size of the input is counted in bytes, against an allowance.
const (
	baseAllowance   = 16 << 20
	allowanceFactor = 8
	costOfDuplicate = 64 // for each further member with a key that a path follows
)

func newPatcher(doc, patch []byte) *patcher {
	p := &patcher{allowed: baseAllowance + min(len(doc)+len(patch), math.MaxInt/(4*allowanceFactor))*allowanceFactor}
	p.doc.text, p.patch.text = scan.RepairUTF8(doc), scan.RepairUTF8(patch)
	p.root = p.doc.whole()
	return p
}

func (p *patcher) spend(bytes int) error {
	if p.spent += bytes; p.spent > p.allowed {
		return fmt.Errorf("%w: a patch may copy and test %d MiB, plus %d times the length of the input", ErrLimit, baseAllowance>>20, allowanceFactor)
	}
	return nil
}

// open cuts up a container, unless that has been done.
func (n *node) open() *container {
	if n.opened != nil {
		return n.opened
	}
	both := new(struct {
		container
		room [8]member
	})
	c, text := &both.container, view.String(n.text)
	n.opened, c.members = c, both.room[:0]
	c.trail = text[scan.TextEnd(n.text[:n.end-1]) : n.end-1]
	if i, more := scan.Enter(n.text, n.start); more {
		if c.lead = text[n.start+1 : i]; n.first() == '{' {
			c.readMembers(n.source, i)
		} else {
			c.readElements(n.source, i)
		}
	}
	return c
}

// next notes the separator after m, and returns what [scan.Next] does.
func (m *member) next(closer byte) (i int, more bool) {
	if i, more, _ = scan.Next(m.text, m.end, closer); more {
		m.tail = view.String(m.text[m.end:i])
	}
	return i, more
}
