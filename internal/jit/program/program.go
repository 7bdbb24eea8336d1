// Package program holds machine code while it is written: its bytes, its labels and its constants.
// That much is the same for every instruction set.
package program

// Label is a place in the code. The zero Label is none.
type Label int32

// A Buffer is a program in the making. The zero value is ready.
type Buffer struct {
	Code      []byte
	Positions []int32 // by label, less one; negative until bound

	constants []string
	known     map[string]Label // of the constants
	lastBound int              // where the latest label was bound
}

// Grow makes room for n more bytes of code.
func (b *Buffer) Grow(n int) { b.Code = append(make([]byte, 0, len(b.Code)+n), b.Code...) }

// Len returns the number of bytes of code so far.
func (b *Buffer) Len() int { return len(b.Code) }

// Bytes emits raw bytes.
func (b *Buffer) Bytes(data ...byte) { b.Code = append(b.Code, data...) }

// NewLabel returns a label to be bound later.
func (b *Buffer) NewLabel() Label {
	b.Positions = append(b.Positions, -1)
	return Label(len(b.Positions))
}

// Bind puts l at the next instruction.
func (b *Buffer) Bind(l Label) {
	if b.Offset(l) >= 0 {
		panic("jit: label bound twice")
	}
	b.Positions[l-1], b.lastBound = int32(len(b.Code)), len(b.Code)
}

// Here returns a new label at the next instruction.
func (b *Buffer) Here() Label {
	b.lastBound = len(b.Code)
	return b.Mark()
}

// Mark is [Buffer.Here] for a label that nothing will jump to.
func (b *Buffer) Mark() Label {
	b.Positions = append(b.Positions, int32(len(b.Code)))
	return Label(len(b.Positions))
}

// AtJumpTarget reports whether the next instruction can be reached other than from the last.
func (b *Buffer) AtJumpTarget() bool { return b.lastBound == len(b.Code) }

// Offset returns where l is bound, from the start of the code, or -1. It is final once the code is linked.
func (b *Buffer) Offset(l Label) int { return int(b.Positions[l-1]) }

// Target is Offset for a label that must be bound by now.
func (b *Buffer) Target(l Label) int32 {
	if b.Offset(l) < 0 {
		panic("jit: label used but never bound")
	}
	return b.Positions[l-1]
}

// Intern returns the label of a read-only copy of data. Equal constants share one.
func (b *Buffer) Intern(data string) Label {
	if b.known == nil {
		b.known = map[string]Label{}
	}
	if b.known[data] == 0 {
		b.known[data], b.constants = b.NewLabel(), append(b.constants, data)
	}
	return b.known[data]
}

// AppendConstants puts the constants after the code. Each is aligned by align to its size, rounded up
// to a power of two between least and most.
func (b *Buffer) AppendConstants(align func(n int), least, most int) {
	align(64)
	for _, data := range b.constants {
		alignment := least
		for alignment < min(len(data), most) {
			alignment *= 2
		}
		align(alignment)
		b.Positions[b.known[data]-1] = int32(len(b.Code))
		b.Code = append(b.Code, data...)
	}
}
