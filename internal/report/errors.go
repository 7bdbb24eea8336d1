// This file words the problems of a call under the rule AllErrors, for the sender of the document.

package report

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/schema"
	"github.com/machjson/machjson/internal/text/trail"
)

// A Kind classes an [Error].
type Kind string

// The kinds. Package rule explains them.
const (
	Mismatch  Kind = "mismatch"
	Invalid   Kind = "invalid"
	Missing   Kind = "missing"
	Unknown   Kind = "unknown"
	Duplicate Kind = "duplicate"
)

// An Error is one thing that is wrong with a document.
type Error struct {
	Pointer string `json:"pointer"`
	Kind    Kind   `json:"kind"`
	Message string `json:"message"`

	offset int
	cause  error
}

func (e Error) Error() string {
	if e.Pointer == "" {
		return e.Message
	}
	return fmt.Sprintf("%.200q: %s", e.Pointer, e.Message) // keys come from the input, and may hold anything
}

// Unwrap returns the error of the method or function that has refused the value, or nil.
func (e Error) Unwrap() error { return e.cause }

// Errors is all that is wrong with a document.
type Errors []Error

// Error lists the first few on one line.
func (all Errors) Error() string {
	const few = 5
	var texts []string
	for _, e := range all[:min(len(all), few)] {
		texts = append(texts, e.Error())
	}
	if len(all) > few {
		texts = append(texts, fmt.Sprintf("and %d more", len(all)-few))
	}
	return "machjson: " + strings.Join(texts, "; ")
}

// Unwrap returns each [Error].
func (all Errors) Unwrap() []error {
	list := make([]error, len(all))
	for i, e := range all {
		list[i] = e
	}
	return list
}

// First returns the offset and the message of the first error in all, which is not empty.
func First(all Errors) (offset int, message string) { return all[0].offset, all[0].Message }

// maxPointerBytes ends a list once its pointers have passed that length. Each repeats the keys on
// its way, so one huge key would otherwise cost a hundred times its size.
const maxPointerBytes = 8 << 20

// AllOf returns the errors for p, which is about text at offset from of the input. It returns nil if
// no rule asks for them, or if one is not the sender's to mend.
func AllOf(p *decode.Problem, text []byte, from int) Errors {
	if p.Cause == decode.Syntax || len(p.Route) == 0 || !p.Route[0].Plan.Schema.AllErrors {
		return nil
	}
	problems := append([]decode.Problem{*p}, p.Others...)
	if i := slices.IndexFunc(problems, func(q decode.Problem) bool { return q.Cause == decode.Sealed || q.Breach == decode.Unworkable }); i >= 0 {
		problems[i].Route = p.Route
		*p = problems[i]
		return nil
	}
	slices.SortStableFunc(problems, func(a, b decode.Problem) int { return cmp.Compare(placeOf(&a), placeOf(&b)) })
	var all Errors
	follower, lastRepeat := trail.Follower{Text: text}, -1
	for i, room := 0, maxPointerBytes; i < len(problems) && room > 0; i++ {
		q := &problems[i]
		if q.Breach == decode.RepeatedKey && q.Start == lastRepeat || len(all) > decode.MaxOthers { // a search has found it again
			continue
		}
		if q.Breach == decode.RepeatedKey {
			lastRepeat = q.Start
		}
		e := Error{Pointer: trail.Pointer(pathOf(q, &follower)), offset: from + q.Start}
		if e.Kind, e.Message = word(q, p.Route[0].Plan.Schema, text); q.Cause != decode.Base64 {
			e.cause = q.Err
		}
		all, room = append(all, e), room-len(e.Pointer)
	}
	return all
}

// placeOf returns the offset at which a problem has its place in the order, and its path.
func placeOf(p *decode.Problem) int {
	switch {
	case p.Breach == decode.MissingField, p.Breach == decode.EqualKeys:
		return p.End - 1
	case p.Breach == decode.RepeatedKey, p.Cause == decode.UnknownField, p.Cause == decode.BadKey:
		return p.Start + 1 // inside the key
	}
	return p.Start
}

func pathOf(p *decode.Problem, follower *trail.Follower) []trail.Step {
	place := placeOf(p)
	if p.Breach == decode.MissingField && follower.Text[place] == '}' {
		place++ // there the path is that of the object, whatever member came last
	}
	switch path := follower.PathAt(place); p.Breach {
	case decode.MissingField:
		return append(path, trail.Step{Key: p.Name})
	case decode.MissingVariant:
		return append(path, trail.Step{Key: p.Node.UnionKey})
	default:
		return path
	}
}

