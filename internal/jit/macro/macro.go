//go:build amd64 || arm64

// This file lists the operations. The files named for an instruction set say what they become.

package macro

import "github.com/machjson/machjson/internal/jit/program"

// Size is the width of an operand in bytes.
type Size uint8

// The sizes. An operation that takes none works on 64 bits.
const (
	Bits8  Size = 1
	Bits16 Size = 2
	Bits32 Size = 4
	Bits64 Size = 8
)

// Assembler collects the code of one program.
type Assembler struct {
	*program.Buffer
	native  *Native
	last    lastOperation
	symbols []symbol
	listing *listing // nil unless one was asked for
}

// New returns an Assembler for an empty program.
func New() *Assembler {
	buffer := new(program.Buffer)
	return &Assembler{Buffer: buffer, native: &Native{Buffer: buffer}}
}

// Native returns the processor's own assembler, which adds to the same code.
func (a *Assembler) Native() *Native { return a.native }

// Align pads with no-ops up to a multiple of n.
func (a *Assembler) Align(n int) {
	a.gap("(padding)")
	a.native.Align(n)
}

// Const returns the address of a read-only copy of data.
func (a *Assembler) Const(data string) Mem { return a.native.Const(data) }

// Const64 returns the address of a read-only word.
func (a *Assembler) Const64(v uint64) Mem { return a.native.Const64(v) }

// Distance puts four bytes among the code that hold how far l lies past their end.
func (a *Assembler) Distance(l Label) { a.native.Distance(l) }

// EndData pads to where an instruction may start. It must follow Bytes and Distance.
func (a *Assembler) EndData() { a.native.Align(instructionAlignment) }

// Move copies src to dst.
func (a *Assembler) Move(dst, src Operand) {
	defer a.list("move", Bits64, 0, dst, src).endLine()
	a.move(dst, src)
}

// Clear sets dst to zero.
func (a *Assembler) Clear(dst Reg) {
	defer a.list("clear", Bits64, 0, dst).endLine()
	a.clear(dst)
}

// Load reads src, and extends it with zeros.
func (a *Assembler) Load(size Size, dst Reg, src Mem) {
	defer a.list("load", size, 0, dst, src).endLine()
	a.load(size, dst, src)
}

// LoadSigned reads src, and extends it with its sign.
func (a *Assembler) LoadSigned(size Size, dst Reg, src Mem) {
	defer a.list("load signed", size, 0, dst, src).endLine()
	a.loadSigned(size, dst, src)
}

// Store writes the low part of src, a register or a constant.
func (a *Assembler) Store(size Size, dst Mem, src Operand) {
	defer a.list("store", size, 0, dst, src).endLine()
	a.store(size, dst, src)
}

// Address sets dst to the address of src.
func (a *Assembler) Address(dst Reg, src Mem) {
	defer a.list("address", Bits64, 0, dst, src).endLine()
	a.address(dst, src)
}

// An operator combines two operands into the first.
type operator string

const (
	add        operator = "add"
	subtract   operator = "subtract"
	and        operator = "and"
	or         operator = "or"
	shiftLeft  operator = "shift left"
	shiftRight operator = "shift right"
)

func (a *Assembler) apply(op operator, dst, src Operand) {
	defer a.list(string(op), Bits64, 0, dst, src).endLine()
	a.combine(op, dst, src)
}

// Add adds src to dst.
func (a *Assembler) Add(dst, src Operand) { a.apply(add, dst, src) }

// Sub subtracts src from dst.
func (a *Assembler) Sub(dst, src Operand) { a.apply(subtract, dst, src) }

// And keeps in dst the bits of src.
func (a *Assembler) And(dst, src Operand) { a.apply(and, dst, src) }

// Or sets in dst the bits of src.
func (a *Assembler) Or(dst, src Operand) { a.apply(or, dst, src) }

// ShiftLeft shifts dst by n bits, which is less than 64.
func (a *Assembler) ShiftLeft(dst Reg, n uint8) { a.apply(shiftLeft, dst, Imm(n)) }

// ShiftRight shifts dst by n bits, which is less than 64, and brings in zeros.
func (a *Assembler) ShiftRight(dst Reg, n uint8) { a.apply(shiftRight, dst, Imm(n)) }

// Not flips every bit of dst.
func (a *Assembler) Not(dst Reg) {
	defer a.list("not", Bits64, 0, dst).endLine()
	a.not(dst)
}

