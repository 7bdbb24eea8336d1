// Package walk goes through a document of any size in constant memory, but for
// its longest token. It knows the path, line and column of where it is.
package walk

import (
	"io"
	"sync"

	"github.com/machjson/machjson/internal/report/explain"
	"github.com/machjson/machjson/internal/stream/values"
	"github.com/machjson/machjson/internal/text/cursor"
	"github.com/machjson/machjson/internal/text/repeats"
	"github.com/machjson/machjson/internal/text/scan"
	"github.com/machjson/machjson/internal/text/trail"
)

// Walker validates what it passes. Its errors are an [explain.Report] or the reader's own.
type Walker struct {
	Stream values.Stream

	// WholeObjects makes [Walker.Value] give every object in one piece.
	WholeObjects bool

	// AnyBytes lets strings hold bytes that are not UTF-8.
	AnyBytes bool

	// Keys, if set, makes a repeated key an error in all that the walker itself passes.
	Keys *repeats.Stack

	tracker explain.Tracker // at or before the stream's offset
	at      cursor.Cursor
	open    []level // the path, with one level for each container that at is inside of

	// misses counts the containers that the end of the buffer has cut off, while that end lay at the
	// offset missedAt.
	misses   int
	missedAt int64
}

type level struct {
	inArray bool
	index   int    // of the current item, from -1
	key     []byte // of the current member, as written
	inItem  bool   // an error here has the item in its path, by the rules of [trail.Path]
}

// A Sink receives a value in pieces, which are good only during the call.
// Joined, they are the value without the space between them.
type Sink interface {
	Value(text []byte)  // a whole value or key, with any space inside it
	Punctuation(c byte) // a bracket, comma or colon of a container that comes in pieces
}

// New returns a walker at the start of r.
func New(r io.Reader) *Walker {
	w := walkers.Get().(*Walker)
	w.Stream.Attach(r)
	return w
}

var walkers = sync.Pool{New: func() any {
	w := new(Walker)
	w.Stream.BeforeDrop = func() { w.catchUp(0) }
	return w
}}

// Close lets another walk use the memory of w.
func (w *Walker) Close() {
	beforeDrop := w.Stream.BeforeDrop
	w.Stream.Close()
	clear(w.open[:cap(w.open)]) // with the keys
	*w = Walker{Stream: values.Stream{BeforeDrop: beforeDrop}, at: cursor.Cursor{Outer: w.at.Outer[:0]}, open: w.open[:0]}
	walkers.Put(w)
}

// catchUp brings the tracker to the given number of bytes before the stream's offset.
func (w *Walker) catchUp(back int) {
	consumed := w.Stream.Consumed()
	w.tracker.Advance(consumed[len(consumed)-int(w.Stream.Offset()-w.tracker.Offset) : len(consumed)-back])
}

// Depth returns how many containers are open.
func (w *Walker) Depth() int { return w.at.Depth() }

// Peek returns the first byte of the next token, which must exist.
func (w *Walker) Peek() (byte, error) {
	if c := w.Stream.Ready(); c != 0 {
		return c, nil
	}
	c, err := w.Stream.Peek()
	if err != nil {
		return 0, w.readError(err)
	}
	return c, nil
}

// Enter opens the container whose bracket Peek has returned.
func (w *Walker) Enter(bracket byte) error {
	if len(w.open) >= scan.MaxDepth {
		return w.syntax(0, scan.TooDeep)
	}
	w.Stream.Consume(1)
	w.at.Open(bracket)
	inArray := bracket == '['
	w.open = append(w.open, level{inArray: inArray, index: -1, inItem: inArray})
	if w.Keys != nil {
		w.Keys.Open()
	}
	return nil
}

// Next moves to the value of the innermost container's next item, which the caller must then pass
// or enter. If there is none, it closes the container.
func (w *Walker) Next() (more bool, err error) {
	c, err := w.Peek()
	if err != nil {
		return false, err
	}
	if c == w.at.Closer() {
		w.leave()
		return false, nil
	}
	if separator := w.at.Separator(); separator != 0 {
		if c != separator {
			return false, w.syntax(0, scan.InvalidChar)
		}
		w.passSeparator()
	}
	l := &w.open[len(w.open)-1]
	l.index++
	l.inItem = l.inArray
	if w.at.TakesKey() {
		err = w.key(l)
	}
	w.at.PassValue() // in advance, because the caller may take the value straight from the stream
	return err == nil, err
}

func (w *Walker) leave() {
	w.Stream.Consume(1)
	w.at.Close()
	w.open = w.open[:len(w.open)-1]
	if w.Keys != nil {
		w.Keys.Close()
	}
}

// key passes a key and its colon.
func (w *Walker) key(l *level) error {
	if err := w.expect('"'); err != nil {
		return err
	}
	text, err := w.whole()
	if err != nil {
		return err
	}
	if w.Keys != nil && !w.Keys.Add(scan.Text(text)) {
		return w.duplicate(0)
	}
	l.key, l.inItem = append(l.key[:0], text...), true
	w.Stream.Consume(len(text))
	w.at.PassValue()
	if err := w.expect(':'); err != nil {
		return err
	}
	w.passSeparator()
	return nil
}

