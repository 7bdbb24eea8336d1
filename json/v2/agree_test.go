//go:build go1.27 && goexperiment.jsonv2

package json_test

import (
	"bytes"
	v1 "encoding/json"
	"encoding/json/jsontext"
	std "encoding/json/v2"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/testkit/engines"
	"github.com/machjson/machjson/json/v2"
)

var seeds = flag.Uint64("seeds", 400, "how many random types the property tests try")

// calls is the trace that the methods below leave, with the options that they see.
var calls []string

func note(name string, opts std.Options) {
	quoted, _ := std.GetOption(opts, std.StringifyNumbers)
	escaped, _ := std.GetOption(opts, jsontext.EscapeForHTML)
	calls = append(calls, fmt.Sprint(name, quoted, escaped))
}

// A streamed has the methods of encoding/json/v2, which fail for some values.
type streamed struct{ N uint8 }

func (s streamed) MarshalJSONTo(enc *jsontext.Encoder) error {
	note("to", enc.Options())
	if s.N%32 == 5 {
		return engines.ErrRefused
	}
	return std.MarshalEncode(enc, []uint8{s.N}[:s.N%2])
}

func (s *streamed) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	note("from", dec.Options())
	text, err := dec.ReadValue()
	if s.N = uint8(len(text)); s.N%16 == 7 {
		return engines.ErrRefused
	}
	return err
}

// A verbatim has the methods of encoding/json, and encodes as whatever it holds.
type verbatim struct{ Choice uint8 }

func (v *verbatim) MarshalJSON() ([]byte, error) {
	calls = append(calls, "MarshalJSON")
	texts := []string{`null`, `""`, ` { } `, `[ 1.0, "\u0041<" ]`, "\"\u2028&\"", `{"a":{"b":1}}`, `7`, `"plain"`}
	switch v.Choice % 64 {
	case 9:
		return []byte(`{"a":1,"a":2}`), nil
	case 10:
		return []byte(`[1,`), nil
	case 11:
		return nil, engines.ErrRefused
	}
	return []byte(texts[int(v.Choice)%len(texts)]), nil
}

func (v *verbatim) UnmarshalJSON(text []byte) error {
	calls = append(calls, string(text))
	if v.Choice = uint8(len(text)); v.Choice%16 == 3 {
		return &std.SemanticError{ByteOffset: 1, Err: engines.ErrRefused}
	}
	return nil
}

type (
	withMap struct {
		Known int
		Loose string         `json:"loose_name,case:ignore"`
		Rest  map[string]any `json:",embed"`
	}
	withRaw struct {
		Base engines.Base    `json:",embed"`
		Rest *jsontext.Value `json:",embed"`
	}
	optional struct {
		Inner *optional       `json:",omitempty"`
		Empty struct{}        `json:",omitempty"`
		Text  *string         `json:",omitempty"`
		List  *[]int          `json:"<list>,omitempty"`
		Own   verbatim        `json:",omitempty"`
		Any   any             `json:",omitempty"`
		By    map[string]bool `json:",omitempty"`
	}
	nested struct {
		Inner *nested `json:",omitempty"`
		Any   any     `json:",omitempty"`
		Zero  [0]int  `json:",omitempty"`
		N     *int    `json:",omitempty,string"`
	}
)

var extraTypes = []reflect.Type{
	reflect.TypeFor[streamed](), reflect.TypeFor[verbatim](), reflect.TypeFor[withMap](), reflect.TypeFor[withRaw](),
	reflect.TypeFor[optional](), reflect.TypeFor[nested](), reflect.TypeFor[[3]byte](), reflect.TypeFor[string](), reflect.TypeFor[int](),
	reflect.TypeFor[float64](), reflect.TypeFor[any](), reflect.TypeFor[time.Time](),
}

