//go:build amd64 || arm64

// This file writes the code for json.Number.

package compile

import (
	"github.com/machjson/machjson/internal/encode/plan"
	"github.com/machjson/machjson/internal/jit/macro"
)

// longestNumber leaves a byte of scalarRoom for the comma.
const longestNumber = scalarRoom - 1

func (c *compiler) number(n *plan.Node, p source) {
	c.flush()
	c.pointAt(p)
	c.Call(c.helper(writeNumber))
	done := c.NewLabel()
	c.JumpIfZero(regLength, c.rarely(func() {
		c.exitAt(NeedValue, Site{Node: n}, argument)
		c.Jump(done)
	}))
	c.Bind(done)
	c.written += longestNumber
}

// numberHelper copies the string at regArg if it is a short number without an exponent. Otherwise it
// sets regLength to zero, and changes neither regArg nor regOut.
func (c *compiler) numberHelper() {
	const char, index, text = t0, t1, t2
	unsigned, valid, decline := c.NewLabel(), c.NewLabel(), c.NewLabel()
	copyChar := func() {
		c.Load(macro.Bits8, char, macro.Indexed(text, index, 1, 0))
		c.Store(macro.Bits8, macro.Indexed(regOut, index, 1, 0), char)
	}
	// step moves on to the next character, and copies it.
	step := func(atEnd macro.Label) {
		c.Add(index, macro.Imm(1))
		c.JumpIf(index, macro.Equal, regLength, atEnd)
		copyChar()
	}
	// digits passes one or more digits, and leaves the character after them minus '0'.
	digits := func() {
		c.Sub(char, macro.Imm('0'))
		c.JumpIf(char, macro.Above, macro.Imm(9), decline)
		next := c.Here()
		step(valid)
		c.Sub(char, macro.Imm('0'))
		c.JumpIf(char, macro.BelowEq, macro.Imm(9), next)
	}
	c.Move(text, argument.at(0))
	c.Move(regLength, argument.at(secondWord))
	c.JumpIfZero(text, decline)
	c.JumpIfZero(regLength, decline)
	c.JumpIf(regLength, macro.Above, macro.Imm(longestNumber), decline)
	c.Clear(index)
	copyChar()
	c.JumpIf(char, macro.NotEqual, macro.Imm('-'), unsigned)
	step(decline)
	c.Bind(unsigned)

	fraction := c.NewLabel()
	c.JumpIf(char, macro.Equal, macro.Imm('0'), c.rarely(func() { // no digit may follow it
		step(valid)
		c.Jump(fraction)
	}))
	digits()
	c.Add(char, macro.Imm('0'))
	c.Bind(fraction)
	c.JumpIf(char, macro.NotEqual, macro.Imm('.'), decline)
	step(decline)
	digits()
	c.Bind(decline)
	c.Clear(regLength)
	c.Bind(valid)
	c.Add(regOut, regLength)
	c.Return()
}
