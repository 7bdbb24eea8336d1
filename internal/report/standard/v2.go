//go:build go1.27 && goexperiment.jsonv2

// This file gets the errors of encoding/json/v2. They have private fields, so they cannot be built
// here. Instead the standard package is given a stand-in that fails as the real value did.

package standard

import (
	"bytes"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"io"
	"reflect"
	"slices"
	"strconv"

	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/encode"
	"github.com/machjson/machjson/internal/stdlib"
	"github.com/machjson/machjson/internal/text/trail"
)

// semantic returns err if it is itself a SemanticError: the standard package does not unwrap either.
func semantic(err error) *json.SemanticError {
	e, _ := err.(*json.SemanticError) //nolint:errorlint // as said above
	return e
}

func syntactic(err error) *jsontext.SyntacticError {
	e, _ := err.(*jsontext.SyntacticError) //nolint:errorlint // as in semantic
	return e
}

// blameV2 puts the real type in the place of a stand-in's.
func blameV2(err error, standIn, real reflect.Type) {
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

// V2Unmarshal returns the error for what foreign code has said about a value in src.
func V2Unmarshal(p *decode.Problem, src []byte, opts []json.Options) error {
	if p == nil {
		return nil
	}
	err := p.Err
	if p.Cause == decode.Method {
		var standIn any = &stdlib.JSONStandIn{Err: p.Err}
		if p.FromText {
			if semantic(err) != nil || syntactic(err) != nil { // these pass as they are
				return err
			}
			standIn = &stdlib.TextStandIn{Err: p.Err}
		}
		err = stdlib.UnmarshalV2(src[p.Start:p.End], standIn, opts...)
		blameV2(err, reflect.TypeOf(standIn).Elem(), p.Type)
	}
	return relocated(err, int64(p.Start), jsontext.Pointer(trail.Pointer(trail.Path(src, p.Start))))
}

// V2Marshal returns what Marshal does after p: the output up to the error, and the error.
func V2Marshal(p *encode.Problem, opts []json.Options) ([]byte, error) {
	r := &replay{Problem: p}
	out, _ := stdlib.MarshalV2(r, opts...)
	if r.wrotePlaceholder {
		out = append(bytes.TrimSuffix(out, []byte("0")), p.Text...)
	}
	return out, r.err
}

// V2MarshalWrite is V2Marshal onto a writer.
func V2MarshalWrite(p *encode.Problem, out io.Writer, opts []json.Options) error {
	if p.OmittedElements != nil { // what the replay writes is only a skeleton
		out = io.Discard
	}
	r := &replay{Problem: p}
	_ = stdlib.MarshalWrite(out, r, opts...)
	return r.restored(r.err)
}

// A replay leads an encoder of the standard package through the output so far, and then has it fail.
type replay struct {
	*encode.Problem
	err              error
	wrotePlaceholder bool // for the start of a value that the standard package has written alone
}

var errReplayed = stdlib.ErrChanged

// MarshalJSONTo keeps the error in r, where nothing wraps it.
func (r *replay) MarshalJSONTo(enc *jsontext.Encoder) error {
	tokens := jsontext.NewDecoder(bytes.NewBuffer(r.Output), jsontext.AllowDuplicateNames(true))
	for token, err := tokens.ReadToken(); err == nil; token, err = tokens.ReadToken() {
		r.err = enc.WriteToken(token)
		if r.err != nil {
			return errReplayed
		}
	}
	switch r.Cause {
	case encode.Foreign:
		r.locate(enc)
	case encode.MethodFailed, encode.BadOutput:
		value := standIn(r.Node, r.Problem)
		r.err = json.MarshalEncode(enc, value)
		blameV2(r.err, reflect.TypeOf(value), r.Node.Type)
	case encode.NotJSON:
		r.err = json.MarshalEncode(enc, jsontext.Value(r.Text))
	default:
		r.err = json.MarshalEncode(enc, r.Value)
	}
	if r.err == nil {
		r.err = errReplayed
	}
	return errReplayed
}

// locate moves the error that the next value has given alone to where enc is.
func (r *replay) locate(enc *jsontext.Encoder) {
	r.err = r.Err
	if here := semantic(json.MarshalEncode(enc, &stdlib.JSONStandIn{Err: errReplayed})); here != nil {
		r.err = relocated(r.Err, here.ByteOffset, here.JSONPointer)
		if e := semantic(r.err); e != nil && syntactic(e.Err) != nil { // a method has written something bad
			e.Err = relocated(e.Err, here.ByteOffset, here.JSONPointer)
		}
	}
	if len(r.Text) > 0 { // a digit holds its place, after whatever separates it from the rest
		_ = enc.WriteToken(jsontext.Int(0))
		r.wrotePlaceholder = true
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
