// This file holds the values that make the standard package do one thing for us.
//
// Several of its errors have private fields. We get those by having it code a stand-in that repeats
// the failure, so that the user's method does not run again.

package stdlib

import (
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"sync"

	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/text/scan"
)

// These return Text and Err from the methods that they are named for.
type (
	// JSONStandIn has MarshalJSON and UnmarshalJSON.
	JSONStandIn struct {
		Text []byte
		Err  error
	}
	// TextStandIn has MarshalText and UnmarshalText.
	TextStandIn JSONStandIn
	// AppendStandIn has AppendText.
	AppendStandIn JSONStandIn
	// FailingWriter has Write.
	FailingWriter struct{ Err error }
)

func (s JSONStandIn) MarshalJSON() ([]byte, error)          { return s.Text, s.Err }               //nolint:revive // see the type
func (s *JSONStandIn) UnmarshalJSON([]byte) error           { return s.Err }                       //nolint:revive // see the type
func (s TextStandIn) MarshalText() ([]byte, error)          { return s.Text, s.Err }               //nolint:revive // see the type
func (s *TextStandIn) UnmarshalText([]byte) error           { return s.Err }                       //nolint:revive // see the type
func (s AppendStandIn) AppendText(b []byte) ([]byte, error) { return append(b, s.Text...), s.Err } //nolint:revive // see the type
func (w FailingWriter) Write([]byte) (int, error)           { return 0, w.Err }

// MethodError returns what Unmarshal makes of err, from a method for a part of src. It rewords a few
// errors, some with the input's length, and only those are worth a pass over the input.
func MethodError(src []byte, err error) error {
	standIn := &JSONStandIn{Err: err}
	if layout.Words(Unmarshal([]byte("0"), standIn)) == layout.Words(err) { // not every error can be compared
		return err
	}
	return Unmarshal(src, standIn)
}

// Number returns a value that is encoded as a json.Number with the given text, perhaps under the string option.
func Number(text string, quoted bool) any {
	if quoted {
		return struct {
			N json.Number `json:",string"`
		}{json.Number(text)}
	}
	return json.Number(text)
}

var rawEmbedder = sync.OnceValue(func() reflect.Type {
	return reflect.StructOf([]reflect.StructField{{Name: "V", Type: reflect.TypeFor[json.RawMessage](), Tag: `json:",embed"`}})
})

// EmbeddingRaw returns a struct that embeds the members in raw, from Go 1.27.
func EmbeddingRaw(raw []byte) any {
	v := reflect.New(rawEmbedder()).Elem()
	v.Field(0).SetBytes(raw)
	return v.Interface()
}

// KeyText returns the text of a map's key that only encoding/json can write. That gets a map with this key alone.
func KeyText(key reflect.Value) (string, error) {
	const before, after = `{"`, `":true}`
	alone := reflect.MakeMap(reflect.MapOf(key.Type(), reflect.TypeFor[bool]()))
	alone.SetMapIndex(key, reflect.ValueOf(true))
	object, err := Marshal(alone.Interface())
	if err != nil {
		return "", err
	}
	text, _ := scan.Unquote(nil, object[len(before):len(object)-len(after)], false)
	return string(text), nil
}

// ReadKey is the inverse of KeyText: it sets key to what a string literal stands for.
func ReadKey(key reflect.Value, literal []byte) error {
	alone := reflect.New(reflect.MapOf(key.Type(), reflect.TypeFor[bool]()))
	err := Unmarshal(slices.Concat([]byte("{"), literal, []byte(":true}")), alone.Interface())
	for made := range alone.Elem().Seq() {
		key.Set(made)
	}
	return err
}

// IsCycle reports whether encoding/json/v2 has found a cycle. It does not export that cause.
func IsCycle(err error) bool {
	cause := errors.Unwrap(err)
	return cause != nil && cause.Error() == "encountered a cycle"
}
