package decode

import (
	"unsafe"

	"github.com/machjson/machjson/internal/block"
	"github.com/machjson/machjson/internal/jit/decjit"
	"github.com/machjson/machjson/internal/layout"
	"github.com/machjson/machjson/internal/plan/decplan"
	"github.com/machjson/machjson/internal/scan"
)

// serve does what machine code asks for at a site, with the cursor at offset
// i. It returns the offset and the place at which the code goes on.
func (s *state) serve(site *decjit.Site, i int) (next int, resume decjit.Place) {
	switch site.Exit {
	case decjit.NeedBytes:
		if s.Arg == 0 || s.Arg > block.Large || s.Bytes.Tight() { // Go needs no slack
			return s.serve(&s.program.Sites[site.Fallback], i)
		}
		s.Bytes.Refill(max(2*s.Arg-2, block.Slack), len(s.src)-i)
	case decjit.NeedRoom:
		if site.Store == nil {
			s.Bytes.Refill(8, len(s.src)-i)
		} else {
			s.Refill(site.Store, 1, len(s.src)-i)
		}
	case decjit.NeedFrames:
		if len(s.frames) == decjit.MaxFrames {
			return s.serveValue(site, i)
		}
		s.setFrames(make([]decjit.Frame, min(2*max(len(s.frames), decjit.Headroom), decjit.MaxFrames)))
	case decjit.GrowList, decjit.CloseList, decjit.GrowMap, decjit.EndArray:
		s.serveList(site, i)
		return i, site.Done
	case decjit.EmptyList:
		*(*layout.Slice)(toPointer(s.Dst + site.Offset)) = layout.Slice{Data: unsafe.Pointer(&decjit.Nothing)}
		return i, site.Done
	case decjit.BadSyntax:
		s.Top = addressOf(&s.frames[0]) // nothing is worth publishing
		return stop, 0
	case decjit.Yield:
	default:
		return s.serveValue(site, i)
	}
	return i, site.Retry
}

// closeMap moves the entries of the innermost frame into their map.
func (s *state) closeMap(site *decjit.Site) {
	s.Top -= decjit.FrameSize
	f, n := (*decjit.Frame)(toPointer(s.Top)), site.Node
	count := n.Store.Count(s.Dst - f.Start) // scratch space is small
	s.Pools[n.Store.Index].Open -= block.SpanSize
	s.Dst = f.Dst
	s.insert(n, toPointer(f.Dst+site.Offset), toPointer(f.Start), count)
}

// measured decodes the value whose extent machine code has found.
func (s *state) measured(n *decplan.Node, p unsafe.Pointer) int {
	switch n.Op {
	case decplan.Time:
		return s.time(n, p, s.knownStart)
	case decplan.JSONMethod:
		return s.jsonMethod(n, p, s.knownStart)
	default:
		return s.value(n, p, s.knownStart)
	}
}

// serveValue decodes one value or member in Go.
func (s *state) serveValue(site *decjit.Site, i int) (next int, resume decjit.Place) {
	i = scan.SkipSpace(s.src, i)
	switch site.Exit {
	case decjit.Skip:
		return s.skip(i), site.Done
	case decjit.Key:
		index, next := s.key(site.Node.Object(), i)
		if index < 0 {
			return next, site.Done
		}
		return next, site.Targets[index]
	case decjit.Member:
		next, kept := s.member(site.Node, toPointer(s.Dst), i)
		if !kept {
			return next, site.Other
		}
		return next, site.Done
	case decjit.Embedded:
		return s.embeddedField(site.Node, site.Field, toPointer(s.Dst+site.Offset), i), site.Done
	case decjit.Element:
		if open := s.open(); open[len(open)-1].Origin == decjit.InBlock {
			storeUint(toPointer(s.Dst), site.Node.Size, 0)
		}
	default:
	}
	next = s.value(site.Node, toPointer(s.Dst+site.Offset), i)
	if site.Exit == decjit.Unplanned && next != stop {
		s.decoder.accountMissed(next - i)
	}
	return next, site.Done
}

// listOf returns the list of a frame, and how many items of the given size lie before current.
func listOf(f *decjit.Frame, current, size uintptr) (l list, count int) {
	return list{toPointer(f.Start), f.Link - f.Start, f.Origin}, int((current - f.Start) / size)
}

// serveList grows or closes the list of the innermost frame.
func (s *state) serveList(site *decjit.Site, i int) {
	open, n := s.open(), site.Node
	f := &open[len(open)-1]
	owner, size := toPointer(f.Dst+site.Offset), n.Elem.Size
	if site.Exit == decjit.GrowMap {
		size = n.Store.Size
	}
	l, count := listOf(f, s.Dst, size)
	switch site.Exit {
	case decjit.GrowList:
		if l = s.growList(n, l, count, i); l.origin == decjit.Own {
			l.publish((*layout.Slice)(owner), size, count) // nothing else keeps this array alive
		}
	case decjit.GrowMap:
		l, count = s.growEntries(n, owner, l, count, i)
	case decjit.CloseList:
		s.closeList(n, l, (*layout.Slice)(owner), count)
	default:
		clearArray(n, l.data, count)
	}
	if site.Exit == decjit.GrowList || site.Exit == decjit.GrowMap {
		f.Start, f.Link, f.Origin = uintptr(l.data), uintptr(l.data)+l.room, l.origin
		s.Dst = f.Start + uintptr(count)*size
	} else {
		s.Dst, s.Top = f.Dst, s.Top-decjit.FrameSize
	}
}

// publishOpen stores what a list or map has so far. current is the item that
// was being decoded, which counts in a slice but not in a map.
func (s *state) publishOpen(f *decjit.Frame, current uintptr) {
	site := &s.program.Sites[f.Site]
	n, owner := site.Node, toPointer(f.Dst+site.Offset)
	if site.Exit == decjit.CloseMap {
		l, count := listOf(f, current, n.Store.Size)
		s.insert(n, owner, l.data, count)
		return
	}
	l, count := listOf(f, current, n.Elem.Size)
	h := (*layout.Slice)(owner)
	l.publish(h, n.Elem.Size, max(count+1, h.Len))
}
