// This file turns the operations into arm64 instructions. Those work only on registers, so an
// operand in memory passes through the register staged. The stack is never used.

package macro

import (
	"math/bits"

	"github.com/machjson/machjson/internal/jit/arm64"
)

type (
	// Native is the assembler of the processor that the program is built for.
	Native = arm64.Assembler
	// Operand is a [Reg], [Mem] or [Imm].
	Operand = arm64.Operand
	// Reg is a general register.
	Reg = arm64.Reg
	// Mem is an address in memory.
	Mem = arm64.Mem
	// Imm is a constant.
	Imm = arm64.Imm
	// Cond says how two operands compare.
	Cond = arm64.Cond
)

// The conditions. Only LessEq is signed.
const (
	Equal    = arm64.Equal
	NotEqual = arm64.NotEqual
	Below    = arm64.Below
	BelowEq  = arm64.BelowEq
	Above    = arm64.Above
	AboveEq  = arm64.AboveEq
	LessEq   = arm64.LessEq
)

// The registers that hold the two arguments of jit.Enter, and its result.
const (
	State  = arm64.R19
	Stack  = arm64.R1
	Result = arm64.R0
)

// Signal is not zero when a leaf routine gives the signal.
const Signal = arm64.R15

const (
	staged   = arm64.R16
	goReturn = arm64.R26 // where Go called from, since each Call changes LR

	instructionAlignment = 4
)

// At is the address base+offset.
func At(base Reg, offset int) Mem { return arm64.At(base, offset) }

// Indexed is the address base+index*scale+offset, for a scale of 1, 2, 4 or 8.
func Indexed(base, index Reg, scale, offset int) Mem {
	return arm64.Indexed(base, index, scale, offset)
}

// AtLabel is the address to which l is bound.
func AtLabel(l Label) Mem { return arm64.AtLabel(l) }

// lastOperation remembers the latest access to memory, which the next operation may build on.
type lastOperation struct {
	end  int // of the operation's code
	kind accessKind
	size Size
	mem  Mem
	reg  Reg
}

type accessKind uint8

const (
	none       accessKind = iota
	loadedWord            // into reg, by the last instruction
	storedWord            // from reg, likewise
	inStaged              // the value at mem is still there
)

// previous returns the last access, if nothing else can have run since.
func (a *Assembler) previous() lastOperation {
	if a.last.end != a.Len() || a.AtJumpTarget() {
		return lastOperation{}
	}
	return a.last
}

func (a *Assembler) remember(kind accessKind, size Size, m Mem, r Reg) {
	a.last = lastOperation{a.Len(), kind, size, m, r}
}

// pairWithPrevious joins the access to a word and the one before it, if they are neighbours.
func (a *Assembler) pairWithPrevious(kind accessKind, m Mem, r Reg) bool {
	last := a.previous()
	base, _, _, _ := m.Parts()
	if last.kind != kind || kind == loadedWord && (last.reg == r || last.reg == base) {
		return false
	}
	first, second := last.reg, r
	switch {
	case !m.FitsPair():
		return false
	case m == last.mem.Plus(8):
		m = last.mem
	case m == last.mem.Plus(-8):
		first, second = second, first
	default:
		return false
	}
	a.native.Retract()
	if kind == loadedWord {
		a.native.LoadPair(first, second, m)
	} else {
		a.native.StorePair(m, first, second)
	}
	a.last = lastOperation{}
	return true
}

func (a *Assembler) link() ([]byte, error) { return a.native.Link() }

func (a *Assembler) clear(dst Reg)            { a.native.Mov(dst, Imm(0)) }
func (a *Assembler) address(dst Reg, src Mem) { a.native.Lea(dst, src) }
func (a *Assembler) not(dst Reg)              { a.native.Mvn(dst, dst) }
func (a *Assembler) jump(l Label)             { a.native.B(l) }
func (a *Assembler) jumpTo(target Mem)        { a.native.Br(a.inRegister(Bits64, target)) }
func (a *Assembler) call(l Label)             { a.native.Bl(l) }
func (a *Assembler) enterFromGo()             { a.native.Mov(goReturn, arm64.LR) }
func (a *Assembler) returnToGo()              { a.native.RetTo(goReturn) }

// inRegister returns a register that holds the value of o.
func (a *Assembler) inRegister(size Size, o Operand) Reg {
	switch o := o.(type) {
	case Reg:
		return o
	case Mem:
		if last := a.previous(); last.kind != inStaged || last.mem != o || last.size != size {
			a.native.Load(int(size), staged, o)
		}
	case Imm:
		if o == 0 {
			return arm64.ZR
		}
		a.native.Mov(staged, o)
	}
	return staged
}

