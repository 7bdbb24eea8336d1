package driver

import (
	"bytes"
	"encoding/json"
	"math/big"
	"reflect"
	"testing"

	"github.com/machjson/machjson/easyjson"
	"github.com/machjson/machjson/easyjson/jlexer"
	"github.com/machjson/machjson/internal/testkit/engines"
	"github.com/machjson/machjson/scratch/flags"
	"github.com/machjson/machjson/scratch/twin"
	"github.com/machjson/machjson/scratch/twofiles"
	"github.com/machjson/machjson/scratch/zoo"
)

// meaning undoes what may differ between encoders: the order of keys, escapes and the form of floats.
func meaning(t *testing.T, text []byte) any {
	d := json.NewDecoder(bytes.NewReader(text))
	d.UseNumber()
	var v any
	if err := d.Decode(&v); err != nil || !json.Valid(text) {
		t.Fatalf("%v in %s", err, text)
	}
	var normal func(any) any
	normal = func(v any) any {
		switch v := v.(type) {
		case json.Number:
			n, _ := new(big.Rat).SetString(string(v))
			return json.Number(n.String())
		case []any:
			for i := range v {
				v[i] = normal(v[i])
			}
		case map[string]any:
			for key := range v {
				v[key] = normal(v[key])
			}
		}
		return v
	}
	return normal(v)
}

// mirror copies a value to its twin type.
func mirror(to, from reflect.Value) {
	if to.Type() == from.Type() {
		to.Set(from)
		return
	}
	switch from.Kind() {
	case reflect.Struct:
		for i := range from.NumField() {
			if f := from.Type().Field(i); f.IsExported() || f.Anonymous {
				mirror(to.Field(i), from.Field(i))
			}
		}
	case reflect.Pointer:
		if !from.IsNil() {
			to.Set(reflect.New(to.Type().Elem()))
			mirror(to.Elem(), from.Elem())
		}
	case reflect.Slice, reflect.Array:
		if from.Kind() == reflect.Slice && !from.IsNil() {
			to.Set(reflect.MakeSlice(to.Type(), from.Len(), from.Len()))
		}
		for i := range from.Len() {
			mirror(to.Index(i), from.Index(i))
		}
	case reflect.Map:
		if !from.IsNil() {
			to.Set(reflect.MakeMap(to.Type()))
		}
		for k, v := range from.Seq2() {
			key, elem := reflect.New(to.Type().Key()).Elem(), reflect.New(to.Type().Elem()).Elem()
			mirror(key, k)
			mirror(elem, v)
			to.SetMapIndex(key, elem)
		}
	default:
		to.Set(from.Convert(to.Type()))
	}
}

func TestAgainstEncodingJSON(t *testing.T) {
	g := engines.NewGenerator(1)
	for i := range zoo.All {
		ours, theirs := reflect.TypeOf(zoo.All[i]), reflect.TypeOf(twin.All[i])
		compared := 0
		for round := range 200 {
			plain, generated := g.Value(theirs), reflect.New(ours)
			mirror(generated.Elem(), plain.Elem())
			want, err := json.MarshalIndent(plain.Interface(), "", "  "[:round%2*2])
			if err != nil {
				continue
			}
			compared++
			got, err := easyjson.Marshal(generated.Interface().(easyjson.Marshaler))
			if err != nil || !reflect.DeepEqual(meaning(t, got), meaning(t, want)) {
				t.Fatalf("encoding %v: %v\ngot  %s\nwant %s", ours, err, got, want)
			}
			for _, text := range [][]byte{want, got} {
				plain, generated, expected := reflect.New(theirs), reflect.New(ours), reflect.New(ours)
				wantErr := json.Unmarshal(text, plain.Interface())
				mirror(expected.Elem(), plain.Elem())
				err = easyjson.Unmarshal(text, generated.Interface().(easyjson.Unmarshaler))
				if err != nil || wantErr != nil || !reflect.DeepEqual(generated.Interface(), expected.Interface()) {
					t.Fatalf("decoding %s into %v: %v, %v\ngot  %+v\nwant %+v", text, ours, err, wantErr, generated, expected)
				}
			}
		}
		if compared < 100 {
			t.Errorf("only %d values of %v were compared", compared, ours)
		}
	}
}

func TestFlags(t *testing.T) {
	for want, v := range map[string]easyjson.Marshaler{
		`{"http_server":1,"user_id":0,"Kept":2}`:                 &flags.Snake{HTTPServer: 1, Tagged: 2},
		`{"httpServer":"a","digest":"bc","other":{"user_id":3}}`: &flags.Camel{HTTPServer: []byte("a"), Digest: [2]byte{'b', 'c'}, Other: flags.Snake{UserID: 3}},
		`{"N":4}`:       &flags.Tagged{N: 4},
		`{"S":{"N":5}}`: &twofiles.A{S: twofiles.Shared{N: 5}},
		`{"S":{"N":6}}`: &twofiles.B{S: twofiles.Shared{N: 6}},
	} {
		back := reflect.New(reflect.TypeOf(v).Elem()).Interface().(easyjson.Unmarshaler)
		got, err := easyjson.Marshal(v)
		if string(got) != want || err != nil || easyjson.Unmarshal(got, back) != nil || !reflect.DeepEqual(back, v) {
			t.Errorf("got %s, %v and back %+v, want %s", got, err, back, want)
		}
	}
	if _, ok := any(flags.Snake{}).(json.Marshaler); ok {
		t.Error("-no_std_marshalers wrote MarshalJSON")
	}
	var c flags.Camel
	if err := c.UnmarshalJSON([]byte(`{"HTTPSERVER":"a","other":{"USER_ID":1}}`)); err != nil || string(c.HTTPServer) != "a" || c.Other.UserID != 0 {
		t.Errorf("-case_insensitive: got %+v, %v", c, err)
	}
	c.Digest = [2]byte{1, 2}
	if err := c.UnmarshalJSON([]byte(`{"digest":"a"}`)); err != nil || c.Digest != [2]byte{'a'} || c.UnmarshalJSON([]byte(`{"digest":"abc"}`)) == nil {
		t.Errorf("-byte must pad a short text and refuse a long one: got %v, %v", c.Digest, err)
	}
	if err := c.UnmarshalJSON([]byte(`{"x":1}`)); err == nil || err.(*jlexer.LexerError).Reason != "unknown field" {
		t.Errorf("-disallow_unknown_fields: got %v", err)
	}
}

func TestUnsortedMaps(t *testing.T) {
	v := twofiles.Unsorted{"a": {1: {N: 1}, -2: {N: 2}}, "b": {}, "c": nil}
	want, _ := json.Marshal(map[string]map[int]twofiles.Shared(v))
	if got, err := easyjson.Marshal(v); err != nil || !reflect.DeepEqual(meaning(t, got), meaning(t, want)) {
		t.Errorf("got %s, %v", got, err)
	}
}
