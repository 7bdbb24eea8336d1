// Package amd64 is a small assembler for the amd64 instructions that the
// compilers use. Operands come in Intel order: the destination is first.
//
// A wrong operand is a bug in a compiler, and panics. Callers check what
// depends on a user's type, such as whether an offset fits in 32 bits.
package amd64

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
	fixups []fixup
}

// New returns an Assembler for an empty program.
func New() *Assembler { return &Assembler{Buffer: new(program.Buffer)} }

// A fixup is four bytes that get a label's position added.
type fixup struct {
	at    int32
	label Label
}

// Const returns the address of a read-only copy of data. It is aligned to its
// size, rounded up to a power of two, up to 32 bytes.
func (a *Assembler) Const(data string) Mem { return AtLabel(a.Intern(data)) }

// Const64 returns the address of a read-only word.
func (a *Assembler) Const64(v uint64) Mem {
	return a.Const(string(binary.LittleEndian.AppendUint64(nil, v)))
}

// Splat returns the address of 32 bytes filled with repeats of pattern.
func (a *Assembler) Splat(pattern ...byte) Mem {
	return a.Const(strings.Repeat(string(pattern), 32/len(pattern)))
}

// Uint32 emits a little-endian number.
func (a *Assembler) Uint32(v uint32) { a.Code = binary.LittleEndian.AppendUint32(a.Code, v) }

// Distance emits four bytes that hold how far l lies past their end.
func (a *Assembler) Distance(l Label) { a.relative(l, 0) }

func (a *Assembler) relative(l Label, extra int32) {
	at := int32(len(a.Code))
	a.fixups = append(a.fixups, fixup{at, l})
	a.Uint32(uint32(extra - at - 4))
}

// longNops holds the recommended no-op of each length, from one byte up.
var longNops = [...]string{
	"\x90", "\x66\x90", "\x0F\x1F\x00", "\x0F\x1F\x40\x00", "\x0F\x1F\x44\x00\x00", "\x66\x0F\x1F\x44\x00\x00",
	"\x0F\x1F\x80\x00\x00\x00\x00", "\x0F\x1F\x84\x00\x00\x00\x00\x00",
}

// Align pads with no-ops up to a multiple of n.
func (a *Assembler) Align(n int) {
	for gap := (n - len(a.Code)%n) % n; gap > 0; gap -= len(longNops) {
		a.Code = append(a.Code, longNops[min(gap, len(longNops))-1]...)
	}
}

// Link appends the constants, resolves the labels and returns the result,
// which runs at any address that is a multiple of 64. Nothing may follow it.
func (a *Assembler) Link() []byte {
	a.AppendConstants(a.Align, 1, 32)
	for _, f := range a.fixups {
		field := a.Code[f.at:]
		binary.LittleEndian.PutUint32(field, binary.LittleEndian.Uint32(field)+uint32(a.Target(f.label)))
	}
	return a.Code
}

// Jmp jumps to l.
func (a *Assembler) Jmp(l Label) {
	if !a.shortJump(0xEB, l) {
		a.Bytes(0xE9)
		a.Distance(l)
	}
}

// J jumps to l if c holds.
func (a *Assembler) J(c Cond, l Label) {
	if !a.shortJump(0x70|byte(c), l) {
		a.Bytes(0x0F, 0x80|byte(c))
		a.Distance(l)
	}
}

// shortJump emits a two-byte jump if l is bound and near.
func (a *Assembler) shortJump(opcode byte, l Label) bool {
	target := a.Offset(l)
	distance := int64(target - len(a.Code) - 2)
	if target < 0 || !fitsByte(distance) {
		return false
	}
	a.Bytes(opcode, byte(distance))
	return true
}

// JmpTo jumps to the address in a register or in memory.
func (a *Assembler) JmpTo(target Operand) { a.legacy(dword, 0xFF, 4, target, 0) }

// Call calls the routine at l.
func (a *Assembler) Call(l Label) {
	a.Bytes(0xE8)
	a.Distance(l)
}

// Ret returns from a call.
func (a *Assembler) Ret() { a.Bytes(0xC3) }
