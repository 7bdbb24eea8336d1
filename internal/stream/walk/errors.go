package walk

import (
	"errors"
	"fmt"
	"io"

	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/report"
	"github.com/machjson/machjson/internal/report/explain"
	"github.com/machjson/machjson/internal/report/sonic"
	"github.com/machjson/machjson/internal/stream/values"
	"github.com/machjson/machjson/internal/text/scan"
	"github.com/machjson/machjson/internal/text/textfile"
	"github.com/machjson/machjson/internal/text/trail"
)

// Place returns the path to the current item, and a tracker at the first
// unconsumed byte, or at the start of a value of the given size that the last
// call has consumed.
func (w *Walker) Place(back int) (explain.Tracker, []trail.Step) {
	w.catchUp(back)
	var path []trail.Step
	for i := range w.open {
		if w.open[i].inItem {
			path = append(path, w.open[i].step())
		}
	}
	return w.tracker, path
}

// ahead is Place for pos bytes further on. It also returns the text from there.
func (w *Walker) ahead(pos int) (explain.Tracker, []trail.Step, []byte) {
	tracker, path := w.Place(0)
	buffered := w.Stream.Buffered()
	tracker.Advance(buffered[:pos])
	return tracker, append(path, trail.Path(buffered, pos)...), buffered[pos:]
}

// checkText reports the first of the next n buffered bytes that is not UTF-8, if there is one.
func (w *Walker) checkText(n int, inputStops bool) error {
	return w.checkUTF8(w.Stream.Buffered(), n, 0, inputStops)
}

// CheckConsumed reports the first byte that is not UTF-8 in value, which the last call has consumed.
func (w *Walker) CheckConsumed(value []byte) error {
	if value[0] != '"' && value[0]|0x20 != '{' { // a number or a literal
		return nil
	}
	return w.checkUTF8(value, len(value), len(value), false)
}

// checkUTF8 checks text[:end], which starts back bytes before the first unconsumed one.
func (w *Walker) checkUTF8(text []byte, end, back int, inputStops bool) error {
	if w.AnyBytes || scan.ValidUTF8(text[:end]) {
		return nil
	}
	tracker, path := w.Place(back)
	if report := tracker.NotText(text, end, path, inputStops); report != nil {
		return report
	}
	return nil
}

// duplicate reports the key that lies pos bytes ahead.
func (w *Walker) duplicate(pos int) error {
	tracker, path, after := w.ahead(pos)
	end, _, _ := scan.String(after, 0)
	cause := fmt.Errorf("duplicate key %q", scan.Text(after[:end]))
	broken := &report.RuleError{Path: trail.Text(path), Offset: int(tracker.Offset), Err: cause}
	return tracker.Report(after, path, explain.Message(cause.Error()), broken)
}

// syntax reports bad syntax pos bytes ahead, unless the text before it has a fault of its own.
func (w *Walker) syntax(pos int, code scan.Code) error {
	if err := w.checkText(pos, code == scan.UnexpectedEnd); err != nil {
		return err
	}
	tracker, path, after := w.ahead(pos)
	if code == scan.UnexpectedEnd {
		return tracker.Syntax(after, code, path, io.ErrUnexpectedEOF)
	}
	for tracker.NeedsMore(after, code) {
		err := w.Stream.Fill()
		after = w.Stream.Buffered()[pos:]
		if err != nil {
			break // the bad syntax came first
		}
	}
	return tracker.Syntax(after, code, path, sonic.SyntaxError{Pos: pos, Src: string(w.Stream.Buffered()), Code: code})
}

// Stopped explains why the stream's Decode could not get a value.
func (w *Walker) Stopped(problem *decode.Problem, err error) error {
	if err != nil {
		return w.readError(err)
	}
	return w.syntax(problem.Start, problem.Code)
}

func (w *Walker) readError(err error) error {
	end := len(w.Stream.Buffered())
	if err == io.EOF || err == values.ErrCutOff { //nolint:errorlint // never wrapped
		return w.syntax(end, scan.UnexpectedEnd)
	}
	if errors.Is(err, textfile.ErrOpenComment) {
		if err := w.checkText(end, false); err != nil {
			return err
		}
		tracker, path, after := w.ahead(end)
		return tracker.Report(after, path, err.Error(), nil)
	}
	return err
}
