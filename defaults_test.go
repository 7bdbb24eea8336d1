package machjson_test

import (
	"bytes"
	std "encoding/json"
	"fmt"
	"io"
	"math"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"
	"unsafe"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/decoder"
	"github.com/machjson/machjson/encoder"
	"github.com/machjson/machjson/internal/testkit/engines"
	"github.com/machjson/machjson/json"
)

// These tests hold what default settings promise: valid output, and nobody else's bytes.

type givenText struct{ text string }

func (g givenText) MarshalText() ([]byte, error) { return []byte(g.text), nil }

func TestOutputIsValidUTF8(t *testing.T) {
	const bad = "caf\xe9"
	long := strings.Repeat("x", 100) + bad
	values := []any{
		bad, long, map[string]int{bad: 1}, givenText{bad}, map[givenText]int{{long}: 1},
		std.RawMessage(`"` + bad + `"`), std.RawMessage(`{"` + long + `": 1}`),
	}
	engines.Each(t, func(t *testing.T) {
		for _, api := range []machjson.API{machjson.ConfigDefault, machjson.ConfigStd} {
			for _, v := range values {
				if out, err := api.Marshal([]any{v}); err != nil || !utf8.Valid(out) || !std.Valid(out) {
					t.Errorf("%#v: got %q, %v", v, out, err)
				}
			}
		}
	})
	if got := encoder.Quote(bad); got != "\"caf\ufffd\"" {
		t.Errorf("Quote gives %q", got)
	}
}

func TestUnquotedTextMustBeJSON(t *testing.T) {
	api := machjson.Config{NoQuoteTextMarshaler: true}.Froze()
	for _, v := range []any{givenText{"bare"}, map[givenText]int{{"bare"}: 1}, map[givenText]int{{"1"}: 1}} {
		if out, err := api.Marshal(v); err == nil {
			t.Errorf("got %s", out)
		}
	}
}

func TestStreamEncoderKeepsEachValueOnOneLine(t *testing.T) {
	value := []any{std.RawMessage("{\r\n \"a\": [1,\n2]\n}"), std.RawMessage(`[1, 2]`)}
	engines.Each(t, func(t *testing.T) {
		for _, config := range []machjson.Config{{}, {NoValidateJSONMarshaler: true}, {FlushInPieces: true}} {
			var out strings.Builder
			if err := config.Froze().NewEncoder(&out).Encode(value); err != nil || out.String() != "[{\"a\":[1,2]},[1, 2]]\n" {
				t.Errorf("got %q, %v", out.String(), err)
			}
		}
	})
}

type panicking struct{}

func (panicking) MarshalJSON() ([]byte, error) { panic("on purpose") }

func TestAppendCopiesNothingBeyondAString(t *testing.T) {
	memory := "short" + strings.Repeat("SECRET", 30)
	for _, length := range []int{1, 5, 100, 2000} {
		texts := make([]any, length)
		for i := range texts {
			texts[i] = memory[:5]
		}
		engines.Each(t, func(t *testing.T) {
			for _, last := range []any{memory[:3], math.NaN(), panicking{}} {
				frame := make([]byte, 8<<10)
				func() {
					defer func() { _ = recover() }()
					_, _ = machjson.Append(frame[:3], append(texts, last))
				}()
				if at := bytes.IndexByte(frame, 'S'); at >= 0 {
					t.Errorf("%d strings and %T leave %q", length, last, frame[at:min(at+20, len(frame))])
				}
			}
		})
	}
}

// A scribbling method overwrites its argument, and keeps it.
type scribbling struct{ kept []byte }

func (s *scribbling) UnmarshalJSON(data []byte) error {
	clear(data)
	s.kept = data
	return nil
}

type scribblingText struct{ scribbling scribbling }

func (s *scribblingText) UnmarshalText(data []byte) error { return s.scribbling.UnmarshalJSON(data) }

func TestMethodsCannotChangeAString(t *testing.T) {
	const doc = `{"JSON":{"a":1},"Text":"abc","JSON":[2]}`
	engines.Each(t, func(t *testing.T) {
		for _, unmarshal := range []func(string, any) error{
			machjson.UnmarshalString, machjson.ConfigStd.UnmarshalFromString,
			func(text string, v any) error { return decoder.NewDecoder(text).Decode(v) },
		} {
			var target struct {
				JSON scribbling
				Text scribblingText
			}
			text := strings.Clone(doc)
			if err := unmarshal(text, &target); err != nil || text != doc {
				t.Errorf("the input is now %q; %v", text, err)
			}
		}
	})
}

func TestDecoderOnAStringCopiesOnlyEachValue(t *testing.T) {
	const value = `{"A":1,"A":2} `
	d := decoder.NewDecoder(strings.Repeat(value, 20_000))
	allocated := float64(engines.AllocatedBy(func() {
		for range 20_000 {
			if err := d.Decode(new(struct{ A scribbling })); err != nil {
				t.Fatal(err)
			}
		}
	}))
	if perValue := allocated / 20_000; perValue > 1000 {
		t.Errorf("each value allocates %.0f bytes", perValue)
	}
}

// peeking shows what a reader finds in the buffer that it is given.
type peeking struct {
	io.Reader
	found *bytes.Buffer
}

