//go:build !purego && !easyjson_nounsafe && !appengine

package scan

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/machjson/machjson/internal/testkit/guardpage"
)

// plainValue returns a value of the kind that validateShortKernel must accept if it is short.
func plainValue(r *rand.Rand, depth int) string {
	text := func() string {
		return `"` + strings.Repeat(pick(r, []string{"a", "7", "]", "é"}), r.IntN(1<<r.IntN(8))) + `"`
	}
	space := func() string { return pick(r, []string{"", "", "", " ", "\n", "\r\n\t", strings.Repeat(" ", 40)}) }
	switch kind := r.IntN(4) + depth; {
	case depth > 0 && kind > 2:
		opener, members := "[{"[r.IntN(2)], make([]string, r.IntN(4))
		for i := range members {
			members[i] = space() + plainValue(r, depth-1) + space()
			if opener == '{' {
				members[i] = space() + text() + ":" + members[i]
			}
		}
		return string(opener) + strings.Join(members, ",") + string(opener+2)
	case kind%2 == 0:
		return text()
	}
	digits := strings.Repeat("1", 1+r.IntN(1<<r.IntN(8)))
	return pick(r, []string{"true", "false", "null", "0", "-0.0", digits, "-" + digits, "10." + digits})
}

// needShortValidator lets the kernel take any number of tokens for the rest of the test.
func needShortValidator(t *testing.T) {
	t.Helper()
	needKernels(t)
	before := shortSeparators
	t.Cleanup(func() { shortSeparators = before })
	shortSeparators = shortValue
}

func TestShortValidatorLeavesManyTokens(t *testing.T) {
	needKernels(t)
	region := guardpage.New(t, 1<<12)
	for n := range 40 {
		doc := "[" + strings.Repeat("10,", n) + "10]"
		placed := region.AtStart([]byte(doc + strings.Repeat(",", 32)))[:len(doc)]
		if end := validateShortKernel(placed, 0); (end != 0) != (n <= shortSeparators) {
			t.Errorf("validateShortKernel(%s) = %d", doc, end)
		}
	}
}

func TestShortValidatorOnPlainValues(t *testing.T) {
	needShortValidator(t)
	region, r := guardpage.New(t, 1<<12), rand.New(rand.NewPCG(5, 6))
	for range 3000 {
		doc := []byte(plainValue(r, r.IntN(4)))
		if !isShort(doc, 0) {
			continue
		}
		placed := region.AtStart(doc)
		if end := validateShortKernel(placed, 0); end != len(doc) {
			t.Fatalf("validateShortKernel(%q) = %d", doc, end)
		}
		for cut := range placed { // the rest of the value still follows in memory
			checkShortKernel(t, placed[:cut], 0)
		}
		for range 20 {
			spoilt := region.AtStart(spoil(doc, r))
			checkShortKernel(t, spoilt, 0)
			if Valid(spoilt) != json.Valid(spoilt) {
				t.Fatalf("Valid(%q) = %v", spoilt, Valid(spoilt))
			}
		}
	}
}

func TestShortValidatorExhaustively(t *testing.T) {
	needShortValidator(t)
	region := guardpage.New(t, 1<<12)
	var extend func(text string, alphabet []string, more int)
	extend = func(text string, alphabet []string, more int) {
		checkShortKernel(t, region.AtStart([]byte(text+"]")), 0)
		for i := 0; more > 0 && i < len(alphabet); i++ {
			extend(text+alphabet[i], alphabet, more-1)
		}
	}
	extend("[", strings.Split(`[|]|{|}|,|:|""|1|"":| `, "|"), 5)
	extend("[", strings.Split("01-.e, ", ""), 5)
	extend(`["`, strings.Fields(`\ \u u " 0 aF g n`), 5)
	const sample = `[{"a":-10.25, "b":[true,false,  null,{},[],"c"] }]`
	for at := range len(sample) {
		for c := range 256 {
			checkShortKernel(t, region.AtStart([]byte(sample[:at]+string([]byte{byte(c)})+sample[at+1:])), 0)
		}
	}
	for levels := range shortValue {
		doc := []byte(`{"":` + strings.Repeat("[", levels) + "1" + strings.Repeat("]", levels) + "}")
		checkShortKernel(t, region.AtStart(doc[:min(len(doc), shortValue)]), 0)
		doc[len(doc)-1] = ']'
		checkShortKernel(t, region.AtStart(doc), 0)
	}
}

// What follows a value that is cut off may lure a kernel on, but never into the next page.
func TestShortKernelsAtEachDistanceFromAPage(t *testing.T) {
	needShortValidator(t)
	region := guardpage.New(t, 1<<12)
	for _, filler := range []string{"1", "x", " ", "[", `"`, `\n`, `\u0041`} {
		for _, head := range []string{`["`, `{"`, `{`, `[1`, `[1.`, `[-`, `[f`, `{"a":1,`, `[1]`} {
			for _, own := range []int{0, 1, 62, 63, 64, 65, 120} {
				for after := range 2 * blockSize {
					b := region.AtEnd([]byte(head + strings.Repeat(filler, own+after)[:own+after]))[:len(head)+own]
					checkShortKernel(t, b, 0)
					checkLooseContainer(t, b)
				}
			}
		}
	}
}
