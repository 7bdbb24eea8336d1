//go:build (amd64 || arm64) && !purego && !easyjson_nounsafe && !appengine

// This file drives the kernel that validates a container.

package scan

// A validation is what a validating kernel hands from one call to the next.
type validation struct {
	carried
	validatorState
	outOfRoom  bool // the kernel gave up because the value nests too deep for its contexts
	isDocument bool // see tryDocument
}

// validateKernel finds the end of the valid container that opens at b[i]. It needs up to one bit of
// contexts for each open level. It gives up, with at = len(b), on any error and when contexts is too
// short, and may do so on an exponent of twenty digits or more.
//
// It may pause where a block would reach into the page after b's capacity, even with at = i. So the
// capacity must be readable, which that of a caller's slice need not be: think of a mapped file.
//
//go:noescape
func validateKernel(c *validation, b []byte, i int, contexts []byte) (at int, found bool)

const (
	// commonContexts is room for well over a hundred levels, and costs next to nothing to clear.
	commonContexts = 24

	// A value that a kernel accepts may nest by this much deeper than its contexts have bits.
	unseenLevels = 64

	// kernelMargin is how near to MaxDepth a kernel may give up, and leave the exact count to Go.
	kernelMargin = 8*commonContexts + unseenLevels
)

// tryContainer lets the kernel validate the container that opens at b[i]. A false ok says
// nothing about the text.
func tryContainer(b []byte, i, depth int) (end int, ok bool) {
	if depth > MaxDepth-kernelMargin {
		return 0, false
	}
	b = b[:len(b):len(b)]
	var v validation
	var contexts [commonContexts]byte
	v.start()
	at, found := validateKernel(&v, b, i, contexts[:])
	if !found {
		at, found = v.finish(b, i, at, depth, contexts[:])
	}
	return at + 1, found && at < len(b)
}

// finish goes on where the first call of a kernel has stopped, for the value at b[start].
func (v *validation) finish(b []byte, start, i, depth int, contexts []byte) (at int, found bool) {
	at, found = v.resume(b, i, contexts)
	if v.outOfRoom {
		return v.restartDeep(b, start, depth)
	}
	return at, found
}

// restartDeep starts again with room for all the levels that are allowed. Its large frame is kept
// out of the common path.
//
//go:noinline
func (v *validation) restartDeep(b []byte, start, depth int) (at int, found bool) {
	var contexts [MaxDepth / 8]byte
	*v = validation{isDocument: v.isDocument}
	v.start()
	return v.resume(b, start, contexts[:(MaxDepth-depth-unseenLevels)/8])
}

// resume calls the kernel until it has found the end or given up.
func (v *validation) resume(b []byte, i int, contexts []byte) (at int, found bool) {
	for ; i < len(b); i = at {
		at, found = v.step(b, i, contexts)
		if found {
			return at, true
		}
		if at == i { // less than two blocks are left, and they lie at the end of a page
			var padded [4 * blockSize]byte // the spare capacity keeps the kernel from pausing again
			rest := padded[:copy(padded[:], b[i:])]
			at, found = v.step(rest, 0, contexts)
			return i + at, found
		}
	}
	return len(b), false
}
