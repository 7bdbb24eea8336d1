package machjson

import (
	"cmp"
	"fmt"
	"io"
	"iter"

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

	// Text is a copy of the line, without its ending and any byte order mark. A record of RFC 7464
	// has its RS. A line that is longer than [Config.MaxValueBytes] is not kept, so Text is empty.
	Text string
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
		d, err := newRecordDecoder[T](s)
		if err == nil {
			d.settings.Options |= decode.ReadOnly // the buffers go on to serve others, and a method may keep its argument
			source := lines.New(textfile.NewReader(r), d.limit)
			if s.parallel {
				err = d.linesInParallel(source, yield)
			} else {
				err = d.lines(source, yield)
			}
			source.Close()
		}
		if err != io.EOF { //nolint:errorlint // only the bare EOF ends a stream
			conclude(err, yield)
		}
	}
}

// lines returns the source's error, or errStopped.
func (d *recordDecoder[T]) lines(source *lines.Reader, yield func(T, error) bool) error {
	series := new(decode.Series)
	defer series.Close()
	for record := (*T)(nil); ; {
		line, err := source.Next()
		if err != nil {
			return err
		}
		record = d.fresh(record)
		if err := d.line(series, line, record); !yield(*record, err) {
			return errStopped
		}
	}
}

func (d *recordDecoder[T]) line(series *decode.Series, line *lines.Line, record *T) error {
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
		problem := series.Document(&d.settings, line.Text, record)
		if problem == nil {
			return nil
		}
		report = (*explain.Report)(explainAt(explain.Tracker{}, nil, line.Text, problem))
	}
	line.Place(report)
	return &LineError{Line: report.Line, Err: (*Explanation)(report), Text: line.AsWritten()}
}

// linesInParallel is lines on several cores.
func (d *recordDecoder[T]) linesInParallel(source *lines.Reader, yield func(T, error) bool) error {
	p := newPipeline(yield)
	defer p.stop()
	for {
		run, readErr := source.NextRun(partBytes, partRecords[T]())
		err := p.add(func(yield func(T, error) bool) error {
			series := new(decode.Series)
			defer series.Close()
			var record *T
			for i := range run.Lines {
				record = d.fresh(record)
				err := d.line(series, &run.Lines[i], record)
				yield(*record, err)
			}
			run.Close()
			return nil
		})
		if err == nil && (readErr != nil || source.Trickles()) { // a live source must not keep finished records waiting
			err = p.deliverAllBut(0)
		}
		if err != nil || readErr != nil {
			return cmp.Or(err, readErr)
		}
	}
}