func randomOptions(g engines.Generator) []std.Options {
	opts := []std.Options{std.Deterministic(true)} // or maps could not be compared
	for _, option := range []std.Options{
		std.RejectUnknownMembers(true), std.MatchCaseInsensitiveNames(true), std.StringifyNumbers(true),
		std.FormatNilSliceAsNull(true), std.FormatNilMapAsNull(true), std.OmitZeroStructFields(true),
		jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true), jsontext.AllowInvalidUTF8(true),
		jsontext.EscapeForHTML(true), jsontext.EscapeForJS(true), jsontext.Multiline(true), jsontext.WithIndent(" "),
		jsontext.WithIndentPrefix("\t"), jsontext.Multiline(false), nil,
	} {
		if g.OneIn(6) {
			opts = append(opts, option)
		}
	}
	if g.OneIn(12) { // one that we do not know
		opts = append(opts, engines.Pick(g, jsontext.SpaceAfterComma(true), v1.FormatDurationAsNano(true), v1.DefaultOptionsV1(),
			std.WithMarshalers(std.MarshalFunc(func(bool) ([]byte, error) { return []byte(`"yes"`), nil }))))
	}
	if g.OneIn(4) {
		return []std.Options{std.JoinOptions(opts...)}
	}
	return opts
}

// describe gives all that a program can read of an error.
func describe(err error) string {
	switch e := err.(type) { //nolint:errorlint // the outermost type is what must agree
	case nil:
		return ""
	case *std.SemanticError:
		return fmt.Sprintf("%v [%d %q %v %s %v] %s", e, e.ByteOffset, e.JSONPointer, e.JSONKind, e.JSONValue, e.GoType, describe(e.Err))
	case *jsontext.SyntacticError:
		return fmt.Sprintf("%v [%d %q]", e, e.ByteOffset, e.JSONPointer)
	}
	return fmt.Sprintf("%T %[1]v", err)
}

// traced returns a call's results with the methods that it ran.
func traced(call func() ([]byte, error)) (text []byte, trace string) {
	calls = nil
	text, err := call()
	return text, fmt.Sprintf("%s after %q", describe(err), calls)
}

func compareMarshal(t *testing.T, v any, opts []std.Options) {
	t.Helper()
	got, gotTrace := traced(func() ([]byte, error) { return json.Marshal(v, opts...) })
	want, wantTrace := traced(func() ([]byte, error) { return std.Marshal(v, opts...) })
	indented, _ := std.GetOption(std.JoinOptions(opts...), jsontext.Multiline)
	if indented && !strings.HasPrefix(wantTrace, " after") { // see the manual on places inside a value that is handed over
		got, want = nil, nil
		gotTrace, wantTrace = gotTrace[strings.LastIndex(gotTrace, " after ["):], wantTrace[strings.LastIndex(wantTrace, " after ["):]
	}
	if !bytes.Equal(got, want) || gotTrace != wantTrace {
		t.Fatalf("%.900s with %v:\n got %.900s\nwant %.900s\n got %.700s\nwant %.700s", fmt.Sprintf("%T", v), opts, got, want, gotTrace, wantTrace)
	}
	var written bytes.Buffer
	if err := json.MarshalWrite(&written, v, opts...); strings.HasPrefix(wantTrace, " after") != (err == nil) && want != nil || err == nil && !bytes.Equal(written.Bytes(), want) {
		t.Fatalf("%T: MarshalWrite gives %.300s, %v", v, written.Bytes(), err)
	}
}

