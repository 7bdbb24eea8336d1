// Package values reads one value after another from an io.Reader, through a pooled buffer.
package values

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"sync"

	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/memory/bulk"
	"github.com/machjson/machjson/internal/text/scan"
)

// Stream reads one value after another. It asks its reader for more only when
// the value at hand needs it, and costs linear time however the reads split.
type Stream struct {
	// MaxValue bounds the length of one value, unless it is zero.
	MaxValue int

	// FirstSize and KeptSize are the sizes of a new buffer, and of the largest
	// that outlives the value that needed it. Zero means a default.
	FirstSize, KeptSize uint32

	// BeforeDrop, if set, is called before the bytes of Consumed are let go.
	BeforeDrop func()

	reader   io.Reader
	pending  error // from the reader, and not yet reported
	buf      []byte
	pooled   *kit     // where buf has come from, or nil while buf is small
	pos      int      // of the first unread byte in buf
	dropped  int64    // bytes that came before buf
	lastSize int      // of the last array or object
	soiled   int      // the most that a buffer has held since one was taken from the pool
	decoding int32    // calls that are reading buf; a user's method may come back to the stream
	hungry   bool     // the last read filled the buffer
	flows    bool     // it did that, or gave much
	small    [16]byte // holds a few unread bytes while the buffer is back in the pool
}

const (
	defaultFirstSize = 4 << 10
	defaultKeptSize  = 1 << 20
	steadySize       = 64 << 10  // a reader that keeps up gets this much, or room for several values
	maxRead          = 256 << 10 // so that little is left over after a huge value
	maxEmptyReads    = 100_000
)

// A kit is what a stream takes from the pool while it has something to read.
type kit struct {
	buf    []byte
	series decode.Series
}

var kits sync.Pool

// ErrCutOff says that the reader ended inside a value. Faces report it as
// io.ErrUnexpectedEOF, which a reader may also return as an error of its own.
var ErrCutOff = errors.New("the stream ends inside a value")

// TooLongError reports a value that is longer than [Stream.MaxValue].
type TooLongError struct {
	Limit  int
	Offset int64 // of the value in the stream
}

func (e *TooLongError) Error() string {
	return fmt.Sprintf("machjson: the value at offset %d is longer than MaxValueBytes (%d)", e.Offset, e.Limit)
}

// Attach gives a new stream its reader.
func (s *Stream) Attach(r io.Reader) { s.reader = r }

// Detach returns a stream that has the buffer of s, and ends with it. So the consumed bytes stay
// good until that one is closed. s goes on in another buffer.
func (s *Stream) Detach() Stream {
	old := *s
	old.reader, old.pending, old.BeforeDrop = new(bytes.Reader), nil, nil
	s.pooled = nil
	s.makeRoom()
	s.soiled = 0
	return old
}

// Offset returns how many bytes have been consumed.
func (s *Stream) Offset() int64 { return s.dropped + int64(s.pos) }

// Buffered returns what has been read but not consumed. It is good until the next call.
func (s *Stream) Buffered() []byte { return s.buf[s.pos:] }

// Consumed returns the consumed bytes that are still held.
func (s *Stream) Consumed() []byte { return s.buf[:s.pos] }

// Consume passes n of the buffered bytes.
func (s *Stream) Consume(n int) { s.pos += n }

// Ready returns the first buffered byte, or 0 if there is none or it may be space. It is the common
// case of Peek, in a form that is inlined.
func (s *Stream) Ready() byte {
	if uint(s.pos) < uint(len(s.buf)) && s.buf[s.pos] > ' ' {
		return s.buf[s.pos]
	}
	return 0
}

// Peek consumes space and returns the byte after it. If the reader ends or
// fails first, a modest amount of space stays unconsumed.
func (s *Stream) Peek() (byte, error) {
	if next := s.buf[s.pos:]; len(next) > 0 && next[0] > ' ' {
		return next[0], nil
	} else if len(next) > 1 && next[0] == '\n' && next[1] > ' ' { // as between most values
		s.pos++
		return next[1], nil
	}
	for seen := 0; ; {
		if i := scan.SkipSpace(s.buf, s.pos+seen); i < len(s.buf) {
			s.pos = i
			return s.buf[i], nil
		}
		seen = len(s.buf) - s.pos
		if seen > defaultFirstSize {
			s.pos, seen = len(s.buf), 0
		}
		if err := s.Fill(); err != nil {
			return 0, err
		}
	}
}

