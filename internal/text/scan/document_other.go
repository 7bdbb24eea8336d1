//go:build !amd64 || purego || easyjson_nounsafe || appengine

package scan

// tryDocument is tryContainer for a container that only space may follow. It never knows b to be tight.
func tryDocument(b []byte, i int) (ok, tight bool) {
	end, ok := tryContainer(b, i, 0)
	return ok && SkipSpace(b, end) == len(b), false
}
