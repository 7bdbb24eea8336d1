package json_test

import (
	std "encoding/json"
	"io"
	"iter"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/machjson/machjson/internal/schema/dialect"
	"github.com/machjson/machjson/json"
)

// faultyTexts yields texts that lead to every place in the grammar, and end there or go on in many ways.
func faultyTexts() iter.Seq[string] {
	documents := []string{
		` { "a" : [ 1 , -0.5e+10 , true , false , null , { } , [ ] ] , "b" : { "c" : 0 } } `,
		`{"k\u00e9\\u":["é€😀\n\\\ud83d\ude00",[0,{"":null}],-12E3]}`,
		`"\"\u1234"`, `-1.25e-3`, `true`, `[0.` + strings.Repeat("1", 40) + `e1]`,
		strings.Repeat("[", 64) + `{"a":[[],1]},2` + strings.Repeat("]", 64),
	}
	endings := append(strings.Split(`{}[],:"\/-+.01eEtux' é😀`+"\n\x00\x7f\xff", ""), "", "\xe2\x82", ", 1", ",}", "x234567", `"]`)
	return func(yield func(string) bool) {
		for _, doc := range documents {
			for cut := range len(doc) + 1 {
				for _, ending := range endings {
					if !yield(doc[:cut]+ending) || !yield(doc[:cut]+ending+doc[cut:]) {
						return
					}
				}
			}
		}
	}
}

func TestSyntaxErrorsAreThoseOfEncodingJSONAtEveryPlace(t *testing.T) {
	for text := range faultyTexts() {
		got, want := json.Unmarshal([]byte(text), new(any)), std.Unmarshal([]byte(text), new(any))
		if !reflect.DeepEqual(got, want) || json.Valid([]byte(text)) != std.Valid([]byte(text)) {
			t.Fatalf("%q:\n got %#v\nwant %#v", text, got, want)
		}
		if e, ok := got.(*json.SyntaxError); ok { //nolint:errorlint // it is bare
			e.Offset = -1 // which no later error may show
		}
	}
}

func TestADecoderFailsAndGoesOnAsEncodingJSONDoesAtEveryPlace(t *testing.T) {
	observe := func(d tokenReader) (log []any) {
		var err error
		for err == nil {
			err = d.Decode(new(std.RawMessage))
		}
		if dialect.Linked == dialect.Go127 && quotesSeveralBytes.MatchString(err.Error()) {
			return nil
		}
		log = append(log, fullError(err), d.Decode(new(any)) == err, d.InputOffset(), d.More()) //nolint:errorlint // the very same
		token, err := d.Token()
		return append(log, token, fullError(err), d.InputOffset())
	}
	for text := range faultyTexts() {
		text = "[] " + text
		want := observe(std.NewDecoder(strings.NewReader(text)))
		for _, r := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			if got := observe(json.NewDecoder(r)); !reflect.DeepEqual(got, want) {
				t.Fatalf("%q from a %T:\n got %v\nwant %v", text, r, got, want)
			}
		}
	}
}
