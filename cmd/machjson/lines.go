package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/machjson/machjson/decoder"
	"github.com/machjson/machjson/internal/report/explain"
	"github.com/machjson/machjson/internal/stream/lines"
	"github.com/machjson/machjson/internal/text/scan"
)

// eachLine calls use for the value on each line of r, which is JSON Lines as people save them. It
// complains of lines that are not valid or that use refuses with a report, and goes on.
//
// Each line is relaxed on its own, so that what only looks like the start of a comment, as in
// "Accept: */*", cannot take later lines with it.
func (in *input) eachLine(r io.Reader, use func(value []byte, afterRS bool) error) error {
	var relaxed []byte
	return in.visitLines(in.text(r), in.env.stderr, func(line *lines.Line) error {
		line.DropMark()
		if !scan.Valid(line.Text) || !scan.ValidUTF8(line.Text) {
			var fault error
			relaxed, fault = in.relaxer.Append(relaxed[:0], line.Text)
			line.Text = relaxed
			if fault == nil && scan.SkipSpace(relaxed, 0) == len(relaxed) {
				return nil // it holds only comments
			}
			if report := explain.Check(relaxed, fault); report != nil {
				return report
			}
		}
		err := use(bytes.TrimSpace(line.Text), line.AfterRS)
		if report, ok := errors.AsType[*explain.Report](err); ok && report.Line > 0 { // it has a place in the value
			report.Offset += int64(scan.SkipSpace(line.Text, 0))
		}
		return err
	})
}

// checkLines complains to w of each line that is not strict JSON in UTF-8.
func (in *input) checkLines(w io.Writer) error {
	return in.visitLines(in, w, func(line *lines.Line) error {
		if report := explain.Check(line.Text, nil); report != nil {
			return report
		}
		return nil
	})
}

// visitLines calls visit for each line of r that is not blank. A report that visit returns
// refers to the line as visit has left it.
func (in *input) visitLines(r io.Reader, w io.Writer, visit func(*lines.Line) error) (result error) {
	in.isLines = true
	source := lines.New(r, decoder.DefaultMaxValueBytes)
	for {
		line, err := source.Next()
		switch {
		case err == io.EOF: //nolint:errorlint // only the bare EOF ends a stream
			return result
		case err != nil:
			return in.complain(w, err)
		case line.MayBeCut:
			err = explain.CutOff(line.Text)
		case line.TooLong:
			err = &explain.Report{Cause: fmt.Sprintf("the line is longer than %d bytes", decoder.DefaultMaxValueBytes)}
		default:
			err = visit(line)
		}
		if report, ok := errors.AsType[*explain.Report](err); ok {
			line.Place(report)
			err = in.complain(w, report)
		}
		if errors.Is(err, errReported) {
			result = err
		} else if err != nil {
			return err
		}
	}
}