// SetBits32 is Or on 32 bits of memory.
func (a *Assembler) SetBits32(dst Mem, bits Imm) {
	defer a.list("set bits", Bits32, 0, dst, bits).endLine()
	a.setBits32(dst, bits)
}

// Multiply sets dst to src times factor. Unless factor is a constant, src must be dst.
func (a *Assembler) Multiply(dst Reg, src, factor Operand) {
	defer a.list("multiply", Bits64, 0, dst, src, factor).endLine()
	a.multiply(dst, src, factor)
}

// Jump goes to l.
func (a *Assembler) Jump(l Label) {
	defer a.list("jump", Bits64, l).endLine()
	a.jump(l)
}

// JumpTo goes to the address that is stored at target.
func (a *Assembler) JumpTo(target Mem) {
	defer a.list("jump to", Bits64, 0, target).endLine()
	a.jumpTo(target)
}

// JumpIf goes to l if x stands to y as c says.
func (a *Assembler) JumpIf(x Operand, c Cond, y Operand, l Label) { a.branch(Bits64, x, c, y, l) }

// JumpIf32 is JumpIf on 32 bits, without a sign. A register's other bits must be zero.
func (a *Assembler) JumpIf32(x Operand, c Cond, y Imm, l Label) { a.branch(Bits32, x, c, y, l) }

// JumpIf16 is JumpIf on 16 bits, without a sign.
func (a *Assembler) JumpIf16(x Mem, c Cond, y Imm, l Label) { a.branch(Bits16, x, c, y, l) }

// JumpIf8 is JumpIf on one byte, without a sign.
func (a *Assembler) JumpIf8(x Mem, c Cond, y Imm, l Label) { a.branch(Bits8, x, c, y, l) }

// JumpIfZero goes to l if x is zero.
func (a *Assembler) JumpIfZero(x Operand, l Label) { a.branch(Bits64, x, Equal, Imm(0), l) }

// JumpIfNotZero goes to l unless x is zero.
func (a *Assembler) JumpIfNotZero(x Operand, l Label) { a.branch(Bits64, x, NotEqual, Imm(0), l) }

var jumpNames = [16]string{
	Equal: "jump if equal", NotEqual: "jump if not equal",
	Below: "jump if below", BelowEq: "jump if not above", Above: "jump if above", AboveEq: "jump if not below",
	LessEq: "jump if not greater",
}

func (a *Assembler) branch(size Size, x Operand, c Cond, y Operand, l Label) {
	defer a.list(jumpNames[c], size, l, x, y).endLine()
	a.compareAndJump(size, x, c, y, l)
}

// JumpIfBits goes to l if x, of 8 or 32 bits, has any of the given bits.
func (a *Assembler) JumpIfBits(size Size, x Mem, bits Imm, l Label) {
	defer a.list("jump if bits", size, l, x, bits).endLine()
	a.jumpIfBits(size, x, bits, l)
}

// JumpIfZeroFloat goes to l if the float at x is zero, of either sign. It changes scratch.
func (a *Assembler) JumpIfZeroFloat(size Size, x Mem, scratch Reg, l Label) {
	defer a.list("jump if zero float", size, l, x).endLine()
	a.jumpIfZeroFloat(size, x, scratch, l)
}

// Call runs the leaf routine at l. Calls do not nest, unless that routine sees to it.
func (a *Assembler) Call(l Label) {
	defer a.list("call", Bits64, l).endLine()
	a.call(l)
}

// Return ends a routine that was reached by Call.
func (a *Assembler) Return() {
	defer a.list("return", Bits64, 0).endLine()
	a.native.Ret()
}

// JumpIfSignal goes to l if the routine that has just returned gave the signal.
func (a *Assembler) JumpIfSignal(l Label) {
	defer a.list("jump if signal", Bits64, l).endLine()
	a.jumpOnSignal(true, l)
}

// JumpIfNoSignal is the opposite of JumpIfSignal.
func (a *Assembler) JumpIfNoSignal(l Label) {
	defer a.list("jump if no signal", Bits64, l).endLine()
	a.jumpOnSignal(false, l)
}

// EnterFromGo must come first at the address that jit.Enter is given.
func (a *Assembler) EnterFromGo() {
	defer a.list("enter from Go", Bits64, 0).endLine()
	a.enterFromGo()
}

// ReturnToGo makes jit.Enter return the register [Result]. No Call may be open.
func (a *Assembler) ReturnToGo() {
	defer a.list("return to Go", Bits64, 0).endLine()
	a.returnToGo()
}
