package machjson

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"reflect"
	"slices"
	"time"

	"github.com/machjson/machjson/decoder"
	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/encode"
)

// A SeqOption adjusts [Lines], [Elements] or [EncodeSeq]. Each ignores those that are not meant for it.
type SeqOption func(*seqSettings)

type seqSettings struct {
	config            Config
	parallel, asLines bool
}

// WithConfig uses c in place of the default configuration. Under [Config.TrustUTF8] or
// [Config.ValidateString] a record that is not UTF-8 is no error: its bytes are kept, or replaced.
func WithConfig(c Config) SeqOption { return func(s *seqSettings) { s.config = c } }

// Parallel makes [Lines] decode on all cores. Records still come in order, on
// the caller's goroutine. It reads up to a few megabytes ahead, and methods such
// as UnmarshalJSON run on several goroutines at once. If a live source pauses
// after a burst of 4 KB or more, records may wait for its next input.
func Parallel() SeqOption { return func(s *seqSettings) { s.parallel = true } }

// AsLines makes [EncodeSeq] write JSON Lines instead of an array.
func AsLines() SeqOption { return func(s *seqSettings) { s.asLines = true } }

func settle(options []SeqOption) (s seqSettings) {
	for _, apply := range options {
		if apply != nil {
			apply(&s)
		}
	}
	return s
}

// decoding returns the engine's settings, and the limit on one record or 0.
func (s seqSettings) decoding() (settings decode.Settings, limit int) {
	f := s.config.freeze()
	f.checkDecoding()
	return f.forBytes, max(cmp.Or(s.config.MaxValueBytes, decoder.DefaultMaxValueBytes), 0)
}

// refusesBadUTF8 reports whether a record that is not UTF-8 is a bad one.
func (s seqSettings) refusesBadUTF8() bool { return !s.config.TrustUTF8 && !s.config.ValidateString }

// A recordSource hands out the variables that records are decoded into.
type recordSource[T any] struct {
	shared *T // nil if each record needs its own
}

func newRecordSource[T any]() recordSource[T] {
	if hasReceiver(reflect.TypeFor[T]()) {
		return recordSource[T]{}
	}
	return recordSource[T]{new(T)}
}

// next returns a zero record, which may be the one that it returned before.
func (s recordSource[T]) next() *T {
	if s.shared == nil {
		return new(T)
	}
	var zero T
	*s.shared = zero
	return s.shared
}

// hasReceiver reports whether a method may be called with, and keep, an address inside a variable of type t.
func hasReceiver(t reflect.Type) bool {
	switch {
	case t == reflect.TypeFor[time.Time]():
		return false
	case reflect.PointerTo(t).NumMethod() > 0, t.Kind() == reflect.Interface && t.NumMethod() > 0:
		return true
	case t.Kind() == reflect.Array:
		return hasReceiver(t.Elem())
	case t.Kind() == reflect.Struct:
		for field := range t.Fields() {
			if hasReceiver(field.Type) {
				return true
			}
		}
	}
	return false
}

// EncodeSeq writes the values of seq to w as one array and a newline, or as
// lines with [AsLines]. It holds about 64 KB at a time, or one value if that is larger.
//
// If a value cannot be encoded, those before it are written and an array is
// left open, so that no reader takes it for complete. An error from w is
// returned unchanged.
func EncodeSeq[T any](w io.Writer, seq iter.Seq[T], options ...SeqOption) error {
	const flushAt = 64 << 10
	s := settle(options)
	if err := s.config.Rules.Err(); err != nil {
		return err
	}
	settings := s.config.freeze().encoder
	buf := make([]byte, 0, 4<<10)
	if s.asLines {
		settings.Options |= encode.CompactMarshaler // a method's output may have line breaks
	} else {
		buf = append(buf, '[')
	}
	flush := func() error {
		n, err := w.Write(buf)
		if err == nil && n < len(buf) {
			err = io.ErrShortWrite
		}
		buf = buf[:0]
		return err
	}
	current, count := new(T), 0 // behind a pointer, like the element of a slice
	for *current = range seq {
		whole := len(buf)
		if count > 0 && !s.asLines {
			buf = append(buf, ',')
		}
		var err error
		buf, err = settings.Append(buf, current)
		if err != nil {
			buf = buf[:whole]
			return errors.Join(fmt.Errorf("machjson: value %d: %w", count, err), flush())
		}
		if count++; s.asLines {
			buf = append(buf, '\n')
		}
		if len(buf) >= flushAt {
			if err := flush(); err != nil {
				return err
			}
		}
		if cap(buf) < 2*flushAt && 2*len(buf) > cap(buf) { // room to encode in place
			buf = slices.Grow(buf, 2*flushAt)
		}
	}
	if !s.asLines {
		buf = append(buf, ']', '\n')
	}
	if len(buf) == 0 {
		return nil
	}
	return flush()
}
