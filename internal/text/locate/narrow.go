// This file saves an edit of a large document one of its two passes.
//
// An edit validates the document and then searches it. Validating one member at a time finds the
// end of each on the way, so the search can start far down the path. That costs a call for each
// member, so it pays only while the members are large. It gains 10% to 25% on documents of records.

package locate

import "github.com/machjson/machjson/internal/text/scan"

const (
	// minNarrowed is the size of document from which the attempt is worth making.
	minNarrowed = 32 << 10

	// A container whose first sampleSize members take under minSampleBytes is validated in one call.
	sampleSize, minSampleBytes = 16, 4 << 10
)

// A narrower validates a document, and follows a path into it for as long as each key occurs once.
type narrower struct {
	doc  []byte
	path []any

	start, step int // the value at path[:step] starts at doc[start]
}

// narrow returns where an edit at path may start: at the value that path[:step] leads to, where no
// key on the way has a duplicate. With ok, all of doc is valid. A false ok says nothing about it.
func narrow(doc []byte, path []any) (start, step int, ok bool) {
	if len(doc) < minNarrowed {
		return 0, 0, false
	}
	n := narrower{doc: doc, path: path}
	end, ok := n.value(scan.SkipSpace(doc, 0), 0)
	return n.start, n.step, ok && scan.SkipSpace(doc, end) == len(doc)
}

// value validates the value at doc[i], to which path[:step] leads, and returns its end.
func (n *narrower) value(i, step int) (end int, ok bool) {
	n.start, n.step = i, step
	if step < len(n.path) && i < len(n.doc) {
		_, _, isKey := ReadItem(n.path[step], n.doc[i])
		if n.doc[i] == openerFor(isKey) {
			return n.container(i, step)
		}
	}
	return n.whole(i, step)
}

// whole validates the value at doc[i] in one call.
func (n *narrower) whole(i, depth int) (end int, ok bool) {
	end, code := scan.Value(n.doc, i, depth)
	return end, code == scan.OK
}

// container is value for an object or an array of the kind that path[step] needs.
func (n *narrower) container(start, step int) (end int, ok bool) {
	key, wanted, isKey := ReadItem(n.path[step], n.doc[start])
	key = scan.AsUTF8(key)
	closer, met := n.doc[start]+2, false
	i, more := scan.Enter(n.doc, start)
	for index := 0; more; index++ {
		if index == sampleSize && i-start < minSampleBytes {
			n.start, n.step = start, step
			return n.whole(start, step)
		}
		onPath, code := index == wanted, scan.OK
		if isKey {
			onPath = scan.IsKey(n.doc, i, key)
			_, i, _, code = scan.Key(n.doc, i)
		}
		if code != scan.OK || onPath && met {
			return 0, false
		}
		if onPath {
			met = true
			i, ok = n.value(i, step+1)
		} else {
			i, ok = n.whole(i, step+1)
		}
		if !ok {
			return 0, false
		}
		i, more, code = scan.Next(n.doc, i, closer)
		if code != scan.OK {
			return 0, false
		}
	}
	return i + 1, true
}
