package machjson

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/machjson/machjson/decoder"
	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/encode"
)

// A SeqOption adjusts [Lines], [Elements] or [EncodeSeq]. Each ignores those that are not meant for it.
type SeqOption func(*seqSettings)

type seqSettings struct {
	config            Config
	configured        bool // config was given
	parallel, asLines bool
}

// WithConfig uses c in place of the default configuration. Invalid UTF-8 is then
// no error, but is kept or replaced as [Config.ValidateString] says.
func WithConfig(c Config) SeqOption {
	return func(s *seqSettings) { s.config, s.configured = c, true }
}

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
	settings := s.config.freeze().encodeSettings()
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