func (p peeking) Read(room []byte) (int, error) {
	p.found.Write(room)
	return p.Reader.Read(room)
}

func TestReaderFindsNoOtherStreamInItsBuffer(t *testing.T) {
	var found bytes.Buffer
	for range 20 {
		_ = json.NewDecoder(strings.NewReader(`{"password":"SECRET"}`)).Decode(new(any))
		_ = json.NewDecoder(peeking{strings.NewReader(`{}`), &found}).Decode(new(any))
	}
	if bytes.Contains(found.Bytes(), []byte("SECRET")) {
		t.Error("a reader was given another stream's text")
	}
}

func TestLoneSurrogateComesFirstHoweverAStreamIsCut(t *testing.T) {
	api := machjson.Config{UseUnicodeErrors: true, MaxValueBytes: 6000}.Froze()
	start := `{"a":"\ud800","b":"` + strings.Repeat("x", 5000)
	engines.Each(t, func(t *testing.T) {
		for _, doc := range []string{start + `"]}`, start, start + strings.Repeat("x", 5000) + `"}`} {
			errs := map[string]bool{}
			for _, r := range []io.Reader{strings.NewReader(doc), iotest.OneByteReader(strings.NewReader(doc)), iotest.HalfReader(strings.NewReader(doc))} {
				errs[fmt.Sprint(api.NewDecoder(r).Decode(new(any)))] = true
			}
			if all := fmt.Sprint(errs); len(errs) != 1 || !strings.Contains(all, "index 6") {
				t.Errorf("got %s", all)
			}
		}
	})
}

func TestTornInterfaceGivesAPanic(t *testing.T) {
	type far struct {
		Skipped [1 << 16]byte `json:"-"`
		N       int
	}
	engines.Each(t, func(t *testing.T) {
		list := []any{far{}, far{}}
		(*[2]unsafe.Pointer)(unsafe.Pointer(&list[1]))[1] = nil // as between the two stores of an assignment
		defer func() {
			if recover() == nil {
				t.Error("there was no panic")
			}
		}()
		_, _ = machjson.Marshal(list)
	})
}

// A clipping's method cuts the capacity of the slice that it is in.
type clipping struct{ N int }

var clipped *[]clipping

func (*clipping) UnmarshalJSON([]byte) error {
	*clipped = (*clipped)[:1:1]
	return nil
}

func TestSliceIsNeverLongerThanItsCapacity(t *testing.T) {
	engines.Each(t, func(t *testing.T) {
		for _, list := range [][]clipping{nil, make([]clipping, 0, 8)} {
			clipped = &list
			if err := machjson.UnmarshalString(`[1,2,3]`, &list); err != nil || len(list) > cap(list) {
				t.Errorf("the length is %d and the capacity %d; %v", len(list), cap(list), err)
			}
		}
	})
}

func TestIndentationKeepsTheLimitOnNesting(t *testing.T) {
	deep := std.RawMessage(strings.Repeat("[", 10_000) + strings.Repeat("]", 10_000))
	for _, marshal := range []func(any, string, string) ([]byte, error){machjson.MarshalIndent, json.MarshalIndent} {
		if _, err := marshal(deep, "", ""); err != nil {
			t.Errorf("at the limit: %v", err)
		}
		if _, err := marshal([]any{deep}, "", ""); !strings.Contains(fmt.Sprint(err), "depth") {
			t.Errorf("past the limit: %v", err)
		}
	}
	for _, config := range []machjson.Config{{}, {FlushInPieces: true}} {
		e := config.Froze().NewEncoder(io.Discard)
		e.SetIndent("", " ")
		if e.Encode([]any{deep}) == nil {
			t.Errorf("FlushInPieces is %v, and there is no error", config.FlushInPieces)
		}
	}
}

func TestEveryKeyThatIsWrittenIsRead(t *testing.T) {
	type keys struct {
		Narrow map[float32]int
		Wide   map[float64]int
		Truth  map[bool]int
	}
	want := keys{map[float32]int{0.1: 1}, map[float64]int{-1e21: 2}, map[bool]int{true: 3, false: 4}}
	engines.Each(t, func(t *testing.T) {
		var got keys
		text, _ := machjson.Marshal(want)
		if err := machjson.Unmarshal(text, &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %v, %v", got, err)
		}
		if machjson.UnmarshalString(`{"Truth":{"yes":1}}`, &got) == nil {
			t.Error("yes is taken for a boolean")
		}
		if err, wantErr := json.Unmarshal(text, new(keys)), std.Unmarshal(text, new(keys)); fmt.Sprint(err) != fmt.Sprint(wantErr) {
			t.Errorf("package json gives %v, want %v", err, wantErr)
		}
	})
}

func TestBadBase64LeavesTheTargetAlone(t *testing.T) {
	engines.Each(t, func(t *testing.T) {
		target := struct{ Data []byte }{[]byte("as it was")}
		if err := json.Unmarshal([]byte(`{"Data":"QUJDREVG!!!!"}`), &target); err == nil || string(target.Data) != "as it was" {
			t.Errorf("got %q, %v", target.Data, err)
		}
	})
}
