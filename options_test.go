package machjson_test

import (
	std "encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/decoder"
	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/testkit/engines"
	"github.com/machjson/machjson/json"
)

// These tests take one option at a time along the paths that a call can go.

type skipping struct {
	Marker int
	Name   []int
	Pair   [1]int
	By     map[string]struct{ N int }
	Level  *engines.Level
	Text   string
	Any    any
}

// A zero target is decoded at once, and any other is validated first. A method forces validation midway.
func TestVerdictDoesNotDependOnTheTarget(t *testing.T) {
	loose := machjson.Config{NoValidateJSONSkip: true}
	exact := machjson.Config{NoValidateJSONSkip: true, CaseSensitive: true}
	strict := machjson.Config{UseUnicodeErrors: true}
	engines.Each(t, func(t *testing.T) {
		for _, c := range []struct {
			config  machjson.Config
			members string
			badAt   string // the text at which the error is, if any
		}{
			{loose, `"other":[1,,]`, ""},
			{loose, `"name":[1,,]`, ",]"},
			{exact, `"name":[1,,]`, ""},
			{exact, `"Name":[1,,]`, ",]"},
			{loose, `"Pair":[1,{:}]`, ""},
			{loose, `"By":{"k":{"other":[,]}}`, ""},
			{loose, `"Any":{"other":[,]}`, ",]"},
			{loose, `"other":[,],"Text":tru!`, "!"},
			{strict, `"Text":"a\ud83d"`, `\ud83d`},
			{strict, `"Any":["\uDE00"]`, `\uDE00`},
			{strict, `"By":{"\ud83d":{}}`, `\ud83d`},
			{strict, `"Level":"\ud83d"`, `\ud83d`},
			{strict, `"Text":"\ud83d\ude00"`, ""},
			{strict, `"other":"\ud83d"`, ""},
		} {
			for _, doc := range []string{`{"Marker":1,` + c.members + `}`, `{"Marker":1,"Level":"x",` + c.members + `}`} {
				ways := map[string]func(any) error{"Unmarshal": func(v any) error { return c.config.Froze().Unmarshal([]byte(doc), v) }}
				if c.config == strict { // streams never skip loosely
					ways["stream"] = func(v any) error { return c.config.Froze().NewDecoder(strings.NewReader(doc)).Decode(v) }
					ways["trickle"] = func(v any) error {
						return c.config.Froze().NewDecoder(iotest.OneByteReader(strings.NewReader(doc))).Decode(v)
					}
				}
				for way, decode := range ways {
					for _, before := range []skipping{{}, {Marker: 7}} {
						got := before
						err := decode(&got)
						syntax, isSyntax := errors.AsType[decoder.SyntaxError](err)
						switch {
						case c.badAt == "" && (err != nil || got.Marker != 1):
							t.Errorf("%s of %s into %v: %+v, %v", way, doc, before.Marker, got, err)
						case c.badAt != "" && (!isSyntax || !strings.HasPrefix(doc[syntax.Pos:], c.badAt) || !reflect.DeepEqual(got, before)):
							t.Errorf("%s of %s into %v: %+v, %v", way, doc, before.Marker, got, err)
						}
					}
				}
			}
		}
	})
}

type selfQuoted string

type selfQuotedKey struct{ text string }

func (s selfQuoted) MarshalText() ([]byte, error)    { return []byte(s), nil }
func (k selfQuotedKey) MarshalText() ([]byte, error) { return []byte(k.text), nil }

func TestNoQuoteTextMarshalerInMapKeys(t *testing.T) {
	type holder struct {
		Always   map[selfQuotedKey]selfQuoted
		Optional map[*selfQuotedKey]int `json:",omitempty"`
	}
	v := []holder{{map[selfQuotedKey]selfQuoted{{`"b"`}: `1`, {`"\u0061"`}: `"v"`}, map[*selfQuotedKey]int{{`"c"`}: 2}}, {}}
	engines.Each(t, func(t *testing.T) {
		for config, want := range map[machjson.Config]string{
			{SortMapKeys: true, NoQuoteTextMarshaler: true}: `[{"Always":{"\u0061":"v","b":1},"Optional":{"c":2}},{"Always":null}]`,
			{SortMapKeys: true}:                             `[{"Always":{"\"\\u0061\"":"\"v\"","\"b\"":"1"},"Optional":{"\"c\"":2}},{"Always":null}]`,
		} {
			if got, err := config.Froze().MarshalToString(v); got != want {
				t.Errorf("got %s, %v\nwant %s", got, err, want)
			}
		}
	})
}

func TestPretouchCoversIndentedInput(t *testing.T) {
	engines.UseJIT(t, jit.Lazy)
	type touched struct{ Names []string }
	if err := machjson.Pretouch(reflect.TypeFor[touched]()); err != nil {
		t.Fatal(err)
	}
	before := jit.Installs()
	for _, doc := range []string{`{"Names":["a"]}`, "{\n  \"Names\": [\n    \"a\"\n  ]\n}"} {
		for range 5000 {
			err := errors.Join(machjson.Unmarshal([]byte(doc), new(touched)), machjson.UnmarshalString(doc, new(touched)), json.Unmarshal([]byte(doc), new(touched)))
			if err != nil {
				t.Fatal(err)
			}
		}
	}
	if after := jit.Installs(); after != before {
		t.Errorf("%d more compilations", after-before)
	}
}

// An ownRaw is what several SDKs have in place of RawMessage.
type ownRaw struct{ Raw []byte }

