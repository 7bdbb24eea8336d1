// This file does what machine code asks for when it returns. In each function,
// open is the frames in use, outermost first, and i is the cursor's offset.

package decode

import (
	"reflect"
	"unsafe"

	"github.com/machjson/machjson/internal/decode/compile"
	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/memory/block"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/text/scan"
)

// serve handles an exit. It returns the place at which the code goes on, or none if decoding stops.
func (s *state) serve(site *compile.Site, open []compile.Frame) compile.Place {
	switch i := s.offset(); site.Exit {
	case compile.NeedBytes: // refillBytes has declined
		return s.goOn(s.serveValue(&s.program.Sites[site.Fallback], open, i))
	case compile.NeedRoom:
		if site.Store == nil {
			s.Bytes.Refill(8, len(s.src)-i)
		} else {
			s.Refill(site.Store, 1, len(s.src)-i)
		}
		return site.Retry
	case compile.GrowList, compile.CloseList, compile.GrowMap, compile.EndArray:
		s.serveList(site, &open[len(open)-1], i)
	case compile.EmptyList:
		*(*layout.Slice)(toPointer(s.Dst + site.Offset)) = layout.Slice{Data: unsafe.Pointer(&compile.Nothing)}
	case compile.EmptyMap:
		s.insert(site.Node, toPointer(s.Dst+site.Offset), nil, 0, i)
	case compile.RepeatedField:
		if !s.repeatedField(i) {
			return 0
		}
	case compile.MissingField:
		s.checkRequired(site.Node.Object(), i)
	case compile.BadSyntax:
		s.Depth = 0 // nothing is worth publishing
		return 0
	case compile.Yield:
		return site.Retry
	default:
		return s.goOn(s.serveValue(site, open, i))
	}
	return site.Done
}

// refillBytes serves NeedBytes with a new block. It reports false if Go had
// better decode the string: one that is malformed or large, or meant for a block
// without slack.
func (s *state) refillBytes() bool {
	if s.Arg == 0 {
		return false
	}
	i := s.offset()
	if !s.Bytes.Shared {
		return s.Bytes.RefillSmall(s.Arg, len(s.src)-i)
	}
	if s.Arg > block.Large || s.Bytes.Tight() {
		return false
	}
	s.Bytes.Refill(max(2*s.Arg-2, block.Slack), len(s.src)-i)
	return true
}

// closeMap moves the entries of f, the innermost frame, into their map, and pops the frame.
func (s *state) closeMap(site *compile.Site, f *compile.Frame) {
	n, count := site.Node, 1
	if n.Store.Use == block.Scratch {
		count = n.Store.Count(s.Dst - uintptr(f.Start)) // scratch space is small
		s.Pools[n.Store.Index].Open -= block.SpanSize
	} else if s.Dst == uintptr(f.Start) {
		count = 0
	}
	s.Dst = f.Dst
	s.Depth--
	s.insert(n, toPointer(f.Dst+site.Offset), toPointer(uintptr(f.Start)), count, s.offset())
}

// serveMeasured decodes the value that starts at Arg. Unless the cursor is there too, it is at the value's end.
func (s *state) serveMeasured(site *compile.Site, open []compile.Frame) (end int) {
	n, p, start := site.Node, toPointer(s.Dst+site.Offset), int(s.Arg-s.base)
	s.knownStart, s.knownEnd = start, s.offset()
	if !n.Inert && len(open) > 0 {
		s.publishFrames(open, false)
	}
	if n.Op == plan.Pointer { // the code has dealt with null
		n, p = n.Elem, s.pointee(n, (*unsafe.Pointer)(p), start)
	}
	switch n.Op {
	case plan.Time:
		return s.time(n, p, start)
	case plan.Bytes:
		return s.base64(n, (*[]byte)(p), start)
	case plan.JSONMethod:
		return s.jsonMethod(n, p, start)
	default:
		return s.value(n, p, start)
	}
}

// serveValue decodes one value or member in Go.
func (s *state) serveValue(site *compile.Site, open []compile.Frame, i int) (next int, place compile.Place) {
	i = scan.SkipSpace(s.src, i)
	switch site.Exit {
	case compile.Skip:
		return s.skip(i), site.Done
	case compile.Key:
		if site.Node.Object().Fallback != nil {
			s.publishFrames(open, false)
		}
		index, next := s.key(site.Node.Object(), toPointer(s.Dst+site.Offset), i)
		if index < 0 {
			return next, site.Done
		}
		return next, site.Targets[index]
	case compile.Choice:
		index, target, next := s.chooseVariant(site.Node, toPointer(s.Dst+site.Offset), i)
		if index < 0 {
			return next, site.Done
		}
		s.Arg = uintptr(target) // which the interface keeps alive
		return next, site.Targets[index]
	default:
	}
	n, p := site.Node, toPointer(s.Dst+site.Offset)
	if !n.Inert && (n.Op != plan.Any || reflect.ValueOf(*(*any)(p)).Kind() == reflect.Pointer) {
		s.publishFrames(open, false)
	}
	switch site.Exit {
	case compile.Member:
		next, kept := s.member(n, p, i)
		if !kept {
			return next, site.Other
		}
		return next, site.Done
	case compile.Embedded:
		return s.embeddedField(n, site.Field, p, i), site.Done
	case compile.Element:
		if open[len(open)-1].Origin == compile.InBlock {
			storeUint(p, n.Size, 0)
		}
	default:
	}
	next = s.value(n, p, i)
	if site.Exit == compile.Unplanned && next != stop {
		s.decoder.accountMissed(next - i)
	}
	return next, site.Done
}

// serveList grows or closes the list of f, the innermost frame.
func (s *state) serveList(site *compile.Site, f *compile.Frame, i int) {
	n, owner := site.Node, toPointer(f.Dst+site.Offset)
	size := n.Elem.Size
	if site.Exit == compile.GrowMap {
		size = n.Store.Size
	}
	l, count := listOf(f, s.Dst, size)
	switch site.Exit {
	case compile.GrowList:
		l = s.growList(n, l, count, i)
		if n.HasOwnArrays() { // machine code stores no pointer to such an array
			l.publish((*layout.Slice)(owner), size, count)
		}
	case compile.GrowMap:
		l, count = s.growEntries(n, owner, l, count, i)
	case compile.CloseList:
		s.closeList(n, l, (*layout.Slice)(owner), count)
	default:
		clearArray(n, l.data, count)
	}
	if site.Exit == compile.GrowList || site.Exit == compile.GrowMap {
		f.Start, f.Link, f.Origin = l.data, uintptr(l.data)+l.room, l.origin
		s.Dst = uintptr(l.data) + uintptr(count)*size
	} else {
		s.Dst = f.Dst
		s.Depth--
	}
}
