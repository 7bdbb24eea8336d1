package json_test

import (
	"bytes"
	std "encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/machjson/machjson/internal/schema/dialect"
	"github.com/machjson/machjson/internal/testkit/engines"
	"github.com/machjson/machjson/json"
)

// tokenReader is what both libraries' decoders offer.
type tokenReader interface {
	Decode(v any) error
	Token() (json.Token, error)
	More() bool
	InputOffset() int64
	UseNumber()
	DisallowUnknownFields()
}

// For these, the second encoding/json quotes as much as it happens to have read.
var quotesSeveralBytes = regexp.MustCompile(`^invalid (escape sequence|surrogate|character '(\\[xuU][^0]|\\u0[^0]|\\u00[^01]|\\U|[^[:ascii:]]))`)

var errBrokenPipe = errors.New("broken pipe")

// choppy returns its data in pieces of random size, and then err for ever.
type choppy struct {
	data []byte
	g    engines.Generator
	most int
	err  error
}

func (c *choppy) Read(p []byte) (int, error) {
	if len(c.data) == 0 {
		return 0, c.err
	}
	n := copy(p, c.data[:min(len(c.data), 1+c.g.IntN(c.most))])
	c.data = c.data[n:]
	return n, nil
}

// transcript makes random calls on d, and returns what they gave up to the first error that is
// not about a type.
func transcript(d tokenReader, seed uint64, typ reflect.Type) (lines []string) {
	g := engines.NewGenerator(seed)
	if g.OneIn(4) {
		d.UseNumber()
	}
	if g.OneIn(4) {
		d.DisallowUnknownFields()
	}
	tokensIn10 := engines.Pick(g, 0, 0, 7, 10)
	for range 200 {
		var result any
		var err error
		switch {
		case g.OneIn(4):
			result = d.More()
		case g.IntN(10) < tokensIn10:
			result, err = d.Token()
		default:
			target := reflect.New(engines.Pick(g, typ, typ, reflect.TypeFor[any]())).Interface()
			err = d.Decode(target)
			result, _ = std.Marshal(target)
		}
		if dialect.Linked == dialect.Go127 && err != nil && quotesSeveralBytes.MatchString(err.Error()) {
			err = errors.New("bad syntax")
		}
		lines = append(lines, fmt.Sprintf("%T %[1]q %s", result, fullError(err)))
		lines = append(lines, fmt.Sprint("at ", d.InputOffset()))
		if _, goesOn := errors.AsType[*json.UnmarshalTypeError](err); err != nil && !goesOn {
			break
		}
	}
	return lines
}

func compareStreams(t *testing.T, data []byte, seed uint64, typ reflect.Type) {
	t.Helper()
	g := engines.NewGenerator(seed)
	end := engines.Pick(g, io.EOF, io.EOF, errBrokenPipe)
	if end != io.EOF { //nolint:errorlint // one of two known values
		data = append(data[:len(data):len(data)], ' ') // or only we could finish a last string
	}
	want := transcript(std.NewDecoder(&choppy{data, g, 1 << 20, end}), seed, typ)
	got := transcript(json.NewDecoder(&choppy{data, g, engines.Pick(g, 1, 7, 300, 1<<20), end}), seed, typ)
	for i := range want {
		if got[i] != want[i] {
			t.Fatalf("seed %d, %v, %q, then %v\nafter %q\n got %s\nwant %s", seed, typ, data, end, want[max(0, i-6):i], got[i], want[i])
		}
	}
}

func tryStream(t *testing.T, seed uint64) {
	t.Helper()
	g := engines.NewGenerator(seed)
	typ := g.Type(g.IntN(4))
	data := []byte(" ")
	for range 1 + g.IntN(4) {
		if doc, err := std.Marshal(g.Value(typ).Interface()); err == nil {
			data = append(append(data, g.Drift(doc)...), engines.Pick(g, "\n", " ", "")...)
		}
	}
	if g.OneIn(2) {
		data = g.Damage(data)
	}
	compareStreams(t, data, seed, typ)
}

func TestDecoderAgreesOnRandomStreams(t *testing.T) {
	engines.Each(t, func(t *testing.T) {
		for seed := range engines.Rounds(*decodeSeeds * 3) {
			tryStream(t, seed)
		}
	})
}

