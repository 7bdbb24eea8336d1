// This file makes a Decoder read from its source exactly as encoding/json's would.

package tokens

import (
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/stdlib"
)

// NewPaced returns a decoder that reads from r at the same moments as encoding/json's, and asks for
// the same amounts. Its Buffered then holds the same bytes, and r is left at the same place, which
// matters to code that takes a header from a connection and then reads on by itself.
func NewPaced(r io.Reader, settings *decode.Settings) *Decoder {
	both := new(struct { // one allocation serves the two
		decoder Decoder
		pacer   pacer
	})
	d, p := &both.decoder, &both.pacer
	*p = pacer{decoder: d, source: r, valueStart: noValue}
	d.pacer = p
	d.stream.BeforeDrop = p.keepFiller
	d.Attach(p, settings)
	return d
}

// A pacer stands between a decoder's stream and its source. It has no buffer like encoding/json's,
// but works out how large and how full that one would be, and sizes each read accordingly.
//
// The decoder tells it of each step. A nil pacer ignores that, so that a decoder which reads as it
// likes needs no second set of methods.
type pacer struct {
	decoder *Decoder
	source  io.Reader
	delayed error // came with the last bytes, and is due if the same step needs more

	stdlib.ReadBuffer

	valueStart int64 // the offset of the value that is being decoded, or noValue

	// filler is space and separators that our stream has let go of, but which encoding/json would
	// still hold. It starts at the offset consumed.
	filler []byte

	// surplus is the part of a read that did not fit into the stream. It lies in *spill.
	surplus []byte
	spill   *[]byte

	// snapshot is the copy that Buffered has made since the last read. Later calls return its tail,
	// so that asking after every value does not take quadratic time.
	snapshot []byte
}

const (
	noValue        = -1
	maxPooledSpill = 1 << 20
)

var spills = sync.Pool{New: func() any { return new([]byte) }}

// Read implements [io.Reader] for the stream, which calls it only when it cannot go on without more.
func (p *pacer) Read(room []byte) (int, error) {
	if len(p.surplus) > 0 {
		return p.takeSurplus(room), nil
	}
	if p.delayed != nil {
		err := p.delayed
		p.delayed = nil
		return 0, err
	}
	p.followSuccessor()
	size := p.NextReadSize(p.decoder.settings.Schema.Streams)
	if size <= len(room) {
		return p.readSource(room[:size])
	}
	if p.spill == nil {
		p.spill = spills.Get().(*[]byte)
	}
	if len(*p.spill) < size {
		*p.spill = make([]byte, p.Capacity)
	}
	n, err := p.readSource((*p.spill)[:size])
	if n < 0 {
		return -1, err // the stream reports the impossible count
	}
	p.surplus = (*p.spill)[:n]
	return p.takeSurplus(room), err
}

func (p *pacer) readSource(room []byte) (int, error) {
	n, err := p.source.Read(room)
	if n < 0 || n > len(room) {
		return -1, err
	}
	p.Total, p.snapshot = p.Total+int64(n), nil
	if n == 0 {
		return 0, err
	}
	if !p.decoder.settings.Schema.SmallReads {
		p.delayed = err
	}
	return n, nil
}

func (p *pacer) takeSurplus(room []byte) int {
	n := copy(room, p.surplus)
	p.surplus = p.surplus[n:]
	// A huge spill must not linger in the pool. It stays with this decoder, whose reads never shrink.
	if len(p.surplus) == 0 && len(*p.spill) <= maxPooledSpill {
		spills.Put(p.spill)
		p.spill, p.surplus = nil, nil
	}
	return n
}

// advance notes that encoding/json has consumed everything before offset.
func (p *pacer) advance(offset int64) {
	p.Consumed, p.filler, p.delayed = offset, p.filler[:0], nil
}

// passedToken notes that the stream has just passed a token or a value.
func (p *pacer) passedToken() {
	if p != nil {
		p.advance(p.decoder.stream.Offset())
	}
}

// beginCall starts a call of one of the decoder's methods. That may come from inside a user's
// UnmarshalJSON, or after it has panicked; the stream is then already past the value in hand.
func (p *pacer) beginCall() {
	if p != nil {
		p.endValue()
		p.delayed = nil
	}
}

// beginValue notes where the value starts that is about to be decoded.
func (p *pacer) beginValue() {
	if p != nil {
		p.valueStart = p.decoder.stream.Offset()
	}
}

// endValue notes the end of that value, unless the stream has stayed before it for its bad syntax.
func (p *pacer) endValue() {
	if p == nil || p.valueStart == noValue {
		return
	}
	if p.decoder.stream.Offset() > p.valueStart {
		p.passedToken()
	}
	p.valueStart = noValue
}

// waitsPast reports whether the dialect waits, without need, for the byte after the value at which
// the stream is. It may do so for a string, true, false or null.
func (p *pacer) waitsPast() bool {
	return p != nil && !p.decoder.settings.Schema.PromptScalars && strings.IndexByte(`"tfn`, p.decoder.stream.Buffered()[0]) >= 0
}

// next is [values.Stream.Next] with that wait.
func (d *Decoder) next() (text []byte, problem *decode.Problem, err error) {
	text, problem, err = d.stream.Next()
	if err == nil && problem == nil && len(text) == len(d.stream.Buffered()) && d.pacer.waitsPast() {
		if err = d.stream.Fill(); err == io.EOF { //nolint:errorlint // only the bare EOF ends a stream
			err = nil
		}
		text = d.stream.Buffered()[:len(text)]
	}
	return text, problem, err
}

// followSuccessor catches up with what the successor has consumed, if there is one.
func (p *pacer) followSuccessor() {
	s := p.decoder.successor
	if s == nil {
		return
	}
	offset := p.decoder.stream.Offset() - s.unread()
	if offset > s.start {
		p.Consumed, p.filler = offset, nil
	}
}

// keepFiller is called before the stream drops the bytes that it has consumed, or is handed over.
func (p *pacer) keepFiller() {
	if p != nil && p.decoder.successor == nil { // a successor keeps what it takes from the stream
		p.filler = append(p.filler, p.heldFiller()...)
	}
}

// heldFiller returns the bytes that follow filler, and that the stream has consumed but still holds.
func (p *pacer) heldFiller() []byte {
	stream := &p.decoder.stream
	held := stream.Consumed()
	missing := int(stream.Offset()-p.Consumed) - len(p.filler)
	return held[len(held)-missing:]
}

// buffered returns what encoding/json would have read but not consumed. It is a copy, because the
// stream's buffer may go on to serve another decoder while careless code still reads the result.
func (p *pacer) buffered() []byte {
	p.endValue()
	p.followSuccessor()
	stream := &p.decoder.stream
	switch s := p.decoder.successor; {
	case s != nil:
		taken, _ := io.ReadAll(s.buffered()) // reading memory cannot fail
		return slices.Concat(p.filler, taken, stream.Buffered(), p.surplus)
	case p.snapshot == nil:
		p.snapshot = slices.Concat(p.filler, p.heldFiller(), stream.Buffered(), p.surplus)
	}
	return p.snapshot[len(p.snapshot)-int(p.Total-p.Consumed):]
}
