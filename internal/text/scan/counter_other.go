//go:build !amd64 || purego || easyjson_nounsafe || appengine

package scan

const haveCounter = false

func validateAndCountKernel(*carried, []byte, int) (int, bool) {
	panic("no counting kernel in this build")
}

// tryDocument is tryContainer for a container that only space may follow. It never knows b to be tight.
func tryDocument(b []byte, i int) (ok, tight bool) {
	end, ok := tryContainer(b, i, 0)
	return ok && SkipSpace(b, end) == len(b), false
}
