// Package jit owns executable memory and the way into it. It knows nothing of
// JSON: the compilers in package native write the code, with
// the assemblers in the sub-packages. It may import only memory and switches.
//
// # What generated code may do
//
// It never calls Go, and the runtime never learns that it exists. It gets two
// addresses from [Enter] and returns a word. It leaves alone the registers that
// the runtime's signal handler or the system reads, and may change all others:
//
//	       state  stack  result  left alone              the goroutine's stack
//	amd64  BX     CX     AX      BP, R14                 up to 128 bytes pushed
//	arm64  R19    R1     R0      R18, R28, R29, FPCR     not used
//
// The runtime cannot interrupt code that it does not know, so the code returns
// after about [Quantum] bytes of work, and Go then enters it again.
//
// # What the garbage collector sees
//
// While generated code runs, the collector cannot scan this goroutine. It can do
// so as soon as the code has returned, before any Go statement has run. Whatever
// the code will need when it resumes must therefore be visible already.
//
// So each engine gives the code a few pointer variables on the goroutine's own
// stack, in which the code keeps the address of everything that it is inside of.
// Stores to a stack need no write barrier, and a stack is scanned in one piece.
// Neither is true of pointers in the heap.
package jit

// Quantum is how many bytes machine code handles before it lets the scheduler
// and the garbage collector in.
const Quantum = 64 << 10
