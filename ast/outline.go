package ast

import (
	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/text/scan"
)

// Opening a level skips over all the levels below, so a walk would cost depth times size.
// At outlineLevel one pass therefore makes an outline, which says where each large container ends.
const outlineLevel = 24

// An extent is the place of a container in an outline. The zero extent knows of no container.
type extent struct {
	ends   map[int]int // the outline, from [scan.ContainerEnds]
	offset int         // of the container, in the text that the outline was made of
}

// findExtent makes the outline of a raw container at outlineLevel. One further down has been
// handed its extent by its parent, if it is large.
func (n *Node) findExtent() extent {
	if n.level == outlineLevel && len(n.text) >= scan.LargeContainer {
		return extent{ends: scan.ContainerEnds(view.Bytes(n.text))}
	}
	if c := n.snapshot(); c.body != nil && c.state == raw {
		if e, ok := c.body.extra.(*extent); ok {
			return *e
		}
	}
	return extent{}
}
