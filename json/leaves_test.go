package json_test

import (
	"bytes"
	std "encoding/json"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/testkit/engines"
	"github.com/machjson/machjson/json"
)

// The tests in this file aim at the leaf routines, which exist once for each instruction set. Their
// inputs have every length around the vectors' edges.

// agreesAs decodes doc as a T beside encoding/json.
func agreesAs[T any](t *testing.T, doc string) {
	t.Helper()
	var got, want T
	gotErr, wantErr := json.Unmarshal([]byte(doc), &got), std.Unmarshal([]byte(doc), &want)
	if !reflect.DeepEqual(got, want) || (gotErr == nil) != (wantErr == nil) {
		t.Fatalf("%q as %T: got %#v, %v; want %#v, %v", doc, got, got, gotErr, want, wantErr)
	}
}

type ignoresAll struct{ Unused int }

func TestNumbersOfEveryShape(t *testing.T) {
	engines.UseJIT(t, jit.Eager)
	r := rand.New(rand.NewPCG(1, 1))
	digits := func(n int) string {
		alphabet := []string{"0123456789", "0123456789", "0", "9", "00000001"}[r.IntN(5)]
		text := make([]byte, n)
		for i := range text {
			text[i] = alphabet[r.IntN(len(alphabet))]
		}
		return string(text)
	}
	endings := strings.Fields("e0 E5 e+22 e-22 e23 e-007 e281 e-300 e1234 e e+ e-+1 . .5 - x")
	for range engines.Rounds(6000) {
		number := []string{"", "-"}[r.IntN(2)] + digits(r.IntN(2)) + digits(r.IntN(1<<r.IntN(6)+3))
		if r.IntN(2) == 0 {
			number += "." + digits(r.IntN(1<<r.IntN(6)+3))
		}
		if r.IntN(3) == 0 {
			number += endings[r.IntN(len(endings))]
		}
		doc := "[" + number + "]"
		agreesAs[[]float64](t, doc)
		agreesAs[[]float32](t, doc)
		agreesAs[[]int64](t, doc)
		agreesAs[[]uint64](t, doc)
		agreesAs[[]int16](t, doc)
		agreesAs[ignoresAll](t, `{"a":`+doc+`}`)
	}
}

// Rounding is hardest next to the middle between two floats, so these numbers are written from there.
func TestFloatsNextToTies(t *testing.T) {
	engines.UseJIT(t, jit.Eager)
	r := rand.New(rand.NewPCG(3, 3))
	var numbers []string
	for range engines.Rounds(4000) {
		x := math.Ldexp(1+r.Float64(), []int{r.IntN(90) - 20, r.IntN(2040) - 1020}[r.IntN(2)])
		if r.IntN(8) == 0 { // the last float before a power of two
			x = math.Nextafter(math.Ldexp(1, math.Ilogb(x)), 0)
		}
		tie := new(big.Float).SetPrec(64).SetFloat64(x)
		tie.Add(tie, big.NewFloat((math.Nextafter(x, math.Inf(1))-x)/2))
		sign := []string{"", "-"}[r.IntN(2)]
		for digits := 14; digits <= 24; digits++ {
			numbers = append(numbers, sign+tie.Text('g', digits), sign+strconv.FormatFloat(x, 'g', digits, 64))
		}
	}
	var got []float64
	if err := json.Unmarshal([]byte("["+strings.Join(numbers, ",")+"]"), &got); err != nil {
		t.Fatal(err)
	}
	for i, number := range numbers {
		if want, _ := strconv.ParseFloat(number, 64); got[i] != want {
			t.Fatalf("%s: got %v, want %v", number, got[i], want)
		}
	}
}

// Machine code may guess that an integer is as long as the last one, and pauses after a wrong guess.
func TestIntegersWhoseLengthsChange(t *testing.T) {
	engines.UseJIT(t, jit.Eager)
	r := rand.New(rand.NewPCG(4, 4))
	var numbers []string
	for range 200 {
		number := strconv.FormatInt(int64(r.Uint64())>>r.IntN(64), 10)
		numbers = append(numbers, slices.Repeat([]string{number}, 1+r.IntN(300))...)
	}
	agreesAs[[]int64](t, "["+strings.Join(numbers, ",")+"]")
}

