//go:build !purego && !easyjson_nounsafe && !appengine

// This file has the kernels for the short values that users' UnmarshalJSON methods hand back, hundreds
// of times for one document. On those, the other kernels spend most of their time starting.

package scan

// skipShortKernel is the first call of skipContainerKernel for a zero c and a depth of one, and also
// takes an i of len(b). It pauses at a backslash, near the end of a page, and after a few vectors.
//
//go:noescape
func skipShortKernel(c *carried, b []byte, i int) (at int, found bool)

// splitShortKernel is the same for splitKernel and a depth of zero. It also pauses before offsets is full.
//
//go:noescape
func splitShortKernel(c *carried, b []byte, i int, offsets []uint32) (at int, found bool)

// validateShortKernel returns the end of the valid value at b[i], for which isShort must hold.
// It gives up, and returns 0, on any error, on exponents, escapes in keys, and space before a colon or in
// an empty container. It does not start on text with more than shortSeparators commas and colons, or near
// the end of a page.
//
//go:noescape
func validateShortKernel(b []byte, i int) (end int)

// shortValue is so small that the text can close no more levels than a word has bits.
const shortValue = 2 * 64

// shortSeparators is where validateKernel becomes faster. Without PEXT that is later.
var shortSeparators = func() int {
	if slowPext {
		return 12
	}
	return 8
}()

var _ = &shortSeparators // only the assembly reads it
