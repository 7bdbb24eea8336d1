//go:build go1.27 && goexperiment.jsonv2

// This file gets the errors of encoding/json/v2. They have private fields, so they cannot be built
// here. Instead the standard package is given a stand-in that fails as the real value did.

package second

import (
	"bytes"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"reflect"
	"slices"
	"strconv"

	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/encode"
	"github.com/machjson/machjson/internal/rules/original"
	"github.com/machjson/machjson/internal/text/trail"
)

// These repeat an error, so that the method that returned it need not run again.
type (
	failingJSON   struct{ err error }
	failingText   struct{ err error }
	failingWriter struct{ err error }
)

func (f *failingJSON) UnmarshalJSON([]byte) error   { return f.err }
func (f *failingJSON) MarshalJSON() ([]byte, error) { return nil, f.err }
func (f *failingText) UnmarshalText([]byte) error   { return f.err }
func (f failingWriter) Write([]byte) (int, error)   { return 0, f.err }

// semantic returns err if it is itself a SemanticError: the standard package does not unwrap either.
func semantic(err error) *json.SemanticError {
	e, _ := err.(*json.SemanticError) //nolint:errorlint // as said above
	return e
}

func syntactic(err error) *jsontext.SyntacticError {
	e, _ := err.(*jsontext.SyntacticError) //nolint:errorlint // as in semantic
	return e
}

// blame puts the real type in the place of a stand-in's.
func blame(err error, standIn, real reflect.Type) {
	if e := semantic(err); e != nil && real != nil && e.GoType == standIn {
		e.GoType = real
	}
}

// relocated returns err, which is about a value that the standard package saw alone, as it would
// be with that value at the given place.
func relocated(err error, offset int64, pointer jsontext.Pointer) error {
	if e := syntactic(err); e != nil {
		moved := *e
		moved.ByteOffset, moved.JSONPointer = offset+e.ByteOffset, pointer+e.JSONPointer
		return &moved
	}
	if e := semantic(err); e != nil {
		moved := *e
		moved.ByteOffset, moved.JSONPointer = offset+e.ByteOffset, pointer+e.JSONPointer
		return &moved
	}
	return err
}

// decodingError returns the error for what foreign code has said about a value in src.
func decodingError(p *decode.Problem, src []byte, opts []json.Options) error {
	if p == nil {
		return nil
	}
	err := p.Err
	if p.Cause == decode.Method {
		var standIn any = &failingJSON{p.Err}
		if p.FromText {
			if semantic(err) != nil || syntactic(err) != nil { // these pass as they are
				return err
			}
			standIn = &failingText{p.Err}
		}
		err = original.UnmarshalSecond(src[p.Start:p.End], standIn, opts...)
		blame(err, reflect.TypeOf(standIn).Elem(), p.Type)
	}
	var pointer jsontext.Pointer
	for _, step := range trail.Path(src, p.Start) {
		if step.InArray {
			step.Key = strconv.Itoa(step.Index)
		}
		pointer = pointer.AppendToken(step.Key)
	}
	return relocated(err, int64(p.Start), pointer)
}

// A replay leads an encoder of the standard package through the output so far, and then has it fail.
type replay struct {
	*encode.Failure
	err error
}

var errReplayed = errors.New("json: a value was changed while it was being read")

// MarshalJSONTo keeps the error in r, where nothing wraps it.
func (r *replay) MarshalJSONTo(enc *jsontext.Encoder) error {
	tokens := jsontext.NewDecoder(bytes.NewBuffer(r.Output), jsontext.AllowDuplicateNames(true))
	for token, err := tokens.ReadToken(); err == nil; token, err = tokens.ReadToken() {
		r.err = enc.WriteToken(token)
		if r.err != nil {
			r.Partial = nil
			return errReplayed
		}
	}
	if r.Value != nil {
		r.err = json.MarshalEncode(enc, r.Value)
		blame(r.err, reflect.TypeOf(r.Value), r.StandsFor)
	} else {
		r.locate(enc)
	}
	if r.err == nil {
		r.err = errReplayed
	}
	return errReplayed
}

// locate moves the error that the next value has given alone to where enc is.
func (r *replay) locate(enc *jsontext.Encoder) {
	r.err = r.Err
	if here := semantic(json.MarshalEncode(enc, &failingJSON{errReplayed})); here != nil {
		r.err = relocated(r.Err, here.ByteOffset, here.JSONPointer)
		if e := semantic(r.err); e != nil && syntactic(e.Err) != nil { // a method has written something bad
			e.Err = relocated(e.Err, here.ByteOffset, here.JSONPointer)
		}
	}
	if len(r.Partial) > 0 { // a digit holds its place, after whatever separates it from the rest
		_ = enc.WriteToken(jsontext.Int(0))
	}
}

// restored returns err, which the replay has given, as it would be without the skeleton in its output.
func (r *replay) restored(err error) error {
	move := func(offset *int64, pointer *jsontext.Pointer) {
		tokens := slices.Collect(pointer.Tokens())
		*offset, *pointer = *offset+r.OmittedBytes, ""
		for depth, token := range tokens {
			if depth < len(r.OmittedElements) && r.OmittedElements[depth] > 0 {
				index, _ := strconv.Atoi(token) // only an array omits elements
				token = strconv.Itoa(index + r.OmittedElements[depth])
			}
			*pointer = pointer.AppendToken(token)
		}
	}
	if e := syntactic(err); e != nil && r.OmittedElements != nil {
		moved := *e
		move(&moved.ByteOffset, &moved.JSONPointer)
		return &moved
	}
	if e := semantic(err); e != nil && r.OmittedElements != nil {
		moved := *e
		move(&moved.ByteOffset, &moved.JSONPointer)
		moved.Err = r.restored(e.Err)
		return &moved
	}
	return err
}

// finish returns the whole output up to the error.
func (r *replay) finish(out []byte) []byte {
	if len(r.Partial) == 0 {
		return out
	}
	return append(bytes.TrimSuffix(out, []byte("0")), r.Partial...)
}