func TestRunsOfEscapes(t *testing.T) {
	engines.UseJIT(t, jit.Eager)
	r := rand.New(rand.NewPCG(2, 2))
	kinds := [][]string{
		{`\u0080`, `\u00e9`, `\u06Fa`, `\u07ff`},
		{`\u0800`, `\u4e16`, `\uD7FF`, `\ue000`, `\uffff`},
		{`\u0000`, `\u003c`, `\u007F`, `\n`, `\"`, `\\`, `\/`},
		{`\ud83d\ude00`, `\uD800\uDC00`, `\udbff\udfff`},
		{"a", "u0041", "fifteen letters", "é", "世", "😀"},
	}
	faults := []string{`\ud800`, `\udc00`, `\u00g0`, `\u00/0`, `\u:000`, "\\u0`00", `\u@000`, `\U0080`, `\x`, "\x1f", "\xff", "\xe4\xb8", "\x80"}
	for range engines.Rounds(6000) {
		var text string
		for range 1 + r.IntN(4) {
			kind := kinds[r.IntN(len(kinds))]
			for range r.IntN(9 << r.IntN(3)) {
				if r.IntN(50) == 0 {
					text += faults[r.IntN(len(faults))]
				}
				text += kind[r.IntN(len(kind))]
			}
		}
		doc := `["` + text + `"]`
		agreesAs[[]string](t, doc)
		agreesAs[ignoresAll](t, `{"`+text+`":`+doc+`}`)

		var borrowed, want []string // the default Config points into the input where it can
		if std.Unmarshal([]byte(doc), &want) == nil && !strings.Contains(want[0], "\ufffd") {
			if err := machjson.UnmarshalString(doc, &borrowed); err != nil || borrowed[0] != want[0] {
				t.Fatalf("%q: borrowed %q, %v", doc, borrowed, err)
			}
		}
	}
}

// A key that differs from a field's name in any one byte must not reach that field, whether it is
// compared with a prediction or looked up. Neither way may need Go for the right key.
func TestKeysOfEveryLength(t *testing.T) {
	engines.UseJIT(t, jit.Eager)
	for n := 1; n <= 66; n++ {
		name := strings.Repeat("Abcdefg", 10)[:n]
		typ := reflect.SliceOf(reflect.StructOf([]reflect.StructField{
			{Name: "Z", Type: reflect.TypeFor[int]()}, {Name: name, Type: reflect.TypeFor[int]()},
		}))
		keys := []string{name, strings.ToUpper(name), name + "a", name[:n-1], fmt.Sprintf(`%s\u%04x`, name[:n-1], name[n-1])}
		for i := range n {
			keys = append(keys, name[:i]+"x"+name[i+1:])
		}
		var members []string
		for _, key := range keys {
			members = append(members, `{"Z":1,"`+key+`":2}`, `{"`+key+`":3}`)
		}
		compact := []byte("[" + strings.Join(members, ",") + "]")
		var indented bytes.Buffer
		if err := std.Indent(&indented, compact, "", strings.Repeat(" ", n%20)); err != nil {
			t.Fatal(err)
		}
		for _, doc := range [][]byte{compact, indented.Bytes()} {
			got, want, before := reflect.New(typ).Interface(), reflect.New(typ).Interface(), jit.Entries()
			if err := json.Unmarshal(doc, got); err != nil || std.Unmarshal(doc, want) != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("%s: got %v, %v; want %v", doc, got, err, want)
			}
			if entries := jit.Entries() - before; entries == 0 || n < 63 && entries > 16 {
				t.Errorf("keys of %d bytes took %d entries into machine code", n, entries)
			}
		}
	}
}

// A call whose whole value is one scalar takes a path of its own.
func TestLoneScalars(t *testing.T) {
	texts := strings.Fields(`0 -0 -1 127 128 -129 256 01 1. 1.5 1e2 1e999 - 18446744073709551615 18446744073709551616 true tru false fals null
		"" "a" "a\n" "é" "12345678" "1234567\"" "a "`)
	texts = append(texts, "\"\xff\"", "\"a\tb\"", `"`+strings.Repeat("a", 62)+`"`, `"`+strings.Repeat("a", 63)+`"`)
	for _, text := range texts {
		for _, doc := range []string{text, text + " \n", " " + text, text + "x", text + " 1"} {
			for _, before := range []any{true, int8(7), uint8(7), 7, uint64(7), float32(7), 7.0, "old"} {
				got, want := reflect.New(reflect.TypeOf(before)), reflect.New(reflect.TypeOf(before))
				got.Elem().Set(reflect.ValueOf(before))
				want.Elem().Set(reflect.ValueOf(before))
				err, wantErr := json.Unmarshal([]byte(doc), got.Interface()), std.Unmarshal([]byte(doc), want.Interface())
				if fmt.Sprint(got.Elem(), err) != fmt.Sprint(want.Elem(), wantErr) {
					t.Errorf("%q into %T: got %v, %v; want %v, %v", doc, before, got.Elem(), err, want.Elem(), wantErr)
				}
			}
		}
	}
}
