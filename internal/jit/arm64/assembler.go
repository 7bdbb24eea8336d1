// Package arm64 is a small assembler for the arm64 instructions that the compilers use. All are in
// the base architecture, Armv8.0 with NEON. The destination comes first, as in Arm's manuals.
//
// An instruction has room for only a small constant, offset or distance. Callers need not care:
// where one does not fit, the assembler emits a few more instructions, which may change [Temp].
//
// A wrong operand is a bug in a compiler, and panics.
package arm64

import (
	"encoding/binary"
	"strings"

	"github.com/machjson/machjson/internal/jit/program"
)

// Label is a place in the code. The zero Label is none.
type Label = program.Label

// Assembler adds instructions and constants to a program.
type Assembler struct {
	*program.Buffer
	fixups []fixup // in the order of the code
}

// New returns an Assembler for an empty program.
func New() *Assembler { return &Assembler{Buffer: new(program.Buffer)} }

// Const returns the address of a read-only copy of data. It is aligned to 8 bytes, or to 16 if it
// is longer than 8.
func (a *Assembler) Const(data string) Mem { return AtLabel(a.Intern(data)) }

// Const64 returns the address of a read-only word.
func (a *Assembler) Const64(v uint64) Mem {
	return a.Const(string(binary.LittleEndian.AppendUint64(nil, v)))
}

// Splat returns the 16 bytes of a vector that is filled with repeats of pattern.
func Splat(pattern ...byte) string { return strings.Repeat(string(pattern), 16/len(pattern)) }

func (a *Assembler) emit(instruction uint32) {
	if len(a.Code)%4 != 0 {
		panic("arm64: instruction is not aligned")
	}
	a.Code = binary.LittleEndian.AppendUint32(a.Code, instruction)
}

// Align pads up to a multiple of n, with zeros to end data and then with no-ops. Align(4) must come
// between data and an instruction. Beyond 4 it is only for speed, since [Assembler.Link] may
// move the code of a very large program.
func (a *Assembler) Align(n int) {
	const nop = 0xD503201F
	for len(a.Code)%4 != 0 {
		a.Bytes(0)
	}
	for len(a.Code)%n != 0 {
		a.emit(nop)
	}
}

// Distance emits four bytes that hold how far l lies past their end.
func (a *Assembler) Distance(l Label) {
	a.refer(distance, l, 0)
	a.Bytes(0, 0, 0, 0)
}

// The opcodes of the jumps that [Assembler.Link] builds far ones from.
const (
	opB     = 0x14000000
	opBCond = 0x54000000
)

func (a *Assembler) emitFor(kind reference, l Label, instruction uint32) {
	a.refer(kind, l, 0)
	a.emit(instruction)
}

// B jumps to l.
func (a *Assembler) B(l Label) { a.emitFor(jump, l, opB) }

// Bl calls the routine at l, which changes LR.
func (a *Assembler) Bl(l Label) { a.emitFor(jump, l, 1<<31|opB) }

// BIf jumps to l if c holds.
func (a *Assembler) BIf(c Cond, l Label) { a.emitFor(branch, l, opBCond|uint32(c)) }

// Cbz jumps to l if r is zero.
func (a *Assembler) Cbz(r Reg, l Label) { a.emitFor(branch, l, 0xB4000000|uint32(r)) }

// Cbnz jumps to l unless r is zero.
func (a *Assembler) Cbnz(r Reg, l Label) { a.emitFor(branch, l, 0xB5000000|uint32(r)) }

// Tbz jumps to l if the given bit of r is clear.
func (a *Assembler) Tbz(r Reg, bit uint8, l Label) { a.testBit(0x36000000, r, bit, l) }

// Tbnz jumps to l if the given bit of r is set.
func (a *Assembler) Tbnz(r Reg, bit uint8, l Label) { a.testBit(0x37000000, r, bit, l) }

func (a *Assembler) testBit(opcode uint32, r Reg, bit uint8, l Label) {
	a.emitFor(bitBranch, l, opcode|uint32(bit>>5)<<31|uint32(bit&31)<<19|uint32(r))
}

// Br jumps to the address in r.
func (a *Assembler) Br(r Reg) { a.emit(0xD61F0000 | uint32(r)<<5) }

// Ret returns to the address in LR.
func (a *Assembler) Ret() { a.RetTo(LR) }

// RetTo returns to the address in r.
func (a *Assembler) RetTo(r Reg) { a.emit(0xD65F0000 | uint32(r)<<5) }
