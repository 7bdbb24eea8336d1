// This file changes what machine code is in the middle of: the lists and maps of its open frames.

package decoding

import (
	"unsafe"

	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/native/decoding/compile"
)

// listOf returns the list of a frame, and how many items of the given size lie before current.
func listOf(f *compile.Frame, current, size uintptr) (l decode.List, count int) {
	start := uintptr(f.Start) // as an integer, or the compiler would move the frames to the heap
	return decode.List{Data: toPointer(start), Room: f.Link - start, Origin: f.Origin}, int((current - start) / size)
}

// publishFrames makes the target show what has been decoded so far. Machine code
// stores a slice or fills a map only when it closes, but a method may look at
// the target at any time, and so may the caller after an error or a panic.
//
// The item that is being decoded counts in a slice but not in a map, as in encoding/json.
// With failedEntry it counts there too, as it does after an error in encoding/json/v2.
func (r *runner) publishFrames(open []compile.Frame, failedEntry bool) {
	if !r.ShowsTarget() {
		return
	}
	current := r.Dst
	for i := len(open) - 1; i >= 0; i-- {
		f := &open[i]
		if f.Site != 0 {
			r.publishFrame(f, &r.program.Sites[f.Site], current, failedEntry)
		}
		current = f.Dst
	}
}

func (r *runner) publishFrame(f *compile.Frame, site *compile.Site, current uintptr, failedEntry bool) {
	n, owner, done := site.Node, toPointer(f.Dst+site.Offset), current-uintptr(f.Start)
	switch site.Exit {
	case compile.CloseMap:
		if failedEntry {
			done += n.Store.Size
		}
		if done != 0 || *(*unsafe.Pointer)(owner) == nil {
			r.Insert(n, owner, toPointer(uintptr(f.Start)), n.Store.Count(done), r.offset())
			f.Start = toPointer(current)
		}
	case compile.CloseList:
		h := (*layout.Slice)(owner)
		if shown := uintptr(h.Len) * n.Elem.Size; h.Data == f.Start && shown == done && current < f.Link { // as for each in a list of methods
			h.Len++
			h.Cap = max(h.Cap, h.Len)
		} else if h.Data != f.Start || shown <= done {
			l, count := listOf(f, current, n.Elem.Size)
			l.Publish(h, n.Elem.Size, max(count+1, h.Len))
		}
	default:
	}
}
