package json_test

import (
	"bytes"
	std "encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/schema/dialect"
	"github.com/machjson/machjson/internal/testkit/engines"
	"github.com/machjson/machjson/json"
)

// The tests here run in the default mode, in which a type starts on the portable engine, is
// compiled when it gets hot, and is compiled again when more of it does.

// A library is what the methods below call back into, and where they leave their traces.
type library struct {
	marshal   func(any) ([]byte, error)
	unmarshal func([]byte, any) error
	calls     []string
}

var inUse *library

// A moody fails or panics for some values, and otherwise stands for a number.
type moody uint8

var errMood = errors.New("not in the mood")

func (m moody) mood() error {
	inUse.calls = append(inUse.calls, fmt.Sprint(uint8(m)))
	switch m % 64 {
	case 7:
		return errMood
	case 9:
		panic("in a bad mood")
	}
	return nil
}

func (m moody) MarshalJSON() ([]byte, error) { return fmt.Append(nil, uint8(m)), m.mood() }

func (m *moody) UnmarshalJSON(text []byte) error {
	for _, c := range text {
		*m += moody(c)
	}
	return m.mood()
}

// A caller has the library code its fields again, as the types of most SDKs do.
type caller struct {
	Name  string
	Moods []moody
	Inner map[string]*caller `json:",omitempty"`
}

type plainCaller caller

func (c caller) MarshalJSON() ([]byte, error) { return inUse.marshal(plainCaller(c)) }

func (c *caller) UnmarshalJSON(text []byte) error {
	inUse.calls = append(inUse.calls, string(text))
	return inUse.unmarshal(text, (*plainCaller)(c))
}

// outcome describes all that a program can see of one call.
func (l *library) outcome(call func() ([]byte, error)) (description string, panicked bool) {
	inUse, l.calls = l, nil
	defer func() {
		if r := recover(); r != nil {
			description, panicked = fmt.Sprint("panic: ", r, l.calls), true
		}
	}()
	text, err := call()
	return fmt.Sprintf("%s, %s, after %q", text, fullError(err), l.calls), false
}

// smallValue returns a random value that does not take long to code thousands of times.
func smallValue(g engines.Generator, typ reflect.Type, l *library) reflect.Value {
	for range 10 {
		value := g.Value(typ)
		if description, _ := l.outcome(func() ([]byte, error) { return l.marshal(value.Interface()) }); len(description) < 2000 {
			return value
		}
	}
	return reflect.New(typ)
}

func compareLifetime(t *testing.T, seed uint64) (compilations int) {
	t.Helper()
	ours, theirs := &library{marshal: json.Marshal, unmarshal: json.Unmarshal}, &library{marshal: std.Marshal, unmarshal: std.Unmarshal}
	g := engines.NewGenerator(seed)
	g.Extra = []reflect.Type{reflect.TypeFor[moody](), reflect.TypeFor[caller]()}
	typ := reflect.StructOf([]reflect.StructField{ // the names keep it apart from other tests' types
		{Name: fmt.Sprint("Early", seed), Type: g.Struct(2)},
		{Name: "Late", Type: reflect.SliceOf(g.Struct(3)), Tag: `json:",omitempty"`},
	})
	const calls, firstLate, perValue = 3000, 1500, 25
	var value reflect.Value
	var doc []byte
	for call := range calls {
		if call%perValue == 0 {
			value = smallValue(g, typ, theirs)
			if call < firstLate {
				value.Elem().Field(1).SetZero()
			}
		}
		installed := jit.Installs()
		var text []byte
		got, _ := ours.outcome(func() ([]byte, error) { return ours.marshal(value.Interface()) })
		want, _ := theirs.outcome(func() (_ []byte, err error) {
			text, err = theirs.marshal(value.Interface())
			return text, err
		})
		if got != want {
			t.Fatalf("seed %d, call %d, encoding %v:\n got %.1500s\nwant %.1500s", seed, call, typ, got, want)
		}
		if len(text) > 0 && call%5 == 0 {
			doc = append(g.Drift(text), strings.Repeat(" ", g.IntN(2)*800)...)
			if g.OneIn(10) {
				doc = g.Damage(doc)
			}
		}
		gotValue, wantValue := reflect.New(typ).Interface(), reflect.New(typ).Interface()
		got, panicked := ours.outcome(func() ([]byte, error) { return nil, ours.unmarshal(doc, gotValue) })
		want, _ = theirs.outcome(func() ([]byte, error) { return nil, theirs.unmarshal(doc, wantValue) })
		lengthsDiffer := panicked && dialect.Linked == dialect.Go127 // see docs/migrating.md
		if got != want || !lengthsDiffer && !reflect.DeepEqual(gotValue, wantValue) {
			t.Fatalf("seed %d, call %d, decoding %v\n%.1500q:\n got %.900s\nwant %.900s\n got %+v\nwant %+v", seed, call, typ, doc, got, want, gotValue, wantValue)
		}
		if jit.Installs() != installed {
			compilations++
		}
	}
	return compilations
}

