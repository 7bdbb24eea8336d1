//go:build !amd64 || purego || easyjson_nounsafe || appengine

package scan

const haveBase64Kernel = false

func decodeBase64Kernel(_, _ []byte) int { panic("no base64 kernel in this build") }
