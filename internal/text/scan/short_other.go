//go:build !amd64 || purego || easyjson_nounsafe || appengine

package scan

// Another instruction set need not supply the kernels of short_amd64.go. These leave all to the others.

func skipShortKernel(c *carried, _ []byte, i int) (at int, found bool) {
	c.nesting = 1
	return i, false
}

func splitShortKernel(_ *carried, _ []byte, i int, _ []uint32) (at int, found bool) { return i, false }

func validateShortKernel([]byte, int) (end int) { return 0 }

const shortValue = 0
