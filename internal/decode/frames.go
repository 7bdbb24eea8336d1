// This file changes what machine code is in the middle of: the lists and maps of its open frames.

package decode

import (
	"unsafe"

	"github.com/machjson/machjson/internal/decode/compile"
	"github.com/machjson/machjson/internal/memory/layout"
)

// listOf returns the list of a frame, and how many items of the given size lie before current.
func listOf(f *compile.Frame, current, size uintptr) (l list, count int) {
	start := uintptr(f.Start) // as an integer, or the compiler would move the frames to the heap
	return list{data: toPointer(start), room: f.Link - start, origin: f.Origin}, int((current - start) / size)
}

// publishFrames makes the target show what has been decoded so far. Machine code
// stores a slice or fills a map only when it closes, but a method may look at
// the target at any time, and so may the caller after an error or a panic.
//
// The item that is being decoded counts in a slice but not in a map, as in encoding/json.
// With failedEntry it counts there too, as it does after an error in encoding/json/v2.
func (s *state) publishFrames(open []compile.Frame, failedEntry bool) {
	if s.rehearsal != nil {
		return
	}
	current := s.Dst
	for i := len(open) - 1; i >= 0; i-- {
		f := &open[i]
		if f.Site != 0 {
			s.publishFrame(f, &s.program.Sites[f.Site], current, failedEntry)
		}
		current = f.Dst
	}
}

func (s *state) publishFrame(f *compile.Frame, site *compile.Site, current uintptr, failedEntry bool) {
	n, owner, done := site.Node, toPointer(f.Dst+site.Offset), current-uintptr(f.Start)
	switch site.Exit {
	case compile.CloseMap:
		if failedEntry {
			done += n.Store.Size
		}
		if done != 0 || *(*unsafe.Pointer)(owner) == nil {
			s.insert(n, owner, toPointer(uintptr(f.Start)), n.Store.Count(done), s.offset())
			f.Start = toPointer(current)
		}
	case compile.CloseList:
		h := (*layout.Slice)(owner)
		if h.Data != f.Start || uintptr(h.Len)*n.Elem.Size <= done {
			l, count := listOf(f, current, n.Elem.Size)
			l.publish(h, n.Elem.Size, max(count+1, h.Len))
		}
	default:
	}
}
