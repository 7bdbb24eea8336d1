// Package jit owns executable memory and the way into it. It knows nothing of
// JSON: the compilers in package native write the code, with
// the assemblers in the sub-packages. It may import only memory and switches.
//
// # What generated code may do
//
// It never calls Go, and nothing registers it with the runtime. It gets two
// addresses from [Enter] and returns a word. It leaves alone the registers that
// the runtime's signal handler or the system reads, and may change all others:
//
//	       state  stack  result  left alone              the goroutine's stack
//	amd64  BX     CX     AX      BP, R14                 return addresses only, up to 128 bytes
//	arm64  R19    R1     R0      R18, R28, R29, FPCR     not used
//
// The runtime does not interrupt such code, so the code returns after about [Quantum]
// bytes of work, and Go then enters it again.
//
// # How it gets a name
//
// On Linux the code lies, if it fits, inside the function generatedCode, which is all padding. So the
// runtime takes it for that function, in profiles, traces and dumps, and turns a fault in it into a
// panic. To find the callers, the runtime relies on what the linker has recorded of that function's
// frame. The code keeps that true at every instruction:
//
//   - On amd64 there is no frame, so the top of the stack must be a return address. It leads to
//     enter, or from a routine back into generatedCode.
//   - On arm64 the frame is that of enter, whose stack pointer the code never moves. The return
//     address is then read from that frame, and the code is free to use the link register.
//
// The runtime never preempts a function that is written in assembly, so that does not change.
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

// NoRoom is what [WhyUnnamed] returns on a platform where code is never named.
const NoRoom = "code is named only on linux/amd64 and linux/arm64"
