//go:build !purego && !easyjson_nounsafe && !appengine

package scan

const haveBase64Kernel = true

// decodeBase64Kernel decodes whole blocks, at least one, up to the first that has a byte outside
// the alphabet. dst has room for them all.
//
//go:noescape
func decodeBase64Kernel(dst, src []byte) (read int)
