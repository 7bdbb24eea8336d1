package ast

import (
	"encoding/json"
	"errors"

	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/text/number"
	"github.com/machjson/machjson/internal/text/scan"
)

// A Visitor receives the parts of a document from [Preorder], in the order of the text.
// Strings without escapes point into that text. Bytes that are not UTF-8 become U+FFFD.
type Visitor interface {
	// OnNull receives null.
	OnNull() error
	// OnBool receives true and false.
	OnBool(v bool) error
	// OnString receives a string that is not a key.
	OnString(v string) error
	// OnInt64 receives a number that is written as an integer and fits.
	OnInt64(v int64, n json.Number) error
	// OnFloat64 receives every other number.
	OnFloat64(v float64, n json.Number) error
	// OnObjectBegin starts an object. capacity is a hint, not a count.
	OnObjectBegin(capacity int) error
	// OnObjectKey receives the key before each value of an object.
	OnObjectKey(key string) error
	// OnObjectEnd ends an object.
	OnObjectEnd() error
	// OnArrayBegin starts an array. capacity is a hint, not a count.
	OnArrayBegin(capacity int) error
	// OnArrayEnd ends an array.
	OnArrayEnd() error
}

// VisitorOptions controls [Preorder].
type VisitorOptions struct {
	// OnlyNumber sends every number to OnFloat64 as text only, with the value 0.
	OnlyNumber bool
}

// VisitOPSkip can be returned by OnObjectBegin or OnArrayBegin to pass over the contents without
// validating them. The matching End method is still called.
var VisitOPSkip = errors.New("skip this container") //nolint:staticcheck // The name is sonic's.

const capacityHint = 16

// Preorder passes the document str to visitor without building a tree. An error from the visitor
// stops it and is returned unchanged. Bad text gives a [SyntaxError] once it is reached.
// opts may be nil.
func Preorder(str string, visitor Visitor, opts *VisitorOptions) error {
	t := traversal{src: str, b: view.Bytes(str), visitor: visitor, onlyNumber: opts != nil && opts.OnlyNumber}
	end, err := t.value(scan.SkipSpace(t.b, 0), 0)
	if err != nil {
		return err
	}
	if end = scan.SkipSpace(t.b, end); end < len(str) {
		return syntaxError(str, end, scan.Trailing)
	}
	return nil
}

type traversal struct {
	src        string
	b          []byte
	visitor    Visitor
	onlyNumber bool
}

// fail is a call of its own, which keeps the large error out of the frames of the others.
//
//go:noinline
func (t *traversal) fail(pos int, code scan.Code) (int, error) {
	return 0, syntaxError(t.src, pos, code)
}

// value does not pass on a string or a number that may be only the start of what was meant.
// The next step reports the bad text.
func (t *traversal) value(i, depth int) (end int, err error) {
	b := t.b
	if uint(i) >= uint(len(b)) {
		return t.fail(i, scan.UnexpectedEnd)
	}
	switch k := kindOf[b[i]]; k {
	case kindString:
		end, flags, code := scan.String(b, i)
		if code != scan.OK {
			return t.fail(end, code)
		}
		if t.runsOn(end) {
			return end, nil
		}
		return end, t.visitor.OnString(unquoted(t.src[i+1:end-1], flags))
	case kindNumber:
		return t.number(i, depth)
	case kindArray, kindObject:
		return t.container(i, depth)
	default:
		end, code := scan.Scalar(b, i)
		switch {
		case code != scan.OK:
			return t.fail(end, code)
		case k == kindNull:
			return end, t.visitor.OnNull()
		}
		return end, t.visitor.OnBool(k == kindTrue)
	}
}

// runsOn reports whether the value that ends at t.b[end] is followed by a byte that cannot follow one.
func (t *traversal) runsOn(end int) bool { return end < len(t.b) && !scan.MayFollowValue(t.b[end]) }

func (t *traversal) number(start, depth int) (end int, err error) {
	var n number.Value
	if !t.onlyNumber {
		n, end = number.Parse(t.b, start)
	}
	if t.onlyNumber || n.Status == number.Invalid {
		var code scan.Code
		if end, code = scan.Number(t.b, start); code != scan.OK {
			return t.fail(end, code)
		}
	}
	switch text := json.Number(t.src[start:end]); {
	case t.runsOn(end) || end == len(t.b) && depth > 0:
		return end, nil
	case n.Status == number.Range:
		return 0, SyntaxError{Pos: start, Src: t.src, Code: scan.InvalidNumber, Msg: "float number is infinity"}
	case n.IsInt:
		return end, t.visitor.OnInt64(n.Int, text)
	default:
		return end, t.visitor.OnFloat64(n.Float, text)
	}
}

func (t *traversal) container(start, depth int) (end int, err error) {
	if depth >= scan.MaxDepth {
		return t.fail(start, scan.TooDeep)
	}
	isObject := t.b[start] == '{'
	if isObject {
		err = t.visitor.OnObjectBegin(capacityHint)
	} else {
		err = t.visitor.OnArrayBegin(capacityHint)
	}
	switch {
	case err == nil:
		if end, err = t.contents(start, depth); err != nil {
			return 0, err
		}
	case errors.Is(err, VisitOPSkip):
		var code scan.Code
		if end, code = scan.SkipLoose(t.b, start); code != scan.OK {
			return t.fail(end, code)
		}
	default:
		return 0, err
	}
	if isObject {
		return end, t.visitor.OnObjectEnd()
	}
	return end, t.visitor.OnArrayEnd()
}

func (t *traversal) contents(start, depth int) (end int, err error) {
	b := t.b
	closer := b[start] + 2
	i, more := scan.Enter(b, start)
	for more {
		if closer == '}' {
			bodyEnd, at, flags, code := scan.Key(b, i)
			if code != scan.OK {
				return t.fail(at, code)
			}
			if err := t.visitor.OnObjectKey(unquoted(t.src[i+1:bodyEnd], flags)); err != nil {
				return 0, err
			}
			i = at
		}
		if i, err = t.value(i, depth+1); err != nil {
			return 0, err
		}
		if uint(i) < uint(len(b)) && b[i] == ',' {
			i = scan.SkipSpace(b, i+1)
			continue
		}
		var code scan.Code
		if i, more, code = scan.Next(b, i, closer); code != scan.OK {
			return t.fail(i, code)
		}
	}
	return i + 1, nil
}
