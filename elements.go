package machjson

import (
	"cmp"
	"io"
	"iter"
	"reflect"

	"github.com/machjson/machjson/ast"
	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/report/explain"
	"github.com/machjson/machjson/internal/stream/walk"
	"github.com/machjson/machjson/internal/text/locate"
	"github.com/machjson/machjson/internal/text/repeats"
	"github.com/machjson/machjson/internal/text/scan"
	"github.com/machjson/machjson/internal/text/textfile"
	"github.com/machjson/machjson/internal/text/trail"
)

// Elements decodes the elements of one array, in constant memory. The array is
// the whole document, or lies at a path of string keys and int indexes; null
// counts as empty. [WithConfig] may follow the path.
//
// An element that does not fit T yields an [*Explanation], with as much of the
// element as fitted, and reading goes on. Bad syntax anywhere in the document,
// a path that leads to no array, or an error from r ends the sequence. A path
// that is absent, or has null on the way, gives an error that wraps [ast.ErrNotExist]
// once the rest of the document has proved valid.
//
// Bytes that are not UTF-8 are an error too. In an element they cost only that
// element, and elsewhere they end the sequence. The same goes for repeated keys
// under the rule RejectDuplicateKeys.
func Elements[T any](r io.Reader, path ...any) iter.Seq2[T, error] {
	var options []SeqOption
	var steps []any
	for _, item := range path {
		if option, ok := item.(SeqOption); ok {
			options = append(options, option)
		} else {
			steps = append(steps, item)
		}
	}
	return func(yield func(T, error) bool) {
		s := settle(options)
		settings, limit := s.decoding()
		if _, err := settings.DecoderFor(reflect.TypeFor[*T]()); err != nil {
			yield(*new(T), err)
			return
		}
		w := walk.New(textfile.NewReader(r))
		w.AnyBytes, w.Stream.MaxValue = !s.refusesBadUTF8(), limit
		if settings.Schema.UniqueKeys {
			w.Keys = new(repeats.Stack)
		}
		found, err := enterArray(w, steps)
		stopped := false
		if found {
			stopped, err = yieldElements(w, settings, yield)
		}
		if err == nil && !stopped {
			err = w.End()
		}
		if err != nil {
			yield(*new(T), public(err))
		}
	}
}

func yieldElements[T any](w *walk.Walker, settings decode.Settings, yield func(T, error) bool) (stopped bool, err error) {
	for elements := newRecordSource[T](); ; {
		if more, err := w.Next(); !more {
			return false, err
		}
		first, err := w.Peek()
		if err != nil {
			return false, err
		}
		element := elements.next()
		src, problem, err := w.Stream.Decode(settings, element, w.Depth())
		if err != nil || problem != nil && problem.Cause == decode.Syntax {
			return false, w.Stopped(problem, err)
		}
		err = public(w.CheckConsumed(src))
		if err != nil {
			element = elements.next()
		} else if problem != nil {
			tracker, path := w.Place(len(src))
			err = explainAt(tracker, path, src, problem)
		}
		if w.RunsOn(first) {
			return false, w.End()
		}
		w.Stream.Shrink()
		if !yield(*element, err) {
			return true, nil
		}
	}
}

// enterArray goes into the array at path. It reports false, with no error, if null is there.
func enterArray(w *walk.Walker, path []any) (found bool, err error) {
	if err := locate.CheckPath(path); err != nil {
		return false, err
	}
	for _, item := range path {
		if err := seek(w, item); err != nil {
			return false, err
		}
	}
	if c, err := w.Peek(); err != nil {
		return false, err
	} else if c == 'n' {
		return false, w.Value(nil)
	}
	err = enter(w, false)
	return err == nil, err
}

// enter opens the next value, which must be an object or an array as asked.
func enter(w *walk.Walker, object bool) error {
	bracket, kind := byte('['), "an array"
	if object {
		bracket, kind = '{', "an object"
	}
	c, err := w.Peek()
	switch {
	case err != nil:
		return err
	case c == bracket:
		return w.Enter(c)
	}
	tracker, path := w.Place(0)
	report := tracker.Report(w.Stream.Buffered(), path, "expected "+kind+", but this is of kind "+scan.KindAt(c), nil)
	if c != '[' && c != '{' {
		if err := w.Value(nil); err != nil { // it may not be JSON at all
			return err
		}
	}
	return report
}

// seek goes into the next value, up to what a path item names there.
func seek(w *walk.Walker, item any) error {
	first, err := w.Peek()
	if err != nil {
		return err
	}
	key, index, isKey := locate.ReadItem(item, first)
	step, found := trail.Step{Key: scan.AsUTF8(key), Index: index, InArray: !isKey}, false
	if first == 'n' {
		err = w.Value(nil)
	} else if err = enter(w, isKey); err == nil {
		found, err = w.Seek(step)
	}
	if found || err != nil {
		return err
	}
	if item == locate.Dash {
		step = trail.Step{Key: string(locate.Dash)}
	}
	_, path := w.Place(0)
	absent := &explain.Report{Path: trail.Text(append(path, step)), Cause: "there is no such value", Err: ast.ErrNotExist}
	return cmp.Or(w.End(), error(absent)) // bad text further on may be why it was not found
}
