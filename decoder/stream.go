package decoder

import (
	"bytes"
	"io"
	"math"
	"os"

	"github.com/machjson/machjson/rule"

	"github.com/machjson/machjson/internal/calls"
	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/report/sonic"
	"github.com/machjson/machjson/internal/schema"
	"github.com/machjson/machjson/internal/stream/values"
	"github.com/machjson/machjson/option"
)

// DefaultMaxValueBytes is the longest value that a stream takes unless it is told otherwise.
const DefaultMaxValueBytes = 1 << 30

// StreamDecoder decodes one value after another from a reader. Strings are always copied.
type StreamDecoder struct {
	settings
	stream values.Stream
	rules  *schema.Set
	err    error // ends the stream
	told   bool  // Decode has returned err
}

// NewStreamDecoder returns a decoder for r. It reads ahead, but never waits
// for more than the next value needs.
func NewStreamDecoder(r io.Reader) *StreamDecoder {
	d := &StreamDecoder{stream: values.Stream{
		MaxValue:  DefaultMaxValueBytes,
		FirstSize: uint32(min(option.DefaultDecoderBufferSize, math.MaxInt32)),
		KeptSize:  uint32(min(option.LimitBufferSize, math.MaxInt32)),
	}}
	d.stream.Attach(r)
	return d
}

// SetMaxValueBytes bounds the length of one value; a longer one is an error
// that ends the stream. Zero restores the default, and a negative n lifts the limit.
func (d *StreamDecoder) SetMaxValueBytes(n int) {
	if d.stream.MaxValue = max(n, 0); n == 0 {
		d.stream.MaxValue = DefaultMaxValueBytes
	}
}

// MaxValueBytes returns the bound on the length of one value, or zero if there is none.
func (d *StreamDecoder) MaxValueBytes() int { return d.stream.MaxValue }

// SetRules makes later values follow the given rules, or none if that is nil.
func (d *StreamDecoder) SetRules(set *rule.Set) { d.rules = (*schema.Set)(set) }

// Decode stores the next value in what v points to. It returns io.EOF at the
// end of the stream, and io.ErrUnexpectedEOF if that lies inside a value. Those,
// a reader's error and a [SyntaxError] end the stream; after any other error
// the next value can be decoded. Positions in errors count from the value's start,
// and the Src of a SyntaxError ends with the offending byte.
func (d *StreamDecoder) Decode(v any) error {
	rules := d.rules.Schema()
	if rules.Err != nil {
		d.err = rules.Err
	}
	if d.peek(); d.err != nil {
		d.told = true
		return d.err
	}
	origin := d.stream.Offset()
	engine := calls.SonicDecoding(uint64(d.opts), rules)
	src, problem, err := d.stream.Decode(&engine, v, 0)
	switch {
	case err == values.ErrCutOff: //nolint:errorlint // never wrapped
		d.err, err = io.ErrUnexpectedEOF, io.ErrUnexpectedEOF
	case err != nil:
		d.err = err
	case problem == nil:
	default:
		if problem.Cause == decode.Syntax { // what is buffered past the fault depends on the reads
			src = src[:min(len(src), problem.Start+1)]
		}
		err = sonic.TranslatePart(problem, src, origin)
		if problem.Cause == decode.Syntax || problem.Cause == decode.Refused {
			d.err = err
		}
	}
	if d.err != nil {
		d.stream.Shelve()
	}
	d.told = d.err != nil
	d.stream.Settle()
	return err
}

// peek waits for the first byte of the next value.
func (d *StreamDecoder) peek() {
	if d.err == nil {
		if _, d.err = d.stream.Peek(); d.err != nil {
			d.stream.Settle()
		}
	}
}

// More reports whether Decode has something new to return: a value, or an error other than io.EOF.
// So a loop over More sees an error that ends the stream exactly once.
//
// After a timeout from the reader, More reads again. If that works, the stream goes on.
func (d *StreamDecoder) More() bool {
	if d.told && os.IsTimeout(d.err) {
		if err := d.stream.Fill(); !os.IsTimeout(err) {
			d.stream.Unread(err)
			d.err, d.told = nil, false
		}
	}
	d.peek()
	return d.err != io.EOF && !d.told //nolint:errorlint // only the bare EOF ends a stream
}

// InputOffset returns how many bytes of the stream have been consumed.
func (d *StreamDecoder) InputOffset() int64 { return d.stream.Offset() }

// Buffered returns what has been read but not consumed. It is good until the next call.
func (d *StreamDecoder) Buffered() io.Reader { return bytes.NewReader(d.stream.Buffered()) }
