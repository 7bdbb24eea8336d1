// This file drives machine code: it starts a run, and serves each exit until the run is done.
// Package compile explains the exits.

package encoding

import (
	"unsafe"

	"github.com/machjson/machjson/internal/encode"
	"github.com/machjson/machjson/internal/encode/plan"
	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/native/encoding/compile"
	"github.com/machjson/machjson/internal/text/scan"
)

// run appends the value at p with machine code. Many runs end without needing help, so all else
// is kept out of this function.
func (r *runner) run(b []byte, code *compile.Code, p unsafe.Pointer) (_ []byte, err error) {
	var held compile.Held
	m := r.machines.Push()
	m.Begin(p, r.flags, &held)
	b = r.Reserve(b, encode.MaxReserve)
	m.AppendTo(b)
	exit := compile.Exit(jit.Enter(code.Entry, unsafe.Pointer(m), unsafe.Pointer(&held)))
	b = m.Appended(b)
	if exit != compile.Done {
		if b, err = r.serve(b, m, exit, &held); err != nil {
			m.Abandon()
		}
	}
	r.machines.Pop()
	return b, err
}

// serve does what the first exit of a run asks for, and takes the run to its end.
func (r *runner) serve(b []byte, m *compile.Machine, exit compile.Exit, held *compile.Held) (_ []byte, err error) {
	if r.Halted() != nil {
		return nil, r.Halted()
	}
	depth := r.Depth
	openMaps, place := r.MapPosition()
	for {
		code := m.Code()
		switch exit.Reason() {
		case compile.Done:
			r.Depth = depth
			return b, nil
		case compile.NeedRoom, compile.NeedRoomForBytes: // also a chance to yield
		case compile.NeedString:
			b = r.finishString(b, m, held)
		case compile.NeedTime:
			b, err = r.Time(r.Reserve(b, encode.StepRoom), code.Sites[exit.Site()].Node, m.Argument())
		case compile.NeedMembers:
			var members []encode.Member
			var values unsafe.Pointer
			members, values, err = r.Gather(b, code.Sites[exit.Site()].Node, m.Argument())
			m.SetMembers(members, values)
		default:
			site := &code.Sites[exit.Site()]
			r.Depth = depth + m.Depth + site.Depth
			if exit.Reason() == compile.NeedValue && site.Node.Kind == plan.SelfCoded { // the commonest
				b, err = r.SelfCoded(b, site.Node, m.Argument())
			} else {
				b, err = r.assist(b, m, exit, site)
			}
		}
		if err != nil {
			return nil, err
		}
		b = r.Reserve(b, encode.MaxReserve)
		if r.Halted() != nil {
			return nil, r.Halted()
		}
		m.OpenMaps, m.Place = *openMaps, *place
		m.AppendTo(b)
		exit = compile.Exit(jit.Enter(code.Resume, unsafe.Pointer(m), unsafe.Pointer(held)))
		b = m.Appended(b)
		*openMaps, *place = m.OpenMaps, m.Place
	}
}

// finishString serves NeedString. Most such strings only lacked room, so machine code gets them
// back in pieces that fit.
func (r *runner) finishString(b []byte, m *compile.Machine, held *compile.Held) []byte {
	const worthReturning = 256
	s := m.Text()
	r.CheckText(b, s)
	for len(s) >= worthReturning {
		n := scan.PieceEnd(s, encode.TextPiece)
		var rest string
		b, rest = m.RunPiece(r.Reserve(b, n+encode.MaxReserve), s[:n], held)
		b, s = r.StringBody(b, rest), s[n:]
	}
	return r.StringBody(b, s)
}

// assist serves an exit that concerns a node or a field.
func (r *runner) assist(b []byte, m *compile.Machine, exit compile.Exit, site *compile.Site) ([]byte, error) {
	n, p := site.Node, m.Argument()
	switch exit.Reason() {
	case compile.NeedOmitTest:
		m.SetOmitted(encode.IsOmitted(site.Field, p))
		return b, nil
	case compile.NeedFallback:
		return r.CloseWithFallback(b, n, p)
	case compile.NeedSubtree:
		return r.Run(b, n, p)
	case compile.NeedContent:
		return r.content(b, m, n, p)
	default:
		return r.Value(b, n, p)
	}
}

// content serves NeedContent for the interface at p. It notes the plan for the type that it finds,
// and its code once there is some, so that later values of that type need no exit.
func (r *runner) content(b []byte, m *compile.Machine, n *plan.Node, p unsafe.Pointer) ([]byte, error) {
	held := *(*layout.Interface)(p)
	target := m.TargetFor(held.Type)
	if target == nil || held.Type == nil || held.Data == nil {
		return r.Value(b, n, p)
	}
	if target.Word != held.Type || target.Node.Schema != n.Schema {
		// The type comes from a copy, so that not even a data race can file it under the wrong word.
		r.inspected = held
		t := n.Lens.At(unsafe.Pointer(&r.inspected)).Elem().Type()
		r.inspected = layout.Interface{}
		*target = compile.Target{Word: held.Type, Node: plan.ForHeld(n.Schema, t)}
	}
	if code, depth, byAddress := codeForHeld(target.Node); code != nil {
		target.Routine, target.Depth, target.ByAddress = code.Routine, int32(depth), byAddress
	}
	return r.Held(b, target.Node, held.Data)
}
