// Package sortkeys orders the members of every object in a document, and
// changes no token's spelling.
//
// It builds no tree. One pass notes where the members of each object that is out of order lie,
// and a second copies the text, taking those members in their sorted order. So it needs eight
// bytes for each member, and its time does not grow with the depth.
package sortkeys

import (
	"bufio"
	"bytes"
	"cmp"
	"math"
	"slices"

	"github.com/machjson/machjson/internal/text/scan"
)

// Write writes the valid and compact document src with its keys in byte order.
// Members with equal keys all stay, in their order.
func Write(w *bufio.Writer, src []byte) error {
	if uint64(len(src)) <= math.MaxUint32 {
		return write[uint32](w, src)
	}
	return write[uint64](w, src)
}

// An offset is a position in the document. The narrow one halves the memory needed.
type offset interface{ uint32 | uint64 }

// A span is the part of the document, or of a list, from start up to end.
type span[O offset] struct{ start, end O }

// An object is one whose members are out of order.
type object[O offset] struct {
	text    span[O] // between its braces
	members span[O] // in the sorter's list
}

type sorter[O offset] struct {
	src     []byte
	objects []object[O]

	// members has room for all of the document's. Those of the objects that are still open fill
	// it from the front, up to open. The sorted ones fill it from the back, down to sorted.
	members      []span[O]
	open, sorted int
}

func write[O offset](w *bufio.Writer, src []byte) error {
	// Both lists get all the room that they can need, since growing them would cost several times that.
	members := min(bytes.Count(src, []byte(`":`)), len(src)/len(`"":0,`))
	objects := min(bytes.Count(src, []byte(`{"`)), members/2)
	s := sorter[O]{src: src, objects: make([]object[O], 0, objects), members: make([]span[O], members), sorted: members}
	s.read(0)
	slices.SortFunc(s.objects, func(a, b object[O]) int { return cmp.Compare(a.text.start, b.text.start) })
	return s.copy(w, span[O]{0, O(len(src))})
}

// read notes the objects in the value at src[start], and returns its end.
func (s *sorter[O]) read(start int) (end int) {
	opener := s.src[start]
	if opener != '{' && opener != '[' {
		end, _ = scan.SkipLoose(s.src, start)
		return end
	}
	first := s.open
	i, more := scan.Enter(s.src, start)
	for ; more; i, more, _ = scan.Next(s.src, end, opener+2) {
		if end = s.read(i); opener == '{' { // that was the key
			end = s.read(end + len(":"))
			s.members[s.open] = span[O]{O(i), O(end)}
			s.open++
		}
	}
	own := s.members[first:s.open]
	s.open = first
	if !slices.IsSortedFunc(own, s.compare) {
		slices.SortFunc(own, s.compare)
		s.sorted -= len(own)
		copy(s.members[s.sorted:], own)
		s.objects = append(s.objects, object[O]{span[O]{O(start + 1), O(i)}, span[O]{O(s.sorted), O(s.sorted + len(own))}})
	}
	return i + 1
}

// compare orders members by their keys, and those with equal keys by their place.
func (s *sorter[O]) compare(a, b span[O]) int {
	if order := compareStrings(s.src[a.start+1:], s.src[b.start+1:]); order != 0 {
		return order
	}
	return cmp.Compare(a.start, b.start)
}

// copy writes a part of the document, with the objects in it sorted.
func (s *sorter[O]) copy(w *bufio.Writer, part span[O]) error {
	for {
		// The text of an object starts where its first member does, so only later ones are inside.
		next, _ := slices.BinarySearchFunc(s.objects, part.start+1, func(o object[O], start O) int {
			return cmp.Compare(o.text.start, start)
		})
		if next == len(s.objects) || s.objects[next].text.start >= part.end {
			_, err := w.Write(s.src[part.start:part.end])
			return err
		}
		// Errors can wait for that last Write, since w repeats its first one.
		o := s.objects[next]
		_, _ = w.Write(s.src[part.start:o.text.start])
		for n, member := range s.members[o.members.start:o.members.end] {
			if n > 0 {
				_ = w.WriteByte(',')
			}
			_ = s.copy(w, member)
		}
		part.start = o.text.end
	}
}
