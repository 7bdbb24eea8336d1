package ast

import (
	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/text/scan"
)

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
		r.known, _ = outline(view.Bytes(n.text), 0)
	}
}

// outline returns the large containers inside the valid one that opens at b[start], and its end.
func outline(b []byte, start int) (inner []extent, end int) {
	i, more := scan.Enter(b, start)
	for more {
		if b[start] == '{' {
			_, i, _, _ = scan.Key(b, i)
		}
		if kindOf[b[i]].isContainer() {
			var below []extent
			if below, end = outline(b, i); end-i >= largeExtent {
				inner = append(inner, extent{offset: i - start, size: end - i, inner: below})
			}
		} else {
			end, _ = scan.SkipLoose(b, i)
		}
		i, more, _ = scan.Next(b, end, b[start]+2)
	}
	return inner, i + 1
}
