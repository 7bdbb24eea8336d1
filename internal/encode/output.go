// This file provides the memory that output is written to. It knows nothing of JSON.

package encode

import (
	"cmp"
	"io"
	"slices"
	"unsafe"

	"github.com/machjson/machjson/internal/memory/bulk"
	"github.com/machjson/machjson/internal/memory/layout"
)

const (
	// MaxReserve is the most that either engine asks for beyond what it then writes.
	MaxReserve = 640

	// maxOvershoot is the most that a wide store reaches beyond the text that it is for.
	maxOvershoot = 128

	// inPlaceFrom is the size from which writing straight into the result beats copying it.
	inPlaceFrom = 1 << 10

	// pieceSize is the buffer size of writeInPieces.
	pieceSize = 64 << 10

	standardFirstSize, standardLimit = 4 << 10, 1 << 20
)

// An output hands out the buffers that a call writes to. The current buffer travels as an
// argument. When it is full, a small one is enlarged; any other is set aside, so that a byte is
// copied at most once more however large the result gets.
//
// A large result is best written straight into memory of the right size, which a [sizeHint]
// predicts. But a wrong hint must not make a small call allocate much. So no call allocates on a
// hint alone: it either finds the memory left by the large call before it, in next, or waits until
// it has itself written a good part of the expected size.
type output struct {
	scratch  []byte // reused from call to call
	next     []byte // for the next large result, which takes it away
	borrowed bool   // the current buffer is not scratch
	awaited  int    // the expected size of a result too large for next, until that is allocated

	filled     [][]byte
	filledSize int // also counts what was streamed

	stream io.Writer
	spill  spill

	// halted is an error that arose where none can be returned. It ends the call at the next chance.
	halted error

	contiguous bool // the output stays in one piece, so that a member can be taken back

	host *Host // for the sizes of buffers
}

func (o *output) firstSize() int { return sizeOr(o.host.FirstSize, standardFirstSize) }

// limit is the size of the largest buffer that the pool may keep.
func (o *output) limit() int { return sizeOr(o.host.KeptSize, standardLimit) }

func sizeOr(chosen *uint, standard int) int {
	if chosen == nil {
		return standard
	}
	return int(min(*chosen, 1<<30))
}

// goodPart returns how much of a buffer must be filled to justify it. With two fifths, a call
// allocates less than four times its result even if it moves to such a buffer and then ends.
func goodPart(size int) int { return size / 5 * 2 }

// Reserve returns a buffer with room for n more bytes. Of the bytes in b, callers may count only
// on the last to be still there.
//
// All that is appended needs room from here, even a comma. Otherwise append would enlarge a stream's
// buffer instead of flushing it, again and again.
func (o *output) Reserve(b []byte, n int) []byte {
	if cap(b)-len(b) < n {
		return o.grow(b, n)
	}
	return b
}

func (o *output) grow(b []byte, n int) []byte {
	last := max(len(b)-1, 0)
	if o.stream != nil {
		if last > 0 && o.halted == nil {
			o.halted = writeAll(o.stream, b[:last])
		}
		o.filledSize += last
		return bulk.Grow(append(b[:0], b[last:]...), n)
	}
	if before := len(b); o.spill.target.Writer != nil && before >= spillSize {
		b = o.spill.sendFinished(b)
		o.filledSize, o.halted = o.filledSize+before-len(b), cmp.Or(o.halted, o.spill.err)
		if 2*(len(b)+n) <= cap(b) {
			return b
		}
	}
	if o.awaited > 0 && o.filledSize+len(b)+n > goodPart(o.awaited) {
		o.adopt(b)
		whole := allocate(max(o.awaited, o.filledSize+len(b)+n) + MaxReserve)
		o.awaited, o.borrowed = 0, true
		return o.join(whole, b)
	}
	if need := len(b) + n; !o.borrowed && need <= o.limit() {
		size := min(max(need, 2*cap(b), o.firstSize()), o.limit())
		return bulk.Append(allocate(size)[:0:size], b)
	}
	o.adopt(b)
	if o.contiguous {
		o.borrowed = true
		return bulk.Append(allocate(max(len(b)+n, 2*cap(b))), b)
	}
	o.filled, o.filledSize = append(o.filled, b[:last]), o.filledSize+last
	if o.borrowed && len(o.filled) == 1 {
		o.borrowed = false
		return o.Reserve(append(o.scratch[:0], b[last:]...), n)
	}
	o.borrowed = true
	return append(allocate(n+1+max(o.filledSize/4, standardFirstSize)), b[last:]...)
}

// adopt keeps b for later calls if it is, or has grown from, the scratch buffer.
func (o *output) adopt(b []byte) {
	if !o.borrowed && cap(b) > cap(o.scratch) && cap(b) <= o.limit() {
		o.scratch = b[:0]
	}
}

// allocate returns an empty buffer of at least n bytes. Its spare capacity holds stale memory,
// which must never reach a caller.
func allocate(n int) []byte { return layout.Unzeroed(n) }

// begin returns the first buffer: place, or the scratch buffer if place is too small to use.
func (o *output) begin(place []byte) []byte {
	o.borrowed = cap(place) >= 2*MaxReserve
	if o.borrowed {
		return place
	}
	return o.scratch
}