// PeekPast returns the first byte that is not space after n buffered bytes. It consumes nothing.
func (s *Stream) PeekPast(n int) (byte, error) {
	for {
		n = scan.SkipSpace(s.Buffered(), n)
		if n < len(s.Buffered()) {
			return s.Buffered()[n], nil
		}
		if err := s.Fill(); err != nil {
			return 0, err
		}
	}
}

// Fill reads at least one more byte, or returns the reader's error.
func (s *Stream) Fill() error {
	if err := s.pending; err != nil {
		s.pending = nil
		return err
	}
	s.makeRoom()
	room := s.buf[len(s.buf):min(cap(s.buf), len(s.buf)+maxRead)]
	for range maxEmptyReads {
		n, err := s.reader.Read(room)
		if n < 0 || n > len(room) {
			return errors.New("machjson: the reader returned an impossible count")
		}
		if n > 0 {
			s.buf, s.hungry, s.flows = s.buf[:len(s.buf)+n], n == len(room), n >= min(len(room), defaultFirstSize)
			if err != io.EOF { // a reader repeats its bare EOF when asked again
				s.pending = err
			}
			return nil
		}
		if err != nil {
			return err
		}
	}
	return io.ErrNoProgress
}

// Gather reads until size bytes are buffered, but does not wait for a source that trickles.
func (s *Stream) Gather(size int) (err error) {
	for err == nil && len(s.Buffered()) < size && !s.Trickles() {
		err = s.Fill()
	}
	return err
}

// Unread makes err the result of the next read, which is how a caller that
// hands the stream over passes on an error that it was given.
func (s *Stream) Unread(err error) {
	if err != nil {
		s.pending = err
	}
}

// Read gives the rest of the stream, without decoding it.
func (s *Stream) Read(p []byte) (int, error) {
	if s.pos == len(s.buf) {
		if err := s.Fill(); err != nil {
			return 0, err
		}
	}
	n := copy(p, s.Buffered())
	s.pos += n
	return n, nil
}

func orDefault(size uint32, fallback int) int {
	if size > 0 {
		return int(size)
	}
	return fallback
}

// makeRoom leaves at least a quarter of the buffer free.
func (s *Stream) makeRoom() {
	unread, size := s.Buffered(), cap(s.buf)
	switch {
	case s.pooled == nil:
		s.pooled, _ = kits.Get().(*kit)
		if s.pooled == nil {
			s.pooled = &kit{buf: make([]byte, 0, max(orDefault(s.FirstSize, defaultFirstSize), 4*len(s.small)))}
		}
		s.moveTo(slices.Grow(s.pooled.buf[:0], 2*len(unread)))
	case len(unread) > size/4*3, s.hungry && size < max(steadySize, min(8*s.lastSize, maxRead)):
		s.moveTo(make([]byte, 0, 2*size))
	case s.decoding > 0:
		if len(s.buf) > size/4*3 {
			s.moveTo(make([]byte, 0, size))
		}
	case len(s.buf) > size/4*3, len(unread) <= s.pos && len(s.buf) > size/4:
		s.moveTo(s.buf)
	}
}

func (s *Stream) moveTo(buf []byte) {
	if s.BeforeDrop != nil {
		s.BeforeDrop()
	}
	unread := s.Buffered()
	s.buf, s.soiled = buf[:len(unread)], max(s.soiled, len(s.buf))
	bulk.Copy(s.buf, unread) // forwards, so the two may overlap
	s.dropped, s.pos = s.Offset(), 0
}

// Settle lets go of a buffer that is drained or has grown huge. Slices of it
// that the stream has returned are no longer good.
func (s *Stream) Settle() {
	if len(s.buf)-s.pos <= len(s.small) || cap(s.buf) > maxRead {
		s.settle()
	}
}

