package scan

import (
	"bytes"
	"errors"
	"io"
)

// An Indenter is [AppendIndented] for one value that comes in pieces, which may be cut anywhere.
// It takes little memory, however much longer the indentation makes the text.
type Indenter struct {
	w   io.Writer
	buf []byte

	indentation       indentation
	margin            []byte
	inString, escaped bool // where the last piece ended
}

// NewIndenter returns an Indenter that writes to w. The value must have no space before it.
func NewIndenter(w io.Writer, prefix, indent string) *Indenter {
	return &Indenter{w: w, indentation: indentation{unit: indent}, margin: append(make([]byte, 0, marginRoom), "\n"+prefix...)}
}

// Write lays out the next piece, and has passed all of it on when it returns.
func (x *Indenter) Write(piece []byte) (used int, err error) {
	for used < len(piece) && err == nil {
		// Each byte may start a line, so the deeper the text lies, the less is taken at once.
		const shortestRun, longestRun = 16, 1 << 10
		size := min(max(pieceSize/len(x.margin), shortestRun), longestRun)
		run := piece[used:min(used+size, len(piece))]
		if x.inString {
			used += x.copyString(run)
		} else {
			used += x.layOut(run)
		}
		if x.indentation.code != OK {
			return used, errors.New("json: " + x.indentation.code.Message())
		}
		if len(x.buf) >= pieceSize || used == len(piece) && len(x.buf) > 0 {
			err = x.flush()
		}
	}
	return used, err
}

// copyString takes as much of run as belongs to the open string.
func (x *Indenter) copyString(run []byte) (used int) {
	start := 0
	if x.escaped {
		start = 1
	}
	used, code := looseString(run, start)
	x.inString = code != OK
	x.escaped = x.inString && isEscaped(run, start, len(run))
	x.buf = append(x.buf, run[:used]...)
	return used
}

// layOut takes all of run, but only the opening quote of a string that run cuts off.
func (x *Indenter) layOut(run []byte) (used int) {
	for i := 0; i < len(run); {
		quote := bytes.IndexByte(run[i:], '"')
		if quote < 0 {
			break
		}
		end, code := looseString(run, i+quote+1)
		if code != OK {
			run, x.inString = run[:i+quote+1], true
		}
		i = end
	}
	x.buf, x.margin = x.indentation.append(x.buf, run, x.margin)
	return len(run)
}

func (x *Indenter) flush() error {
	n, err := x.w.Write(x.buf)
	if err == nil && n < len(x.buf) {
		err = io.ErrShortWrite
	}
	x.buf = x.buf[:0]
	return err
}
