// Package standard words the engines' problems as encoding/json and encoding/json/v2 do.
package standard

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/report/places"
	"github.com/machjson/machjson/internal/stdlib"
	"github.com/machjson/machjson/internal/text/scan"
	"github.com/machjson/machjson/internal/text/trail"
)

// Translate is [Error] for a value at offset origin of the whole input. It notes the error's place for
// Explain, and releases p.
func Translate(p *decode.Problem, src []byte, origin int64) error {
	err := places.Note(Error(p, src), p, src, origin)
	p.Release()
	return err
}

// Error returns the error that encoding/json gives for p, in the dialect of the call. src is
// the input of the call. It may change p.Err, as encoding/json does, so call it once.
func Error(p *decode.Problem, src []byte) error {
	if p.Preserved != nil {
		src = p.Preserved
	}
	switch p.Cause {
	case decode.Syntax:
		if e := stdlib.SyntaxError(src, p.Start, p.Code, p.Place); e != nil {
			return e
		}
		return errors.New("json: " + p.Code.Message())
	case decode.Refused:
		return p.Err
	case decode.InvalidTarget:
		return &json.InvalidUnmarshalError{Type: p.Type}
	case decode.UnknownField:
		return errors.New(string(strconv.AppendQuote(append(make([]byte, 0, 64), "json: unknown field "...), textOf(p, src))))
	default:
		if p.Route[0].Plan.Schema.PathsFromRoot {
			return withPathFromRoot(p, src)
		}
		return withFieldNames(p, src)
	}
}

// textOf returns the text of the problem's value, which is a string.
func textOf(p *decode.Problem, src []byte) string {
	return view.String(scan.Text(src[p.Start:p.End]))
}

// typeError builds what all dialects agree on.
func typeError(p *decode.Problem, src []byte) *json.UnmarshalTypeError {
	e := &json.UnmarshalTypeError{Value: scan.KindAt(src[p.Start]), Type: p.Type, Offset: int64(p.End)}
	switch {
	case p.Cause == decode.BadKey:
		e.Value = "number " + textOf(p, src)
	case p.Cause == decode.Fraction || p.Cause == decode.Range:
		e.Value += " " + string(src[p.Start:p.End])
	case src[p.Start] == '{' || src[p.Start] == '[':
		e.Offset = int64(p.Start + 1)
	}
	return e
}

// bareTypeError returns err if it is itself such an error: encoding/json does not unwrap.
func bareTypeError(err error) *json.UnmarshalTypeError {
	e, _ := err.(*json.UnmarshalTypeError) //nolint:errorlint // as said above
	return e
}

// withFieldNames words a problem as Go 1.26 does, with the innermost struct and the names of the fields.
func withFieldNames(p *decode.Problem, src []byte) error {
	var e *json.UnmarshalTypeError
	switch p.Cause {
	case decode.Sealed:
		return fmt.Errorf("json: cannot set embedded pointer to unexported struct: %v", p.Hidden)
	case decode.NotNumber:
		return fmt.Errorf("json: invalid number literal, trying to unmarshal %q into Number", src[p.Start:p.End])
	case decode.Base64, decode.Method, decode.Foreign:
		e = bareTypeError(p.Err)
		if e == nil {
			return p.Err
		}
		if p.Cause == decode.Foreign {
			e.Offset += int64(p.Start) + p.Shift
		}
	default:
		e = typeError(p, src)
		switch {
		case p.Cause == decode.BadKey:
			e.Offset = int64(p.Start + 1)
		case p.InInterface:
			e.Offset++
		}
		e.Offset += p.Shift
	}
	owner, path, declared := retrace(p, src)
	if p.NotText {
		e.Type = declared
	}
	if owner != nil {
		if e.Field != "" && !p.Route[0].Plan.Schema.ShortFieldPaths {
			path += "." + e.Field
		}
		e.Struct, e.Field = owner.Name(), path
	}
	return e
}

// withPathFromRoot words a problem as Go 1.27 does, with the root's type and the keys and indexes of the document.
func withPathFromRoot(p *decode.Problem, src []byte) error {
	if p.Cause == decode.Method {
		return stdlib.MethodError(src, p.Err)
	}
	path := trail.Path(src, p.Start)
	var e *json.UnmarshalTypeError
	switch {
	case p.Cause == decode.Foreign:
		e = bareTypeError(p.Err)
		if e == nil {
			return p.Err
		}
		e.Offset += int64(p.Start)
	case p.Cause == decode.NotNumber || p.Type == reflect.TypeFor[json.Number]():
		return stdlib.Unmarshal(src[p.Start:p.End], new(json.Number)) // a method's error, which gets no place
	default:
		e = typeError(p, src)
		switch {
		case p.Cause == decode.BadKey:
			path = append(path, trail.Step{Key: textOf(p, src)})
		case p.Cause == decode.Sealed:
			e.Offset = int64(p.Start)
			setCause(e, errors.New("cannot set embedded pointer to unexported struct type"))
		case p.Err != nil:
			setCause(e, p.Err)
		case p.NotText:
			setCause(e, errors.New("JSON value must be string type"))
		case p.Type.Kind() == reflect.Interface:
			e.Offset = int64(p.Start)
		}
	}
	if len(path) > 0 || e.Field != "" {
		e.Struct, e.Field = rootType(p).Name(), dotted(path, e.Field)
	}
	return e
}

// dotted writes a path as a JSON Pointer with dots for slashes.
func dotted(path []trail.Step, rest string) string {
	text := strings.ReplaceAll(trail.Pointer(path), "/", ".")
	if rest != "" {
		text += "." + rest
	}
	return strings.TrimPrefix(text, ".")
}

// setCause sets a field that the error has only from Go 1.27.
func setCause(e *json.UnmarshalTypeError, cause error) {
	if field := reflect.ValueOf(e).Elem().FieldByName("Err"); field.IsValid() {
		field.Set(reflect.ValueOf(cause))
	}
}
