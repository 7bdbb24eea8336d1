//go:build amd64 || arm64

// This file chooses the string routines of a variant. Each architecture writes their instructions.

package compile

import "github.com/machjson/machjson/internal/jit/macro"

// textRoutines writes the routine for any string. When it declines, t1 is
// zero, or else more than the bytes it had written when the block was full.
func (c leafWriter) textRoutines() {
	c.copyText = c.startPiece("copy a string")
	c.text = c.copyText
	textWriter{leafWriter: c, copies: true}.write()
	if c.variant&Borrow != 0 {
		c.text = c.startPiece("borrow a string")
		textWriter{leafWriter: c, escape: c.copyText}.write()
	}
}

type textWriter struct {
	leafWriter
	copies                bool
	escape, full, decline macro.Label
}
