// This file turns the operations into amd64 instructions, nearly one for one.

package macro

import "github.com/machjson/machjson/internal/jit/amd64"

type (
	// Native is the assembler of the processor that the program is built for.
	Native = amd64.Assembler
	// Operand is a [Reg], [Mem] or [Imm].
	Operand = amd64.Operand
	// Reg is a general register.
	Reg = amd64.Reg
	// Mem is an address in memory.
	Mem = amd64.Mem
	// Imm is a constant.
	Imm = amd64.Imm
	// Cond says how two operands compare.
	Cond = amd64.Cond
)

// The conditions. Only LessEq is signed.
const (
	Equal    = amd64.Equal
	NotEqual = amd64.NotEqual
	Below    = amd64.Below
	BelowEq  = amd64.BelowEq
	Above    = amd64.Above
	AboveEq  = amd64.AboveEq
	LessEq   = amd64.LessEq
)

// The registers that hold the two arguments of jit.Enter, and its result.
const (
	State  = amd64.BX
	Stack  = amd64.CX
	Result = amd64.AX
)

const instructionAlignment = 1

// At is the address base+offset.
func At(base Reg, offset int) Mem { return amd64.At(base, offset) }

// Indexed is the address base+index*scale+offset, for a scale of 1, 2, 4 or 8.
func Indexed(base, index Reg, scale, offset int) Mem {
	return amd64.Indexed(base, index, scale, offset)
}

// AtLabel is the address to which l is bound.
func AtLabel(l Label) Mem { return amd64.AtLabel(l) }

// lastOperation remembers whose value the zero flag describes, which saves testing it again.
type lastOperation struct {
	end    int // of the instruction that set the flag
	result plainOperand
}

// plainOperand is a register or an address, in a form that is cheap to keep.
type plainOperand struct {
	inMemory bool
	reg      Reg
	mem      Mem
}

func plain(o Operand) plainOperand {
	reg, _ := o.(Reg)
	mem, inMemory := o.(Mem)
	return plainOperand{inMemory, reg, mem}
}

func (a *Assembler) link() ([]byte, error) { return a.native.Link(), nil }

func (a *Assembler) move(dst, src Operand)       { a.native.Mov(dst, src) }
func (a *Assembler) clear(dst Reg)               { a.native.Xor32(dst, dst) }
func (a *Assembler) address(dst Reg, src Mem)    { a.native.Lea(dst, src) }
func (a *Assembler) not(dst Reg)                 { a.native.Not(dst) }
func (a *Assembler) setBits32(dst Mem, bits Imm) { a.native.Or32(dst, bits) }
func (a *Assembler) jump(l Label)                { a.native.Jmp(l) }
func (a *Assembler) jumpTo(target Mem)           { a.native.JmpTo(target) }
func (a *Assembler) call(l Label)                { a.native.Call(l) }
func (a *Assembler) enterFromGo()                {} // the return address is safe on the stack
func (a *Assembler) returnToGo()                 { a.native.Ret() }

func (a *Assembler) load(size Size, dst Reg, src Mem) {
	switch size {
	case Bits8:
		a.native.Movzx8(dst, src)
	case Bits16:
		a.native.Movzx16(dst, src)
	default:
		a.native.MovSized(int(size), dst, src)
	}
}

func (a *Assembler) loadSigned(size Size, dst Reg, src Mem) {
	switch size {
	case Bits8:
		a.native.Movsx8(dst, src)
	case Bits16:
		a.native.Movsx16(dst, src)
	case Bits32:
		a.native.Movsx32(dst, src)
	default:
		a.native.Mov(dst, src)
	}
}

func (a *Assembler) store(size Size, dst Mem, src Operand) { a.native.MovSized(int(size), dst, src) }

func (a *Assembler) combine(op operator, dst, src Operand) {
	count, _ := src.(Imm)
	switch op {
	case add:
		a.native.Add(dst, src)
	case subtract:
		a.native.Sub(dst, src)
	case and:
		a.native.And(dst, src)
	case or:
		a.native.Or(dst, src)
	case shiftLeft:
		a.native.Shl(dst, uint8(count))
	case shiftRight:
		a.native.Shr(dst, uint8(count))
	}
	if src != Imm(0) { // a shift by nothing leaves the flags as they were
		a.last = lastOperation{a.Len(), plain(dst)}
	}
}

func (a *Assembler) multiply(dst Reg, src, factor Operand) {
	if constant, ok := factor.(Imm); ok {
		a.native.ImulImm(dst, src, constant)
		return
	}
	a.native.Imul(dst, factor)
}

func (a *Assembler) compareAndJump(size Size, x Operand, c Cond, y Operand, l Label) {
	_, inRegister := x.(Reg)
	withZero := size == Bits64 && y == Imm(0)
	flagIsSet := a.last == lastOperation{a.Len(), plain(x)} && !a.AtJumpTarget()
	switch {
	case withZero && flagIsSet && (c == Equal || c == NotEqual):
	case withZero && inRegister:
		a.native.Test(x, x)
	default:
		a.native.CmpSized(int(size), x, y)
	}
	a.native.J(c, l)
}

func (a *Assembler) jumpIfBits(size Size, x Mem, bits Imm, l Label) {
	if size == Bits8 {
		a.native.Test8(x, bits)
	} else {
		a.native.Test32(x, bits)
	}
	a.native.J(amd64.NotZero, l)
}

func (a *Assembler) jumpIfZeroFloat(size Size, x Mem, scratch Reg, l Label) {
	a.load(size, scratch, x)
	if size == Bits32 { // doubling drops the sign
		a.native.Add32(scratch, scratch)
	} else {
		a.native.Add(scratch, scratch)
	}
	a.native.J(amd64.Zero, l)
}

func (a *Assembler) jumpOnSignal(given bool, l Label) {
	if given {
		a.native.J(amd64.Carry, l)
	} else {
		a.native.J(amd64.NoCarry, l)
	}
}
