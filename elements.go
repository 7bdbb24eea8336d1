package machjson

import (
	"cmp"
	"io"
	"iter"
	"math"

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
// counts as empty. [WithConfig] and [Parallel] may follow the path.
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
	s := settle(options)
	return func(yield func(T, error) bool) {
		d, err := newRecordDecoder[T](s)
		if err == nil {
			d.settings.Options &^= decode.LooseSkip // a stream is always validated
			w := walk.New(textfile.NewReader(r))
			w.AnyBytes, w.Stream.MaxValue = !d.checksText, d.limit
			if d.settings.Schema.UniqueKeys {
				w.Keys = new(repeats.Stack)
			}
			err = d.document(w, steps, s.parallel, yield)
			w.Close()
		}
		conclude(err, yield)
	}
}

// document yields the elements of the array at path, and passes all else.
func (d *recordDecoder[T]) document(w *walk.Walker, path []any, parallel bool, yield func(T, error) bool) error {
	found, err := enterArray(w, path)
	switch {
	case found && parallel:
		err = d.elementsInParallel(w, yield)
	case found:
		_, err = d.elements(w, math.MaxInt64, yield)
	}
	if err != nil {
		return err
	}
	return w.End()
}

// elements yields the next element, and those after it up to the offset end. more is false once the array is closed.
func (d *recordDecoder[T]) elements(w *walk.Walker, end int64, yield func(T, error) bool) (more bool, err error) {
	var singlyTo int64 // the end of the last run, whose elements go one by one if it has failed
	for element := (*T)(nil); element == nil || w.Stream.Offset() < end; {
		if more, err := w.Next(); !more {
			return false, err
		}
		first, err := w.Peek()
		if err != nil {
			return false, err
		}
		element = d.fresh(element)
		src, problem, err := w.Stream.Decode(&d.settings, element, w.Depth())
		if err != nil || problem != nil && problem.Cause == decode.Syntax {
			return false, w.Stopped(problem, err)
		}
		err = public(w.CheckConsumed(src))
		if err != nil {
			element = d.fresh(element)
		} else if problem != nil {
			tracker, path := w.Place(len(src))
			err = explainAt(tracker, path, src, problem)
		}
		if w.RunsOn(first) {
			return false, w.End()
		}
		w.Stream.Shrink()
		if !yield(*element, err) {
			return false, errStopped
		}
		if d.inRuns && len(src) < shortElement && w.Stream.Offset() >= singlyTo {
			var run []T
			run, singlyTo = d.run(w, end)
			for _, element := range run {
				if !yield(element, nil) {
					return false, errStopped
				}
			}
		}
	}
	return true, nil
}

// shortElement is the length below which a call costs more than finding the element's end.
const shortElement = 64

// run decodes some elements in one call, and returns them and their end. If anything is wrong with
// them, it passes and returns none.
func (d *recordDecoder[T]) run(w *walk.Walker, end int64) (run []T, runEnd int64) {
	runEnd = w.TryRun(partRecords[T](), end, func(array []byte) bool {
		if _, problem := d.settings.Decode(array, &run, &decode.Extent{Whole: true, Outside: int32(w.Depth() - 1)}); problem != nil {
			run = nil
		}
		return run != nil
	})
	return run, runEnd
}

// elementsInParallel yields all the elements that are left, and decodes most of them on other cores.
func (d *recordDecoder[T]) elementsInParallel(w *walk.Walker, yield func(T, error) bool) (err error) {
	p := newPipeline(yield)
	defer p.stop()
	for more := true; more && err == nil; {
		if fork, end := w.Fork(partBytes, partRecords[T]()); fork != nil {
			err = p.add(func(yield func(T, error) bool) error {
				_, err := d.elements(fork, end, yield)
				fork.Stream.Close()
				return err
			})
		} else if err = p.deliverAllBut(0); err == nil {
			more, err = d.elements(w, 0, yield)
		}
	}
	return err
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
