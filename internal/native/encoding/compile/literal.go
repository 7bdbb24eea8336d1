//go:build amd64 || arm64

// This file writes text that is known at compile time, and decides where to check for room.

package compile

import (
	"github.com/machjson/machjson/internal/jit/macro"
	"github.com/machjson/machjson/internal/memory/view"
)

// The compiler counts how far the output can have passed the limit, and checks for room only when
// that count would outgrow Slack.
const (
	// overshoot covers what wide stores write beyond the text, and closing punctuation.
	overshoot = 96

	// scalarRoom is the most that a number or a keyword adds, with its quotes and comma.
	scalarRoom = 32

	// handover is the count with which routines are entered and left.
	handover = 192

	// maxLiteral is the length above which a name is written like a string value.
	maxLiteral = 96
)

// literal adds text to the output. Adjacent literals are merged, so flush must come before any
// branch, label or other output.
func (c *compiler) literal(text string) {
	c.pending = append(c.pending, text...)
	c.written += len(text)
}

// flush stores the pending text. Of the scratch registers it changes only t1.
func (c *compiler) flush() {
	if len(c.pending) > 0 {
		c.replaceLast(0, c.pending)
		c.pending = c.pending[:0]
	}
}

// replaceLast writes text over the last n bytes of output, and moves past it.
func (c *compiler) replaceLast(n int, text []byte) {
	c.Inline("write", view.String(text))
	c.leaves.putText(-n, text)
}

// insteadJump writes text, over the last overwritten bytes of output, and jumps. It is for rare
// code, whose output the usual path has counted.
func (c *compiler) insteadJump(overwritten int, text string, to macro.Label) {
	c.replaceLast(overwritten, []byte(text))
	c.Jump(to)
}

// need makes sure of room for n more bytes.
func (c *compiler) need(n int) {
	if len(c.pending) > maxLiteral {
		c.flush()
	}
	if c.written+n > Slack-overshoot {
		c.checkRoom()
	}
}

func (c *compiler) checkRoom() {
	back := c.NewLabel()
	c.JumpIf(regOut, macro.Above, regLimit, c.rarely(func() { c.exit(NeedRoom, back) }))
	c.Bind(back)
	c.written = len(c.pending)
}

// prepareHandover gets ready to jump to or from a routine. Each routine writes something, so
// even recursion without a loop comes to a check.
func (c *compiler) prepareHandover() {
	c.flush()
	if c.written > handover {
		c.checkRoom()
	}
}

// join binds a label to which code jumps that had the given count.
func (c *compiler) join(label macro.Label, written int) {
	c.flush()
	c.Bind(label)
	c.written = max(c.written, written)
}

// dropLast takes back the last byte if it is the given one. A branch keeps the load off the chain
// of instructions that advance the output.
func (c *compiler) dropLast(unwanted byte) {
	done := c.NewLabel()
	c.JumpIf8(out(-1), macro.NotEqual, macro.Imm(unwanted), done)
	c.Sub(regOut, macro.Imm(1))
	c.Bind(done)
}
