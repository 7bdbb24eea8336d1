//go:build !linux

package atomicfile

import "io/fs"

// canBeImitated is false here, because each of these systems has access lists of its own kind, which
// Go offers no way to read.
func canBeImitated(fs.FileInfo) bool { return false }

func copyAttributes(_, _ string) error { return nil }