func compareUnmarshal(t *testing.T, doc []byte, target func() any, opts []std.Options) {
	t.Helper()
	want := target()
	_, wantTrace := traced(func() ([]byte, error) { return nil, std.Unmarshal(doc, want, opts...) })
	for way, unmarshal := range map[string]func(any) error{
		"Unmarshal":     func(v any) error { return json.Unmarshal(doc, v, opts...) },
		"UnmarshalRead": func(v any) error { return json.UnmarshalRead(iotest.HalfReader(bytes.NewReader(doc)), v, opts...) },
	} {
		got := target()
		_, gotTrace := traced(func() ([]byte, error) { return nil, unmarshal(got) })
		wantTrace := wantTrace
		if way == "UnmarshalRead" && gotTrace != wantTrace { // the standard calls themselves can differ in an error's pointer
			_, wantTrace = traced(func() ([]byte, error) {
				return nil, std.UnmarshalRead(iotest.HalfReader(bytes.NewReader(doc)), target(), opts...)
			})
		}
		if gotTrace != wantTrace || !reflect.DeepEqual(got, want) {
			t.Fatalf("%s into %.900s with %v of\n%.900q:\n got %.700s\nwant %.700s\n got %.700s\nwant %.700s",
				way, fmt.Sprintf("%T", got), opts, doc, gotTrace, wantTrace, fmt.Sprintf("%+v", got), fmt.Sprintf("%+v", want))
		}
	}
}

func tryType(t *testing.T, seed uint64, rounds int) {
	t.Helper()
	g := engines.NewGenerator(seed)
	g.Extra = extraTypes
	typ := engines.Pick(g, g.Type, g.Struct)(1 + g.IntN(3))
	for range rounds {
		v, opts := g.Value(typ), randomOptions(g)
		compareMarshal(t, v.Interface(), opts)
		compareMarshal(t, v.Elem().Interface(), opts)
		doc, err := std.Marshal(v.Interface(), std.JoinOptions(opts...), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true),
			jsontext.Multiline(false), jsontext.SpaceAfterComma(false))
		if err != nil {
			doc, _ = v1.Marshal(v.Interface())
		}
		if len(doc) > 0 && g.OneIn(2) {
			doc = g.Drift(doc)
		}
		doc = append(doc, strings.Repeat(" ", g.IntN(2)*800)...)
		if len(doc) > 0 && g.OneIn(8) {
			doc = g.Damage(doc)
		}
		used := g.Uint64()
		compareUnmarshal(t, doc, func() any { return reflect.New(typ).Interface() }, opts)
		compareUnmarshal(t, doc, func() any { return engines.NewGenerator(used).Value(typ).Interface() }, opts)
		compareUnmarshal(t, doc, func() any { return new(any) }, opts)
	}
}

func TestRandomTypesAgree(t *testing.T) {
	engines.Each(t, func(t *testing.T) {
		for seed := range engines.Rounds(*seeds) {
			tryType(t, seed, 4)
		}
	})
}

func TestRandomTypesAgreeInTheDefaultMode(t *testing.T) {
	restore, hasJIT := jit.SetMode(jit.Lazy)
	defer restore()
	// A type that always fails is never compiled, and so does not count.
	wanted, compiled := max(engines.Rounds(*seeds/40), 1), uint64(0)
	for seed := uint64(0); compiled < wanted; seed++ {
		if seed == 20*wanted {
			t.Fatalf("only %d of %d types were compiled", compiled, seed)
		}
		before := jit.Installs()
		tryType(t, 1<<32+seed, 300)
		if !hasJIT || jit.Installs() != before {
			compiled++
		}
	}
}

func FuzzAgrees(f *testing.F) {
	f.Add(uint64(1), []byte(`{"a":[1,"2",null],"A":{}}`))
	f.Fuzz(func(t *testing.T, seed uint64, doc []byte) {
		engines.Across(func(engines.Engine) {
			tryType(t, seed%1000, 1)
			opts := randomOptions(engines.NewGenerator(seed))
			compareUnmarshal(t, doc, func() any { return new(any) }, opts)
			compareUnmarshal(t, doc, func() any { return new([]withMap) }, opts)
			compareUnmarshal(t, doc, func() any { return new(map[int]optional) }, opts)
		})
	})
}

type ring struct{ Next *ring }

