// This file walks a value, and validates it on the way.

package rewrite

import (
	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/text/locate"
	"github.com/machjson/machjson/internal/text/scan"
)

// A walker is the pooled memory of one run. On bad text its methods set isBad and return the end
// of the text, which ends every loop.
type walker struct {
	*Program
	source
	output

	depth   int
	stack   []state // those of each open container, and then of the member at hand
	indexes []int32 // of the open containers
	key     []byte  // the text of a key with escapes

	isBad  bool
	failed int32 // the change that has the fault
	fault  locate.Fault

	// These serve [One].
	single   Program
	newValue []byte
}

// A source is the text that is being walked: the document, or a value that a change writes.
type source struct {
	text    []byte
	copied  int // how much of text has gone to the result, or been dropped
	checked int // what the walk meets from now on is known to be valid, up to this offset
	anchor  int // where in the document text goes, or -1 for the document itself
	skipper scan.Skipper
}

// Validating one member at a time finds the end of each on the way, which saves a second pass. But
// it costs a call for each member, so it pays only while they are large.
const (
	// A shorter document is validated first.
	minUnchecked = 32 << 10

	// A container whose first sampleSize members take under minSampleBytes is validated in one call.
	sampleSize, minSampleBytes = 16, 4 << 10
)

func (w *walker) checkAll() {
	if w.checked < len(w.text) {
		_, code := scan.Document(w.text)
		w.checked, w.isBad = len(w.text), w.isBad || code != scan.OK
	}
}

func (w *walker) giveUp() int {
	w.isBad = true
	return len(w.text)
}

// skip returns the end of the value at text[i].
func (w *walker) skip(i int) (end int) {
	var code scan.Code
	switch text := w.text; {
	case i >= len(text):
		return w.giveUp()
	case text[i] == '"':
		end, _, code = scan.String(text, i)
	case text[i]|0x20 != '{':
		end, code = scan.Scalar(text, i)
	case i < w.checked:
		end, code = scan.SkipLoose(text, i)
	default:
		end, code = scan.Value(text, i, w.depth)
	}
	if code != scan.OK {
		return w.giveUp()
	}
	return end
}

// fail notes a fault at text[i]. The walk goes on, since bad text or an earlier change goes before it.
func (w *walker) fail(s *step, kind locate.FaultKind, code scan.Code, i int) {
	if w.anchor >= 0 {
		i = w.anchor
	}
	if w.fault.Kind == locate.None || s.change < w.failed {
		w.failed, w.fault = s.change, locate.Fault{Kind: kind, Code: code, Step: s.item, Pos: i}
	}
}

var misfits = [...]locate.FaultKind{toKey: locate.NotObject, toIndex: locate.NotArray, toDash: locate.NotArray, toEnd: locate.NoList}

// value applies states to the value at text[i], and returns its end.
func (w *walker) value(i int, states []state) int {
	if i >= len(w.text) {
		return w.giveUp()
	}
	first, enters := w.text[i], false
	for n := range states {
		switch s := &w.steps[states[n].at]; {
		case s.kind >= put:
			end := w.overlook(i, states[:n])
			w.cut(i, end)
			w.insert(i, s, s.text, s.index, states[n+1:])
			return end
		case s.fits(first):
			enters = true
		case !s.insists:
		case first != 'n':
			w.fail(s, misfits[s.kind], scan.InvalidChar, i)
		case s.creates:
			end, empty := w.skip(i), "[]"
			if w.cut(i, end); s.kind == toKey {
				empty = "{}"
			}
			w.insert(i, s, empty, 1, states[n:])
			return end
		}
	}
	if enters {
		return w.container(i, states)
	}
	return w.skip(i)
}

// overlook returns the end of the value at text[i], which a change drops. states are those that come
// before that change. They may still fail.
func (w *walker) overlook(i int, states []state) (end int) {
	if len(states) == 0 {
		return w.skip(i)
	}
	copied := w.copied
	w.muted++
	end = w.value(i, states)
	w.muted--
	w.copied = copied
	return end
}

// insert writes the value that step s has for the offset i, after the later changes have had their turn.
func (w *walker) insert(i int, s *step, value string, nesting int, later []state) {
	switch {
	case w.depth+nesting > scan.MaxDepth:
		w.fail(s, locate.Syntax, scan.TooDeep, i)
	case len(later) == 0:
		w.write(view.Bytes(value))
	default:
		outer := w.source
		if outer.anchor >= 0 {
			i = outer.anchor
		}
		w.source = source{text: view.Bytes(value), checked: len(value), anchor: i}
		w.value(0, later)
		w.cut(len(value), len(value))
		w.source = outer
	}
}
