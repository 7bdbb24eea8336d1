//go:build !purego && !easyjson_nounsafe && !appengine

package scan

// haveCounter says that the function below exists. Another instruction set need not supply it.
const haveCounter = true

// validateAndCountKernel is tryDocument in the form of a kernel. It finds the last byte of b, and leaves
// c.commas at zero only if the document is tight.
func validateAndCountKernel(c *carried, b []byte, i int) (at int, found bool) {
	ok, tight := tryDocument(b, i)
	if !ok {
		return len(b), false
	}
	if !tight {
		c.commas = 1
	}
	return len(b) - 1, true
}