// join appends to dst all that was written, of which b is the end. A piece that already lies
// where it belongs costs nothing, because the runtime skips a move onto itself.
func (o *output) join(dst, b []byte) []byte {
	for _, piece := range o.filled {
		dst = bulk.Append(dst, piece)
	}
	clear(o.filled)
	o.filled, o.filledSize = o.filled[:0], 0
	return bulk.Append(dst, b)
}

func (o *output) beginAfter(dst []byte) []byte { return o.begin(dst[len(dst):]) }

func (o *output) finishAfter(dst, b []byte) []byte {
	o.adopt(b)
	if spare := dst[len(dst):]; len(o.filled) == 0 && cap(spare) >= len(b) && unsafe.SliceData(spare) == unsafe.SliceData(b) {
		return dst[:len(dst)+len(b)]
	}
	return o.join(bulk.Grow(dst, o.filledSize+len(b)), b)
}

// scrub clears what the engines may have left in a caller's memory. Wide stores copy whatever
// follows a string or a key, which may be another call's text. JSON has no zero bytes, so
// a long run of them shows that no store has come that far.
func scrub(soiled []byte) {
	var untouched [2 * MaxReserve]byte
	for len(soiled) > len(untouched) {
		if string(soiled[:len(untouched)]) == string(untouched[:]) {
			return
		}
		clear(soiled[:len(untouched)])
		soiled = soiled[len(untouched):]
	}
	clear(soiled)
}

// beginOwned starts a result that the caller will keep.
func (o *output) beginOwned(hint *sizeHint) []byte {
	if hint.expected < inPlaceFrom {
		o.borrowed = false
		return o.scratch
	}
	return o.beginLarge(hint)
}

func (o *output) beginLarge(hint *sizeHint) []byte {
	if cap(o.next) >= hint.expected+MaxReserve {
		return o.begin(o.next)
	}
	return o.beginTransient(hint)
}

// isSmall reports whether b is a whole result in the scratch buffer that, like the one before it,
// is too small to change what the hint is used for. Then nothing is left to be finished.
func (o *output) isSmall(b []byte, hint *sizeHint) bool {
	return max(len(b), hint.last) < inPlaceFrom && cap(b) == cap(o.scratch) && len(o.filled)|o.awaited == 0
}

// finishOwned returns the result in memory that nothing else refers to.
func (o *output) finishOwned(b []byte, hint *sizeHint) []byte {
	o.adopt(b)
	size := o.filledSize + len(b)
	hint.record(size)
	o.awaited = 0
	var result []byte
	switch {
	case len(o.filled) == 0 && o.borrowed && size >= goodPart(cap(b)):
		result = slices.Clip(b)
		if unsafe.SliceData(b) == unsafe.SliceData(o.next) { // only compared
			o.next = nil
		}
	case len(o.filled) > 0 || size > bulk.Piece:
		result = slices.Clip(o.join(allocate(size), b))
	default:
		result = bulk.Clone(b)
	}
	if hint.expected >= inPlaceFrom {
		o.prepareNext(hint.expected + MaxReserve)
	}
	return result
}

// prepareNext leaves a buffer of the given size for the next result, unless one of about that size
// is there. The call that pays for it has just written nearly as much.
func (o *output) prepareNext(size int) {
	if size <= o.limit() && (cap(o.next) < size || goodPart(cap(o.next)) > size) {
		o.next = allocate(size)
	}
}

// beginTransient starts a result that is used up before the next call.
func (o *output) beginTransient(hint *sizeHint) []byte {
	b := o.begin(nil)
	if hint.expected >= inPlaceFrom && hint.expected+MaxReserve > o.limit() {
		o.awaited = hint.expected
		return b[:0:min(cap(b), goodPart(hint.expected))] // so that grow is asked in time
	}
	return b
}

// forIndenting returns b, or a larger buffer if the hint awaits one. The indenter never calls grow,
// so the size of its compact input has to justify the hint instead.
func (o *output) forIndenting(b []byte, compactSize int) []byte {
	if size := min(o.awaited, 4*compactSize); size > cap(b) {
		return o.begin(allocate(size + MaxReserve))
	}
	return b
}

// finishTransient returns the result, which may lie in the scratch buffer.
func (o *output) finishTransient(b []byte, hint *sizeHint) []byte {
	o.adopt(b)
	size := o.filledSize + len(b)
	hint.record(size)
	o.awaited = 0
	if len(o.filled) > 0 {
		return o.join(allocate(size+len("\n")), b)
	}
	return b
}

func (o *output) beginStream(w io.Writer) []byte {
	o.stream, o.borrowed = w, false
	b := slices.Grow(o.scratch, pieceSize)
	o.adopt(b)
	return b[:0:pieceSize]
}

func (o *output) finishStream() error {
	o.stream, o.filledSize = nil, 0
	return o.halted
}

// A sizeHint predicts the size of a type's next result from the last two. One large result among
// small ones does not raise it.
type sizeHint struct{ last, expected int }

func (h *sizeHint) record(size int) {
	smaller, larger := min(size, h.last), max(size, h.last)
	h.last, h.expected = size, smaller
	if spread := larger - smaller; spread < smaller/4 {
		h.expected = larger + spread // falling short costs a second allocation and a copy
	}
}
