//go:build purego || !linux || !(amd64 || arm64)

// This file stands in for room_linux.go. Other systems sign or otherwise guard a program's text.

package jit

func place(code []byte, size int) (base uintptr, free func() error, err error) {
	return mapExecutable(code, size)
}

// WhyUnnamed returns why the runtime cannot name all generated code, or "".
func WhyUnnamed() string { return NoRoom }
