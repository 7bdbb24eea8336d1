// Package lines splits JSON Lines into its lines, in constant memory.
package lines

import (
	"bytes"
	"io"
	"sync"

	"github.com/machjson/machjson/internal/stream/values"
	"github.com/machjson/machjson/internal/text/scan"
	"github.com/machjson/machjson/internal/text/textfile"
)

// Line is one line that is not blank, or one record of RFC 7464.
type Line struct {
	Text    []byte // without its ending
	Number  int    // from 1
	Offset  int64
	TooLong bool // it is longer than the limit, so Text is empty
	AfterRS bool // it is such a record, whose RS has become a space in Text

	// MayBeCut marks a record after RS that is a number with nothing after it. RFC 7464 refuses
	// that, because its last digits may be lost.
	MayBeCut bool
}

// Reader reads lines that end in LF, with any number of CRs before it. A CR on its own may lie
// inside a record, so it ends lines only in input that has no LF.
type Reader struct {
	stream   values.Stream
	current  Line
	limit    int
	number   int
	ending   byte // LF or CR, whichever ends the lines; zero until that is known
	afterCR  bool // the last line ended in CR
	firstCR  int  // while the ending is unknown: one past the first CR among the buffered bytes, or 0
	searched int  // buffered bytes that hold no ending
	dropping bool // the current line is too long
	start    int64
	err      error
	checked  bool // the start of the input has been looked at
	open     openRecord
}

// New returns a reader of the UTF-8 text in r. A limit of zero is none.
func New(r io.Reader, limit int) *Reader {
	lr := &Reader{limit: limit}
	lr.stream.Attach(r)
	return lr
}

// Next returns the next line, which is good until the next call, or io.EOF. A line that a failing
// reader has cut short is not returned, because its start may be valid on its own. Input that
// is not text gives an [explain.Report], after which r must not be used.
func (r *Reader) Next() (*Line, error) {
	if !r.checked {
		r.checked = true
		if err := r.checkStart(); err != nil {
			return nil, err
		}
	}
	for {
		if line := r.buffered(); line != nil {
			return line, nil
		}
		if r.err != nil {
			return nil, r.err
		}
		r.stream.Shrink()
		r.err = r.stream.Fill()
	}
}

// A Run is some lines that stay good until it is closed. It may go to another goroutine.
type Run struct {
	Lines  []Line
	stream values.Stream // holds their text
}

var runs = sync.Pool{New: func() any { return new(Run) }}

// NextRun is Next for the lines that are buffered once it has gathered size bytes, up to count of them.
// With an error the run is empty.
func (r *Reader) NextRun(size, count int) (*Run, error) {
	if r.err == nil {
		r.err = r.stream.Gather(size)
	}
	run := runs.Get().(*Run)
	line, err := r.Next()
	for ; line != nil; line = r.buffered() {
		if run.Lines = append(run.Lines, *line); len(run.Lines) == count {
			break
		}
	}
	run.stream = r.stream.Detach()
	return run, err
}

// Close lets go of the lines.
func (r *Run) Close() {
	r.stream.Close()
	clear(r.Lines)
	*r = Run{Lines: r.Lines[:0]}
	runs.Put(r)
}

// Close lets go of the buffer. No line that r has returned is good any more.
func (r *Reader) Close() { r.stream.Close() }

// Trickles reports whether the input comes in small pieces, as that of a live source does.
func (r *Reader) Trickles() bool { return r.stream.Trickles() }

// buffered is Next for a line that has been read already. It returns nil if there is none.
func (r *Reader) buffered() *Line {
	for line := &r.current; ; {
		var whole bool
		if buffered := r.stream.Buffered(); r.open.isOpen || len(buffered) > 0 && buffered[0] == RS && !r.dropping {
			whole = r.record(buffered)
		} else {
			whole = r.line(buffered)
		}
		if !whole {
			return nil
		}
		if line.TooLong {
			line.Text = nil
			return line
		}
		if text := line.Text; len(text) > 0 && (text[0] > ' ' && text[0] < 0x80 || !isBlank(text)) {
			return line
		}
	}
}

