//go:build !unix

// This file has the parts of running another program that differ outside Unix.

package gowrap

import (
	"os"

	"github.com/machjson/machjson/cmd/machjson/internal/signals"
)

var endingSignals = []os.Signal{os.Interrupt}

// runTool runs a command line, and returns its exit code.
func runTool(line []string) (exitCode int, err error) {
	caught, release := signals.Catch(endingSignals...)
	defer release()
	state, err := runChild(line, caught)
	if err != nil {
		return 0, err
	}
	return state.ExitCode(), nil
}

// endLike returns a child's exit code.
func endLike(child *os.ProcessState) (exitCode int) { return child.ExitCode() }
