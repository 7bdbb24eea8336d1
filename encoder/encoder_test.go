package encoder_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"math"
	"reflect"
	"testing"

	"github.com/machjson/machjson/encoder"
	"github.com/machjson/machjson/internal/testkit/engines"
	exact "github.com/machjson/machjson/json"
	"github.com/machjson/machjson/option"
)

var errOwn = errors.New("the method's own")

type (
	text    struct{ s string }
	failing struct{}
)

func (t text) MarshalText() ([]byte, error)  { return []byte(t.s), nil }
func (failing) MarshalJSON() ([]byte, error) { return nil, errOwn }

func TestOptions(t *testing.T) {
	type nils struct {
		S []int
		B []byte
		M map[string]int
		P *int
		O []int `json:",omitempty"`
	}
	type quotedFloat struct {
		F float32 `json:",string"`
	}
	const long = "a string that is longer than one block, "
	spaced, broken := json.RawMessage(` [1, "<"] `), json.RawMessage(`[1,`)
	cases := []struct {
		opts encoder.Options
		v    any
		want string // empty for an error
	}{
		{encoder.TrustUTF8, "<&>\u2028\xff\b", "\"<&>\u2028\xff\\b\""},
		{encoder.TrustUTF8, long + "<\u2028\xff\n", `"` + long + "<\u2028\xff\\n\""},
		{encoder.EscapeHTML | encoder.TrustUTF8, "<&>\u2028\xff", `"\u003c\u0026\u003e\u2028` + "\xff\""},
		{encoder.ValidateString, "<\u2028", "\"<\u2028\""},
		{encoder.SortMapKeys, map[int]int{10: 1, 9: 2, -1: 3}, `{"-1":3,"10":1,"9":2}`},
		{encoder.SortMapKeys, map[bool]int{true: 1, false: 0}, `{"false":0,"true":1}`},
		{encoder.SortMapKeys, map[float32]int{0.1: 1, 1e21: 2}, `{"0.1":1,"1e+21":2}`},
		{0, map[float64]int{math.NaN(): 1}, ""},
		{0, spaced, ` [1, "<"] `},
		{encoder.EscapeHTML, spaced, ` [1, "\u003c"] `},
		{encoder.CompactMarshaler, spaced, `[1,"<"]`},
		{encoder.ValidateString, json.RawMessage("\"\xff\""), "\"\ufffd\""},
		{0, broken, ""},
		{encoder.NoValidateJSONMarshaler, broken, `[1,`},
		{encoder.NoValidateJSONMarshaler | encoder.CompactMarshaler, broken, ""},
		{0, text{`"a"`}, `"\"a\""`},
		{encoder.NoQuoteTextMarshaler, text{`"a"`}, `"a"`},
		{0, nils{}, `{"S":null,"B":null,"M":null,"P":null}`},
		{encoder.NoNullSliceOrMap, nils{}, `{"S":[],"B":[],"M":{},"P":null}`},
		{encoder.NoNullSliceOrMap, []any{[]any(nil), map[string]any(nil), nil}, `[[],{},null]`},
		{0, math.Inf(1), ""},
		{encoder.EncodeNullForInfOrNan, []float64{math.NaN(), 1}, `[null,1]`},
		{encoder.EncodeNullForInfOrNan, quotedFloat{float32(math.Inf(-1))}, `{"F":null}`},
		{^encoder.Options(0), map[bool]int{true: 1}, `{"true":1}`},
	}
	engines.Each(t, func(t *testing.T) {
		for _, c := range cases {
			got, err := encoder.Encode(c.v, c.opts)
			if string(got) != c.want || (err != nil) != (c.want == "") {
				t.Errorf("%#v with options %b: got %q, %v; want %q", c.v, c.opts, got, err, c.want)
			}
			// Inside an array even a scalar runs in machine code.
			if got, _ = encoder.Encode([1]any{c.v}, c.opts); c.want != "" && string(got) != "["+c.want+"]" {
				t.Errorf("%#v in an array, with options %b: got %q", c.v, c.opts, got)
			}
		}
	})
}

func TestUnsortedOutputMeansTheSame(t *testing.T) {
	engines.Each(t, func(t *testing.T) {
		for seed := range engines.Rounds(uint64(400)) {
			g := engines.NewGenerator(seed)
			// Keys stay distinct when they are read back only if they are valid UTF-8.
			var want, got any
			source, err := json.Marshal(g.Value(g.Struct(4)).Interface())
			if err != nil || json.Unmarshal(source, &want) != nil {
				continue
			}
			out, err := encoder.Encode(want, 0)
			if err = errors.Join(err, json.Unmarshal(out, &got)); err != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("seed %d: %v\n got %s\nwant %s", seed, err, out, source)
			}
		}
	})
}

