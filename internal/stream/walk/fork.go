// This file cuts the elements of an array into runs that other goroutines can walk.

package walk

import (
	"slices"

	"github.com/machjson/machjson/internal/report/explain"
	"github.com/machjson/machjson/internal/text/cursor"
	"github.com/machjson/machjson/internal/text/scan"
)

// maxForked bounds the search for the end of an element, which bad syntax may hide.
const maxForked = 1 << 20

// Fork passes the elements of the innermost array that are buffered once it has gathered size bytes, up
// to count of them. It returns a walker of their own, which needs no reader, and the offset at which
// they end. It returns nil if w must pass the next element itself, as it must the first and the last.
//
// Only brackets and quotes are matched here, so w is of use only if that walker finds no bad syntax.
// It must stay inside the array until then, because the two share the keys of their path.
func (w *Walker) Fork(size, count int) (fork *Walker, end int64) {
	length, n := 0, 0
	for goesOn := w.at.Place == cursor.AfterElement; n == 0; size *= 2 {
		if !goesOn || size > maxForked {
			return nil, 0
		}
		w.Stream.Unread(w.Stream.Gather(size))
		buffered := w.Stream.Buffered()
		goesOn = len(buffered) >= size
		length, n = wholeElements(buffered[:max(0, len(buffered)-explain.Reach)], count) // an error's cause may depend on that much
	}
	w.catchUp(0)
	fork = &Walker{AnyBytes: w.AnyBytes, tracker: w.tracker, at: w.at, open: slices.Clone(w.open)}
	fork.at.Outer = slices.Clone(w.at.Outer)
	w.open[len(w.open)-1].index += n
	w.Stream.Consume(length)
	fork.Stream = w.Stream.Detach()
	fork.Stream.Consume(-length)
	return fork, w.Stream.Offset()
}

// wholeElements counts the elements between the comma that starts text and a later one, and returns where they end.
func wholeElements(text []byte, most int) (end, n int) {
	comma := scan.SkipSpace(text, 0)
	if comma == len(text) || text[comma] != ',' {
		return 0, 0
	}
	for _, step := range [...]int{16, 1} { // a call costs as much as a few hundred bytes
		for n+step <= most {
			next, code := scan.SkipElements(text, comma+1, step)
			if code != scan.OK || text[next] != ',' {
				break
			}
			comma, n = next, n+step
		}
	}
	return scan.TextEnd(text[:comma]), n
}
