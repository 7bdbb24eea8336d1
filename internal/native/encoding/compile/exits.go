//go:build amd64 || arm64

// This file writes the way in from Go, and the ways back.

package compile

import (
	"unsafe"

	"github.com/machjson/machjson/internal/jit/macro"
	"github.com/machjson/machjson/internal/memory/layout"
)

// entry writes the code that ends a run, and then that which begins one with the value in Held.
// The routine for that value must come next.
func (c *compiler) entry() macro.Label {
	finish := c.Here()
	c.Move(stateOut, regOut)
	c.Move(t0, macro.Imm(Done))
	c.ReturnToGo()

	entry := c.Here()
	c.EnterFromGo()
	c.Move(stateHeld, macro.Stack)
	c.Move(regValue, macro.At(macro.Stack, int(unsafe.Offsetof(Held{}.value))))
	c.Move(regOut, stateOut)
	c.Move(regLimit, stateLimit)
	c.Address(regTop, stateFrames.Plus(frameSize))
	c.Move(frameOuter, regValue)
	c.Address(t0, macro.AtLabel(finish))
	c.Move(frameCursor, t0)
	c.Address(t0, stateFrames.Plus((maxFrames-routineFrames)*frameSize))
	c.Move(stateTopLimit, t0)
	c.Inline("load constants")
	c.leaves.loadConstants()
	return entry
}

// resumeAndLeave writes the code through which Go enters after an exit, and that at c.leave, which
// returns the Exit in t0 and will resume at t1.
func (c *compiler) resumeAndLeave() (resume macro.Label) {
	saved := []struct {
		reg  macro.Reg
		home macro.Mem
	}{{regOut, stateOut}, {regValue, stateValue}, {regTop, stateTop}, {regArg, stateArgument}, {regLength, stateLength}}

	resume = c.Here()
	c.EnterFromGo()
	c.Move(stateHeld, macro.Stack)
	for _, s := range saved {
		c.Move(s.reg, s.home)
	}
	c.Move(regLimit, stateLimit)
	c.Inline("load constants")
	c.leaves.loadConstants()
	c.JumpTo(stateResume)

	c.leave = c.Here()
	c.Move(stateResume, t1)
	for _, s := range saved {
		c.Move(s.home, s.reg)
	}
	c.Move(t1, c.Const64(uint64(uintptr(unsafe.Pointer(c.code))))) // an object on the heap does not move
	c.Move(stateCode, t1)
	c.hold()
	c.ReturnToGo()
	return resume
}

// hold copies to Held the address of all that the run is inside of. It keeps the Exit in t0.
//
// None of these addresses lies past the end of its object, which would mislead the collector: a
// loop steps past its last element only just before it pops its frame.
func (c *compiler) hold() {
	const slot, from = t1, t2
	inHeld := func(offset uintptr) macro.Mem { return macro.At(slot, int(offset)) }
	c.Move(slot, stateHeld)
	c.Move(inHeld(unsafe.Offsetof(Held{}.value)), regValue)

	frames := c.NewLabel()
	// NeedRoom is the one exit at which the argument may be anything.
	c.JumpIf32(t0, macro.Equal, macro.Imm(NeedRoom), frames)
	c.Move(inHeld(unsafe.Offsetof(Held{}.argument)), regArg)
	c.Bind(frames)

	c.Address(from, stateFrames)
	next := c.Here()
	c.Move(t3, macro.At(from, int(unsafe.Offsetof(frame{}.outer))))
	c.Move(inHeld(unsafe.Offsetof(Held{}.outer)), t3)
	c.Add(slot, macro.Imm(layout.Word))
	c.Add(from, macro.Imm(frameSize))
	c.JumpIf(from, macro.Below, regTop, next)
}

// exit returns to Go, which resumes at the given label.
func (c *compiler) exit(x Exit, resume macro.Label) {
	c.Note("exit:", reasonNames[x.Reason()])
	c.Address(t1, macro.AtLabel(resume))
	c.Move(t0, macro.Imm(x))
	c.Jump(c.leave)
}

// exitAt asks Go for help with the value at p, and resumes at the next instruction.
func (c *compiler) exitAt(reason Exit, site Site, p source) {
	site.Depth = c.depth
	c.sites = append(c.sites, site)
	c.pointAt(p)
	next := c.NewLabel()
	c.exit(reason|Exit(len(c.sites)-1)<<siteShift, next)
	c.Bind(next)
}

// pointAt makes regArg point to p.
func (c *compiler) pointAt(p source) {
	if p != argument {
		c.Address(regArg, p.at(0))
	}
}

// reasonNames are for a listing.
var reasonNames = [...]string{
	Done: "Done", NeedRoom: "NeedRoom", NeedRoomForBytes: "NeedRoomForBytes", NeedString: "NeedString",
	NeedMembers: "NeedMembers", NeedOmitTest: "NeedOmitTest", NeedTime: "NeedTime", NeedValue: "NeedValue",
	NeedSubtree: "NeedSubtree", NeedContent: "NeedContent", NeedFallback: "NeedFallback",
}
