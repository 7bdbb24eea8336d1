package ast

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strconv"

	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/text/number"
	"github.com/machjson/machjson/internal/text/scan"
	"github.com/machjson/machjson/internal/text/trail"
)

// A scalar is the common form of every node that converts to a bool, a number or a string.
type scalar struct {
	kind kind
	text string // of a string or a number
	from origin
}

// origin tells Go's numbers apart for the strict conversions.
type origin uint8

const (
	fromJSON origin = iota
	fromInteger
	fromFloat
	fromNumber // a json.Number
)

func (n *Node) stringValue() (string, error) {
	if !n.isRaw() {
		return n.text, nil
	}
	if body := n.text[1 : len(n.text)-1]; scan.IsVerbatim(body) {
		return body, nil
	}
	end, flags, code := scan.String(view.Bytes(n.text), 0)
	if code != scan.OK {
		return "", syntaxError(n.text, end, code).detachedIf(n.detaches)
	}
	return unquoted(n.text[1:end-1], flags), nil
}

func (n *Node) scalar() (scalar, error) {
	if err := n.Check(); err != nil {
		return scalar{}, err
	}
	switch n.kind {
	case kindNull, kindTrue, kindFalse, kindNumber:
		return scalar{kind: n.kind, text: n.text}, nil
	case kindString:
		text, err := n.stringValue()
		return scalar{kind: kindString, text: text}, err
	case kindAny:
		if s, ok := scalarOf(n.goValue().value); ok {
			return s, nil
		}
		return n.content().scalar()
	default:
		return scalar{}, ErrUnsupportType
	}
}

func scalarOf(v any) (s scalar, ok bool) {
	switch v := v.(type) {
	case bool:
		return scalar{kind: NewBool(v).kind}, true
	case string:
		return scalar{kind: kindString, text: v}, true
	case json.Number:
		return scalar{kindNumber, string(v), fromNumber}, true
	case int, int8, int16, int32, int64:
		return scalar{kindNumber, strconv.FormatInt(reflect.ValueOf(v).Int(), 10), fromInteger}, true
	case uint, uint8, uint16, uint32, uint64:
		return scalar{kindNumber, strconv.FormatUint(reflect.ValueOf(v).Uint(), 10), fromInteger}, true
	case float32:
		return scalar{kindNumber, strconv.FormatFloat(float64(v), 'g', -1, 32), fromFloat}, true
	case float64:
		return scalar{kindNumber, strconv.FormatFloat(v, 'g', -1, 64), fromFloat}, true
	}
	return scalar{}, false
}

// numeral returns the text that stands for the node as a number.
func (n *Node) numeral() (string, error) {
	if n != nil && n.kind == kindNumber {
		return n.text, nil
	}
	return n.otherNumeral()
}

func (n *Node) otherNumeral() (string, error) {
	s, err := n.scalar()
	switch s.kind {
	case kindTrue:
		return "1", nil
	case kindFalse, kindNull:
		return "0", nil
	default:
		return s.text, err
	}
}

// strictNumeral returns the text of a JSON number, or of a Go number of an accepted origin.
func (n *Node) strictNumeral(accepted, alsoAccepted origin) (string, error) {
	s, err := n.scalar()
	if err == nil && (s.kind != kindNumber || s.from != fromJSON && s.from != accepted && s.from != alsoAccepted) {
		err = ErrUnsupportType
	}
	return s.text, err
}

// parseFloat accepts what strconv does, and is faster on JSON's own numbers.
func parseFloat(text string) (float64, error) {
	if v, end, status := number.ParseFloat64(view.Bytes(text), 0); status == number.OK && end == len(text) {
		return v, nil
	}
	return orZero(strconv.ParseFloat(text, 64))
}

func orZero[T any](v T, err error) (T, error) {
	if err != nil {
		var zero T
		return zero, err
	}
	return v, nil
}

// Bool converts a scalar: a number is true unless it is zero, a string is read by
// [strconv.ParseBool], and null is false.
func (n *Node) Bool() (bool, error) {
	s, err := n.scalar()
	switch {
	case err != nil:
		return false, err
	case s.kind == kindString:
		return strconv.ParseBool(s.text)
	case s.kind == kindNumber:
		if d, ok := parseDecimal(s.text); ok { // a float64 would make zero of 1e-400
			return d.digits != "", nil
		}
		f, err := parseFloat(s.text)
		return f != 0, err
	}
	return s.kind == kindTrue, nil
}

