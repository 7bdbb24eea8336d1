// Package jit owns executable memory and the way into it. The compilers in its
// sub-packages produce the code.
//
// Generated code is a leaf: it never calls Go and the runtime never learns of
// it. It gets its state's address in BX, returns a word in AX, leaves BP and
// R14 alone, pushes at most 128 bytes, and may change every other register.
// It cannot be preempted, so it returns after about [Quantum] bytes of work.
package jit

// Quantum is how many bytes machine code handles before it lets the scheduler
// and the garbage collector in.
const Quantum = 64 << 10
