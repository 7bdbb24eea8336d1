package main

import (
	"bufio"
	"cmp"
	"io"

	"github.com/machjson/machjson/cmd/machjson/internal/sortkeys"
	"github.com/machjson/machjson/internal/stream/lines"
	"github.com/machjson/machjson/internal/text/scan"
)

// A style says how a printer lays out JSON.
type style struct {
	indent         string
	compact, sorts bool
	verbatim       bool // values keep the space in them, and get none
	raw            bool // a value that is a string is printed as its text
}

const defaultIndent = "  "

// A printer lays out valid JSON that comes whole or in the walker's pieces.
// Unless its style is compact or verbatim, it takes only one value.
type printer struct {
	style
	out *bufio.Writer
	buf []byte
	err error // from out, which repeats its first error for ever

	inPieces bool // the current value is a container that has begun
}

func newPrinter(w io.Writer, s style) *printer {
	if !s.compact && !s.verbatim {
		w = scan.NewIndenter(w, "", s.indent)
	}
	return &printer{style: s, out: bufio.NewWriterSize(w, 64<<10)}
}

// Value prints a whole value, or a whole key or item of one that comes in pieces.
func (p *printer) Value(text []byte) {
	isContainer := text[0] == '[' || text[0] == '{'
	switch {
	case isContainer && (p.compact || p.sorts):
		p.buf = scan.AppendCompacted(p.buf[:0], text)
		text = p.buf
	case p.raw && !p.inPieces && text[0] == '"':
		p.buf, _ = scan.Unquote(p.buf[:0], text[1:len(text)-1], false)
		text = p.buf
	}
	if isContainer && p.sorts {
		p.err = sortkeys.Write(p.out, text)
	} else {
		_, p.err = p.out.Write(text)
	}
}

// Punctuation prints a bracket or a separator.
func (p *printer) Punctuation(c byte) {
	p.inPieces = true
	p.err = p.out.WriteByte(c)
}

// endValue ends the line after a value.
func (p *printer) endValue() error {
	p.inPieces = false
	p.err = p.out.WriteByte('\n')
	return p.err
}

// printLines prints what convert makes of each line of in, and finishes.
func (p *printer) printLines(in *input, convert conversion) error {
	return p.finish(in.eachLine(p.keepingUp(in), func(line []byte, afterRS bool) error {
		line, err := convert(line)
		if err != nil {
			return err
		}
		if afterRS { // a sequence of RFC 7464 stays one
			p.Punctuation(lines.RS)
		}
		p.Value(line)
		return p.endValue()
	}))
}

// finish writes what is buffered. A failure to do so goes before the error of the work,
// because the user has been told about that one already, or it is a consequence.
func (p *printer) finish(err error) error { return cmp.Or(p.out.Flush(), err) }

// untilFailure ends r once output has failed, so that a full disk does not cost a pass over the input.
func (p *printer) untilFailure(r io.Reader) io.Reader { return guardedReader{r, p, false} }

// keepingUp is untilFailure for JSON Lines. Output is written before each read,
// which may wait for a live source.
func (p *printer) keepingUp(r io.Reader) io.Reader { return guardedReader{r, p, true} }

type guardedReader struct {
	io.Reader
	printer *printer
	flushes bool
}

func (g guardedReader) Read(b []byte) (int, error) {
	if err := g.printer.failure(g.flushes); err != nil {
		return 0, err
	}
	return g.Reader.Read(b)
}

// failure returns the error that output has met, if it has.
func (p *printer) failure(flushFirst bool) error {
	if flushFirst {
		p.err = p.out.Flush()
	}
	return p.err
}