func word(p *decode.Problem, s *schema.Schema, text []byte) (Kind, string) {
	switch {
	case p.Breach == decode.RepeatedKey, p.Breach == decode.EqualKeys:
		return Duplicate, "this key has come before"
	case p.Breach == decode.MissingField:
		return Missing, "this field is required"
	case p.Breach == decode.MissingVariant:
		return Missing, "this field is required, and must be one of " + variantsOf(p)
	case p.Breach == decode.UnknownVariant:
		return Invalid, "expected one of " + variantsOf(p)
	case p.Cause == decode.UnknownField:
		return Unknown, "this field is not known"
	case p.Cause == decode.Mismatch && text[p.Start] == '"' && takesQuotedNumber(s.Of(p.Type)):
		return Mismatch, expected(s.Of(p.Type)) + ", or a string that holds one"
	case p.Cause == decode.Mismatch && p.NotText, p.Quoted && text[p.Start] != '"':
		return Mismatch, "expected a string, but found " + found(text[p.Start])
	case p.Cause == decode.Mismatch, p.Breach == decode.UnwantedNull, p.Type == timeType && text[p.Start] != '"':
		return Mismatch, cmp.Or(expected(s.Of(p.Type)), "expected another kind of value") + ", but found " + found(text[p.Start])
	default:
		return Invalid, whyInvalid(p, s)
	}
}

func takesQuotedNumber(t *schema.Type) bool {
	return (t.Form.IsInteger() || t.Form == schema.Float) && t.Reader == schema.NoMethod && t.Conversion == nil && (t.Schema.LenientNumbers || t.IsQuoted())
}

var timeType = reflect.TypeFor[time.Time]()

func whyInvalid(p *decode.Problem, s *schema.Schema) string {
	switch {
	case p.Cause == decode.Fraction:
		return "expected an integer, without a fraction or an exponent"
	case p.Cause == decode.Range && s.Of(p.Type).Form.IsInteger():
		return "expected an integer " + rangeOf(s.Of(p.Type))
	case p.Cause == decode.Range:
		return "the number is too large"
	case p.Cause == decode.BadKey && s.Of(p.Type).Form.IsInteger():
		return "expected the key to be an integer " + rangeOf(s.Of(p.Type))
	case p.Cause == decode.BadKey:
		return "this key is not valid"
	case p.Cause == decode.NotNumber:
		return "expected a number, or a string that holds one"
	case p.Cause == decode.Base64:
		return "expected a string in base64"
	case p.Type == timeType && s.Of(timeType).Conversion != nil:
		return "expected a time such as " + time.Date(2006, 1, 2, 15, 4, 5, 0, time.UTC).Format(s.Of(timeType).Conversion.Layout)
	case p.Type == timeType:
		return "expected a time in RFC 3339, such as 2006-01-02T15:04:05Z"
	default: // the words of a method might hold anything
		return "this value is not valid"
	}
}

func rangeOf(t *schema.Type) string {
	bits := t.Go.Bits()
	if t.Form == schema.Uint {
		return fmt.Sprintf("from 0 to %d", ^uint64(0)>>(64-bits))
	}
	return fmt.Sprintf("from %d to %d", int64(-1)<<(bits-1), ^(int64(-1) << (bits - 1)))
}

func variantsOf(p *decode.Problem) string {
	var names []string
	for _, v := range p.Node.Variants {
		names = append(names, fmt.Sprintf("%q", v.Name))
	}
	return strings.Join(names, ", ")
}

var formsInWords = map[schema.Form]string{
	schema.Bool: "true or false", schema.Int: "an integer", schema.Uint: "an integer", schema.Float: "a number", schema.Number: "a number",
	schema.String: "a string", schema.Object: "an object", schema.Map: "an object", schema.Slice: "an array", schema.Array: "an array",
}

// expected says which JSON a type takes, if that is known.
func expected(t *schema.Type) string {
	switch {
	case t.Conversion != nil:
		return expected(t.Schema.Of(t.Conversion.Wire))
	case t.Union != nil:
		return "expected an object"
	case t.Reader == schema.OfTime, t.Reader == schema.ByText, t.HoldsBytes():
		return "expected a string"
	case t.Reader != schema.NoMethod || formsInWords[t.Form] == "":
		return ""
	}
	return "expected " + formsInWords[t.Form]
}

// found names the kind of value that starts with the given byte.
func found(first byte) string {
	switch first {
	case '"':
		return "a string"
	case '{':
		return "an object"
	case '[':
		return "an array"
	case 't', 'f':
		return "a boolean"
	case 'n':
		return "null"
	}
	return "a number"
}
