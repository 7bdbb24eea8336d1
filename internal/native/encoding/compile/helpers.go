//go:build amd64 || arm64

// This file lists the leaf routines, and adds to a program those that it uses.

package compile

import "github.com/machjson/machjson/internal/jit/macro"

// A leafWriter writes the code that names instructions. Its methods are in the files named for an
// instruction set. Where the two assemblers have a method of one name, it has the native one.
type leafWriter struct {
	*compiler
	*native
}

type native = macro.Native

// A helper is a leaf routine. Unlike the routine for a type it is really called, so it must have
// returned, or have made its return address the place to resume at, before an exit.
type helper int

// A helper may use those listed after it.
const (
	writeString   helper = iota // the regLength bytes at regArg, escaped; it may exit with NeedString
	writeBase64                 // the same as base64; after the signal it needs room and another call
	writeNumber                 // the json.Number at regArg, unless it leaves regLength zero
	writeFloat32                // the float at regArg; after the signal it has written nothing
	writeFloat64                // likewise
	writeDecimal                // the digits that those two have chosen
	writeSigned                 // the integer in regLength
	writeUnsigned               // likewise
	helperCount
)

// helper returns the label of h, which usedHelpers will then write.
func (c *compiler) helper(h helper) macro.Label {
	if c.helpers[h] == 0 {
		c.helpers[h] = c.NewLabel()
	}
	return c.helpers[h]
}

func (c *compiler) usedHelpers() {
	for h, code := range [helperCount]struct {
		name string
		emit func()
	}{
		writeString:   {"string", c.leaves.stringHelper},
		writeBase64:   {"base64", c.leaves.base64Helper},
		writeNumber:   {"number", c.numberHelper},
		writeFloat32:  {"float32", func() { c.leaves.floatHelper(single) }},
		writeFloat64:  {"float64", func() { c.leaves.floatHelper(double) }},
		writeDecimal:  {"decimal", c.leaves.decimalHelper},
		writeSigned:   {"signed", c.leaves.signedHelper},
		writeUnsigned: {"unsigned", c.leaves.unsignedHelper},
	} {
		if c.helpers[h] != 0 {
			c.Align(64)
			c.Symbol(code.name)
			c.Bind(c.helpers[h])
			code.emit()
			c.rareCode()
		}
	}
}

// pieceRoutine writes the code behind Machine.RunPiece.
func (c *compiler) pieceRoutine() macro.Label {
	start := c.Here()
	c.Call(c.helper(writeString))
	c.exit(NeedRoom, start)
	return start
}
