package machjson_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/internal/testkit/engines"
	"github.com/machjson/machjson/internal/text/scan"
)

func wantEqual(t *testing.T, a, b string, want bool) {
	t.Helper()
	for _, pair := range [][2]string{{a, b}, {b, a}} {
		if got, err := machjson.Equal([]byte(pair[0]), []byte(pair[1])); got != want || err != nil {
			t.Errorf("Equal(%.80s, %.80s) = %v, %v", pair[0], pair[1], got, err)
		}
	}
}

func TestEqual(t *testing.T) {
	nines := strings.Repeat("9", 40)
	for _, pair := range [][2]string{
		{` [1 ,{"a" :null}]`, `[1,{"a":null}] `}, {`{"a":1,"b":{"c":2,"d":3}}`, `{"b":{"d":3,"c":2},"\u0061":1.0}`},
		{`"é/😀"`, `"\u00E9\/\ud83d\ude00"`}, {"\"\xff\"", `"\ufffd"`}, {`{"a":1,"b":0,"a":2}`, `{"b":0,"a":1,"a":2}`},
		{`-0`, `0.0e99`}, {`1e1000000000`, `10E+999999999`}, {"1e" + nines, "0.1e1" + strings.Repeat("0", 40)},
	} {
		wantEqual(t, pair[0], pair[1], true)
	}
	for _, pair := range [][2]string{
		{`[1,2]`, `[2,1]`}, {`[1]`, `[1,1]`}, {`{}`, `[]`}, {`{}`, `{"a":null}`}, {`1`, `"1"`}, {`true`, `false`}, {`0`, `null`},
		{`"a"`, `"ab"`}, {`{"a":1,"b":2}`, `{"b":2,"c":1}`}, {`{"a":1,"a":2}`, `{"a":2}`}, {`{"a":1,"a":2}`, `{"a":2,"a":1}`},
		{`9007199254740993`, `9007199254740992`}, {`1e-400`, `0`}, {`1e1000000000`, `1e1000000001`}, {"1e" + nines, "1e-" + nines},
	} {
		wantEqual(t, pair[0], pair[1], false)
	}
	if _, err := machjson.Equal([]byte(`[1]`), []byte(`[2,]`)); outcome("", err) != "at 3: invalid char" || !strings.HasPrefix(err.Error(), "second") {
		t.Errorf("got %v", err)
	}
}

func TestEqualAndCanonicalOfNumbers(t *testing.T) {
	g := engines.NewGenerator(1)
	number := func() string {
		return engines.Pick(g, "", "", "-") + engines.Pick(g, "0", "1", "10", "101", "1010") +
			engines.Pick(g, "", ".0", ".1", ".10", ".01", ".101", ".0101", ".000001", ".00000010", ".100000000000001") + engines.Pick(g, "", "e0", "e1", "E+02", "e-1", "e-002", "e3")
	}
	for range 20_000 {
		a, b := number(), number()
		x, _ := new(big.Rat).SetString(a)
		y, _ := new(big.Rat).SetString(b)
		wantEqual(t, a, b, x.Cmp(y) == 0)
		f, _ := x.Float64()
		if got := textOutcome(machjson.Canonical([]byte(a))); got != canonicalOf(f) {
			t.Errorf("%s is written as %s", a, got)
		}
	}
}

func TestCanonical(t *testing.T) {
	for doc, want := range map[string]string{
		`{ "b" : [ true, { } ], "a" : { "z":null, "":[ ] } }`:    `{"a":{"":[],"z":null},"b":[true,{}]}`,
		`"\u0041\/\u001F\u000a\u007f\u2028<\ud83d\ude00"`:        "\"A/\\u001f\\n\x7f\u2028<😀\"",
		`{"\ufb33":1,"😀":2,"\u00e9":3,"a\u0000":4,"a":5,"\"":6}`: "{\"\\\"\":6,\"a\":5,\"a\\u0000\":4,\"é\":3,\"😀\":2,\"\ufb33\":1}",
		`[-0,-0.0e5,1.50,1E3,1e21,1e-7,0.000001,5e-324]`:         `[0,0,1.5,1000,1e+21,1e-7,0.000001,5e-324]`,
		`[0.1000000000000000001,9007199254740994,1e23]`:          `[0.1,9007199254740994,1e+23]`,
		`[1152921504606847000,1.152921504606846976e18]`:          `[1152921504606847000,1152921504606847000]`,

		`{"a":1,"b":{"c":1,"\u0063":2},"a":3}`: "at 18: this key is repeated",
		"[\"é\xff\"]":                          "at 4: this byte is not UTF-8",
		`{"a\udead":1}`:                        "at 3: this escape is half of a surrogate pair, and no character",
		`[1e309]`:                              "at 1: this number is too large for a float64",
		`[-1e-400]`:                            "at 1: this number is too small for a float64",
		`-9007199254740993`:                    "at 0: the canonical form would change this integer to -9007199254740992",
		`9007199254740993.0`:                   "at 0: the canonical form would change this integer to 9007199254740992",
		`9.007199254740993e15`:                 "at 0: the canonical form would change this integer to 9007199254740992",
		`9223372036854775808`:                  "at 0: the canonical form would change this integer to 9223372036854776000",
		`[1,]`:                                 "at 3: invalid char",
	} {
		if got := textOutcome(machjson.Canonical([]byte(doc))); got != want {
			t.Errorf("%s:\n got %s\nwant %s", doc, got, want)
		}
	}
}

