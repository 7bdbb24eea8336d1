package json_test

import (
	"bytes"
	std "encoding/json"
	"flag"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/testkit/engines"
	"github.com/machjson/machjson/json"
)

var decodeSeeds = flag.Uint64("decode.seeds", 500, "how many random types the decoding property tests try")

// fullError describes an error with every field that a program can read.
func fullError(err error) string {
	if v := reflect.ValueOf(err); v.Kind() == reflect.Pointer && strings.HasPrefix(v.Type().String(), "*json.") {
		text := fmt.Sprintf("%T %v", err, err)
		for _, name := range []string{"Value", "Type", "Offset", "Struct", "Field"} {
			if f := v.Elem().FieldByName(name); f.IsValid() {
				text += fmt.Sprintf(" %s=%v", name, f)
			}
		}
		return text
	}
	return fmt.Sprintf("%T %[1]v", err)
}

// compareUnmarshal decodes doc with both libraries into two equal targets.
func compareUnmarshal(t *testing.T, doc []byte, target func() any) {
	t.Helper()
	got, want := target(), target()
	input := append(make([]byte, 0, len(doc)), doc...)
	gotErr, wantErr := json.Unmarshal(input, got), std.Unmarshal(doc, want)
	if string(input) != string(doc) {
		t.Fatalf("the input was changed: %q", doc)
	}
	clear(input) // nothing may point into it
	if fullError(gotErr) != fullError(wantErr) {
		t.Fatalf("%T\n%.2000q\n got %s\nwant %s", got, doc, fullError(gotErr), fullError(wantErr))
	}
	if !reflect.DeepEqual(got, want) {
		gotText, _ := std.Marshal(got)
		wantText, _ := std.Marshal(want)
		t.Fatalf("%T\n%.2000q\nerror %v\n got %.2000s\nwant %.2000s", got, doc, wantErr, gotText, wantText)
	}
}

// tryType decodes documents made for a random type, into new and used targets.
func tryType(t *testing.T, typeSeed, seed uint64) {
	t.Helper()
	typ, g := engines.NewGenerator(typeSeed).Type(1+int(typeSeed%4)), engines.NewGenerator(seed)
	for range 6 {
		doc, err := std.Marshal(g.Value(typ).Interface())
		if err != nil {
			continue
		}
		doc = g.Drift(doc)
		if g.OneIn(3) { // long enough to be read in place
			doc = append(doc, strings.Repeat(" ", 700+g.IntN(400))...)
		}
		if g.OneIn(5) {
			doc = g.Damage(doc)
		}
		used := g.Uint64()
		compareUnmarshal(t, doc, func() any { return reflect.New(typ).Interface() })
		compareUnmarshal(t, doc, func() any { return engines.NewGenerator(used).Value(typ).Interface() })
		compareUnmarshal(t, doc, func() any { return new(any) })
	}
}

func TestUnmarshalAgreesOnRandomTypes(t *testing.T) {
	engines.Each(t, func(t *testing.T) {
		for seed := range engines.Rounds(*decodeSeeds) {
			tryType(t, seed, seed)
		}
	})
}

// Machine code is made again for the order and spelling of keys that it has seen. Whatever it has
// learnt from one producer, it must still read that one's documents, damaged ones, and other producers'.
func TestUnmarshalAgreesAfterLearningAnOrder(t *testing.T) {
	if jit.RaceDetector {
		t.Skip("under the race detector, sync.Pool drops states, and their counts of lookups, at random")
	}
	engines.UseJIT(t, jit.Eager)
	learnt, rounds := 0, engines.Rounds(*decodeSeeds/4)
	for seed := range rounds {
		g := engines.NewGenerator(seed + 1<<32)
		typ := reflect.SliceOf(g.Struct(1 + int(seed%3)))
		fresh := func() any { return reflect.New(typ).Interface() }
		item, err := std.Marshal(g.Value(typ.Elem()).Interface())
		if err != nil {
			continue
		}
		usual := g.Drift(item)
		doc := slices.Concat([]byte("["), bytes.Repeat(append(usual, ','), min(300, 50_000/len(usual))), usual, []byte("]"))
		compareUnmarshal(t, doc, fresh)
		before := jit.Installs()
		for call := 0; call < 100 && jit.Installs() == before; call++ {
			_ = json.Unmarshal(doc, fresh())
		}
		if jit.Installs() > before {
			learnt++
		}
		compareUnmarshal(t, doc, fresh)
		for range 8 {
			compareUnmarshal(t, slices.Concat([]byte("["), g.Damage(usual), []byte("]")), fresh)
			compareUnmarshal(t, slices.Concat([]byte("["), usual, []byte(","), g.Drift(item), []byte("]")), fresh)
		}
	}
	if learnt < int(rounds)/8 {
		t.Errorf("code was made again for only %d of %d types", learnt, rounds)
	}
}
