//go:build !purego && !easyjson_nounsafe && !appengine

package scan

import "github.com/machjson/machjson/internal/text/utf8pairs"

// The kernels that kernels_amd64.go declares are partly Go here, in walk_arm64.go. They work on the
// bit masks from followKernel or classifyKernel.

func kernelSet() string { return "NEON" }

// Go's arm64 port requires NEON, so there is nothing to detect.
func whyNoKernels() string { return "" }

// classifyKernel describes the first len(dst) blocks of src. It needs at least one.
//
//go:noescape
func classifyKernel(dst []classes, src []byte)

var utf8Pairs = utf8pairs.Tables()

// base64Values has the value of each letter of the alphabet, with the top bit set.
var base64Values = func() (values [128]byte) {
	for value, letter := range base64Alphabet {
		values[letter] = 0x80 | byte(value)
	}
	return values
}()

var _, _, _ = &classOf, &utf8Pairs, &base64Values // only the assembly reads them
