// This file drives machine code: it starts a run, and serves each exit until the run is done.
// Package compile explains the exits.

package encode

import (
	"unsafe"

	"github.com/machjson/machjson/internal/encode/compile"
	"github.com/machjson/machjson/internal/encode/plan"
	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/text/scan"
)

// fastest appends the value at p with machine code if there is any, or else the portable engine.
func (e *encoder) fastest(b []byte, n *plan.Node, p unsafe.Pointer) ([]byte, error) {
	if code := e.readyCode(n); code != nil {
		return e.run(b, code, p)
	}
	if !e.compiled || isSettled(n) {
		return e.value(b, n, p)
	}
	if code := e.codeFor(n, callHeat); code != nil {
		return e.run(b, code, p)
	}
	before := e.filledSize + len(b)
	b, err := e.value(b, n, p)
	if err == nil {
		e.codeFor(n, e.filledSize+len(b)-before)
	}
	return b, err
}

// run appends the value at p with machine code. Many runs end without needing help, so all else
// is kept out of this function.
func (e *encoder) run(b []byte, code *plan.Code, p unsafe.Pointer) (_ []byte, err error) {
	var held compile.Held
	m := e.machines.push()
	m.Begin(p, e.flags, &held)
	b = e.reserve(b, maxReserve)
	m.AppendTo(b)
	exit := compile.Exit(jit.Enter(code.Entry, unsafe.Pointer(m), unsafe.Pointer(&held)))
	b = m.Appended(b)
	if exit != compile.Done {
		b, err = e.serve(b, m, exit, &held)
	}
	e.machines.pop()
	return b, err
}

// serve does what the first exit of a run asks for, and takes the run to its end.
func (e *encoder) serve(b []byte, m *compile.Machine, exit compile.Exit, held *compile.Held) (_ []byte, err error) {
	if e.halted != nil {
		return nil, e.halted
	}
	depth := e.depth
	for {
		code := m.Code()
		switch exit.Reason() {
		case compile.Done:
			e.depth = depth
			return b, nil
		case compile.NeedRoom, compile.NeedRoomForBytes: // also a chance to yield
		case compile.NeedString:
			b = e.finishString(b, m, held)
		case compile.NeedTime:
			b, err = e.time(e.reserve(b, stepRoom), code.Sites[exit.Site()].Node, m.Argument())
		case compile.NeedMembers:
			var members []member
			var values unsafe.Pointer
			members, values, err = e.gather(b, code.Sites[exit.Site()].Node, m.Argument())
			m.SetMembers(members, values)
		default:
			site := &code.Sites[exit.Site()]
			e.depth = depth + m.Depth + site.Depth
			if exit.Reason() == compile.NeedValue && site.Node.Kind == plan.SelfCoded { // the commonest
				b, err = e.selfCoded(b, site.Node, m.Argument())
			} else {
				b, err = e.assist(b, m, exit, site)
			}
		}
		if err != nil {
			return nil, err
		}
		b = e.reserve(b, maxReserve)
		if e.halted != nil {
			return nil, e.halted
		}
		m.OpenMaps, m.Place = e.maps.open, e.maps.place
		m.AppendTo(b)
		exit = compile.Exit(jit.Enter(code.Resume, unsafe.Pointer(m), unsafe.Pointer(held)))
		b = m.Appended(b)
		e.maps.open, e.maps.place = m.OpenMaps, m.Place
	}
}

// finishString serves NeedString. Most such strings only lacked room, so machine code gets them
// back in pieces that fit.
func (e *encoder) finishString(b []byte, m *compile.Machine, held *compile.Held) []byte {
	const worthReturning = 256
	s := m.Text()
	e.checkText(b, s)
	for len(s) >= worthReturning {
		n := scan.PieceEnd(s, textPiece)
		var rest string
		b, rest = m.RunPiece(e.reserve(b, n+maxReserve), s[:n], held)
		b, s = e.stringBody(b, rest), s[n:]
	}
	return e.stringBody(b, s)
}

// assist serves an exit that concerns a node or a field.
func (e *encoder) assist(b []byte, m *compile.Machine, exit compile.Exit, site *plan.Site) ([]byte, error) {
	n, p := site.Node, m.Argument()
	switch reason := exit.Reason(); {
	case reason == compile.NeedOmitTest:
		m.SetOmitted(isOmitted(site.Field, p) || isZero(site.Field, p))
		return b, nil
	case reason == compile.NeedFallback:
		return e.closeWithFallback(b, n, p)
	case reason == compile.NeedSubtree:
		return e.fastest(b, n, p)
	case reason == compile.NeedContent:
		return e.content(b, m, n, p)
	case n.Kind == plan.Raw:
		return e.raw(b, n, *(*[]byte)(p))
	default:
		return e.value(b, n, p)
	}
}

// content serves NeedContent for the interface at p. It notes the plan for the type that it finds,
// and its code once there is some, so that later values of that type need no exit.
func (e *encoder) content(b []byte, m *compile.Machine, n *plan.Node, p unsafe.Pointer) ([]byte, error) {
	held := *(*layout.Interface)(p)
	target := m.TargetFor(held.Type)
	if target == nil || held.Type == nil || held.Data == nil {
		return e.value(b, n, p)
	}
	if target.Word != held.Type || target.Node.Profile != e.profile {
		// The type comes from a copy, so that not even a data race can file it under the wrong word.
		e.inspected = held
		t := n.Lens.At(unsafe.Pointer(&e.inspected)).Elem().Type()
		e.inspected = layout.Interface{}
		*target = compile.Target{Word: held.Type, Node: plan.ForHeld(e.profile, t)}
	}
	if code, depth, byAddress := codeForHeld(target.Node); code != nil {
		target.Routine, target.Depth, target.ByAddress = code.Routine, int32(depth), byAddress
	}
	return e.held(b, target.Node, held.Data)
}