func (w *Walker) passSeparator() {
	w.Stream.Consume(1)
	w.at.PassSeparator()
}

func (w *Walker) expect(want byte) error {
	c, err := w.Peek()
	if err == nil && c != want {
		return w.syntax(0, scan.InvalidChar)
	}
	return err
}

// step returns the key or index of the current item.
func (l *level) step() trail.Step {
	if l.inArray {
		return trail.Step{Index: max(l.index, 0), InArray: true}
	}
	return trail.Step{Key: string(scan.Text(l.key))}
}

// whole buffers the next value, and returns it unconsumed.
func (w *Walker) whole() ([]byte, error) {
	text, problem, err := w.Stream.Next()
	switch {
	case err != nil:
		return nil, w.readError(err)
	case problem != nil:
		return nil, w.syntax(problem.Start, problem.Code)
	}
	return text, w.checkText(len(text), false)
}

// maxMisses keeps deep nesting from having one buffer scanned again and again.
const maxMisses = 8

// piece returns the next value, or nothing if that is a container to be entered.
func (w *Walker) piece(first byte) ([]byte, error) {
	if first != '[' && (first != '{' || w.WholeObjects) {
		return w.whole()
	}
	buffered := w.Stream.Buffered()
	if end := w.Stream.Offset() + int64(len(buffered)); end != w.missedAt {
		w.missedAt, w.misses = end, 0
	}
	if w.misses < maxMisses {
		switch end, code := scan.Value(buffered, 0, len(w.open)); code {
		case scan.OK:
			return buffered[:end], w.checkText(end, false)
		case scan.UnexpectedEnd:
			w.misses++
		default:
			return nil, w.syntax(end, code)
		}
	}
	return nil, nil
}

// Value passes the next value, and gives it to sink unless that is nil.
func (w *Walker) Value(sink Sink) error {
	if sink == nil {
		sink = discard{}
	}
	for outside := len(w.open); ; {
		if err := w.begin(sink); err != nil {
			return err
		}
		for more := false; !more; {
			if len(w.open) == outside {
				return nil
			}
			l, closer := &w.open[len(w.open)-1], w.at.Closer()
			var err error
			more, err = w.Next()
			if err != nil {
				return err
			}
			if more {
				l.announce(sink)
			} else {
				sink.Punctuation(closer)
			}
		}
	}
}

// announce gives sink what comes before the current item.
func (l *level) announce(sink Sink) {
	if l.index > 0 {
		sink.Punctuation(',')
	}
	if !l.inArray {
		sink.Value(l.key)
		sink.Punctuation(':')
	}
}

// Seek passes the items of the innermost container up to the value of step.
// If there is none, it closes the container.
func (w *Walker) Seek(step trail.Step) (found bool, err error) {
	for {
		more, err := w.Next()
		if !more || w.open[len(w.open)-1].step() == step {
			return more, err
		}
		if err := w.Value(nil); err != nil {
			return false, err
		}
	}
}

// begin passes a whole value, or enters it.
func (w *Walker) begin(sink Sink) error {
	c, err := w.Peek()
	if err != nil {
		return err
	}
	text, err := w.piece(c)
	switch {
	case err != nil:
		return err
	case text == nil:
		sink.Punctuation(c)
		return w.Enter(c)
	}
	if w.Keys != nil {
		if pos := w.Keys.First(text, true); pos >= 0 {
			return w.duplicate(pos)
		}
	}
	sink.Value(text)
	w.Stream.Consume(len(text))
	return nil
}

// RunsOn reports whether the string or number that has just been consumed may be only the start of
// what was meant, like the 12 of a 123 that is cut off. The next call then reports the bad text.
func (w *Walker) RunsOn(first byte) bool {
	if first > '9' { // a bracket or a letter
		return false
	}
	if len(w.Stream.Buffered()) == 0 {
		w.Stream.Unread(w.Stream.Fill())
	}
	if rest := w.Stream.Buffered(); len(rest) > 0 {
		return !scan.MayFollowValue(rest[0])
	}
	return first != '"'
}

// IsAstray reports whether the next token is buffered already, and cannot follow the value that has
// just been passed. It reads nothing.
func (w *Walker) IsAstray() bool {
	rest := w.Stream.Buffered()
	i := scan.SkipSpace(rest, 0)
	return i < len(rest) && rest[i] != ',' && rest[i] != w.at.Closer()
}

// End passes the rest of the document, and makes sure that nothing follows it.
func (w *Walker) End() error {
	for len(w.open) > 0 {
		more, err := w.Next()
		if more {
			err = w.Value(nil)
		}
		if err != nil {
			return err
		}
	}
	switch _, err := w.Stream.Peek(); {
	case err == nil:
		return w.syntax(0, scan.Trailing)
	case err != io.EOF: //nolint:errorlint // only the bare EOF ends a stream
		return w.readError(err)
	}
	return nil
}

type discard struct{}

func (discard) Value([]byte)     {}
func (discard) Punctuation(byte) {}