func (r *ownRaw) UnmarshalJSON(text []byte) error {
	r.Raw = append(r.Raw[:0], text...)
	return nil
}

func TestErrorsAreWordedFromTheInputAsItWas(t *testing.T) {
	type envelope struct {
		Raw   std.RawMessage
		Own   ownRaw
		Bytes []byte
		Inner struct{ Tries []int }
	}
	engines.Each(t, func(t *testing.T) {
		for field, input := range map[string]func(*envelope) *[]byte{
			`"Raw":{"a":[1,2,3]}`:   func(e *envelope) *[]byte { return (*[]byte)(&e.Raw) },
			`"Own":{"a":[1,2,3]}`:   func(e *envelope) *[]byte { return &e.Own.Raw },
			`"Bytes":[91,34,123,0]`: func(e *envelope) *[]byte { return &e.Bytes },
		} {
			doc := `{` + field + `,"Inner":{"Tries":[1,"2"]}}`
			for name, unmarshal := range map[string]func([]byte, any) error{"json": json.Unmarshal, "machjson": machjson.Unmarshal} {
				var inPlace envelope
				*input(&inPlace) = []byte(doc)
				got, want := unmarshal(*input(&inPlace), &inPlace), unmarshal([]byte(doc), new(envelope))
				if want == nil || fmt.Sprint(got) != want.Error() {
					t.Errorf("%s, %s:\n got %v\nwant %v", name, doc, got, want)
				}
			}
		}
	})
}

func TestShareMemoryGivesTheSameValues(t *testing.T) {
	shared, own := machjson.Config{ShareMemory: true}.Froze(), machjson.Config{}.Froze()
	engines.Each(t, func(t *testing.T) {
		for seed := range engines.Rounds(uint64(200)) {
			g := engines.NewGenerator(seed)
			typ := reflect.SliceOf(g.Type(3))
			for range 4 {
				doc, err := std.Marshal(g.Value(typ).Interface())
				if err != nil {
					continue
				}
				doc = g.Drift(doc)
				for _, typ := range []reflect.Type{typ, reflect.TypeFor[any]()} {
					got, want := reflect.New(typ).Interface(), reflect.New(typ).Interface()
					gotErr, wantErr := own.Unmarshal(doc, got), shared.Unmarshal(doc, want)
					if fmt.Sprint(gotErr) != fmt.Sprint(wantErr) || !reflect.DeepEqual(got, want) {
						t.Fatalf("seed %d, %s: got %v, %v; want %v, %v", seed, doc, got, gotErr, want, wantErr)
					}
				}
			}
		}
	})
}

// Arrays are made ahead, for slices as long as the last ones. Here the lengths stay for a while and
// then change, in lists that nest, and earlier results are checked after later calls.
func TestListsOfChangingLength(t *testing.T) {
	type node struct {
		Names []string
		Kids  []node
	}
	own := machjson.Config{}.Froze()
	engines.CollectConstantly(t)
	engines.Each(t, func(t *testing.T) {
		g, length := engines.NewGenerator(1), 1
		var build func(depth int) []node
		build = func(depth int) []node {
			if g.OneIn(12) {
				length = engines.Pick(g, 0, 1, 1, 2, 3, 9, 40)
			}
			list := make([]node, min(length, 3*depth))
			for i := range list {
				list[i] = node{slices.Repeat([]string{fmt.Sprint(g.Uint32())}, length), build(depth - 1)}
			}
			return list
		}
		var got, want [][]node
		for i := range engines.Rounds(150) {
			want = append(want, build(3))
			doc, _ := std.Marshal(want[i])
			got = append(got, engines.Pick(g, nil, []node{}, make([]node, 0, 2)))
			if err := own.Unmarshal(doc, &got[i]); err != nil {
				t.Fatal(err)
			}
		}
		if !reflect.DeepEqual(got, want) {
			t.Error("some result differs")
		}
	})
}

func TestSmallResultsAfterLargeOnes(t *testing.T) {
	if jit.RaceDetector {
		t.Skip("under the race detector, sync.Pool drops encoders at random")
	}
	onePool(t)
	engines.Each(t, func(t *testing.T) {
		for name, encode := range map[string]func(any){
			"Marshal":       func(v any) { _, _ = json.Marshal(v) },
			"MarshalIndent": func(v any) { _, _ = json.MarshalIndent(v, "", " ") },
			"Encoder":       func(v any) { _ = json.NewEncoder(io.Discard).Encode(v) },
			"indenting Encoder": func(v any) {
				e := json.NewEncoder(io.Discard)
				e.SetIndent("", " ")
				_ = e.Encode(v)
			},
		} {
			for _, large := range []int{500 << 10, 4 << 20} {
				for _, size := range []int{1, large / 20, large * 2 / 5} {
					teacher, small := any([]string{strings.Repeat("a", large)}), any([]string{strings.Repeat("a", size)})
					for range 3 {
						encode(teacher)
					}
					if got := allocated(func() { encode(small) }); got > uint64(6*size+8<<10) {
						t.Errorf("%s of %d bytes after %d allocates %d", name, size, large, got)
					}
				}
			}
		}
	})
}

// onePool makes consecutive calls get the same pooled state.
func onePool(t *testing.T) {
	t.Helper()
	procs, percent := runtime.GOMAXPROCS(1), debug.SetGCPercent(-1)
	t.Cleanup(func() { runtime.GOMAXPROCS(procs); debug.SetGCPercent(percent) })
}
