//go:build !purego && !easyjson_nounsafe && !appengine

// This file has the kernel for short containers, such as small messages and what users' MarshalJSON
// methods return. On those, validateKernel spends most of its time starting.

package scan

// validateShortKernel returns the end of the valid container at b[i], for which isShort must hold.
// It gives up, and returns 0, on any error, on exponents, escapes, and space before a colon or in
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