func TestTypesAgreeThroughoutTheirLifetime(t *testing.T) {
	restore, hasJIT := jit.SetMode(jit.Lazy)
	defer restore()
	recompiled := 0
	for seed := range engines.Rounds(*decodeSeeds / 60) {
		// One for each direction, one for the other layout of the input, and at least one more.
		if compareLifetime(t, 1<<32+seed) > 3 {
			recompiled++
		}
	}
	if hasJIT && recompiled == 0 {
		t.Error("no type was compiled a second time")
	}
}

type everyday struct {
	ID      int64 `json:"id,string"`
	Name    string
	Count   uint16
	Price   float64
	Ratio   float32
	Active  bool
	Note    *string `json:",omitempty"`
	Limit   *int
	Tags    []string
	Numbers []int
	Pair    [2]float64
	Any     any
	Child   *everyday `json:",omitempty"`
	engines.Base
}

// withLargeBlocks seldom leaves machine code for memory, so its entries show which values it leaves to Go.
var withLargeBlocks = machjson.Config{ShareMemory: true}.Froze()

// Results are the same if machine code leaves a value to Go, so only this test would notice.
func TestCommonValuesStayInMachineCode(t *testing.T) {
	engines.UseJIT(t, jit.Eager)
	const n = 400
	for _, v := range []any{
		true, 0, -123456789, uint64(1 << 63), int8(-7), 0.1, -2.5e-9, 12345.678, float32(3.25), 1e21,
		"", "plain", "a \"quoted\"\tline\n", "<b>&</b>", "größer 日本語 🙂", strings.Repeat("long ", 20),
		new(7), new("text"), (*int)(nil), []int{}, []int(nil), []string{"a", "b"}, [3]int{1, 2, 3}, [][]float64{{1.5}, {}},
		[]any{"text", 1.5, true, nil, []any{2.5}},
		everyday{
			ID: 12, Name: "name", Price: 9.99, Ratio: 0.5, Note: new("note"), Limit: new(3),
			Tags: []string{"t"}, Numbers: []int{1}, Any: "held", Child: &everyday{Any: 2.5},
		},
	} {
		list := reflect.MakeSlice(reflect.SliceOf(reflect.TypeOf(v)), n, n)
		for i := range n {
			list.Index(i).Set(reflect.ValueOf(v))
		}
		compact, _ := std.Marshal(list.Interface())
		indented, _ := std.MarshalIndent(list.Interface(), "", "  ")
		for job, call := range map[string]func() error{
			"encoding":          func() error { _, err := json.Marshal(list.Interface()); return err },
			"decoding":          func() error { return withLargeBlocks.Unmarshal(compact, reflect.New(list.Type()).Interface()) },
			"decoding indented": func() error { return withLargeBlocks.Unmarshal(indented, reflect.New(list.Type()).Interface()) },
		} {
			before := jit.Entries()
			err := call()
			// Blocks and buffers run out now and then, but not for every value.
			if entries := jit.Entries() - before; err != nil || entries == 0 || entries > n/2 {
				t.Errorf("%s %d of %#v: machine code was entered %d times; %v", job, n, v, entries, err)
			}
		}
	}
}

func TestTextThatIsKeptAsItIsStaysInMachineCode(t *testing.T) {
	engines.UseJIT(t, jit.Eager)
	type record struct {
		Raw    std.RawMessage
		Number std.Number
		Any    any
	}
	const n = 400
	var doc bytes.Buffer
	for i := range n {
		raw := []string{`null`, `"text"`, `{"a": [1, true]}`, `-1.5e3`}[i%4]
		fmt.Fprintf(&doc, `,{"Raw":%s,"Number":%d.5,"Any": [-%d, 1e%d]}`, raw, i*i*i, i, i)
	}
	text := "[" + doc.String()[1:] + "]"
	var got, want []record
	ours, theirs := withLargeBlocks.NewDecoder(strings.NewReader(text)), std.NewDecoder(strings.NewReader(text))
	ours.UseNumber()
	theirs.UseNumber()
	before := jit.Entries()
	err, wantErr := ours.Decode(&got), theirs.Decode(&want)
	if entries := jit.Entries() - before; err != nil || wantErr != nil || entries == 0 || entries > n/2 {
		t.Errorf("machine code was entered %d times; %v, %v", entries, err, wantErr)
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	for _, r := range got {
		if cap(r.Raw) != len(r.Raw) {
			t.Fatalf("appending to %s would overwrite its neighbour", r.Raw)
		}
	}
}
