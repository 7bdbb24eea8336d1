// This file reads the records of a JSON text sequence (RFC 7464). Each starts with the byte RS,
// and may have several lines.

package lines

import (
	"bytes"
	"io"

	"github.com/machjson/machjson/internal/text/scan"
)

// RS is the record separator.
const RS = '\x1e'

// An openRecord is the progress through a record whose end has not been read yet.
type openRecord struct {
	isOpen   bool
	isBroken bool // its syntax is bad, so only the next RS ends it; its other lines must not pass for records
	breaks   int  // the LFs inside it
	splitter scan.Splitter
}

// record is line for the record that starts at the first buffered byte.
func (r *Reader) record(buffered []byte) (whole bool) {
	o := &r.open
	if !o.isOpen {
		o.splitter.Reset()
		o.isOpen, o.isBroken, o.breaks = true, false, 0
		buffered[0] = ' ' // so the text is JSON, and every byte keeps its column
	}
	end := r.recordEnd(buffered)
	if end < 0 && r.err != io.EOF { //nolint:errorlint // only the bare EOF ends a stream
		r.await(buffered)
		return false
	}
	if end < 0 {
		end = len(buffered)
	}
	line := &r.current
	*line = Line{Text: bytes.TrimRight(buffered[:end], "\r\n"), Number: r.number + 1, Offset: r.start, AfterRS: true}
	line.TooLong = r.dropping || r.limit > 0 && len(line.Text) > r.limit+1
	if last := len(line.Text) - 1; last >= 0 && last == end-1 {
		line.MayBeCut = line.Text[last]-'0' <= 9 && scan.Valid(line.Text)
	}
	r.number, o.isOpen = r.number+o.breaks, false
	r.pass(end)
	return true
}

// recordEnd returns the offset after the open record, or -1. A record ends with the line that
// completes its value, so that a live source is not waited for, and else at the next RS.
func (r *Reader) recordEnd(buffered []byte) int {
	for o, end := &r.open, r.searched; ; {
		i := bytes.IndexAny(buffered[end:], "\n\x1e")
		if i < 0 {
			return -1
		}
		if end += i; buffered[end] == RS {
			return end
		}
		end, o.breaks = end+1, o.breaks+1
		if o.isBroken || r.dropping {
			continue
		}
		_, code := o.splitter.Scan(buffered[:end], false)
		if code == scan.OK || code != scan.UnexpectedEnd && o.breaks == 1 {
			return end
		}
		o.isBroken = code != scan.UnexpectedEnd
	}
}
