//go:build !unix

package atomicfile

import (
	"io/fs"
	"os"
	"syscall"
)

var endingSignals = []os.Signal{os.Interrupt, syscall.SIGTERM}

// copyOwner does nothing here: Go cannot set owners on these systems.
func copyOwner(*os.File, fs.FileInfo) error { return nil }
