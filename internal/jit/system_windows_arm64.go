//go:build !purego

// This file makes new code visible to the other cores under Windows.

package jit

import "syscall"

var flushProcessWriteBuffers = kernel32.NewProc("FlushProcessWriteBuffers")

// showToOtherProcessors does the second step that native_arm64.go lists.
//
// FlushProcessWriteBuffers interrupts every core that runs the process, and to take an interrupt is
// a context synchronization event. But Microsoft documents the call only for the visibility of
// writes, so each entry runs its own barrier as well.
func showToOtherProcessors() error {
	if err := flushProcessWriteBuffers.Find(); err != nil {
		return err
	}
	_, _, _ = syscall.SyscallN(flushProcessWriteBuffers.Addr()) // it has no result
	barrierOnEntry.Store(1)
	return nil
}