func TestCornersAgree(t *testing.T) {
	type fields struct {
		Time  time.Time
		Bytes []byte
		Pair  [2]int
		By    map[int8]int
		Own   []verbatim
		N     uint `json:",string"`
		Twin  int  `json:"a_b,case:ignore"`
		Other int  `json:"a-b,case:ignore"`
	}
	cycle := new(ring)
	cycle.Next = cycle
	deep := func(depth int) (v any) {
		for range depth {
			v = []any{v}
		}
		return v
	}
	sorted := []std.Options{std.Deterministic(true)}
	engines.Each(t, func(t *testing.T) {
		for _, member := range []string{
			`"Time":"2020-02-29T01:02:03+05:30"`, `"Time":"2020-01-02T1:02:03.5+05:30"`, `"Time":"2020-01-02T01:02:03,5+05:30"`,
			`"Time":"2020-01-02T01:02:03+24:00"`, `"Time":"2020-01-02T01:02:03+01:60"`, `"Time":null`, `"Time":5`,
			`"Bytes":"QQ==\n"`, `"Bytes":[1]`, `"Bytes":""`, `"Pair":[1]`, `"Pair":[]`, `"Pair":[1,2,3]`,
			`"By":{"01":1}`, `"By":{"0":1,"-0":2}`, `"By":{"null":1}`, `"By":{"\u0031":1}`, `"N":"-0"`, `"N":1`, `"N":"null"`, `"AB":1`, `"a_b":1`,
			`"x":"\ud800"`, `"x":[{"k":1,"\u006b":2}]`, `"x":1,"x":2`, "\"x\":\"\xff\"", `"Own":[1,{"k":1,"k":2}]`, `"Own":[1],"Pair":"late"`,
		} {
			for _, opts := range [][]std.Options{nil, {jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}} {
				compareUnmarshal(t, []byte("{"+member+"}"), func() any { return new(fields) }, opts)
			}
		}
		for _, v := range []any{
			cycle, deep(9000), deep(10001), []any{&verbatim{}, math.NaN()}, []any{1, time.Second}, []any{make(chan int)},
			map[string]int{"a": 1, "b\xff": 2}, []string{"a", strings.Repeat("long ", 9000) + "\xff"}, []v1.Number{"1", "", "x"},
			withMap{Known: 1, Rest: map[string]any{"Known": 2}}, withMap{Rest: map[string]any{"LOOSENAME": 2}},
			withRaw{Rest: new(jsontext.Value(`{"id":1}`))}, withRaw{Rest: new(jsontext.Value(`[]`))},
			nested{Inner: &nested{Inner: &nested{Any: ""}}}, []time.Time{time.Unix(1<<40, 0)},
		} {
			compareMarshal(t, v, sorted)
		}
		compareMarshal(t, map[string]int{"a\xfe": 1, "a\xff": 2}, append(sorted, jsontext.AllowInvalidUTF8(true)))
	})
}

// A refusal fails to encode itself.
type refusal struct{}

func (refusal) MarshalJSON() ([]byte, error) {
	calls = append(calls, "refusal")
	return nil, io.ErrNoProgress
}

func TestDeepMethodThatFailsRunsOnce(t *testing.T) {
	var v any = refusal{}
	for range 1100 {
		v = []any{1, v}
	}
	engines.Each(t, func(t *testing.T) { compareMarshal(t, v, nil) })
}

type brokenPipe struct{}

func (brokenPipe) Write([]byte) (int, error) { return 0, io.ErrClosedPipe }

func TestReadersAndWritersThatFail(t *testing.T) {
	if got, want := json.MarshalWrite(brokenPipe{}, []int{1}), std.MarshalWrite(brokenPipe{}, []int{1}); describe(got) != describe(want) || !errors.Is(got, io.ErrClosedPipe) {
		t.Errorf("got %v, want %v", got, want)
	}
	for _, start := range []string{"", "[1,2", "[1,2] "} {
		reader := func() io.Reader { return io.MultiReader(strings.NewReader(start), iotest.ErrReader(io.ErrNoProgress)) }
		var got, want []int
		gotErr, wantErr := json.UnmarshalRead(reader(), &got), std.UnmarshalRead(reader(), &want)
		if describe(gotErr) != describe(wantErr) || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v, %v; want %v, %v", start, got, gotErr, want, wantErr)
		}
	}
	if err := json.UnmarshalRead(endless{}, new([]int)); err == nil {
		t.Error("endless input that is not JSON is accepted")
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return copy(p, bytes.Repeat([]byte("x"), len(p))), nil }

