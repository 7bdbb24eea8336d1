// This file holds the calls of encoding/json, for package json and for a patched standard library.

package calls

import (
	"bytes"
	"io"

	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/encode"
	"github.com/machjson/machjson/internal/native/encoding"
	"github.com/machjson/machjson/internal/report/standard"
	"github.com/machjson/machjson/internal/schema"
	"github.com/machjson/machjson/internal/stdlib"
	"github.com/machjson/machjson/internal/verify"
)

// StandardDecoding makes the decoder behave exactly as encoding/json does. It must not be changed.
var StandardDecoding = Decoding(decode.FixUTF8, schema.Default)

// Unmarshal is that of encoding/json.
func Unmarshal(data []byte, v any) error {
	if verify.Due() {
		return verifiedUnmarshal(data, v)
	}
	if problem := StandardDecoding.Document(data, v); problem != nil {
		return standard.Translate(problem, data, 0)
	}
	return nil
}

func verifiedUnmarshal(data []byte, v any) error {
	ours := func(target any) error {
		own := bytes.Clone(data) // a method may write to its argument
		if problem := StandardDecoding.Document(own, target); problem != nil {
			return standard.Translate(problem, own, 0)
		}
		return nil
	}
	return verify.Decoding{Call: "Unmarshal", Target: v, Ours: ours, Standard: func(target any) error { return stdlib.Unmarshal(data, target) }}.Run()
}

var standardHost = &encode.Host{Accelerate: encoding.Accelerate, Report: standard.EncodingError}

// StandardEncoding makes the encoder behave exactly as encoding/json does.
func StandardEncoding(escapeHTML bool) encode.Settings {
	opts := encode.SortMapKeys | encode.CompactMarshaler | encode.EscapeSeparators
	if escapeHTML {
		opts |= encode.EscapeHTML
	}
	return encode.Settings{Options: opts, Schema: schema.Default, Host: standardHost}
}

// Marshal is that of encoding/json.
func Marshal(v any) ([]byte, error) {
	if verify.Due() {
		return verifiedMarshal(v)
	}
	return StandardEncoding(true).Marshal(v)
}

func verifiedMarshal(v any) ([]byte, error) {
	return verify.Encoding{
		Call: "Marshal", Value: v,
		Ours:     func() ([]byte, error) { return StandardEncoding(true).Marshal(v) },
		Standard: func() ([]byte, error) { return stdlib.Marshal(v) },
	}.Run()
}

// MarshalIndent is that of encoding/json.
func MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	in := encode.Indentation{Prefix: prefix, Indent: indent}
	if verify.Due() {
		return verifiedMarshalIndent(v, in)
	}
	return StandardEncoding(true).MarshalIndent(v, in)
}

func verifiedMarshalIndent(v any, in encode.Indentation) ([]byte, error) {
	return verify.Encoding{
		Call: "MarshalIndent", Value: v,
		Ours:     func() ([]byte, error) { return StandardEncoding(true).MarshalIndent(v, in) },
		Standard: func() ([]byte, error) { return stdlib.MarshalIndent(v, in.Prefix, in.Indent) },
	}.Run()
}

// Encode is the work of encoding/json's Encoder for one value.
func Encode(w io.Writer, v any, escapeHTML bool, in *encode.Indentation) (valueErr, writeErr error) {
	if verify.Due() {
		return verifiedEncode(w, v, escapeHTML, *in)
	}
	return StandardEncoding(escapeHTML).Write(w, v, in)
}

func verifiedEncode(w io.Writer, v any, escapeHTML bool, in encode.Indentation) (valueErr, writeErr error) {
	var ours, theirs bytes.Buffer
	text, err := verify.Encoding{
		Call: "Encode", Value: v,
		Ours: func() ([]byte, error) {
			err, _ := StandardEncoding(escapeHTML).Write(&ours, v, &in) // a buffer cannot fail
			return ours.Bytes(), err
		},
		Standard: func() ([]byte, error) {
			e := stdlib.NewEncoder(&theirs)
			e.SetEscapeHTML(escapeHTML)
			e.SetIndent(in.Prefix, in.Indent)
			err := e.Encode(v)
			return theirs.Bytes(), err
		},
	}.Run()
	if err != nil {
		return err, nil
	}
	_, err = w.Write(text)
	return nil, err
}
