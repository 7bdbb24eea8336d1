// Package block allocates the many small values of one decoding call in a few
// large pieces, called blocks. Only a block of [SmallSize] bytes without pointers
// may serve two calls.
//
// Machine code takes from a block by moving an integer. So the free part of a
// block, a [Span], is a pair of addresses beside a real pointer that keeps the
// block alive.
//
// # What a kept value holds
//
// The garbage collector frees a block as a whole. A program that keeps one value
// therefore keeps its neighbours in the block, and all that they point to.
//
// So by default only data without pointers shares a block, of [SmallSize] bytes.
// Everything else gets an allocation of its own, from a pool of Objects or Arrays.
// Where the user has agreed to share memory, blocks grow to [Size] bytes, and
// values with pointers lie side by side in a pool of Elements.
//
// # What a wrong guess costs
//
// Block sizes follow earlier calls. Memory that is allocated on such a guess, and
// not yet used, is paid from a credit of twice the size of the input. An array that
// belongs to one slice counts as used only as far as that slice has filled it.
package block
