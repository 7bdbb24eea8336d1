package machjson

import (
	"fmt"
	"io"
	"iter"
	"reflect"
	"runtime"
	"slices"

	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/report/explain"
	"github.com/machjson/machjson/internal/stream/lines"
	"github.com/machjson/machjson/internal/text/scan"
	"github.com/machjson/machjson/internal/text/textfile"
)

// LineError reports one bad line of JSON Lines.
type LineError struct {
	Line int          // from 1, counting blank lines
	Err  *Explanation // its position is in the whole input, read as UTF-8 without the leading byte order mark
}

// Error returns the line, the column, the cause and the path.
func (e *LineError) Error() string { return e.Err.Summary() }

// Unwrap returns the explanation, which wraps the decoder's own error.
func (e *LineError) Unwrap() error { return e.Err }

// Lines decodes JSON Lines, one record for each line, in constant memory. Blank
// lines, CRLF, a byte order mark, UTF-16 and a missing last newline are fine.
// A CR on its own ends lines only in input that has no LF.
// A line that starts with RS begins a record of RFC 7464, which may have several lines.
//
// A bad line, or one that is not UTF-8, yields a [*LineError], with as much of the
// record as fitted, and reading goes on. An error from r is yielded unchanged and
// ends the sequence. So does an [*Explanation] for input that is compressed or binary.
func Lines[T any](r io.Reader, options ...SeqOption) iter.Seq2[T, error] {
	s := settle(options)
	return func(yield func(T, error) bool) {
		d := lineDecoder[T]{checksText: s.refusesBadUTF8()}
		d.settings, d.limit = s.decoding()
		if _, err := d.settings.DecoderFor(reflect.TypeFor[*T]()); err != nil {
			yield(*new(T), err)
			return
		}
		source := lines.New(textfile.NewReader(r), d.limit)
		each := d.inTurn
		if s.parallel {
			each = d.inParallel
		}
		if err := each(source, yield); err != nil && err != io.EOF { //nolint:errorlint // only the bare EOF ends a stream
			yield(*new(T), public(err))
		}
	}
}

type lineDecoder[T any] struct {
	settings   decode.Settings
	limit      int
	checksText bool
}

func (d lineDecoder[T]) decode(line lines.Line, record *T) error {
	line.DropMark()
	var report *explain.Report
	switch {
	case line.TooLong:
		report = &explain.Report{Cause: fmt.Sprintf("the line is longer than MaxValueBytes (%d)", d.limit)}
	case line.MayBeCut:
		report = explain.CutOff(line.Text)
	case d.checksText && !scan.ValidUTF8(line.Text):
		report = explain.Check(line.Text, nil)
	default:
		problem := d.settings.Document(line.Text, record)
		if problem == nil {
			return nil
		}
		report = (*explain.Report)(explainAt(explain.Tracker{}, nil, line.Text, problem))
	}
	line.Place(report)
	return &LineError{report.Line, (*Explanation)(report)}
}

// inTurn returns the source's error, or nil if the caller has stopped.
func (d lineDecoder[T]) inTurn(source *lines.Reader, yield func(T, error) bool) error {
	for records := newRecordSource[T](); ; {
		line, err := source.Next()
		if err != nil {
			return err
		}
		record := records.next()
		if err := d.decode(line, record); !yield(*record, err) {
			return nil
		}
	}
}

const (
	batchBytes = 128 << 10
	batchLines = 1024
	maxBatches = 32
)

// A batch is a run of lines for one goroutine.
type batch[T any] struct {
	text    []byte
	lines   []lines.Line
	records []T
	errs    []error // one for each line that was decoded
	failure any     // what a method panicked with
	done    chan struct{}
}

// inParallel is inTurn on several cores. Only the caller's goroutine reads, so
// the others never block, and all have ended when it returns.
func (d lineDecoder[T]) inParallel(source *lines.Reader, yield func(T, error) bool) error {
	var running []*batch[T]
	defer func() {
		for _, b := range running {
			<-b.done
		}
	}()
	window, spare := min(2*runtime.GOMAXPROCS(0), maxBatches), new(batch[T])
	for {
		err := spare.fill(source)
		go d.run(spare)
		running, spare = append(running, spare), nil
		// A source that trickles may be live, and must not keep finished records waiting.
		for drain := err != nil || source.Trickles(); len(running) >= window || drain && len(running) > 0; {
			spare, running = running[0], running[1:]
			if !spare.deliver(yield) {
				return nil
			}
		}
		if err != nil {
			return err
		}
		if spare == nil || cap(spare.text) > 4*batchBytes {
			spare = new(batch[T])
		}
	}
}

func (b *batch[T]) fill(source *lines.Reader) error {
	b.text, b.lines, b.errs, b.done = b.text[:0], b.lines[:0], b.errs[:0], make(chan struct{})
	line, err := source.Next()
	for more := err == nil; more; {
		start := len(b.text)
		b.text = append(b.text, line.Text...) // earlier lines keep the array that they point to
		line.Text = b.text[start:]
		b.lines = append(b.lines, line)
		if more = len(b.text) < batchBytes && len(b.lines) < batchLines; more {
			line, more = source.Buffered()
		}
	}
	return err
}

func (d lineDecoder[T]) run(b *batch[T]) {
	defer close(b.done)
	defer func() { b.failure = recover() }()
	b.records = slices.Grow(b.records[:0], len(b.lines))
	records := newRecordSource[T]()
	for _, line := range b.lines {
		record := records.next()
		b.errs = append(b.errs, d.decode(line, record))
		b.records = append(b.records, *record)
	}
}

func (b *batch[T]) deliver(yield func(T, error) bool) (goOn bool) {
	<-b.done
	for i, err := range b.errs {
		if !yield(b.records[i], err) {
			return false
		}
	}
	if b.failure != nil {
		panic(b.failure) // where the caller can recover, as without Parallel
	}
	if len(b.errs) < len(b.lines) { // a method has called this, as t.Fatal does
		runtime.Goexit()
	}
	return true
}
