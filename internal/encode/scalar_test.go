package encode

import (
	"encoding/json"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/machjson/machjson/internal/testkit/engines"
	"github.com/machjson/machjson/internal/text/scan"
)

func TestFloatsAroundEveryBoundary(t *testing.T) {
	var wide []float64
	var narrow []float32
	add := func(f float64) {
		for _, toward := range []float64{f, math.Inf(1), math.Inf(-1)} {
			if w := math.Nextafter(f, toward); isFinite(w) {
				wide = append(wide, w, -w)
			}
			if n := math.Nextafter32(float32(f), float32(toward)); isFinite(float64(n)) {
				narrow = append(narrow, n, -n)
			}
		}
	}
	for e := -1075; e <= 1024; e++ {
		add(math.Ldexp(1, e))
		add(math.Pow10(e/3) * float64(1+(e+1075)%3*4))
	}
	g := engines.NewGenerator(5)
	for range 10000 {
		short := float64(g.Uint64() >> g.IntN(64))
		add(short * math.Pow10(g.IntN(70)-40))
		add(math.Ldexp(short, g.IntN(120)-80)) // many of these are exact ties
	}
	engines.Each(t, func(t *testing.T) {
		expectStandard(t, wide)
		expectStandard(t, narrow)
	})
}

func TestIntegersOfEveryLength(t *testing.T) {
	unsigned, signed := []uint64{math.MaxUint64}, []int64{math.MinInt64, math.MaxInt64}
	for power, i := uint64(1), 0; i < 20; power, i = power*10, i+1 {
		unsigned = append(unsigned, power-1, power, power+1)
		signed = append(signed, int64(power-1), int64(power), -int64(power))
	}
	engines.Each(t, func(t *testing.T) { expectStandard(t, []any{unsigned, signed}) })
}

func TestEveryShortNumber(t *testing.T) {
	literals := []json.Number{""}
	for i := 0; len(literals[i]) < 5; i++ {
		for _, c := range []json.Number{"0", "9", "-", ".", "e", ":"} {
			literals = append(literals, literals[i]+c)
		}
	}
	for n := 28; n < 36; n++ {
		literals = append(literals, json.Number(strings.Repeat("1", n)), json.Number(strings.Repeat("1", n)+"/"))
	}
	engines.Each(t, func(t *testing.T) {
		for _, literal := range literals {
			v := []any{literal, &struct{ N json.Number }{literal}}
			want, wantErr := json.Marshal(v)
			if got, err := Standard.Marshal(v); string(got) != string(want) || (err == nil) != (wantErr == nil) {
				t.Fatalf("%q: got %s, %v; want %s, %v", literal, got, err, want, wantErr)
			}
		}
	})
}

func TestEveryByteAtEveryOffset(t *testing.T) {
	var texts []string
	for offset := range 100 {
		for c := range 256 {
			texts = append(texts, strings.Repeat("a", offset)+string([]byte{byte(c)})+strings.Repeat("b", (offset*c)%7*13))
		}
	}
	engines.Each(t, func(t *testing.T) { expectStandard(t, texts) })
}

func TestEveryPatternOfShortEscapes(t *testing.T) {
	texts := []string{strings.Repeat("\n", 100_000), strings.Repeat("é\t\"a", 30_000)}
	for marks := range 256 {
		var group strings.Builder
		for i := range 8 {
			group.WriteByte([]string{"nrtbu", "\"\\\n\r\t"}[marks>>i&1][(marks+i)%5])
		}
		for repeats := range 10 {
			texts = append(texts, strings.Repeat(group.String(), repeats)+[]string{"", "a", "\b", "<"}[marks%4]+group.String())
		}
	}
	engines.Each(t, func(t *testing.T) { expectStandard(t, texts) })
}

func TestKeysThatStartAlikeAreSorted(t *testing.T) {
	g, keys := engines.NewGenerator(1), map[string]bool{"": true}
	for range 3000 {
		key := ""
		for range g.IntN(7) {
			key += engines.Pick(g, "node_modules/", "node_modules/@", "lib/", "\x00\x00\x00\x00\x00")
		}
		keys[key+engines.Pick(g, "", "a", "b", "\x00")] = true
	}
	engines.Each(t, func(t *testing.T) { expectStandard(t, keys) })
}

func TestMapsOfEverySizeAreSorted(t *testing.T) {
	g := engines.NewGenerator(4)
	engines.Each(t, func(t *testing.T) {
		for size := range 350 {
			m, prefix := map[string]int{}, engines.Pick(g, "", "", "a common start ")
			for len(m) < size {
				m[prefix+strings.Repeat(engines.Pick(g, "\x00", "ab", "é"), g.IntN(9))+strconv.Itoa(g.IntN(size))[g.IntN(2):]] = len(m)
			}
			expectStandard(t, m)
		}
	})
}

// Text is made of runs of one kind, so that every kind of block follows every other. Small buffers
// make machine code give up in the middle of a character.
func TestMixedTextInEveryRoom(t *testing.T) {
	g := engines.NewGenerator(2)
	var texts []string
	for i := range 1500 {
		var text strings.Builder
		for range 1 + g.IntN(12) {
			run := engines.Pick(g, "a", "word ", "é", "語", "🙂", "—", "¨", "\n", `"é`, `\`, "<語>", "\x01")
			text.WriteString(strings.Repeat(run, 1+g.IntN(1<<g.IntN(6))))
			if i%3 == 0 && g.IntN(4) == 0 {
				text.WriteString(engines.Pick(g, "\u2028", "\u2029", "\xff", "\x80", "\xc3", "\xe2\x80", "\xf0\x9f\x99"))
			}
		}
		texts = append(texts, text.String())
	}
	engines.Each(t, func(t *testing.T) {
		expectStandard(t, texts)
		for _, opts := range []Options{0, TrustUTF8, Standard.Options} {
			for i := 0; i < len(texts); i += 6 {
				want := []byte("[")
				for _, text := range texts[i : i+6] {
					want = append(scan.AppendQuoted(want, text, with(opts).style().Quote), ',')
				}
				want[len(want)-1] = ']'
				got, err := with(opts).Append(make([]byte, 0, 2*MaxReserve+g.IntN(200)), texts[i:i+6])
				if err != nil || string(got) != string(want) {
					t.Fatalf("options %b: got %q, %v\nwant %q", opts, got, err, want)
				}
			}
		}
	})
}

func TestUTF8AcrossBlockEdges(t *testing.T) {
	edges := []byte{'a', 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xa8, 0xa9, 0xbf, 0xc0, 0xc2}
	var texts []string
	for lead := 0x80; lead <= 0xff; lead++ {
		for i, second := range edges {
			for j, third := range edges {
				sequence := []byte{byte(lead), second, third, 0x80}
				for n := 1; n <= len(sequence); n++ {
					texts = append(texts, "é"+strings.Repeat("a", 26+(lead+i+j)%6)+string(sequence[:n]))
				}
			}
		}
	}
	engines.Each(t, func(t *testing.T) { expectStandard(t, texts) })
}
