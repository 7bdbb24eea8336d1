package block

import "unsafe"

const (
	// Size is the largest block. It leaves room in the allocator's 8 KB
	// class for the header that a block with pointers gets.
	Size = 8<<10 - 8

	// Large is the size from which a value gets an allocation of its own.
	Large = Size / 2
)

// Span is the free part of a block. The zero Span is empty.
type Span struct {
	Cur, End uintptr

	base    unsafe.Pointer
	used    uintptr // bytes taken from earlier blocks since the last release
	last    uintptr // bytes taken before the last release
	hint    uintptr // bytes that are expected to be taken before the next
	guessed uintptr // bytes of the block that were paid from the arena's credit

	listed bool // in Arena.objects
}

// Room returns how many bytes are free.
func (s *Span) Room() uintptr { return s.End - s.Cur }

// Peek returns the address of the first free byte. Room must not be zero, or
// the result would point past the block.
func (s *Span) Peek() unsafe.Pointer { return unsafe.Add(s.base, s.Cur-uintptr(s.base)) }

// Take claims n bytes, which must be at least one and at most Room.
func (s *Span) Take(n uintptr) unsafe.Pointer {
	p := s.Peek()
	s.Cur += n
	return p
}

// Align moves to the next multiple of eight, which suits every scalar.
func (s *Span) Align() { s.Cur = min((s.Cur+7)&^7, s.End) }

// inBlock returns how many bytes were taken from the current block.
func (s *Span) inBlock() uintptr { return s.Cur - uintptr(s.base) }

func (s *Span) taken() uintptr { return s.used + s.inBlock() }

// nextSize returns how large the next block should be: what recent calls say
// is still to come, or else as much again as was taken, and never over limit.
func (s *Span) nextSize(limit uintptr) uintptr {
	want := s.taken()
	if s.hint > want {
		want = s.hint - want
	}
	return min(want, limit)
}

// reset points s at a new block, which must be on the heap.
func (s *Span) reset(base unsafe.Pointer, size uintptr) {
	s.used = s.taken()
	s.base, s.Cur, s.End = base, uintptr(base), uintptr(base)+size
}

// Abandon gives up what is free, because it may have been written to.
func (s *Span) Abandon() { s.End = s.Cur }

// maxFickle is the most that one call can make later ones allocate. Up to there
// a block that is too large costs less than a second block.
const maxFickle = 1 << 10

// drop lets go of the block.
func (s *Span) drop() { s.Cur, s.End, s.base, s.guessed = 0, 0, nil, 0 }

// learn sets the hint from what was taken, and reports whether something was taken both this time
// and the time before. A small hint follows the recent maximum; a larger one must be needed twice
// in a row.
func (s *Span) learn() (regular bool) {
	taken := s.taken()
	both := min(taken, s.last)
	s.hint = max(both, min(max(taken, s.hint-s.hint/32), maxFickle))
	s.used, s.last = 0, taken
	return both != 0
}
