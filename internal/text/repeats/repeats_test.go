package repeats

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/machjson/machjson/internal/text/scan"
)

func eachTier(test func()) {
	for _, simd := range []bool{true, false} {
		restore := scan.SetSIMD(simd)
		test()
		restore()
	}
}

// A caret in a case marks the key that repeats.
func TestFirst(t *testing.T) {
	eachTier(func() {
		for _, marked := range []string{
			`{}`, `[{"a":1},{"a":2}]`, `{"a":{"a":1},"b":"a"}`, `{"a":"\",\"a\":","b":["a","a"]}`, `{"":1,^"":2}`,
			"{ \"a\"\t: [1,2] ,\n ^\"a\" : 2}", `{"a":{"b":1},^"\u0061":2}`, `[[{"x":{"k":1,"\\":0,^"k":1}}]]`,
			"{\"\xff\":1,^\"\xfe\":2}", `{"a,b":1,"{":2,^"a,b":3}`, `{x"a":1,x"a":2}`,
		} {
			for pad := range 130 {
				marked := strings.Repeat(" ", pad) + marked
				doc := strings.Replace(marked, "^", "", 1)
				if got, want := new(Stack).First([]byte(doc), true), strings.Index(marked, "^"); got != want {
					t.Fatalf("%q: got %d, want %d", doc, got, want)
				}
			}
		}
	})
}

func TestFirstStaysInsideTextThatIsNotJSON(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{`{`, `}`, `"`, `"a"`, `:`, `,`, ` `, `\`, `\u`, `[`, "\xff", `1`}
	eachTier(func() {
		for range 50_000 {
			var text []byte
			for range random.IntN(40) {
				text = append(text, pieces[random.IntN(len(pieces))]...)
			}
			var s Stack
			if pos := s.First(text, random.IntN(2) == 0); pos >= len(text) || pos >= 0 && text[pos] != '"' || len(s.levels) != 0 {
				t.Fatalf("%q: got %d, with %d objects open", text, pos, len(s.levels))
			}
		}
	})
}

func TestNoneGivesUpAtTheLimitOfNesting(t *testing.T) {
	var s Stack
	deepest := strings.Repeat(`{"a":`, scan.MaxDepth) + "0" + strings.Repeat("}", scan.MaxDepth)
	if !s.None([]byte(deepest), false) || s.None([]byte(`{"a":1,"a":2}`), false) {
		t.Error("wrong for valid JSON")
	}
	if s.None([]byte(strings.Repeat("{", 20*scan.MaxDepth)), false) || cap(s.levels) > 2*scan.MaxDepth {
		t.Errorf("went on, with room for %d objects", cap(s.levels))
	}
}

// A key is compared with at most the listed ones, even if input gives all of them one fingerprint.
func TestALargeObjectListsFewKeys(t *testing.T) {
	var s Stack
	s.Open()
	for i := range 10 * maxListed {
		key := fmt.Appendf(nil, "the same start %04d and the same end", i)
		if !s.Add(key) || s.Add(key) || len(s.keys) > maxListed {
			t.Fatalf("wrong at key %d, with %d listed", i, len(s.keys))
		}
	}
}
