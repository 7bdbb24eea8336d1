package jit_test

import (
	"runtime"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/machjson/machjson/internal/testkit/engines"
)

// inChildThatCanRefuse is InChild for tests that call refuseExecutableMemory, which cannot be undone.
func inChildThatCanRefuse(t *testing.T) bool {
	t.Helper()
	if _, err := unix.PrctlRetInt(unix.PR_GET_SECCOMP, 0, 0, 0, 0); err != nil {
		t.Skipf("an emulator cannot filter system calls: %v", err)
	}
	return engines.InChild(t, "MACHJSON_JIT=eager")
}

// refuseExecutableMemory does what systemd's MemoryDenyWriteExecute does: a filter on every
// thread makes mprotect fail if it asks for PROT_EXEC.
func refuseExecutableMemory(t *testing.T) {
	t.Helper()
	refuse(t, unix.SYS_MPROTECT, 2, unix.PROT_EXEC)
}

// refuse makes a system call fail if the argument with the given index has one of the bits.
func refuse(t *testing.T, call, argument, bits uint32) {
	t.Helper()
	const callNumber, firstArgument = 0, 16 // offsets in the kernel's seccomp_data
	filter := []unix.SockFilter{
		{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: callNumber},
		{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: call, Jf: 3},
		{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: firstArgument + 8*argument},
		{Code: unix.BPF_JMP | unix.BPF_JSET | unix.BPF_K, K: bits, Jf: 1},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ERRNO | uint32(unix.EACCES)},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ALLOW},
	}
	program := &unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	runtime.LockOSThread() // both calls must come from one thread
	defer runtime.UnlockOSThread()
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		t.Fatal(err)
	}
	_, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_TSYNC, uintptr(unsafe.Pointer(program)))
	if errno != 0 {
		t.Fatal(errno)
	}
}

const refusal = "the system refuses executable memory: permission denied"

func TestRefusalFromTheStart(t *testing.T) {
	if !engines.IsChild(t) { // asking would settle the answer
		needJIT(t)
	}
	if !inChildThatCanRefuse(t) {
		return
	}
	refuseExecutableMemory(t)
	expectNoJIT(t, refusal)
	if roundTrip(t, 0) {
		t.Error("machine code ran")
	}
}

func TestRefusalAfterSomeCodeRan(t *testing.T) {
	needJIT(t)
	if !inChildThatCanRefuse(t) {
		return
	}
	if !roundTrip(t, 0) {
		t.Fatal("no machine code ran before the refusal")
	}
	refuseExecutableMemory(t)
	if roundTrip(t, 1) {
		t.Error("a new type ran as machine code")
	}
	roundTrip(t, 0)
	expectNoJIT(t, refusal)
}
