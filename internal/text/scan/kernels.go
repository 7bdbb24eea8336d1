//go:build (amd64 || arm64) && !purego && !easyjson_nounsafe && !appengine

package scan

// These functions, those at the end of kernels_amd64.go, and validateKernel are all that another
// instruction set has to supply.
//
// A kernel that takes (b, i) needs i < len(b) and walks at most pieceSize bytes. If it finds
// nothing, at is where the next call continues, with the same *carried. It reads whole aligned
// blocks, which may reach outside b but never into another page, so an at of len(b) or more
// means that b holds no match, whatever found says.

const haveKernels = true

// findHTMLKernel finds '<', '>', '&' or 0xe2, the first byte of U+2028 and U+2029.
//
//go:noescape
func findHTMLKernel(b []byte, i int) (at int, found bool)

// findStringStopKernel finds a quote, a backslash or a control byte. nonASCII is zero if all
// the bytes before it are ASCII.
//
//go:noescape
func findStringStopKernel(b []byte, i int) (at int, found bool, nonASCII uint64)

// validateStringKernel finds the closing quote of a string whose body is valid from b[i] on.
// It gives up, with at = len(b), on any error.
//
//go:noescape
func validateStringKernel(c *carried, b []byte, i int) (at int, found bool)

// checkUTF8Kernel reports whether s, of 1 to pieceSize bytes, is valid UTF-8, and whether it
// holds U+2028 or U+2029.
//
//go:noescape
func checkUTF8Kernel(s string) (valid, separators bool)

// escapeKernel copies a prefix of s to dst with its ASCII escapes, and may scribble on the rest
// of dst. It stops when dst is nearly full, where reading on could leave the page, and with
// stopAtRunes at a byte above 0x7f.
//
//go:noescape
func escapeKernel(dst []byte, s string, html, stopAtRunes bool) (read, written int)

// unquoteKernel writes the text of a prefix of body, which is valid, and may scribble on the rest
// of dst, which is as long. It stops at a surrogate, or within unquoteBlock bytes of the end.
//
//go:noescape
func unquoteKernel(dst, body []byte) (read, written int)

// decodeBase64Kernel decodes whole blocks, at least one, up to the first that has a byte outside
// the alphabet. dst has room for them all.
//
//go:noescape
func decodeBase64Kernel(dst, src []byte) (read int)
