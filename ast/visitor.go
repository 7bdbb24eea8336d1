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

func (t *traversal) value(i, depth int) (end int, err error) {
	if i >= len(t.b) {
		return 0, syntaxError(t.src, i, scan.UnexpectedEnd)
	}
	k := kindOf[t.b[i]]
	var code scan.Code
	switch {
	case k.isContainer():
		return t.container(i, depth)
	case k == kindString:
		var flags scan.StringFlags
		if end, flags, code = scan.String(t.b, i); code == scan.OK && t.runsOn(end) {
			return end, nil
		} else if code == scan.OK {
			return end, t.visitor.OnString(unquoted(t.src[i+1:end-1], flags))
		}
	case k == kindNumber:
		if end, code = scan.Number(t.b, i); code == scan.OK && (t.runsOn(end) || end == len(t.b) && depth > 0) {
			return end, nil
		} else if code == scan.OK {
			return end, t.number(i, end)
		}
	default:
		if end, code = scan.SkipLoose(t.b, i); code == scan.OK && k == kindNull {
			return end, t.visitor.OnNull()
		} else if code == scan.OK {
			return end, t.visitor.OnBool(k == kindTrue)
		}
	}
	return 0, syntaxError(t.src, end, code)
}

// runsOn reports whether the value that ends at t.b[end] may be only the start of what was meant.
// The visitor does not get such a value, and the next step reports the bad text.
func (t *traversal) runsOn(end int) bool { return end < len(t.b) && !scan.MayFollowValue(t.b[end]) }

func (t *traversal) number(start, end int) error {
	text := json.Number(t.src[start:end])
	if t.onlyNumber {
		return t.visitor.OnFloat64(0, text)
	}
	if v, _, status := number.ParseInt(t.b, start); status == number.OK {
		return t.visitor.OnInt64(v, text)
	}
	v, _, status := number.ParseFloat64(t.b, start)
	if status != number.OK {
		return SyntaxError{Pos: start, Src: t.src, Code: scan.InvalidNumber, Msg: "float number is infinity"}
	}
	return t.visitor.OnFloat64(v, text)
}

func (t *traversal) container(start, depth int) (end int, err error) {
	if depth >= scan.MaxDepth {
		return 0, syntaxError(t.src, start, scan.TooDeep)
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
			return 0, syntaxError(t.src, end, code)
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
	closer := t.b[start] + 2
	i, more := scan.Enter(t.b, start)
	for more {
		if closer == '}' {
			bodyEnd, at, flags, code := scan.Key(t.b, i)
			if code != scan.OK {
				return 0, syntaxError(t.src, at, code)
			}
			if err := t.visitor.OnObjectKey(unquoted(t.src[i+1:bodyEnd], flags)); err != nil {
				return 0, err
			}
			i = at
		}
		if i, err = t.value(i, depth+1); err != nil {
			return 0, err
		}
		var code scan.Code
		if i, more, code = scan.Next(t.b, i, closer); code != scan.OK {
			return 0, syntaxError(t.src, i, code)
		}
	}
	return i + 1, nil
}
