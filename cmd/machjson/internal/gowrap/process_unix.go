//go:build unix

// This file has the parts of running another program that rely on Unix.

package gowrap

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"

	"github.com/machjson/machjson/cmd/machjson/internal/signals"
)

var endingSignals = []os.Signal{syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM}

// runTool replaces this process by a command line. It returns only if that fails.
func runTool(line []string) (exitCode int, err error) {
	program, err := exec.LookPath(line[0])
	if err != nil {
		return 0, err
	}
	err = syscall.Exec(program, line, os.Environ())
	return 0, fmt.Errorf("%s: %w", program, err)
}

// endLike returns a child's exit code. If a signal ended the child, it sends that to this process.
func endLike(child *os.ProcessState) (exitCode int) {
	status := child.Sys().(syscall.WaitStatus)
	if !status.Signaled() {
		return child.ExitCode()
	}
	switch s := status.Signal(); s {
	case syscall.SIGHUP, syscall.SIGINT, syscall.SIGTERM, syscall.SIGKILL: // others would print our stacks
		signals.DieOf(s) // should it return, the exit code below tells the same
	}
	const shellsSignalBase = 128
	return shellsSignalBase + int(status.Signal())
}