// canonicalOf writes a plain tree by the letter of the RFC.
func canonicalOf(v any) string {
	var items []string
	switch v := v.(type) {
	case map[string]any:
		for _, key := range slices.SortedFunc(maps.Keys(v), func(a, b string) int { return slices.Compare(utf16.Encode([]rune(a)), utf16.Encode([]rune(b))) }) {
			items = append(items, canonicalOf(key)+":"+canonicalOf(v[key]))
		}
		return "{" + strings.Join(items, ",") + "}"
	case []any:
		for _, element := range v {
			items = append(items, canonicalOf(element))
		}
		return "[" + strings.Join(items, ",") + "]"
	case string:
		for _, r := range v {
			if text, _ := json.Marshal(string(r)); r < ' ' || r == '"' || r == '\\' {
				items = append(items, string(text[1:len(text)-1]))
			} else {
				items = append(items, string(r))
			}
		}
		return `"` + strings.Join(items, "") + `"`
	}
	if v == 0.0 {
		return "0"
	}
	text, _ := json.Marshal(v)
	return string(text)
}

// shuffled writes a plain tree with its keys in any order.
func shuffled(r *rand.Rand, v any) string {
	var items []string
	switch v := v.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			items = slices.Insert(items, r.IntN(len(items)+1), shuffled(r, key)+" : "+shuffled(r, v[key]))
		}
		return "{" + strings.Join(items, ", ") + "}"
	case []any:
		for _, element := range v {
			items = append(items, shuffled(r, element))
		}
		return "[" + strings.Join(items, ",") + " ]"
	}
	text, _ := json.Marshal(v)
	return string(text)
}

func TestEqualAndCanonicalMatchTree(t *testing.T) {
	eachRandomTree(t, func(t *testing.T, r *rand.Rand, tree any, doc []byte) {
		wide := map[string]any{"tree": tree}
		for range r.IntN(4) * r.IntN(40) {
			var key string
			for range r.IntN(4) {
				key += []string{"a", "same start", "<", "\uff00", "😀", "é", "\x00"}[r.IntN(7)]
			}
			wide[key] = randomTree(r, 1)
		}
		text, other := shuffled(r, wide), randomTree(r, 1)
		if got := textOutcome(machjson.Canonical([]byte(text))); got != canonicalOf(wide) {
			t.Fatalf("%s:\n got %s\nwant %s", text, got, canonicalOf(wide))
		}
		wantEqual(t, text, shuffled(r, wide), true)
		changed, _ := setInTree(tree, randomPath(r, tree), other)
		wantEqual(t, string(doc), shuffled(r, changed), reflect.DeepEqual(tree, changed))
	})
}

// Quadratic work on any of these would take minutes.
func TestEqualAndCanonicalOfWideAndDeepInput(t *testing.T) {
	wide, depth := engines.Rounds(200_000), scan.MaxDepth
	members := make([]string, wide)
	for n := range members {
		members[n] = fmt.Sprintf(`"a long start %06d":%d`, n, n)
	}
	sorted, load := "{"+strings.Join(members, ",")+"}", `"`+strings.Repeat("x", 80*wide)+`"`
	slices.Reverse(members)
	for doc, want := range map[string]string{
		"{" + strings.Join(members, ",") + "}":                                   sorted,
		strings.Repeat(`{"b":`, depth) + load + strings.Repeat(`,"a":0}`, depth): strings.Repeat(`{"a":0,"b":`, depth) + load + strings.Repeat("}", depth),
		"0." + strings.Repeat("0", wide) + "e" + strings.Repeat("9", 10*wide):    "0",
	} {
		if got := textOutcome(machjson.Canonical([]byte(doc))); got != want {
			t.Errorf("%.30s: got %.100s", doc, got)
		}
		wantEqual(t, doc, want, true)
	}
}

func FuzzEqualAndCanonical(f *testing.F) {
	f.Add([]byte(`{"b":[1.0,"\u00e9"],"a":{"d":1e2,"c":null}}`), []byte(`{"a":{"c":null,"d":100},"b":[1,"é"]}`))
	f.Fuzz(func(t *testing.T, a, b []byte) {
		same, err := machjson.Equal(a, b)
		if (err == nil) != (json.Valid(a) && json.Valid(b)) {
			t.Fatalf("Equal gave %v", err)
		}
		var x, y any
		if same && json.Unmarshal(a, &x) == nil && (json.Unmarshal(b, &y) != nil || !reflect.DeepEqual(x, y)) {
			t.Fatal("different values are equal")
		}
		if got, err := machjson.Canonical(a); err == nil {
			again, _ := machjson.Canonical(got)
			var tree any
			if json.Unmarshal(a, &tree) != nil || string(got) != canonicalOf(tree) || !bytes.Equal(got, again) {
				t.Fatalf("Canonical gave %s, and then %s", got, again)
			}
		}
	})
}

func ExampleEqual() {
	fmt.Println(machjson.Equal([]byte(`{"a": 1.0, "b": "é"}`), []byte(`{"b":"\u00e9","a":1}`)))
	// Output: true <nil>
}

func ExampleCanonical() {
	out, err := machjson.Canonical([]byte(`{"price": 4.50, "id": "\u0041"}`))
	fmt.Println(string(out), err)
	// Output: {"id":"A","price":4.5} <nil>
}