// StrictBool returns true or false, and [ErrUnsupportType] for any other value.
func (n *Node) StrictBool() (bool, error) {
	s, err := n.scalar()
	if err == nil && s.kind != kindTrue && s.kind != kindFalse {
		err = ErrUnsupportType
	}
	return s.kind == kindTrue, err
}

// Int64 converts a scalar: a fraction is cut off, a string is parsed, true is 1, and false and
// null are 0. The integer part is exact, and one outside the range of int64 is an error.
func (n *Node) Int64() (int64, error) {
	text, err := n.numeral()
	if err != nil {
		return 0, err
	}
	if v, end, status := number.ParseInt(view.Bytes(text), 0); status == number.OK && end == len(text) {
		return v, nil
	}
	if f, ok := n.goFloat(); ok { // the shortest text of a large float lacks its last digits
		text = strconv.FormatFloat(math.Trunc(f), 'f', 0, 64)
	}
	return truncate(text)
}

// goFloat returns the float that a V_ANY node holds, if it does.
func (n *Node) goFloat() (f float64, ok bool) {
	if n.kind != kindAny {
		return 0, false
	}
	if v := reflect.ValueOf(n.goValue().value); v.CanFloat() {
		return v.Float(), true
	}
	return 0, false
}

// StrictInt64 returns a number that is written as an integer.
func (n *Node) StrictInt64() (int64, error) {
	text, err := n.strictNumeral(fromInteger, fromNumber)
	if err != nil {
		return 0, err
	}
	return orZero(strconv.ParseInt(text, 10, 64))
}

// Float64 converts a scalar: a string is parsed, true is 1, and false and null are 0.
func (n *Node) Float64() (float64, error) { return n.float(n.numeral()) }

// StrictFloat64 returns a number, and [ErrUnsupportType] for any other value.
func (n *Node) StrictFloat64() (float64, error) {
	return n.float(n.strictNumeral(fromFloat, fromFloat))
}

func (n *Node) float(text string, err error) (float64, error) {
	if err != nil {
		return 0, err
	}
	if f, ok := n.goFloat(); ok { // the shortest text of a float32 names another float64
		return f, nil
	}
	return parseFloat(text)
}

// Number converts a scalar: a string must hold a JSON number, true is 1, and false and null are 0.
func (n *Node) Number() (json.Number, error) { return jsonNumber(n.numeral()) }

// jsonNumber passes on text if it is a number in JSON's grammar.
func jsonNumber(text string, err error) (json.Number, error) {
	if err != nil {
		return "", err
	}
	if end, code := scan.Number(view.Bytes(text), 0); code != scan.OK || end < len(text) {
		return "", fmt.Errorf("json: invalid number literal %q", trail.Shortened(text, 40))
	}
	return json.Number(text), nil
}

// StrictNumber returns a number as it is written, and [ErrUnsupportType] for any other value.
func (n *Node) StrictNumber() (json.Number, error) {
	return jsonNumber(n.strictNumeral(fromNumber, fromNumber))
}

// String converts a scalar: a number, true and false give their text, and null gives "".
func (n *Node) String() (string, error) {
	if n.TypeSafe() == V_STRING {
		return n.stringValue()
	}
	s, err := n.scalar()
	switch s.kind {
	case kindTrue, kindFalse:
		return strconv.FormatBool(s.kind == kindTrue), nil
	case kindNull:
		return "", nil
	default:
		return s.text, err
	}
}

// StrictString returns a string, and [ErrUnsupportType] for any other value.
func (n *Node) StrictString() (string, error) {
	s, err := n.scalar()
	if err == nil && s.kind != kindString {
		return "", ErrUnsupportType
	}
	return s.text, err
}

// StringOr is [Node.String], with fallback in place of an error or null. Like its kin, it can end
// a chain whose steps may miss.
func (n *Node) StringOr(fallback string) string { return valueOr(n, (*Node).String, fallback) }

// Int64Or is [Node.Int64], with fallback in place of an error or null.
func (n *Node) Int64Or(fallback int64) int64 { return valueOr(n, (*Node).Int64, fallback) }

// Float64Or is [Node.Float64], with fallback in place of an error or null.
func (n *Node) Float64Or(fallback float64) float64 { return valueOr(n, (*Node).Float64, fallback) }

// BoolOr is [Node.Bool], with fallback in place of an error or null.
func (n *Node) BoolOr(fallback bool) bool { return valueOr(n, (*Node).Bool, fallback) }

func valueOr[T any](n *Node, convert func(*Node) (T, error), fallback T) T {
	if v, err := convert(n); err == nil && n.current().kind != kindNull {
		return v
	}
	return fallback
}
