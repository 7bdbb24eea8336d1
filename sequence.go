package machjson

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"reflect"
	"slices"
	"sync"

	"github.com/machjson/machjson/decoder"
	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/encode"
)

// A SeqOption adjusts [Lines], [Elements] or [EncodeSeq]. Each ignores those that are not meant for it.
type SeqOption func(*seqSettings)

type seqSettings struct {
	*frozen
	parallel, asLines bool
}

// WithConfig uses c in place of the default configuration. Under [Config.TrustUTF8] or
// [Config.ValidateString] a record that is not UTF-8 is no error: its bytes are kept, or replaced.
func WithConfig(c Config) SeqOption {
	f := c.freeze()
	return func(s *seqSettings) { s.frozen = f }
}

// Parallel makes [Lines] and [Elements] decode on all cores. Records still come in order, on
// the caller's goroutine. It reads up to a few megabytes ahead, and methods such
// as UnmarshalJSON run on several goroutines at once. If a live source pauses
// after a burst of 4 KB or more, records may wait for its next input.
func Parallel() SeqOption { return func(s *seqSettings) { s.parallel = true } }

// AsLines makes [EncodeSeq] write JSON Lines instead of an array.
func AsLines() SeqOption { return func(s *seqSettings) { s.asLines = true } }

func settle(options []SeqOption) *seqSettings {
	s := &seqSettings{frozen: defaults}
	for _, apply := range options {
		if apply != nil {
			apply(s)
		}
	}
	return s
}

// errStopped ends a sequence whose caller has left the loop.
var errStopped = errors.New("machjson: the loop has been left")

// conclude yields the error that has ended a sequence, if there is one.
func conclude[T any](err error, yield func(T, error) bool) {
	if err != nil && err != errStopped { //nolint:errorlint // never wrapped
		yield(*new(T), public(err))
	}
}

// A recordDecoder has what [Lines] and [Elements] need for each record. Goroutines may share it.
type recordDecoder[T any] struct {
	settings   decode.Settings
	engine     *decode.Decoder
	limit      int  // on the length of a record, or 0
	checksText bool // a record that is not UTF-8 is a bad one
	inRuns     bool // no user's code runs, so records may be decoded ahead, and again
}

func newRecordDecoder[T any](s *seqSettings) (*recordDecoder[T], error) {
	s.checkDecoding()
	engine, err := s.forBytes.DecoderFor(reflect.TypeFor[*T]())
	if err != nil {
		return nil, err
	}
	return &recordDecoder[T]{
		settings:   s.forBytes,
		engine:     engine,
		limit:      max(cmp.Or(s.config.MaxValueBytes, decoder.DefaultMaxValueBytes), 0),
		checksText: !s.config.TrustUTF8 && !s.config.ValidateString,
		inRuns:     engine.Plan.Root.Inert && s.config.Rules == nil, // a rule may be about []T
	}, nil
}

// fresh returns a zero variable for the next record. That may be last, the one before it.
func (d *recordDecoder[T]) fresh(last *T) *T {
	if last == nil || d.engine.LendsReceiver {
		return new(T)
	}
	var zero T
	*last = zero
	return last
}

// EncodeSeq writes the values of seq to w as one array and a newline, or as
// lines with [AsLines]. It holds about 64 KB at a time, or one value if that is larger.
//
// If a value cannot be encoded, those before it are written and an array is
// left open, so that no reader takes it for complete. An error from w is
// returned unchanged. For a source that can fail, use [EncodeSeq2].
func EncodeSeq[T any](w io.Writer, seq iter.Seq[T], options ...SeqOption) error {
	return encodeSeq(w, seq, new(error), settle(options))
}

// EncodeSeq2 is [EncodeSeq] for a source that can fail, such as [Lines] or the rows of a query.
// Its first error ends the output and is returned unchanged: the values before it are written,
// and an array is left open.
func EncodeSeq2[T any](w io.Writer, seq iter.Seq2[T, error], options ...SeqOption) error {
	var failure error
	return encodeSeq(w, func(yield func(T) bool) {
		for value, err := range seq {
			if failure = err; err != nil || !yield(value) {
				return
			}
		}
	}, &failure, settle(options))
}

// encodeSeq looks at failure once seq has ended, to learn whether it is complete.
func encodeSeq[T any](w io.Writer, seq iter.Seq[T], failure *error, s *seqSettings) error {
	if err := s.config.Rules.Err(); err != nil {
		return err
	}
	settings, out := s.encoder, seqOutputs.Get().(*seqOutput)
	if s.asLines {
		settings.Options |= encode.CompactMarshaler // a method's output may have line breaks
	} else {
		out.text = append(out.text, '[')
	}
	var loop struct { // one allocation for all that the loop's body changes
		current T // behind a pointer, like the element of a slice
		series  encode.Series
		count   int
	}
	loop.series = settings.Series(&loop.current)
	for loop.current = range seq {
		text := out.text
		if loop.count > 0 && !s.asLines {
			text = append(text, ',')
		}
		text, err := loop.series.Append(text)
		if err != nil {
			return errors.Join(fmt.Errorf("machjson: value %d: %w", loop.count, err), out.flush(w))
		}
		if loop.count++; s.asLines {
			text = append(text, '\n')
		}
		if out.text = text; len(text) >= flushAt {
			if err := out.flush(w); err != nil {
				return err
			}
		}
	}
	loop.series.Close()
	if !s.asLines && *failure == nil {
		out.text = append(out.text, ']', '\n')
	}
	err := out.flush(w)
	if cap(out.text) <= 4*flushAt {
		seqOutputs.Put(out)
	}
	if err != nil && *failure != nil {
		return errors.Join(*failure, err)
	}
	return cmp.Or(*failure, err)
}

const flushAt = 64 << 10

// A seqOutput holds what [EncodeSeq] has not written yet.
type seqOutput struct{ text []byte }

var seqOutputs = sync.Pool{New: func() any { return &seqOutput{make([]byte, 0, 4<<10)} }}

func (o *seqOutput) flush(w io.Writer) error {
	if len(o.text) == 0 {
		return nil
	}
	n, err := w.Write(slices.Clip(o.text)) // what lies beyond may be another call's text
	if err == nil && n < len(o.text) {
		err = io.ErrShortWrite
	}
	o.text = o.text[:0]
	return err
}