// The results would be the same if every call went to the standard package.
func TestCommonOptionsRunInMachineCode(t *testing.T) {
	engines.UseJIT(t, jit.Eager)
	for _, option := range []std.Options{
		nil, std.DefaultOptionsV2(), std.Deterministic(true), std.RejectUnknownMembers(true), std.MatchCaseInsensitiveNames(true),
		std.StringifyNumbers(true), std.FormatNilSliceAsNull(true), std.FormatNilMapAsNull(true), std.OmitZeroStructFields(true),
		jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true), jsontext.EscapeForHTML(true), jsontext.EscapeForJS(true),
		jsontext.WithIndent("  "), std.JoinOptions(jsontext.WithIndentPrefix(" "), std.Deterministic(false)),
	} {
		start := jit.Entries()
		doc, err := json.Marshal([]engines.Base{{ID: 1}}, option)
		encoded := jit.Entries()
		got := new([]engines.Base)
		err = errors.Join(err, json.Unmarshal(doc, got, option))
		if err != nil || encoded == start || jit.Entries() == encoded || (*got)[0].ID != 1 {
			t.Errorf("%v: %s, %v; entries from %d to %d to %d", option, doc, err, start, encoded, jit.Entries())
		}
	}
}

// After several unknown members the engine searches all the input at once, and then skips in machine code.
func TestFaultsAfterManyUnknownMembers(t *testing.T) {
	type record struct {
		ID    int
		Loose string `json:"user_name,case:ignore"`
		Inner *struct{ Known bool }
	}
	var unknown strings.Builder
	for i := range 40 {
		fmt.Fprintf(&unknown, "\"u%d\" : [{\"a\":%[1]d, \"b\\n\":\"}:{\"}],\n", i)
	}
	engines.Each(t, func(t *testing.T) {
		for _, last := range []string{
			`"ID":1`, `"u3":0`, `"\u00753":0`, `"x":{"a":1,"a":2}`, `"x":[{"é":1,"\u00e9":2}]`, `"x":"\ud800"`, `"\udc00":1`, `"x":"\ud83d\ude42"`,
			"\"x\":\"\xff\"", "\"\xff\":1,\"\xfe\":2", `"userName":"n"`, `"id":7`, `"ID":1,"ID":2`, `"Inner":{"y":1,"Known":true,"y":2}`,
			`"Inner":{"y":1,"known":true}`, `"x":[1,]`, `"x"::1`, `"x":{"a"`,
		} {
			doc := []byte("{" + unknown.String() + last + "}")
			for _, opts := range [][]std.Options{nil, {std.MatchCaseInsensitiveNames(true)}, {jsontext.AllowInvalidUTF8(true)}, {std.RejectUnknownMembers(true)}} {
				compareUnmarshal(t, doc, func() any { return new(record) }, opts)
			}
		}
	})
}

// A spent map replaces itself when it is encoded.
type spent map[string]int

func (s *spent) MarshalJSON() ([]byte, error) {
	*s = spent{}
	return []byte("1"), nil
}

// An interface holds a struct of one map in its data word, and a pointer method must get a copy of that.
func TestMethodsCannotChangeTheValueInAnInterface(t *testing.T) {
	type wrapper struct{ Map spent }
	engines.Each(t, func(t *testing.T) {
		list := make([]any, 100)
		for i := range list {
			list[i] = wrapper{spent{"a": 1}}
		}
		got, err := json.Marshal(list)
		if err != nil || strings.Count(string(got), `{"Map":1}`) != len(list) {
			t.Fatalf("got %s, %v", got, err)
		}
		for i, v := range list {
			if len(v.(wrapper).Map) != 1 {
				t.Fatalf("element %d has been changed", i)
			}
		}
	})
}
