// This file defines what instructions work on.

package amd64

// Operand is a [Reg], [Vec], [Mem] or [Imm].
type Operand interface{ operand() }

// Reg is a general register. The instruction decides how much of it is used.
type Reg uint8

// The general registers. Generated code leaves SP, BP and R14 to Go.
const (
	AX Reg = iota
	CX
	DX
	BX
	SP
	BP
	SI
	DI
	R8
	R9
	R10
	R11
	R12
	R13
	R14
	R15
)

// Vec is a vector register, with its width.
type Vec uint8

// The first 16-byte vector registers.
const (
	X0 Vec = iota
	X1
	X2
	X3
)

// The 32-byte vector registers. [Vec.Low] gives the lower half of any.
const (
	Y0 Vec = 16 + iota
	Y1
	Y2
	Y3
	Y4
	Y5
	Y6
	Y7
	Y8
	Y9
	Y10
	Y11
	Y12
	Y13
	Y14
	Y15
)

// Low returns the 16-byte register that is the lower half of v.
func (v Vec) Low() Vec { return v &^ Y0 }

func (v Vec) number() byte { return byte(v & 15) }
func (v Vec) wide() bool   { return v >= Y0 }

// Imm is a constant. Only [Assembler.Mov] to a register takes all 64 bits.
type Imm int64

// Mem is an address in memory.
type Mem struct {
	base, index Reg
	scale       uint8 // 0 without an index
	disp        int32
	label       Label // if set, the address is relative to it
}

// At is the address base+disp.
func At(base Reg, disp int) Mem { return Mem{base: base}.Plus(disp) }

// Indexed is the address base+index*scale+disp, for a scale of 1, 2, 4 or 8.
func Indexed(base, index Reg, scale, disp int) Mem {
	if index == SP || scale < 1 || scale > 8 || scale&(scale-1) != 0 {
		panic("amd64: bad index")
	}
	return Mem{base: base, index: index, scale: uint8(scale)}.Plus(disp)
}

// AtLabel is the address to which l is bound.
func AtLabel(l Label) Mem { return Mem{label: l} }

// Plus returns the address n bytes further on.
func (m Mem) Plus(n int) Mem {
	m.disp = narrow(int64(m.disp) + int64(n))
	return m
}

// Label returns the label to which m is relative, if any.
func (m Mem) Label() Label { return m.label }

// Parts takes m apart. The scale is 0 if it has no index.
func (m Mem) Parts() (base, index Reg, scale, disp int) {
	return m.base, m.index, int(m.scale), int(m.disp)
}

func (Reg) operand() {}
func (Vec) operand() {}
func (Imm) operand() {}
func (Mem) operand() {}

// Cond is a condition on the flags.
type Cond uint8

// The conditions. Below and Above are unsigned; Less and Greater are signed.
const (
	Overflow Cond = iota
	NoOverflow
	Below
	AboveEq
	Equal
	NotEqual
	BelowEq
	Above
	Sign
	NoSign
	Parity
	NoParity
	Less
	GreaterEq
	LessEq
	Greater

	Carry   = Below
	NoCarry = AboveEq
	Zero    = Equal
	NotZero = NotEqual
)

func narrow(v int64) int32 {
	if v != int64(int32(v)) {
		panic("amd64: constant does not fit in 32 bits")
	}
	return int32(v)
}

func fitsByte(v int64) bool { return v == int64(int8(v)) }
