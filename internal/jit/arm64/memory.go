// This file has the loads and stores. None needs its address to be aligned.

package arm64

import "math/bits"

// An access is a load or store of one size, without its way of addressing.
type access struct{ opcode, size uint32 }

const (
	vectorAccess = 1 << 26
	scaledOffset = 1 << 24
	loads        = 1 << 22
	loadsSigned  = 2 << 22
)

var (
	load64  = accessOf(8, loads)
	load128 = accessOf(16, vectorAccess|loads)
)

func accessOf(size int, kind uint32) access {
	log := uint32(bits.TrailingZeros(uint(size)))
	return access{0x38000000 | log&3<<30 | log>>2<<23 | kind, uint32(size)}
}

// Lea sets dst to an address. It never changes the flags.
func (a *Assembler) Lea(dst Reg, m Mem) {
	switch {
	case m.label != 0:
		a.refer(address, m.label, m.offset)
		a.emit(0x10000000 | uint32(dst))
	case m.scale == 0:
		a.Add(dst, m.base, Imm(m.offset))
	case m.offset == 0:
		a.Add(dst, m.base, m.scaledIndex())
	default:
		a.Add(Temp, m.base, Imm(m.offset))
		a.Add(dst, Temp, m.scaledIndex())
	}
}

func (a *Assembler) transfer(how access, r uint32, m Mem) {
	const withIndex, scalesIndex = 0x00206800, 1 << 12
	opcode, size, offset := how.opcode|uint32(m.base)<<5|r, int32(how.size), m.offset
	switch {
	case m.label != 0 && how == load64:
		a.refer(literal, m.label, offset)
		a.emit(0x58000000 | r)
	case m.label != 0 && how == load128:
		a.refer(literal, m.label, offset)
		a.emit(0x9C000000 | r)
	case m.label == 0 && m.scale == 1 && offset == 0:
		a.emit(opcode | withIndex | uint32(m.index)<<16)
	case m.label == 0 && int32(m.scale) == size && offset == 0:
		a.emit(opcode | withIndex | scalesIndex | uint32(m.index)<<16)
	case m.scale != 0 && fits(int64(offset), 9):
		a.Add(Temp, m.base, m.scaledIndex())
		a.transfer(how, r, At(Temp, int(offset)))
	case m.label != 0 || m.scale != 0:
		a.Lea(Temp, m)
		a.transfer(how, r, At(Temp, 0))
	case m.writeBack == never && offset >= 0 && offset%size == 0 && offset/size < 1<<12:
		a.emit(opcode | scaledOffset | uint32(offset/size)<<10)
	case fits(int64(offset), 9):
		a.emit(opcode | uint32(offset&0x1FF)<<12 | uint32(m.writeBack)<<10)
	case m.writeBack != never:
		panic("arm64: step is too large")
	default:
		a.Mov(Temp, Imm(offset))
		a.transfer(how, r, Indexed(m.base, Temp, 1, 0))
	}
}

// Load reads 1, 2, 4 or 8 bytes, and extends them with zeros.
func (a *Assembler) Load(size int, dst Reg, src Mem) {
	a.transfer(accessOf(size, loads), uint32(dst), src)
}

// LoadSigned reads 1, 2 or 4 bytes, and extends them with their sign.
func (a *Assembler) LoadSigned(size int, dst Reg, src Mem) {
	a.transfer(accessOf(size, loadsSigned), uint32(dst), src)
}

// Store writes the low 1, 2, 4 or 8 bytes of src.
func (a *Assembler) Store(size int, dst Mem, src Reg) {
	a.transfer(accessOf(size, 0), uint32(src), dst)
}

// VLoad reads 8 or 16 bytes, and clears the rest of dst.
func (a *Assembler) VLoad(size int, dst Vec, src Mem) {
	a.transfer(accessOf(size, vectorAccess|loads), uint32(dst), src)
}

// VStore writes the low 8 or 16 bytes of src.
func (a *Assembler) VStore(size int, dst Mem, src Vec) {
	a.transfer(accessOf(size, vectorAccess), uint32(src), dst)
}

// FitsPair reports whether one instruction can move two words at m.
func (m Mem) FitsPair() bool { return m.fitsPairOf(8) }

func (m Mem) fitsPairOf(size int32) bool {
	return m.label == 0 && m.scale == 0 && m.offset%size == 0 && fits(int64(m.offset/size), 7)
}

func (a *Assembler) transferPair(kind uint32, size int32, first, second uint32, m Mem) {
	mode := uint32(m.writeBack)
	if m.writeBack == never {
		mode = 2
		if !m.fitsPairOf(size) {
			a.Lea(Temp, m)
			m = At(Temp, 0)
		}
	}
	if !m.fitsPairOf(size) {
		panic("arm64: bad step")
	}
	a.emit(0xA8000000 | kind | mode<<23 | uint32(m.offset/size&0x7F)<<15 | second<<10 | uint32(m.base)<<5 | first)
}

// LoadPair reads two words.
func (a *Assembler) LoadPair(first, second Reg, src Mem) {
	a.transferPair(loads, 8, uint32(first), uint32(second), src)
}

// StorePair writes two words. If they are aligned, each is written in one piece.
func (a *Assembler) StorePair(dst Mem, first, second Reg) {
	a.transferPair(0, 8, uint32(first), uint32(second), dst)
}

// VLoadPair reads two vectors.
func (a *Assembler) VLoadPair(first, second Vec, src Mem) {
	a.transferPair(vectorAccess|loads, 16, uint32(first), uint32(second), src)
}

// VStorePair writes two vectors.
func (a *Assembler) VStorePair(dst Mem, first, second Vec) {
	a.transferPair(vectorAccess, 16, uint32(first), uint32(second), dst)
}

// Retract takes back the last instruction, which must not name a label.
func (a *Assembler) Retract() { a.Code = a.Code[:len(a.Code)-4] }

// The three instructions below take first and the registers after it, and move base past the bytes.

// VLoadFour fills four vectors.
func (a *Assembler) VLoadFour(first Vec, base Reg) { a.vector(0x0CDF2000, B16, first, Vec(base), 0) }

// VLoadTriples deals bytes in turn to three vectors.
func (a *Assembler) VLoadTriples(shape Shape, first Vec, base Reg) {
	a.vector(0x0CDF4000, shape, first, Vec(base), 0)
}

// VStoreQuads writes bytes in turn from four vectors.
func (a *Assembler) VStoreQuads(shape Shape, base Reg, first Vec) {
	a.vector(0x0C9F0000, shape, first, Vec(base), 0)
}