func FuzzDecoder(f *testing.F) {
	f.Add([]byte(`{"name":"a","kids":[{"next":null}]} [1,"x",{"k":true}] 12`), uint64(1))
	f.Fuzz(func(t *testing.T, data []byte, seed uint64) {
		engines.Across(func(engines.Engine) {
			compareStreams(t, data, seed, reflect.TypeFor[engines.Tree]())
			tryStream(t, seed%(1<<16))
		})
	})
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

// A program that polls under a read deadline must get what encoding/json would give it.
func TestMoreAfterAReadErrorActsAsEncodingJSONDoes(t *testing.T) {
	poll := func(newDecoder func(io.Reader) tokenReader, steps []string, looks int) (log []string) {
		d := newDecoder(readerFunc(func(p []byte) (int, error) {
			if len(steps) == 0 {
				return 0, io.EOF
			}
			step := steps[0]
			if steps = steps[1:]; step == "" {
				return 0, os.ErrDeadlineExceeded
			}
			return copy(p, step), nil
		}))
		for range 5 {
			for range looks {
				log = append(log, fmt.Sprint(d.More()))
			}
			var v any
			log = append(log, fmt.Sprint(d.Decode(&v), v))
		}
		return log
	}
	for _, steps := range [][]string{{"{}", "", "[2]"}, {"", "", "[1]\n", "", "", "", "[2]"}, {"{} ", ""}} {
		for looks := range 4 {
			want := poll(func(r io.Reader) tokenReader { return std.NewDecoder(r) }, steps, looks)
			if got := poll(func(r io.Reader) tokenReader { return json.NewDecoder(r) }, steps, looks); !slices.Equal(got, want) {
				t.Errorf("%q:\n got %q\nwant %q", steps, got, want)
			}
		}
	}
}

func TestInputOffsetAfterAFailedToken(t *testing.T) {
	offsets := func(d tokenReader, looks bool) (list []int64) {
		for failures := 0; failures < 3; list = append(list, d.InputOffset()) {
			if looks {
				d.More()
			}
			if _, err := d.Token(); err != nil {
				failures++
			}
		}
		return list
	}
	for _, text := range []string{
		`[1  ,  ]`, `[1  ,  x`, `[1  ,  `, `[1  2`, `[  tru`, `[1  `, `{"a"  :  ?`, `{"a"  1`, `{"a"x`, `{"a"`, `{"a":1  ,  2`, `{  "a`, `1  ]`,
		`1` + strings.Repeat(" ", 9000), `[1` + strings.Repeat(" ", 9000) + `,` + strings.Repeat(" ", 9000) + `?`,
	} {
		for _, looks := range []bool{false, true} {
			want := offsets(std.NewDecoder(strings.NewReader(text)), looks)
			if got := offsets(json.NewDecoder(iotest.OneByteReader(strings.NewReader(text))), looks); !slices.Equal(got, want) {
				t.Errorf("%.20q, with More %v: got %v, want %v", text, looks, got, want)
			}
		}
	}
}

func TestDecoderNeverWaitsPastTheValue(t *testing.T) {
	for _, text := range []string{`{"a":1}`, `[]`, `"text"`, `true`, `null`, `12 `, `{"a":]`} {
		waiting := readerFunc(func([]byte) (int, error) {
			t.Errorf("%s: read on", text)
			return 0, io.EOF
		})
		err := json.NewDecoder(io.MultiReader(iotest.OneByteReader(strings.NewReader(text)), waiting)).Decode(new(any))
		if (err == nil) != json.Valid([]byte(text)) {
			t.Errorf("%s: %v", text, err)
		}
	}
}

// At a byte for each read, quadratic work on these would outlast the timeout of go test.
func TestDecoderIsLinearOverSmallReads(t *testing.T) {
	n := engines.Rounds(1 << 23)
	for _, text := range []string{
		`"` + strings.Repeat(`\u00e9`, n/6) + `"`, "0." + strings.Repeat("1", n), "[" + strings.Repeat("1,", n/2) + "1]",
		strings.Repeat(" ", n) + "1", "[" + strings.Repeat(" ", n) + "]",
	} {
		var got json.RawMessage
		err := json.NewDecoder(iotest.OneByteReader(strings.NewReader(text))).Decode(&got)
		if err != nil || string(got) != strings.TrimSpace(text) {
			t.Errorf("%.20s: %v", text, err)
		}
	}
}

func TestDecoderLetsGoOfAHugeBuffer(t *testing.T) {
	const size = 32 << 20
	for _, rest := range []string{"\n", strings.Repeat("[1]\n", 100_000)} {
		d := json.NewDecoder(io.MultiReader(strings.NewReader(`{"a":"`), io.LimitReader(readerFunc(func(p []byte) (int, error) {
			return copy(p, bytes.Repeat([]byte("x"), len(p))), nil
		}), size), strings.NewReader(`"}`+rest)))
		if err := d.Decode(new(struct{})); err != nil {
			t.Fatal(err)
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		before := stats.HeapAlloc
		runtime.KeepAlive(d)
		runtime.GC()
		runtime.GC() // empties the pools
		if runtime.ReadMemStats(&stats); before > stats.HeapAlloc+size/2 {
			t.Errorf("the decoder held %d bytes", before-stats.HeapAlloc)
		}
	}
}

type panicking struct{}

func (*panicking) UnmarshalJSON([]byte) error { panic("from the method") }

func TestDecoderGoesOnAfterAPanic(t *testing.T) {
	engines.Each(t, func(t *testing.T) {
		d := json.NewDecoder(strings.NewReader(`[1,{}] [3]`))
		func() {
			defer func() { _ = recover() }()
			t.Errorf("no panic, but %v", d.Decode(new([]panicking)))
		}()
		var got []int
		if err := d.Decode(&got); err != nil || len(got) != 1 || got[0] != 3 {
			t.Errorf("then got %v, %v", got, err)
		}
	})
}

type keptJSON []byte

func (k *keptJSON) UnmarshalJSON(data []byte) error { *k = data; return nil }

type keptText []byte

func (k *keptText) UnmarshalText(text []byte) error { *k = text; return nil }

// Methods may not keep their argument, but with encoding/json one that does is safe from other decoders.
func TestDecodersDoNotShareWhatAMethodKeeps(t *testing.T) {
	engines.Each(t, func(t *testing.T) {
		var all [20]struct {
			J keptJSON
			T keptText
		}
		for i := range all {
			if err := json.NewDecoder(strings.NewReader(fmt.Sprintf(`{"J":%d,"T":"%[1]d"}`, i))).Decode(&all[i]); err != nil {
				t.Fatal(err)
			}
		}
		for i, got := range all {
			if want := fmt.Sprint(i); string(got.J) != want || string(got.T) != want {
				t.Errorf("value %d now holds %s", i, got)
			}
		}
	})
}

// A header reads its body from the stream that it came from.
type header struct {
	from tokenReader
	Body string
}

func (h *header) UnmarshalJSON([]byte) error { return h.from.Decode(&h.Body) }

func TestAMethodMayReadOnInItsOwnStream(t *testing.T) {
	engines.Each(t, func(t *testing.T) {
		for _, body := range []string{"short", strings.Repeat("long", 5000)} {
			doc := strings.Repeat(`{"H":{},"After":"kept"} "`+body+`"`, 3)
			for _, r := range []io.Reader{strings.NewReader(doc), iotest.OneByteReader(strings.NewReader(doc))} {
				d := json.NewDecoder(r)
				for range 3 {
					got := struct {
						H     header
						After string
					}{H: header{from: d}}
					if err := d.Decode(&got); err != nil || got.H.Body != body || got.After != "kept" {
						t.Fatalf("%.20q, %q, %v", got.H.Body, got.After, err)
					}
				}
				if err := d.Decode(new(any)); !errors.Is(err, io.EOF) {
					t.Errorf("at the end: %v", err)
				}
			}
		}
	})
}

func TestDecodeCountsTheDepthOfTokensAsEncodingJSONDoes(t *testing.T) {
	engines.Each(t, func(t *testing.T) {
		for _, outside := range []int{400, 6000, 9990} {
			for _, depth := range []int{10_000, 10_001} {
				decode := func(d tokenReader) error {
					for range outside {
						_, _ = d.Token()
					}
					return d.Decode(new(any))
				}
				text := strings.Repeat("[", depth) + strings.Repeat("]", depth)
				got, want := decode(json.NewDecoder(strings.NewReader(text))), decode(std.NewDecoder(strings.NewReader(text)))
				if fullError(got) != fullError(want) {
					t.Errorf("%d levels, %d of them by tokens: got %v, want %v", depth, outside, got, want)
				}
			}
		}
	})
}
