// This file does what machine code asks for when it returns. In each function,
// open is the frames in use, outermost first, and i is the cursor's offset.

package decoding

import (
	"reflect"
	"unsafe"

	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/memory/block"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/native/decoding/compile"
	"github.com/machjson/machjson/internal/text/scan"
)

// serve handles an exit. It returns the place at which the code goes on, or none if decoding stops.
func (r *runner) serve(site *compile.Site, open []compile.Frame) compile.Place {
	switch i := r.offset(); site.Exit {
	case compile.Spilled: // but not in full
		next, place := r.serveValue(&r.program.Sites[site.Fallback], open, i)
		if size := min(2*(next-i)+block.SmallSize, decode.MaxKeptScratch); size/2 > cap(r.Scratch) { // for the next such string
			r.Scratch = make([]byte, 0, size)
		}
		return r.goOn(next, place)
	case compile.NeedRoom:
		if site.Store == nil {
			r.Bytes.Refill(block.Slack, len(r.Input())-i)
		} else {
			r.Refill(site.Store, 1, len(r.Input())-i)
		}
		return site.Retry
	case compile.GrowList, compile.CloseList, compile.GrowMap, compile.EndArray:
		r.serveList(site, &open[len(open)-1], i)
	case compile.EmptyList:
		*(*layout.Slice)(toPointer(r.Dst + site.Offset)) = layout.Slice{Data: unsafe.Pointer(&decode.Nothing)}
	case compile.EmptyMap:
		r.Insert(site.Node, toPointer(r.Dst+site.Offset), nil, 0, i)
	case compile.Preset:
		r.Preset(site.Node.Presets, toPointer(r.Dst+site.Offset))
	case compile.RepeatedField:
		if !r.RepeatedField(i) {
			return 0
		}
	case compile.MissingField:
		r.CheckRequired(site.Node.Object(), i)
	case compile.BadSyntax:
		r.Depth = 0 // nothing is worth publishing
		return 0
	case compile.Yield:
		return site.Retry
	default:
		return r.goOn(r.serveValue(site, open, i))
	}
	return site.Done
}

// keepSpilled stores the string that lies in the scratch space.
func (r *runner) keepSpilled(site *compile.Site) {
	text, p := r.Keep(r.Scratch[:r.Arg-1], r.offset()), toPointer(r.Dst+site.Offset)
	if r.Bytes.Room() == 0 { // machine code takes even an empty string from a block
		r.Bytes.Refill(1, len(r.Input())-r.offset())
	}
	switch site.Holder {
	case compile.Itself:
		*(*string)(p) = text
	case compile.Pointer:
		**(**string)(p) = text
	case compile.Interface:
		*(*any)(p) = r.Boxed("", text)
	}
}

// closeMap moves the entries of f, the innermost frame, into their map, and pops the frame.
func (r *runner) closeMap(site *compile.Site, f *compile.Frame) {
	n, count := site.Node, 1
	if n.Store.Use == block.Scratch {
		count = n.Store.Count(r.Dst - uintptr(f.Start)) // scratch space is small
		r.Pools[n.Store.Index].Open -= block.SpanSize
	} else if r.Dst == uintptr(f.Start) {
		count = 0
	}
	r.Dst = f.Dst
	r.Depth--
	r.Insert(n, toPointer(f.Dst+site.Offset), toPointer(uintptr(f.Start)), count, r.offset())
}

// serveMeasured decodes the value that starts at Arg. Unless the cursor is there too, it is at the value's end.
func (r *runner) serveMeasured(site *compile.Site, open []compile.Frame) (end int) {
	if !site.Node.Inert && len(open) > 0 {
		r.publishFrames(open, false)
	}
	return r.Measured(site.Node, toPointer(r.Dst+site.Offset), int(r.Arg-r.base), r.offset())
}

// serveValue decodes one value or member in Go.
func (r *runner) serveValue(site *compile.Site, open []compile.Frame, i int) (next int, place compile.Place) {
	i = scan.SkipSpace(r.Input(), i)
	switch site.Exit {
	case compile.Skip:
		return r.Skip(i), site.Done
	case compile.Key:
		if site.Node.Object().Fallback != nil {
			r.publishFrames(open, false)
		}
		index, next := r.Key(site.Node.Object(), toPointer(r.Dst+site.Offset), i)
		if r.Options() != r.tunedFor {
			r.tune()
		}
		if index < 0 {
			return next, site.Done
		}
		return next, site.Targets[index]
	case compile.Choice:
		if site.Node.Union.Otherwise != nil {
			r.publishFrames(open, false)
		}
		index, target, next := r.ChooseVariant(site.Node, toPointer(r.Dst+site.Offset), i)
		if index < 0 {
			return next, site.Done
		}
		r.Arg = uintptr(target) // which the interface keeps alive
		return next, site.Targets[index]
	default:
	}
	n, p := site.Node, toPointer(r.Dst+site.Offset)
	if !n.Inert && (n.Op != plan.Any || reflect.ValueOf(*(*any)(p)).Kind() == reflect.Pointer) {
		r.publishFrames(open, false)
	}
	switch site.Exit {
	case compile.Member:
		next, kept := r.Member(n, p, i)
		if !kept {
			return next, site.Other
		}
		return next, site.Done
	case compile.Embedded:
		return r.EmbeddedField(n, site.Field, p, i), site.Done
	case compile.Element:
		if open[len(open)-1].Origin == decode.InBlock {
			decode.ClearScalar(p, n.Size)
		}
	default:
	}
	next = r.Value(n, p, i)
	if site.Exit == compile.Unplanned && next != decode.Stop {
		r.programs.accountMissed(next - i)
	}
	return next, site.Done
}

// serveList grows or closes the list of f, the innermost frame.
func (r *runner) serveList(site *compile.Site, f *compile.Frame, i int) {
	n, owner := site.Node, toPointer(f.Dst+site.Offset)
	size := n.Elem.Size
	if site.Exit == compile.GrowMap {
		size = n.Store.Size
	}
	l, count := listOf(f, r.Dst, size)
	switch site.Exit {
	case compile.GrowList:
		l = r.GrowList(n, l, count, i)
		if n.HasOwnArrays() { // machine code stores no pointer to such an array
			l.Publish((*layout.Slice)(owner), size, count)
		}
	case compile.GrowMap:
		l, count = r.GrowEntries(n, owner, l, count, i)
	case compile.CloseList:
		r.CloseList(n, l, (*layout.Slice)(owner), count)
	default:
		decode.ClearArray(n, l.Data, count)
	}
	if site.Exit == compile.GrowList || site.Exit == compile.GrowMap {
		f.Start, f.Link, f.Origin = l.Data, uintptr(l.Data)+l.Room, l.Origin
		r.Dst = uintptr(l.Data) + uintptr(count)*size
	} else {
		r.Dst = f.Dst
		r.Depth--
	}
}
