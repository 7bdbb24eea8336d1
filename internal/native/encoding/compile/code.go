// This file describes compiled code to the Go side.

package compile

import (
	"github.com/machjson/machjson/internal/encode/plan"
	"github.com/machjson/machjson/internal/jit"
)

// Code is the machine code for a node and what it reaches. Entry is zero if there will be none.
type Code struct {
	Entry   uintptr // where Go enters to begin a run
	Resume  uintptr // where it enters after an exit
	Routine uintptr // where other code jumps to write a value
	Piece   uintptr // writes part of a long string, if the code writes any
	Sites   []Site
	Pages   *jit.Code // kept alive from here
	// Refusal is set if the code could not be installed. Once it no longer holds, another try may follow.
	Refusal *jit.Refusal
}

// A Site is a place at which machine code asks Go for help with a node or a field.
type Site struct {
	Node  *plan.Node
	Field *plan.Field
	Depth int // the sum of Node.Depth over the open values of the current routine
}
