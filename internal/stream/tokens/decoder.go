// Package tokens is encoding/json's Decoder on our engine: it reads values and tokens from a
// stream, with the results and errors of the Go release in use. Packages json and everywhere
// both offer it, each with its own options.
package tokens

import (
	"bytes"
	"io"

	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/memory/block"
	"github.com/machjson/machjson/internal/report/standard"
	"github.com/machjson/machjson/internal/stdlib"
	"github.com/machjson/machjson/internal/stream/values"
	"github.com/machjson/machjson/internal/text/cursor"
	"github.com/machjson/machjson/internal/verify"
)

// A Decoder reads values and tokens from a stream, as [encoding/json.Decoder] does.
type Decoder struct {
	stream   values.Stream
	settings *decode.Settings // shared with other decoders
	at       cursor.Cursor
	ended    bool // Decode has returned io.EOF, and will again

	lazyFiller bool // the dialect's, which every token asks for

	separatorEnd int64 // the offset after the last comma or colon

	// filler counts the space, and the separator, that the stream has passed on the way to the next
	// token, but that encoding/json would not have consumed yet.
	filler int64

	// scanned counts what lay in values, and in space that Decode passed.
	// Syntax errors have that as their offset, unless the dialect counts from the root.
	scanned int64

	// successor takes over at the first thing that is not well-formed.
	successor *successor
	failure   *failure

	boxes block.Boxes // for tokens

	// pacer is set only in a decoder that must read exactly as encoding/json does.
	pacer *pacer
}

// Attach gives a new decoder its reader. It will read ahead, but never wait for more than the next
// value needs. The settings must never change.
func (d *Decoder) Attach(r io.Reader, settings *decode.Settings) {
	d.settings, d.lazyFiller = settings, settings.Schema.LazyFiller
	d.stream.Attach(r)
}

// UseNumber makes numbers in an interface a json.Number instead of a float64.
func (d *Decoder) UseNumber() { d.set(decode.UseNumber) }

// DisallowUnknownFields makes a key that names no field of a struct an error.
func (d *Decoder) DisallowUnknownFields() { d.set(decode.RejectUnknown) }

func (d *Decoder) set(option decode.Options) {
	d.settings = new(*d.settings)
	d.settings.Options |= option
}

// Decode stores the next value in what v points to.
func (d *Decoder) Decode(v any) error {
	d.pacer.beginCall()
	switch {
	case d.failure != nil:
		return d.failure.err
	case d.successor != nil:
		return d.successor.decode(v)
	case d.ended:
		return io.EOF
	}
	if separator := d.at.Separator(); separator != 0 && d.at.AfterSeparator().TakesValue() {
		if d.stream.Ready() != separator {
			if c, err := d.peek(); c != separator {
				return d.handOver(err, false).decode(v)
			}
		}
		d.passSeparator()
	}
	if !d.at.TakesValue() {
		return d.handOver(nil, false).decode(v)
	}
	before, space := d.stream.Offset(), int64(0)
	if d.stream.Ready() == 0 {
		_, err := d.stream.Peek()
		space = d.stream.Offset() - before
		d.scanned += space
		d.filler += space
		if d.ended = d.isCleanEnd(err); d.ended {
			d.stream.Settle()
			return io.EOF
		}
		if err != nil {
			return d.handOver(err, true).decode(v)
		}
	}
	if d.pacer != nil && d.pacer.waitsPast() {
		if _, problem, err := d.next(); problem != nil || err != nil {
			return d.fail(v, problem, err, space)
		}
	}
	if verify.Due() {
		return d.verified(v, before, space)
	}
	return d.value(v, before, space)
}

// verified is value for a call that is repeated on encoding/json. It reads all of the value first, so
// that a slow reader does not keep other calls from being verified.
func (d *Decoder) verified(v any, before, space int64) error {
	d.pacer.beginValue()
	text, problem, err := d.stream.Next()
	if d.pacer.endValue(); problem != nil || err != nil {
		return d.fail(v, problem, err, space)
	}
	text, opts := bytes.Clone(text), d.settings.Options
	var badSyntax error // such as nesting that is too deep only with what lies around the value
	return verify.Decoding{
		Call: "Decode", Target: v, InStream: true,
		Ours: func(target any) error {
			err := d.value(target, before, space)
			if d.failure != nil || d.successor != nil {
				badSyntax = err
			}
			return err
		},
		Standard: func(target any) error {
			if badSyntax != nil {
				return badSyntax
			}
			return stdlib.UnmarshalWith(text, target, opts&decode.UseNumber != 0, opts&decode.RejectUnknown != 0)
		},
	}.Run()
}

// value decodes the value at hand, which lies so much space after the offset before.
func (d *Decoder) value(v any, before, space int64) error {
	outside := 0
	if d.settings.Schema.DepthOfStream {
		outside = d.at.Depth()
	}
	d.pacer.beginValue()
	filler := d.filler
	d.filler = 0 // a method may ask for the offset
	src, problem, err := d.stream.Decode(d.settings, v, outside)
	d.pacer.endValue()
	if err != nil || problem != nil && problem.Cause == decode.Syntax {
		d.filler = filler
		return d.fail(v, problem, err, space)
	}
	d.scanned += int64(len(src))
	d.at.PassValue()
	if problem != nil {
		if !d.settings.Schema.PathsFromRoot { // then offsets count the space before the value
			problem.Shift = space
		}
		err = standard.Translate(problem, src, before+space)
	}
	d.stream.Settle()
	return err
}

func (d *Decoder) isCleanEnd(err error) bool {
	return err == io.EOF && d.at.Place == cursor.Top //nolint:errorlint // only the bare EOF ends a stream
}

// Buffered returns what has been read but not consumed. It is good until the next call.
func (d *Decoder) Buffered() io.Reader {
	switch s := d.heir(); {
	case d.pacer != nil:
		return bytes.NewReader(d.pacer.buffered())
	case s != nil:
		return io.MultiReader(s.buffered(), bytes.NewReader(d.stream.Buffered()))
	}
	return bytes.NewReader(d.stream.Buffered())
}

// InputOffset returns the offset in the stream that lies between the last token and the next.
func (d *Decoder) InputOffset() int64 {
	if s := d.heir(); s != nil {
		return s.offset()
	}
	return d.stream.Offset() - d.filler
}
