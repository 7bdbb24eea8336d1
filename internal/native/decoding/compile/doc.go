// Package compile turns a decoding plan into machine code.
//
// The code that follows the shape of a type is written once, on package macro.
// The leaf routines, which work on the bytes of strings, numbers, keys and
// space, are in the files named for an instruction set. docs/machine-code.md
// shows how to print the code for a type.
//
// # Exits
//
// The code handles what is common, and returns to Go for all else. It returns
// the index of a [Site], which says what Go must do and at which [Place] the code
// goes on afterwards. Bad syntax is reported without detail: Go finds the place.
//
// # The limit and the tail
//
// The code does not test for the end of the input before each read. It returns
// once its cursor has reached [Machine.Limit], and reads at most [Margin] bytes
// beyond that. Go keeps the limit that far from the end. It copies the last
// bytes, the tail, to a larger buffer and adds a zero byte, which is valid
// nowhere in JSON and so stops the code.
//
// # Frames
//
// The processor's stack does not survive an exit, so the code keeps a [Frame]
// for each pointer, list, map and routine that it is inside of. The frames are
// part of a [Stack], where the garbage collector sees them at every exit. A method
// that unlinks a value therefore cannot free it under the code.
//
// Only a routine tests for room, as it is entered. For the rest, the compiler counts
// the frames as it writes them: see [Program.Frames].
//
// # Keys
//
// A struct's code tests for one key after another, in the order of the fields or in that which
// [orders.Orders] gives. Any other key is looked up in a table, and counted in [Machine.Lookups].
//
// # Blocks
//
// The code cannot allocate. It takes memory from the blocks of a [block.Arena] by
// moving an address, and returns to Go when a block and the stock behind it are used up.
//
// # Pointers
//
// The code has no write barrier. The barrier exists to show the collector the
// old and the new value of a word, so the code writes a pointer word itself
// only when neither needs showing: the old value is nil, and the new one points
// into static data or into an allocation that the Machine's owner holds by an
// ordinary pointer. Go adds and drops those pointers with a barrier, so the
// allocation is marked in every cycle during which it is held. A string that
// replaces another goes through the [Slots]; any other replacement is left to Go.
package compile
