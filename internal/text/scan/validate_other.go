//go:build !amd64 || purego || easyjson_nounsafe || appengine

package scan

// Only amd64 has kernels of their own for short values, for whole documents and for indenting.

const shortValue = 0

func validateShortKernel([]byte, int) (end int) { return 0 }

// tryDocument is tryContainer for a container that only space may follow. It never knows b to be tight.
func tryDocument(b []byte, i int) (ok, tight bool) {
	end, ok := tryContainer(b, i, 0)
	return ok && SkipSpace(b, end) == len(b), false
}

func indentKernel(*indentProgress, []byte, []byte, []byte, []uint64, int) (finished int) { return 0 }
