// This file decides when a pool gets a new block, and how large.

package block

// Arena is all the blocks of one call.
type Arena struct {
	Bytes Bytes
	Pools []Pool

	credit uintptr // how much more may be allocated on a guess

	// active lists the pools that Release must visit. Between calls, it lists those
	// that the last two calls both took from.
	active []int

	objects []*Span // those of the pools of Objects and Arrays that have some left
}

const (
	firstElements = 4

	// Sizes are remembered, and scratch space is kept, for this many levels.
	keptLevels = 16

	// growthOverInput bounds a block by the input that is left, whatever earlier calls took.
	growthOverInput = 8

	// minCredit lets the smallest inputs fill a few structs without a second block.
	minCredit = 2 << 10
)

// noLevels serves every pool that has no block yet, and is never written.
var noLevels [1]Span

// Begin starts a call that has the given size of input.
func (a *Arena) Begin(input int) { a.credit = minCredit + 2*uintptr(input) }

// Reserve makes sure that n pools exist.
func (a *Arena) Reserve(n int) {
	for len(a.Pools) < n {
		a.Pools = append(a.Pools, Pool{Levels: noLevels[:]})
	}
}

// Pool returns the pool for s. The pointer is good until the next call.
func (a *Arena) Pool(s *Store) *Pool {
	if s.Index >= len(a.Pools) {
		a.Reserve(s.Index + 1)
	}
	p := &a.Pools[s.Index]
	if p.store == nil {
		p.store = s
	}
	return p
}

func (a *Arena) activate(p *Pool) {
	if !p.active {
		p.active, a.active = true, append(a.active, p.store.Index)
	}
}

// Refill gives the free span of s a new block with room for at least need
// elements, and returns the span. left is how much input remains.
func (a *Arena) Refill(s *Store, need, left int) *Span {
	p := a.Pool(s)
	if level := int(p.Open / SpanSize); level == len(p.Levels)-1 {
		p.Levels = append(p.Levels, Span{}) // noLevels has no spare capacity
	}
	span := p.Free()
	if s.ListsPointers() {
		a.makeObjects(span, p, left)
		return span
	}
	a.refund(span, span.guessed) // the guess was not too large after all
	a.activate(p)
	want := firstElements * s.Size
	if s.Use == Elements && (span.hint != 0 || span.base != nil) {
		want = span.nextSize(Size)
	}
	a.renew(p, span, want, need, left)
	return span
}

// renew gives span a block of about want bytes, and of need elements at least.
func (a *Arena) renew(p *Pool, span *Span, want uintptr, need, left int) {
	size := p.store.Size
	want = min(want, uintptr(min(left, Size))*growthOverInput, Size)
	if sure := max(uintptr(need)*size, span.taken()); want > sure {
		span.guessed = a.guess(want - sure)
		want = sure + span.guessed
	}
	base, n := p.Typed().New(max(need, p.store.Count(want)))
	span.reset(base, uintptr(n)*size)
}

// guess returns how many of the wanted bytes the credit can pay for, and pays.
func (a *Arena) guess(wanted uintptr) uintptr {
	granted := min(wanted, a.credit)
	a.credit -= granted
	return granted
}

// refund returns to the credit a part of what was guessed for span.
func (a *Arena) refund(span *Span, bytes uintptr) {
	a.credit += bytes
	span.guessed -= bytes
}

// Outgrown notes that a list of s needed an array of its own, for count elements.
func (a *Arena) Outgrown(s *Store, count int) {
	p := a.Pool(s)
	p.longest = max(p.longest, count)
	a.activate(p)
}

// Expected returns how long recent calls say that a list of s will get, now
// that it has outgrown its block with count elements. It answers once in a call.
func (a *Arena) Expected(s *Store, count int) int {
	if s.Pinned {
		return count
	}
	p := a.Pool(s)
	more := max(p.expected-count, 0)
	p.expected = 0
	return count + int(a.guess(uintptr(more)*s.Size)/s.Size)
}

// Prepare starts the blocks that recent calls all needed, which spares machine
// code a return for each. left is how much input there is.
func (a *Arena) Prepare(left int) {
	if a.Bytes.Room() < a.Bytes.expected || len(a.active) > 0 {
		a.prepare(left)
	}
}

func (a *Arena) prepare(left int) {
	if a.Bytes.Room() < min(a.Bytes.expected, uintptr(left)) {
		a.Bytes.Refill(0, left)
	}
	largest := min(uintptr(min(left, Size))*growthOverInput, Size)
	for _, index := range a.active {
		p := &a.Pools[index]
		span, size := &p.Levels[0], p.store.Size
		if size > a.credit { // even the first element is a guess
			continue
		}
		want := max(size, min(span.hint, largest, a.credit))
		a.credit -= want
		span.guessed = want - size
		base, n := p.typed.New(max(1, p.store.Count(want)))
		span.reset(base, uintptr(n)*size)
	}
}
