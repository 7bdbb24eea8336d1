// This file streams the output of a call in a dialect that hands errors back.
//
// Such a call cannot simply write its buffer out when that is full. A member may still be taken
// back, if its value turns out to be empty, and an error must tell its place in the whole output.
// So only finished values are sent, and a skeleton of them stays in the buffer: the containers that
// are still open, each with the key of its current member. The buffer thus always holds the start of
// some valid document, and the engines need not know that anything has gone.

package encode

import (
	"io"
	"slices"

	"github.com/machjson/machjson/internal/memory/bulk"
	"github.com/machjson/machjson/internal/text/scan"
	"github.com/machjson/machjson/internal/text/trail"
)

// spillSize is how much output is gathered before any is sent. Most values are smaller, and are
// spared the search for their skeleton.
const spillSize = 512 << 10

// A spill sends the finished part of the output to a writer.
type spill struct {
	target   countingWriter // its Writer is nil unless the call has one
	layout   *Indentation
	indenter *scan.Indenter
	err      error // from the writer

	sent int // the length of the skeleton at the start of the buffer
	// omitted has, for each container of the skeleton, how many elements it has had beyond those that show.
	omitted []int
}

type countingWriter struct {
	io.Writer
	count int64
}

func (c *countingWriter) Write(text []byte) (int, error) {
	n, err := c.Writer.Write(text)
	c.count += int64(n)
	return n, err
}

// send writes a piece of compact text.
func (s *spill) send(text []byte) error {
	var w io.Writer = &s.target
	if s.layout != nil {
		if s.indenter == nil {
			s.indenter = scan.NewIndenter(w, s.layout.Prefix, s.layout.Indent)
		}
		w = s.indenter
	}
	if s.err == nil && len(text) > 0 {
		_, s.err = w.Write(slices.Clip(text))
	}
	return s.err
}

// sendFinished sends b up to its last comma, since all before a comma is there to stay. It returns
// what takes the place of b.
func (s *spill) sendFinished(b []byte) []byte {
	open, comma := trail.AtLastComma(b)
	if comma <= s.sent || s.send(b[s.sent:comma]) != nil {
		return b
	}
	return s.condense(b, open, comma)
}

// sendAll sends all of b, which ends where a value is to start. It returns the skeleton.
func (s *spill) sendAll(b []byte) []byte {
	_ = s.send(b[s.sent:]) // the error stays in s
	b = append(b, "0,"...)
	open, comma := trail.AtLastComma(b)
	b = s.condense(b, open, comma)
	s.sent -= len("0")
	return b[:s.sent]
}

// condense replaces b[:comma] by its skeleton, in which a zero stands for the last value.
func (s *spill) condense(b []byte, open []trail.Level, comma int) []byte {
	omitted, size := make([]int, len(open)), 0
	for depth, level := range open {
		omitted[depth] = level.Index
		if level.Start < s.sent { // it was in the last skeleton too
			omitted[depth] += s.omitted[depth]
		}
		b[size] = b[level.Start]
		size++
		if !level.InArray {
			size += copy(b[size:], b[level.KeyStart:level.KeyEnd+len(":")])
		}
	}
	b[size] = '0'
	s.sent, s.omitted = size+1, omitted
	bulk.Copy(b[s.sent:], b[comma:])
	return b[:s.sent+len(b)-comma]
}

// place completes a problem whose Output starts with a skeleton.
func (s *spill) place(f *Problem) {
	if s.sent == 0 {
		return
	}
	f.Output = s.sendFinished(f.Output)
	skeleton := f.Output[:s.sent]
	if s.layout != nil {
		skeleton, _ = scan.AppendIndented(nil, skeleton, s.layout.Prefix, s.layout.Indent)
	}
	f.OmittedBytes, f.OmittedElements = s.target.count-int64(len(skeleton)), s.omitted
}

// A passage takes what the standard package writes of one value. A small value joins the buffer like
// any other. A large one cannot be taken back, so it goes straight through.
type passage struct {
	*spill
	output []byte // before the value
	value  []byte
	isOpen bool
	passed int64 // of the target's count
}

func (p *passage) Write(text []byte) (int, error) {
	const large = 64 << 10
	if !p.isOpen {
		if p.value = append(p.value, text...); len(p.value) < large {
			return len(text), nil
		}
		p.output, p.isOpen = p.sendAll(p.output), true
		p.passed = p.target.count
		return len(text), p.send(p.value)
	}
	return len(text), p.send(text)
}

// handOverStreaming is handOver for a call that has a writer.
func (e *State) handOverStreaming(b []byte, v any) ([]byte, error) {
	p, before := &passage{spill: &e.spill, output: b}, len(b)
	err := e.standard.MarshalWrite(p, v)
	switch b = p.output; {
	case p.err != nil:
		return nil, p.err
	case err != nil:
		if p.isOpen {
			p.target.count = p.passed // the error counts from the start of the value
		}
		return nil, e.fail(b, Problem{Cause: Foreign, Err: err})
	case !p.isOpen:
		return e.appendLaidOut(b, p.value), nil
	}
	p.sent++
	e.filledSize += before - len(b) + len(p.value)
	return e.Reserve(append(b, '0'), StepRoom), nil // the digit holds the value's place
}
