// Package standard words a decoding problem as encoding/json does. Go 1.26 has the first
// generation of that package. From Go 1.27 it is built on encoding/json/v2, and its errors differ.
package standard

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/rules/fields"
	"github.com/machjson/machjson/internal/rules/original"
	"github.com/machjson/machjson/internal/text/scan"
	"github.com/machjson/machjson/internal/text/trail"
)

// Error returns the error that the encoding/json in use gives for p. src is
// the input of the call. It may change p.Err, as encoding/json does, so call it once.
// A face passes the result through places.Note.
func Error(p *decode.Problem, src []byte) error {
	if p.Preserved != nil {
		src = p.Preserved
	}
	switch p.Cause {
	case decode.Syntax: // its message is private, so it cannot be built here
		if err := original.Unmarshal(src, new(json.RawMessage)); err != nil {
			return err
		}
		return errors.New("json: " + p.Code.Message())
	case decode.Refused:
		return p.Err
	case decode.InvalidTarget:
		return &json.InvalidUnmarshalError{Type: p.Type}
	case decode.UnknownField:
		return fmt.Errorf("json: unknown field %q", textOf(p, src))
	default:
		if fields.V2 {
			return secondGeneration(p, src)
		}
		return firstGeneration(p, src)
	}
}

// textOf returns the text of the problem's value, which is a string.
func textOf(p *decode.Problem, src []byte) string {
	text, _ := scan.Unquote(nil, src[p.Start+1:p.End-1], true)
	return string(text)
}

// typeError builds what both generations agree on.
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

func firstGeneration(p *decode.Problem, src []byte) error {
	owner, names, declared := p.Retrace(src)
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
		case p.NotText:
			e.Type = declared
		}
		e.Offset += p.Shift
	}
	if owner != nil {
		if e.Field != "" {
			names = append(names, e.Field)
		}
		e.Struct, e.Field = owner.Name(), strings.Join(names, ".")
	}
	return e
}

func secondGeneration(p *decode.Problem, src []byte) error {
	path := trail.Path(src, p.Start)
	var e *json.UnmarshalTypeError
	switch {
	case p.Cause == decode.Method:
		return original.Unmarshal(src, &failing{p.Err}) // some errors are reworded, with the input's length
	case p.Cause == decode.Foreign:
		e = bareTypeError(p.Err)
		if e == nil {
			return p.Err
		}
		e.Offset += int64(p.Start)
	case p.Cause == decode.NotNumber || p.Type == reflect.TypeFor[json.Number]():
		return original.Unmarshal(src[p.Start:p.End], new(json.Number)) // a method's error, which gets no place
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
		e.Struct, e.Field = p.RootType().Name(), dotted(path, e.Field)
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

// setCause sets a field that only the second generation has.
func setCause(e *json.UnmarshalTypeError, cause error) {
	reflect.ValueOf(e).Elem().FieldByName("Err").Set(reflect.ValueOf(cause))
}

// failing lets encoding/json see a method's error without running the method again.
type failing struct{ err error }

func (f *failing) UnmarshalJSON([]byte) error { return f.err }
