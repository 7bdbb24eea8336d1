// This file hands a stream over to encoding/json once something has gone wrong in it.

package tokens

import (
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/report/standard"
	"github.com/machjson/machjson/internal/stdlib"
	"github.com/machjson/machjson/internal/stream/values"
	"github.com/machjson/machjson/internal/text/cursor"
)

// A successor is a decoder of encoding/json that carries on a stream in which
// something went wrong. Syntax errors cannot be built outside that package, and
// what a decoder does after an error differs between releases in many small
// ways. It is brought to the right place by a made-up prefix, and only finds
// tokens and the ends of values: decoding stays with us.
type successor struct {
	*json.Decoder
	from     *Decoder
	start    int64             // the stream's offset at the end of the prefix
	shift    int64             // from its offsets to the stream's
	errShift int64             // likewise, for the offset in a syntax error
	reported *json.SyntaxError // has been shifted, and may be returned again
	space    int64             // that we passed before the value at which it took over
}

const maxGap = 1 << 20

// A failure is the error of a Decode outside all containers, which every later Decode repeats.
// Few callers go on after it, so the successor is made only if one does.
type failure struct {
	err, readErr error
	space        int64 // before the value
}

// fail ends a Decode that has found no value at the stream's offset, but a problem or readErr.
func (d *Decoder) fail(v any, problem *decode.Problem, readErr error, space int64) error {
	src, err := d.stream.Buffered(), error(nil)
	switch {
	case d.at.Place != cursor.Top:
	case readErr == values.ErrCutOff && (src[len(src)-1]-'0' > 9 || !d.settings.Schema.RereadsAfterNumbers): //nolint:errorlint // never wrapped
		err = io.ErrUnexpectedEOF
	case problem != nil && src[0] != ',' && src[0] != ':': // a decoder takes those for separators
		if e := stdlib.SyntaxError(src, problem.Start, problem.Code, problem.Place); e != nil {
			if err = e; d.settings.Schema.PathsFromRoot {
				e.Offset += d.stream.Offset()
			} else {
				e.Offset += d.scanned
			}
		}
	}
	if err == nil {
		return d.handOver(readErr, true).rewind(space).decode(v)
	}
	d.failure = &failure{err, readErr, space}
	d.stream.Shelve()
	return err
}

// heir returns the successor, or nil if nothing has gone wrong.
func (d *Decoder) heir() *successor {
	if d.failure != nil && d.successor == nil {
		d.replayFailure()
	}
	return d.successor
}

func (d *Decoder) replayFailure() {
	_ = d.handOver(d.failure.readErr, true).rewind(d.failure.space).decode(nil) // it fails in the same way
}

// handOver makes the successor. readErr is what the reader last returned, and
// inValue says that the trouble is in a value rather than between tokens.
func (d *Decoder) handOver(readErr error, inValue bool) *successor {
	if readErr == values.ErrCutOff { //nolint:errorlint // never wrapped
		readErr = io.EOF
	}
	d.stream.Unread(readErr)
	d.pacer.keepFiller()

	var prefix strings.Builder
	tokens := 0
	write := func(p cursor.Place) {
		prefix.WriteString(stdlib.Prefixes[p].Text)
		tokens += stdlib.Prefixes[p].Tokens
	}
	for _, p := range d.at.Outer {
		switch p {
		case cursor.AfterElement:
			write(cursor.ArrayStart)
		case cursor.AfterMember:
			write(cursor.BeforeMemberValue)
		default:
		}
	}
	write(d.at.Place)
	text := prefix.String()
	if d.lazyFiller {
		text = d.withFiller(text)
	}

	s := &successor{from: d, start: d.stream.Offset()}
	s.Decoder = stdlib.NewDecoder(&prefixed{text, &d.stream})
	for range tokens {
		_, _ = s.Token() // the prefix is well-formed
	}
	s.shift = s.start - int64(len(text))
	if s.errShift = s.shift; inValue && !d.settings.Schema.PathsFromRoot {
		s.errShift = d.scanned - int64(strings.Count(text, `"`))
	}
	d.successor = s
	return s
}

// withFiller makes a prefix end as the input does since its last token. Where filler is consumed
// lazily, offsets may point at that token's end, or at the separator.
func (d *Decoder) withFiller(prefix string) string {
	space := func(n int64) string { return strings.Repeat(" ", int(min(n, maxGap))) }
	prefix = strings.TrimSuffix(prefix, " ")
	if p := d.at.Place; p != cursor.BeforeElement && p != cursor.BeforeMemberValue && p != cursor.BeforeKey {
		return prefix + space(d.filler)
	}
	after, last := d.stream.Offset()-d.separatorEnd, len(prefix)-1
	return prefix[:last] + space(d.filler-after-1) + prefix[last:] + space(after)
}

func (s *successor) placed(err error) error {
	if e, ok := err.(*json.SyntaxError); ok && e != s.reported { //nolint:errorlint // only its own errors, which are bare
		e.Offset += s.errShift
		s.reported = e
	}
	return err
}

func (s *successor) decode(v any) error {
	var value json.RawMessage
	if err := s.Decode(&value); err != nil {
		return s.placed(err)
	}
	s.space = 0
	if problem := s.from.settings.Document(value, v); problem != nil {
		return standard.Translate(problem, value, 0)
	}
	return nil
}

func (s *successor) more() bool {
	s.space = 0
	return s.More()
}

func (s *successor) token() (json.Token, error) {
	s.space = 0
	if s.from.settings.Options&decode.UseNumber != 0 {
		s.UseNumber()
	}
	token, err := s.Token()
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && s.from.settings.Schema.PathsFromRoot { // then it has the stream's offset
		e.Offset += s.shift
	}
	return token, s.placed(err)
}

// rewind notes that space was passed on the way to a value that then failed,
// which encoding/json does not count as consumed.
func (s *successor) rewind(space int64) *successor {
	s.space = space
	return s
}

func (s *successor) offset() int64 {
	if s.from.settings.Schema.LazyFiller { // then the prefix has the space
		return s.InputOffset() + s.shift
	}
	return max(s.InputOffset()+s.shift, s.start) - s.space
}

// unread returns how many bytes it has read and not consumed, those of the prefix included.
func (s *successor) unread() int64 {
	n, _ := io.Copy(io.Discard, s.Buffered()) // reading memory cannot fail, and here copies nothing
	return n
}

// buffered returns its unread bytes, without what is left of the prefix.
func (s *successor) buffered() io.Reader {
	r := s.Buffered()
	taken := s.from.stream.Offset() - s.start
	_, _ = io.CopyN(io.Discard, r, s.unread()-taken) // reading memory cannot fail
	return r
}

// prefixed reads a prefix and then the stream. Unlike io.MultiReader it asks
// the stream again after an EOF, as encoding/json would ask a growing file.
type prefixed struct {
	prefix string
	stream *values.Stream
}

func (r *prefixed) Read(p []byte) (int, error) {
	if r.prefix == "" {
		return r.stream.Read(p)
	}
	n := copy(p, r.prefix)
	r.prefix = r.prefix[n:]
	return n, nil
}