func (s *Stream) settle() {
	if len(s.Buffered()) <= len(s.small) {
		s.release(s.small[:])
	}
	s.Shrink()
}

// Shelve is Settle for a stream that is unlikely to go on. It lets go of a buffer that is not drained too.
func (s *Stream) Shelve() {
	if !s.huge() {
		s.release(make([]byte, len(s.Buffered())))
	}
}

// Close is Settle for a stream that will not go on.
func (s *Stream) Close() {
	s.BeforeDrop, s.pos = nil, len(s.buf)
	s.release(nil)
}

// release moves the unread bytes to rest, and the buffer to the pool.
func (s *Stream) release(rest []byte) {
	if s.pooled == nil || s.decoding > 0 {
		return
	}
	if !s.huge() {
		s.pooled.buf = s.buf
	}
	k := s.pooled
	s.moveTo(rest)
	clear(k.buf[:min(s.soiled, cap(k.buf))]) // the next stream's reader gets to see this memory
	s.soiled = 0
	s.pooled = nil
	kits.Put(k)
}

// Shrink is Settle for a stream that is about to go on: it lets go only of a huge buffer.
func (s *Stream) Shrink() {
	if cap(s.buf) > maxRead && s.huge() && len(s.Buffered()) < cap(s.buf)/4 {
		s.moveTo(make([]byte, 0, max(2*len(s.Buffered()), steadySize)))
	}
}

func (s *Stream) huge() bool {
	return cap(s.buf) > max(orDefault(s.KeptSize, defaultKeptSize), maxRead)
}

// IsPooled implements [decode.Source].
func (s *Stream) IsPooled() bool { return !s.huge() }

// Trickles reports whether the last read gave little, and less than was asked for.
func (s *Stream) Trickles() bool { return !s.flows }

// Next finds the end of the value that starts at the first buffered byte, and
// returns the value without consuming it. For bad syntax it returns what is
// buffered, and a problem. A stream that ends inside the value gives [ErrCutOff].
func (s *Stream) Next() (value []byte, problem *decode.Problem, err error) {
	if value := s.scalar(); value != nil {
		return value, nil, nil
	}
	return s.split(new(scan.Splitter), math.MaxInt)
}

// scalar is Next for a valid string, number or literal that is buffered with a byte after it.
// It returns nil for anything else.
func (s *Stream) scalar() []byte {
	var end int
	buffered, code := s.limited(), scan.OK
	if buffered[0] != '"' {
		end, code = scan.Scalar(buffered, 0)
	} else if end = scan.PlainEnd(buffered, 1) + 1; end == 1 {
		end, _, code = scan.String(buffered, 0)
	}
	if code != scan.OK || end == len(buffered) {
		return nil
	}
	return buffered[:end]
}

// split goes on with Next, but returns nothing once a read has brought the
// buffered bytes to the given number.
func (s *Stream) split(splitter *scan.Splitter, enough int) (value []byte, problem *decode.Problem, err error) {
	for atEOF := false; ; {
		buffered := s.limited()
		switch end, code := splitter.Scan(buffered, atEOF); {
		case s.MaxValue > 0 && end > s.MaxValue:
			return nil, nil, &TooLongError{s.MaxValue, s.Offset()}
		case code == scan.OK:
			return buffered[:end], nil, nil
		case code != scan.UnexpectedEnd:
			return buffered, &decode.Problem{Cause: decode.Syntax, Code: code, Place: splitter.Place(), Start: end, End: end}, nil
		case atEOF:
			return nil, nil, ErrCutOff
		}
		switch err := s.Fill(); {
		case err == io.EOF: //nolint:errorlint // only the bare EOF ends a stream
			atEOF = true
		case err != nil, len(s.Buffered()) >= enough:
			return nil, nil, err
		}
	}
}

// limited returns the buffered bytes up to one past the limit, where a number would have ended.
func (s *Stream) limited() []byte {
	if buffered := s.Buffered(); s.MaxValue <= 0 || len(buffered) <= s.MaxValue {
		return buffered
	}
	return s.buf[s.pos : s.pos+s.MaxValue+1]
}

