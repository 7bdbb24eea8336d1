// This file resolves labels. Every reference is first written as one instruction, which reaches
// 1 MB, or 32 KB for a test of one bit. Those that turn out to be farther become two instructions.
// That moves the code after them, and may push others out of reach, so it is repeated until none is.

package arm64

import (
	"encoding/binary"
	"errors"
	"slices"
)

// A reference is a way in which code names a label.
type reference uint8

const (
	jump      reference = iota // B and BL
	branch                     // B.cond, CBZ and CBNZ
	bitBranch                  // TBZ and TBNZ
	address                    // ADR
	literal                    // LDR from a label
	distance                   // four bytes of data
)

// reach gives the width, in bits, of the signed distance in bytes that each reference can hold.
var reach = [...]uint{jump: 28, branch: 21, bitBranch: 16, address: 21, literal: 21, distance: 32}

type fixup struct {
	at     int32
	label  Label
	offset int32 // from the label
	kind   reference
	far    bool // it has room for two instructions
}

func (a *Assembler) refer(kind reference, l Label, offset int32) {
	a.fixups = append(a.fixups, fixup{at: int32(len(a.Code)), label: l, offset: offset, kind: kind})
}

// maxCode is how far an unconditional jump reaches.
const maxCode = 1 << 27

var errTooLarge = errors.New("arm64: the code is too large for its jumps")

// Link appends the constants, resolves the labels and returns the result, which runs at any address
// that is a multiple of 4096. Nothing may follow it.
func (a *Assembler) Link() ([]byte, error) {
	a.Align(4)
	for {
		end := len(a.Code)
		a.AppendConstants(a.Align, 8, 16)
		if len(a.Code) >= maxCode {
			return nil, errTooLarge
		}
		ends := a.markFar()
		if len(ends) == 0 {
			break
		}
		a.Code = a.Code[:end]
		a.makeRoom(ends)
	}
	for _, f := range a.fixups {
		a.resolve(f)
	}
	return a.Code, nil
}

func (a *Assembler) target(f fixup) int32 { return a.Target(f.label) + f.offset }

// markFar finds the references that have come out of reach, and returns where each ends.
func (a *Assembler) markFar() (ends []int32) {
	for i := range a.fixups {
		if f := &a.fixups[i]; !f.far && !fits(int64(a.target(*f)-f.at), reach[f.kind]) {
			f.far, ends = true, append(ends, f.at+4)
		}
	}
	return ends
}

// makeRoom inserts one instruction at each of the given offsets, which ascend.
func (a *Assembler) makeRoom(gaps []int32) {
	code, from := make([]byte, 0, cap(a.Code)+4*len(gaps)), int32(0)
	for _, gap := range gaps {
		code = append(append(code, a.Code[from:gap]...), 0, 0, 0, 0)
		from = gap
	}
	a.Code = append(code, a.Code[from:]...)

	moved := func(position int32) int32 {
		gapsBefore, _ := slices.BinarySearch(gaps, position+1)
		return position + 4*int32(gapsBefore)
	}
	for i, position := range a.Positions {
		a.Positions[i] = moved(position)
	}
	for i := range a.fixups {
		a.fixups[i].at = moved(a.fixups[i].at)
	}
}

func (a *Assembler) resolve(f fixup) {
	field, target := a.Code[f.at:], a.target(f)
	instruction, gap := binary.LittleEndian.Uint32(field), uint32(target-f.at)
	switch {
	case f.far:
		first, second := farForm(f, instruction, target)
		instruction = first
		binary.LittleEndian.PutUint32(field[4:], second)
	case f.kind == distance:
		instruction = gap - 4
	case f.kind == address:
		instruction |= addressFields(gap)
	case gap%4 != 0:
		panic("arm64: label is not aligned")
	case f.kind == jump:
		instruction |= gap >> 2 & (1<<26 - 1)
	default:
		instruction |= gap >> 2 & (1<<(reach[f.kind]-2) - 1) << 5
	}
	binary.LittleEndian.PutUint32(field, instruction)
}

// addressFields encodes the distance of ADR, or the number of pages of ADRP.
func addressFields(n uint32) uint32 { return n&3<<29 | n>>2&(1<<19-1)<<5 }

// farForm returns two instructions that do what the given one would, at any distance.
func farForm(f fixup, instruction uint32, target int32) (first, second uint32) {
	if f.kind == branch || f.kind == bitBranch { // the opposite test skips a jump
		opposite := uint32(1 << 24)
		if instruction>>24 == opBCond>>24 {
			opposite = 1
		}
		return instruction ^ opposite | 2<<5, opB | uint32(target-f.at-4)>>2&(1<<26-1)
	}
	const adrp = 0x90000000
	page, inPage := adrp|addressFields(uint32(target>>12-f.at>>12)), uint32(target&0xFFF)
	r := instruction & 31
	if f.kind == address {
		return page | r, opAddImm | inPage<<10 | r<<5 | r
	}
	load := load64
	if instruction&vectorAccess != 0 {
		load = load128
	}
	if inPage%load.size != 0 {
		panic("arm64: constant is not aligned")
	}
	return page | uint32(farTemp), load.opcode | scaledOffset | inPage/load.size<<10 | uint32(farTemp)<<5 | r
}
