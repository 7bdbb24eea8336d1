package encjit

import (
	"unsafe"

	"github.com/machjson/machjson/internal/jit/x86"
	"github.com/machjson/machjson/internal/plan/encplan"
)

// The registers with a fixed use. AX, CX and R8 to R10 are scratch, and do not survive an exit.
const (
	regState  = x86.BX
	regOut    = x86.DI
	regLimit  = x86.R15
	regValue  = x86.R12 // the struct, element or map value being written
	regTop    = x86.R13 // the first free frame
	regTables = x86.R11

	// The operands of helpers and exits.
	regArg    = x86.SI
	regLength = x86.DX

	vecCeiling   = x86.Y11 // bytes are capped at this before the test for control bytes
	vecSpace     = x86.Y12
	vecSpecials  = x86.Y13 // by low nibble, a byte that needs an escape
	vecBackslash = x86.Y14
)

const (
	frameSize  = int(unsafe.Sizeof(frame{}))
	memberSize = int(unsafe.Sizeof(Member{}))

	// secondWord is the offset of the length of a string or slice, and of an interface's data.
	secondWord = 8
)

// The fields of the Machine, and of its innermost frame.
var (
	stateOut      = inState(unsafe.Offsetof(Machine{}.out))
	stateLimit    = inState(unsafe.Offsetof(Machine{}.limit))
	stateValue    = inState(unsafe.Offsetof(Machine{}.value))
	stateTop      = inState(unsafe.Offsetof(Machine{}.top))
	stateTopLimit = inState(unsafe.Offsetof(Machine{}.topLimit))
	stateResume   = inState(unsafe.Offsetof(Machine{}.resume))
	stateFlags    = inState(unsafe.Offsetof(Machine{}.flags))
	stateArgument = inState(unsafe.Offsetof(Machine{}.argument))
	stateLength   = inState(unsafe.Offsetof(Machine{}.length))
	stateValues   = inState(unsafe.Offsetof(Machine{}.values))
	stateEdge     = inState(unsafe.Offsetof(Machine{}.edge))
	stateSpread   = inState(unsafe.Offsetof(Machine{}.spread))
	stateDepth    = inState(unsafe.Offsetof(Machine{}.Depth))
	stateOpenMaps = inState(unsafe.Offsetof(Machine{}.OpenMaps))
	statePlace    = inState(unsafe.Offsetof(Machine{}.Place))

	frameOuter  = inFrame(unsafe.Offsetof(frame{}.outer))
	frameCount  = inFrame(unsafe.Offsetof(frame{}.count))
	frameCursor = inFrame(unsafe.Offsetof(frame{}.cursor))
	frameValues = inFrame(unsafe.Offsetof(frame{}.values))
)

func inState(offset uintptr) x86.Mem { return x86.At(regState, int(offset)) }
func inFrame(offset uintptr) x86.Mem { return x86.At(regTop, int(offset)-frameSize) }
func out(offset int) x86.Mem         { return x86.At(regOut, offset) }

// A place is where a value lies: relative to regValue, or at regArg. The latter is not pinned,
// so no check for room may come between loading it and using it.
type place struct {
	base   x86.Reg
	offset int
}

var (
	current  = place{base: regValue}
	argument = place{base: regArg}
)

func (p place) at(offset int) x86.Mem { return x86.At(p.base, p.offset+offset) }

// entryAndExit writes the code through which Go enters, and that at c.leave, which returns the
// Exit in AX and will resume at CX. The result is where a run ends.
func (c *compiler) entryAndExit() (finish x86.Label) {
	saved := []struct {
		reg  x86.Reg
		home x86.Mem
	}{{regOut, stateOut}, {regValue, stateValue}, {regTop, stateTop}, {regArg, stateArgument}, {regLength, stateLength}}

	for _, s := range saved {
		c.Mov(s.reg, s.home)
	}
	c.Mov(regLimit, stateLimit)
	c.Mov(regTables, x86.Imm(tablesAddress()))
	c.Mov32(x86.AX, stateFlags)
	c.And32(x86.AX, x86.Imm(EscapeHTML|CheckUTF8))
	c.Shl32(x86.AX, 5)
	c.VLoad(vecSpecials, inTable(unsafe.Offsetof(tables.specials), x86.AX, 1))
	c.VLoad(vecCeiling, inTable(unsafe.Offsetof(tables.ceilings), x86.AX, 1))
	c.VLoad(vecSpace, c.Splat(' '))
	c.VLoad(vecBackslash, c.Splat('\\'))
	c.JmpTo(stateResume)

	c.leave = c.Here()
	c.Mov(stateResume, x86.CX)
	for _, s := range saved {
		c.Mov(s.home, s.reg)
	}
	c.Ret()

	finish = c.Here()
	c.Mov(stateOut, regOut)
	c.Mov32(x86.AX, x86.Imm(Done))
	c.Ret()
	return finish
}

// exit returns to Go, which resumes at the given label.
func (c *compiler) exit(x Exit, resume x86.Label) {
	c.Lea(x86.CX, x86.AtLabel(resume))
	c.Mov32(x86.AX, x86.Imm(x))
	c.Jmp(c.leave)
}

// exitAt asks Go for help with the value at p, and resumes at the next instruction.
func (c *compiler) exitAt(reason Exit, site encplan.Site, p place) {
	site.Depth = c.depth
	c.sites = append(c.sites, site)
	c.pointAt(p)
	next := c.NewLabel()
	c.exit(reason|Exit(len(c.sites)-1)<<siteShift, next)
	c.Bind(next)
}

// pointAt makes regArg point to p.
func (c *compiler) pointAt(p place) {
	if p != argument {
		c.Lea(regArg, p.at(0))
	}
}

// A helper is a small routine that is really called, and so must not exit with its return address
// on the stack.
type helper int

// A helper may use those listed after it.
const (
	writeString helper = iota
	writeBase64
	writeFloat32
	writeFloat64
	writeDecimal
	writeSigned
	writeUnsigned
	helperCount
)

func (c *compiler) helper(h helper) x86.Label {
	if c.helpers[h] == 0 {
		c.helpers[h] = c.NewLabel()
	}
	return c.helpers[h]
}

func (c *compiler) usedHelpers() {
	for h, code := range [helperCount]struct {
		name string
		emit func()
	}{
		writeString:   {"string", c.stringHelper},
		writeBase64:   {"base64", c.base64Helper},
		writeFloat32:  {"float32", func() { c.floatHelper(single) }},
		writeFloat64:  {"float64", func() { c.floatHelper(double) }},
		writeDecimal:  {"decimal", c.decimalHelper},
		writeSigned:   {"signed", c.signedHelper},
		writeUnsigned: {"unsigned", c.unsignedHelper},
	} {
		if c.helpers[h] != 0 {
			c.Align(64)
			c.symbol(code.name)
			c.Bind(c.helpers[h])
			code.emit()
			c.rareCode()
		}
	}
}