func TestMethodErrorsComeBare(t *testing.T) {
	if _, err := encoder.Encode([]failing{{}}, 0); err != errOwn { //nolint:errorlint // it must be unwrapped
		t.Errorf("got %v", err)
	}
}

func TestIndentingChecksUncheckedOutput(t *testing.T) {
	_, err := encoder.EncodeIndented(json.RawMessage(`]]`), "", " ", encoder.NoValidateJSONMarshaler)
	if _, ok := errors.AsType[*json.SyntaxError](err); !ok {
		t.Errorf("got %v", err)
	}
}

func TestEncodeIntoOnlyAppends(t *testing.T) {
	buf := []byte("<")
	if err := encoder.EncodeInto(&buf, "<", encoder.EscapeHTML); err != nil || string(buf) != `<"\u003c"` {
		t.Errorf("got %s, %v", buf, err)
	}
	if err := encoder.EncodeInto(&buf, []any{1, failing{}}, 0); err == nil || string(buf) != `<"\u003c"` {
		t.Errorf("after an error: got %s, %v", buf, err)
	}
	if encoder.EncodeInto(nil, 1, 0) == nil {
		t.Error("no error for a nil buffer")
	}
}

func TestValid(t *testing.T) {
	for input, want := range map[string]struct {
		ok    bool
		start int
	}{"": {false, -1}, "  [] ": {true, 2}, "[] x": {false, 3}, "[1,": {false, 2}} {
		if ok, start := encoder.Valid([]byte(input)); ok != want.ok || start != want.start {
			t.Errorf("Valid(%q) = %v, %d; want %v", input, ok, start, want)
		}
	}
}

// A stingyWriter takes at most its own number of bytes at a time, and reports no error.
type stingyWriter struct {
	bytes.Buffer
	most int
}

func (w *stingyWriter) Write(b []byte) (int, error) { return w.Buffer.Write(b[:min(len(b), w.most)]) }

func TestStreamEncoder(t *testing.T) {
	w := stingyWriter{most: 3}
	enc := encoder.NewStreamEncoder(&w)
	first := enc.Encode("<a>")
	enc.SetNoEncoderNewline(true)
	enc.SetIndent(">", " ")
	if err := errors.Join(first, enc.Encode([]int{1})); err != nil || w.String() != "\"<a>\"\n[\n> 1\n>]" {
		t.Errorf("got %q, %v", w.String(), err)
	}
	w.most = 0
	if err := enc.Encode(1); !errors.Is(err, io.ErrShortWrite) {
		t.Errorf("a writer that takes nothing gives %v", err)
	}
}

func TestOnlyOmitNullSparesTheJSONPackage(t *testing.T) {
	type optional struct {
		N int            `json:",omitempty"`
		S []int          `json:",omitempty"`
		M map[string]int `json:",omitempty"`
		P *int           `json:",omitempty"`
	}
	if err := encoder.Pretouch(reflect.TypeFor[optional](), option.WithCompileEncOnlyOmitNull(true)); err != nil {
		t.Fatal(err)
	}
	value := optional{S: []int{}}
	engines.Each(t, func(t *testing.T) {
		for _, v := range []any{value, &value} {
			if got, _ := encoder.Encode(v, 0); string(got) != `{"N":0,"S":[]}` {
				t.Errorf("Encode(%T) = %s", v, got)
			}
			if got, _ := exact.Marshal(v); string(got) != `{}` {
				t.Errorf("json.Marshal(%T) = %s", v, got)
			}
		}
	})
}

func TestPretouchArguments(t *testing.T) {
	if err := encoder.Pretouch(reflect.TypeFor[chan int]()); err != nil {
		t.Errorf("an unsupported type gives %v before it is used", err)
	}
	if encoder.Pretouch(nil) == nil {
		t.Error("no error for a nil type")
	}
}

func TestAnyBufferSizesWork(t *testing.T) {
	defer func(first, limit uint) {
		option.DefaultEncoderBufferSize, option.LimitBufferSize = first, limit
	}(option.DefaultEncoderBufferSize, option.LimitBufferSize)
	v := engines.NewGenerator(1).Value(reflect.TypeFor[[200]engines.Base]()).Interface()
	want, _ := json.MarshalIndent(v, "", " ")
	engines.Each(t, func(t *testing.T) {
		for _, size := range []uint{0, 1, 700, 5000} {
			option.DefaultEncoderBufferSize, option.LimitBufferSize = size/2, size
			_, _ = encoder.Encode(failing{}, 0) // makes the pool start afresh
			got, err := encoder.EncodeIndented(v, "", " ", encoder.CompatibleWithStd|encoder.ValidateString)
			if err != nil || !bytes.Equal(got, want) {
				t.Errorf("size %d: wrong output, error %v", size, err)
			}
		}
	})
}