// allowed returns as many of the buffered bytes as one value may have.
func (s *Stream) allowed() []byte {
	if buffered := s.Buffered(); s.MaxValue <= 0 || len(buffered) <= s.MaxValue {
		return buffered
	}
	return s.buf[s.pos : s.pos+s.MaxValue]
}

// Decode decodes the value that starts at the first buffered byte, which lies
// inside the given number of containers. Unless its syntax is bad, the call
// is refused or err is set, the value is consumed. src is what the problem's offsets refer to, and
// is good until the next call.
func (s *Stream) Decode(settings *decode.Settings, v any, outside int) (src []byte, problem *decode.Problem, err error) {
	if unfit := decode.Borrow | decode.LooseSkip; settings.Options&unfit != 0 { // the buffer is reused, and the splitter is strict
		own := *settings
		own.Options &^= unfit
		settings = &own
	}
	e := decode.Extent{Outside: int32(outside), Source: s}
	var splitter scan.Splitter

	// Most values are whole in the buffer, and need no pass to find their end.
	// That is tried once, as soon as there is as much as the last value had.
	if opener := s.buf[s.pos]; opener != '{' && opener != '[' {
		if end := settings.Primitive(s.limited(), v, &e); end != decode.Stop {
			s.pos += end
			return s.buf[s.pos-end : s.pos], nil, nil
		}
		src = s.scalar()
	} else if outside <= decode.MaxOutside && (s.lastSize > 0 || s.buf[scan.TextEnd(s.buf)-1]|0x20 == '}') {
		// Before the first value there is no size to go by, so the buffer must end with a closing bracket.
		if len(s.Buffered()) < s.lastSize {
			splitter.ExpectsCut = true
			src, problem, err = s.split(&splitter, s.lastSize)
			splitter.ExpectsCut = false
		}
		if src == nil && err == nil {
			src, problem = s.decodeIn(s.allowed(), v, settings, &e)
			if !problem.NeedsMore() {
				return src, problem, nil
			}
			src, problem = nil, nil
		}
	}
	if src == nil && err == nil {
		src, problem, err = s.split(&splitter, math.MaxInt)
	}
	if (problem != nil || err != nil) && settings.Options&decode.RejectSurrogate != 0 && decode.MayHaveSurrogate(s.allowed()) {
		// The splitter does not look at what escapes stand for. If the value had been whole in the
		// buffer, a lone surrogate before this place would have been the error.
		if text, earlier := s.decodeIn(s.allowed(), v, settings, &e); earlier != nil && earlier.Code == scan.InvalidUnicode {
			return text, earlier, nil
		}
	}
	if problem == nil && err == nil && outside > decode.MaxOutside { // the engine would not notice the limit
		if end, code := scan.Value(src, 0, outside); code != scan.OK {
			problem = &decode.Problem{Cause: decode.Syntax, Code: code, Start: end, End: end}
		}
	}
	if problem == nil && err == nil {
		// Only a value this long can reach the limit on nesting from where it lies.
		// The splitter does not look at what escapes stand for.
		e.Validated = (outside == 0 || len(src) < 2*(scan.MaxDepth-outside)) && settings.Options&decode.RejectSurrogate == 0
		src, problem = s.decodeIn(src, v, settings, &e)
	}
	return src, problem, err
}

func (s *Stream) decodeIn(buffered []byte, v any, settings *decode.Settings, e *decode.Extent) (src []byte, problem *decode.Problem) {
	start := s.Offset()
	s.decoding++ // a panic leaves it raised, which only keeps buffers from being used again
	var end int
	if s.pooled != nil {
		end, problem = s.pooled.series.Decode(settings, buffered, v, e)
	} else {
		end, problem = settings.Decode(buffered, v, e)
	}
	s.decoding--
	if problem != nil && (problem.Cause == decode.Syntax || problem.Cause == decode.Refused) {
		s.pos = int(max(start-s.dropped, 0))
		return buffered, problem
	}
	if e.Validated {
		end = len(buffered)
	}
	if buffered[0]|0x20 == '{' {
		s.lastSize = end
	}
	if s.Offset() == start { // otherwise it was passed before a user's method ran
		s.pos += end
	}
	return buffered[:end], problem
}
