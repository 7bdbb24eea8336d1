// Package compile turns an encoding plan into machine code. One compilation serves every option,
// because the few options that the code must know are [Flags] in the [Machine].
//
// The code that follows the shape of a type is written once, on package macro. The helpers, which
// write strings and numbers, are in the files named for an instruction set. docs/machine-code.md
// shows how to print the code for a type.
//
// # Exits
//
// The code cannot call Go. When it needs help, or has run long enough, it notes where to go on
// and returns an [Exit]. Go does what the exit asks for and enters the code again. An exit that
// concerns a value carries the value's address, and the index of a site that gives its plan.
//
// # Frames
//
// The goroutine's stack does not survive an exit, so the code keeps its own: one frame in the
// Machine for each pointer, loop and routine that it is inside of.
//
// # Interfaces
//
// All programs keep to the same registers, frames and room, so one can call the routine of another.
// That is how a run writes what an interface holds, once Go has noted a [Target] for the type. An
// exit therefore also says which program has made it.
//
// # The garbage collector
//
// The code only reads Go's memory and writes bytes, so it needs no write barrier. But it holds
// addresses as integers, which keep nothing alive, and while Go serves an exit a method or another
// goroutine may unlink the very values that the code is inside of. So every exit ends by copying
// those addresses to [Held], where the collector finds them. Go has no step to remember.
//
// # Room
//
// The code does not test for room before each store. It may write up to [Slack] bytes past its
// limit, and the compiler adds a test wherever the worst case would come near that.
package compile