// line passes the first line of buffered and makes it the current one, if it is whole.
func (r *Reader) line(buffered []byte) (whole bool) {
	end := r.find(buffered)
	if end < 0 && (r.err != io.EOF || len(buffered) == 0 && !r.dropping) { //nolint:errorlint // only the bare EOF ends a stream
		r.await(buffered)
		return false
	}
	if end < 0 {
		end = len(buffered)
	}
	var ending byte
	if end < len(buffered) {
		ending = buffered[end]
	}
	if ending == '\n' {
		r.ending = '\n'
	}
	if !r.afterCR || end > 0 || ending != '\n' || r.dropping { // else it is the second half of a CRLF
		r.number++
	}
	line, size := &r.current, end
	line.Text, line.Number, line.Offset, line.AfterRS, line.MayBeCut = buffered[:end], r.number, r.start, false, false
	if end > 0 && buffered[end-1] == '\r' {
		line.Text = bytes.TrimRight(line.Text, "\r")
		size--
	}
	line.TooLong = r.dropping || r.limit > 0 && size > r.limit
	r.pass(min(end+1, len(buffered)))
	r.afterCR = ending == '\r'
	return true
}

// pass consumes the n bytes that are left of the current line.
func (r *Reader) pass(n int) {
	r.stream.Consume(n)
	r.searched, r.dropping, r.afterCR, r.start = 0, false, false, r.stream.Offset()
}

func isBlank(text []byte) bool {
	text = bytes.TrimPrefix(text, []byte(textfile.BOM))
	return scan.SkipSpace(text, 0) == len(text)
}

// await notes that buffered holds no whole line, and drops it if the line is too long already.
func (r *Reader) await(buffered []byte) {
	r.searched = len(buffered)
	inDoubt := r.ending == 0 && r.firstCR > 0
	if !inDoubt && (r.dropping || r.limit > 0 && len(buffered) > r.limit+len("\x1e\r")) {
		r.stream.Consume(len(buffered))
		r.dropping, r.searched = true, 0
	}
}

// find returns the offset of the byte that ends the first line, or -1.
func (r *Reader) find(buffered []byte) int {
	if r.ending == 0 {
		r.decide(buffered)
	}
	rest := buffered[r.searched:]
	var end int
	switch r.ending {
	case '\n':
		end = bytes.IndexByte(rest, '\n')
	case '\r':
		end = bytes.IndexAny(rest, "\r\n")
	default:
		return -1
	}
	if end < 0 {
		return -1
	}
	return r.searched + end
}

// lookAhead is how far past the first CR an LF is looked for. Without a bound, a file whose lines
// end in CR would have to fit in memory.
const lookAhead = 4 << 20

// decide sets the ending, if buffered shows what it is.
func (r *Reader) decide(buffered []byte) {
	if r.firstCR == 0 {
		line, _, hasLF := bytes.Cut(buffered[r.searched:], []byte("\n"))
		i := bytes.IndexByte(line, '\r')
		if i < 0 {
			if hasLF {
				r.ending = '\n'
			}
			return
		}
		r.firstCR = r.searched + i + 1
	}
	window := buffered[:min(len(buffered), r.firstCR+lookAhead)]
	full := len(window) == r.firstCR+lookAhead
	switch {
	case bytes.IndexByte(window[r.searched:], '\n') >= 0:
		r.ending = '\n'
	case !full && r.err == nil:
	case r.isOneRecord(window, full):
		r.ending = '\n'
	default:
		r.ending, r.searched = '\r', 0
	}
}

// isOneRecord reports whether text is a single value with CRs as space inside it,
// or the start of one if the input goes on.
func (r *Reader) isOneRecord(text []byte, goesOn bool) bool {
	if r.dropping || r.limit > 0 && r.firstCR > r.limit+1 {
		return false // the line is too long, and the answer must not depend on whether it is still buffered
	}
	_, code := scan.Document(text)
	return (code == scan.OK || goesOn && code == scan.UnexpectedEnd) && bytes.IndexByte(bytes.TrimSpace(text), '\r') >= 0
}