// lastOperand returns o in a form that may end an instruction.
func (a *Assembler) lastOperand(o Operand) Operand {
	if m, inMemory := o.(Mem); inMemory {
		a.native.Load(8, arm64.Temp, m)
		return arm64.Temp
	}
	return o
}

func (a *Assembler) move(dst, src Operand) {
	to, toMemory := dst.(Mem)
	from, fromMemory := src.(Mem)
	switch {
	case toMemory:
		a.store(Bits64, to, src)
	case fromMemory:
		a.load(Bits64, dst.(Reg), from)
	default:
		a.native.Mov(dst.(Reg), src)
	}
}

func (a *Assembler) load(size Size, dst Reg, src Mem) {
	if size == Bits64 && a.pairWithPrevious(loadedWord, src, dst) {
		return
	}
	a.native.Load(int(size), dst, src)
	if size == Bits64 && src.FitsPair() {
		a.remember(loadedWord, size, src, dst)
	}
}

func (a *Assembler) loadSigned(size Size, dst Reg, src Mem) {
	if size == Bits64 {
		a.load(size, dst, src)
		return
	}
	a.native.LoadSigned(int(size), dst, src)
}

func (a *Assembler) store(size Size, dst Mem, src Operand) {
	r := a.inRegister(size, src)
	if size == Bits64 && a.pairWithPrevious(storedWord, dst, r) {
		return
	}
	a.native.Store(int(size), dst, r)
	if size == Bits64 && dst.FitsPair() {
		a.remember(storedWord, size, dst, r)
	}
}

func (a *Assembler) combine(op operator, dst, src Operand) {
	r := a.inRegister(Bits64, dst)
	src = a.lastOperand(src)
	switch op {
	case add:
		a.native.Add(r, r, src)
	case subtract:
		a.native.Sub(r, r, src)
	case and:
		a.native.And(r, r, src)
	case or:
		a.native.Orr(r, r, src)
	case shiftLeft:
		a.native.Lsl(r, r, src)
	case shiftRight:
		a.native.Lsr(r, r, src)
	}
	if m, inMemory := dst.(Mem); inMemory {
		a.native.Store(8, m, r)
		a.remember(inStaged, Bits64, m, r)
	}
}

func (a *Assembler) setBits32(dst Mem, mask Imm) {
	a.native.Orr(staged, a.inRegister(Bits32, dst), truncated(Bits32, mask))
	a.native.Store(4, dst, staged)
}

// truncated returns v as a load of the given size would give it.
func truncated(size Size, v Imm) Imm { return v & (1<<(8*size) - 1) }

func (a *Assembler) multiply(dst Reg, src, factor Operand) {
	r := a.inRegister(Bits64, src)
	constant, isImm := factor.(Imm)
	switch {
	case isImm && bits.OnesCount64(uint64(constant)) == 1:
		a.native.Lsl(dst, r, Imm(bits.TrailingZeros64(uint64(constant))))
	case isImm:
		a.native.Mov(arm64.Temp, constant)
		a.native.Mul(dst, r, arm64.Temp)
	default:
		a.native.Mul(dst, r, a.lastOperand(factor).(Reg))
	}
}

func (a *Assembler) compareAndJump(size Size, x Operand, c Cond, y Operand, l Label) {
	r := a.inRegister(size, x)
	constant, isImm := y.(Imm)
	switch {
	case isImm && constant == 0 && c == Equal:
		a.native.Cbz(r, l)
	case isImm && constant == 0 && c == NotEqual:
		a.native.Cbnz(r, l)
	case isImm:
		a.native.Cmp(r, truncated(size, constant))
		a.native.BIf(c, l)
	default:
		a.native.Cmp(r, a.lastOperand(y))
		a.native.BIf(c, l)
	}
	if m, inMemory := x.(Mem); inMemory {
		a.remember(inStaged, size, m, r)
	}
}

func (a *Assembler) jumpIfBits(size Size, x Mem, mask Imm, l Label) {
	r, wanted := a.inRegister(size, x), uint64(truncated(size, mask))
	if bits.OnesCount64(wanted) == 1 {
		a.native.Tbnz(r, uint8(bits.TrailingZeros64(wanted)), l)
	} else {
		a.native.Tst(r, Imm(wanted))
		a.native.BIf(NotEqual, l)
	}
	a.remember(inStaged, size, x, r)
}

func (a *Assembler) jumpIfZeroFloat(size Size, x Mem, _ Reg, l Label) {
	a.native.Tst(a.inRegister(size, x), Imm(1)<<(8*size-1)-1)
	a.native.BIf(Equal, l)
}

func (a *Assembler) jumpOnSignal(given bool, l Label) {
	if given {
		a.native.Cbnz(Signal, l)
	} else {
		a.native.Cbz(Signal, l)
	}
}
