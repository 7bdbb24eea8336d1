package scan

import (
	"bytes"
	"maps"
	"math/rand/v2"
	"testing"
)

// Long stretches without a bracket or a backslash take a loop of their own, which only counts quotes.
func TestSkippingOverSparseBrackets(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 400 {
		size := 100 + random.IntN(3000)
		if round%40 == 0 {
			size += 2 * pieceSize
		}
		text, gap := bytes.Repeat([]byte("x"), size), 20+random.IntN(600)
		for i := range text {
			if random.IntN(gap) == 0 {
				text[i] = `[{[{]}\\|`[random.IntN(9)]
			} else if random.IntN(9) == 0 {
				text[i] = `"",`[random.IntN(3)]
			}
		}
		for range 6 {
			start, n := random.IntN(size), 1+random.IntN(40)
			wantAt, wantCode := looseGo(text, start, n)
			if at, code := SkipElements(text, start, n); at != wantAt || code != wantCode {
				t.Fatalf("round %d: %d elements from %d end at %d (%v), want %d (%v)", round, n, start, at, code, wantAt, wantCode)
			}
		}
	}
}

func TestFindMemberWithKeysOfEveryShortLength(t *testing.T) {
	const letters = "abcdefghij"
	for n := range len(letters) + 1 {
		key := letters[:n]
		for escaped := range n + 1 {
			spelt := key
			if escaped < n {
				spelt = key[:escaped] + `\u006` + "123456789a"[escaped:escaped+1] + key[escaped+1:]
			}
			for _, before := range []string{"", `"` + key + `x":0,`, `"x` + key + `":0,`} {
				doc := `{` + before + `"` + spelt + `":1,"padding":2}`
				if member, at, code := FindMember([]byte(doc), 1, key); code != OK || member != 1+len(before) || doc[at] != '1' {
					t.Errorf("%q in %s: got %d, %d, %v", key, doc, member, at, code)
				}
			}
		}
	}
}

func TestContainerEnds(t *testing.T) {
	eachTier(t, func(t *testing.T) {
		eachDocument(200, func(doc []byte) {
			ends := ContainerEnds(doc) // bad text must not make it panic
			if !Valid(doc) {
				return
			}
			want := map[int]int{}
			for i := range Punctuation(doc) {
				if end, _ := Value(doc, i, 0); opensContainer(doc, i) && end-i >= LargeContainer {
					want[i] = end
				}
			}
			if !maps.Equal(ends, want) {
				t.Fatalf("%s: got %v, want %v", doc, ends, want)
			}
		})
	})
}
