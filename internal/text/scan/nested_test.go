package scan

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/machjson/machjson/internal/testkit/guardpage"
)

// The walks over brackets change to other loops after a kilobyte or so of dense brackets, which the
// random documents of the other tests seldom have. The text need not be valid.
func TestSkippingMatchesTwinsInDenseText(t *testing.T) {
	needKernels(t)
	region, r := guardpage.New(t, 1<<16), rand.New(rand.NewPCG(5, 6))
	pieces := []string{
		`[]`, `[1,[2]],`, `{"a":1},`, `"]",`, `"{"`, "      ", `[`, `]`, `,`, `,"key":`, `"\"]"`, `"\u003c"`, `\`, `"\\"`, `"`,
		`[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[`, `]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]`,
	}
	rounds := 3000
	if testing.Short() {
		rounds = 400
	}
	for range rounds {
		doc := `{"":[` + strings.Repeat("[0],", 300) + strings.Repeat(" ", r.IntN(2*blockSize))
		kinds := pieces[:6+r.IntN(len(pieces)-5)]
		for range r.IntN(400) {
			doc += pick(r, kinds)
		}
		region.Each([]byte(doc+`],"key":1}`), func(b []byte) {
			for _, name := range []string{"skipContainer", "skipElements", "skipMembers"} {
				got := twins[name](b)
				restore := SetSIMD(false)
				want := twins[name](b)
				restore()
				if !reflect.DeepEqual(got, want) {
					t.Fatalf("%s(%s) = %v, want %v", name, b, got, want)
				}
			}
			checkSplit(t, b)
		})
	}
}

// One block can close as many containers as it has bytes.
func TestSkippingOutOfManyContainersAtOnce(t *testing.T) {
	needKernels(t)
	region := guardpage.New(t, 1<<12)
	for depth := 1; depth < 2*blockSize+3; depth++ {
		for gap := range blockSize {
			value := strings.Repeat("[", depth) + strings.Repeat(" ", gap) + strings.Repeat("]", depth)
			b := region.AtStart([]byte(value + ",1]"))
			if end, code := SkipLoose(b, 0); end != len(value) || code != OK {
				t.Fatalf("SkipLoose(%s) = %d, %v", b, end, code)
			}
			if at, code := SkipElements(b, 0, 1); at != len(value) || code != OK {
				t.Fatalf("SkipElements(%s) = %d, %v", b, at, code)
			}
		}
	}
}

func TestFindMemberAmongEscapedKeys(t *testing.T) {
	region := guardpage.New(t, 1<<16)
	eachTier(t, func(t *testing.T) {
		for _, stem := range []string{"", "abc", "abcdefg", "abcdefghijklmnopq"} {
			for _, format := range []string{`"%s\u%04x":0,`, `"%s\u%04X":0,`} {
				doc, members := `{"":0,`, map[rune]int{}
				for c := range rune(0x110) {
					members[c] = len(doc)
					doc += fmt.Sprintf(format, stem, c)
				}
				b := region.AtEnd([]byte(doc + `"` + stem + `\u004`))
				for c, want := range members {
					if member, _, code := FindMember(b, 1, stem+string(c)); member != want || code != OK {
						t.Fatalf("FindMember(%q) = %d, %v; want %d", stem+string(c), member, code, want)
					}
				}
				if member, _, code := FindMember(b, 1, stem+"absent"); member != -1 || code != UnexpectedEnd {
					t.Fatalf("FindMember of an absent key = %d, %v", member, code)
				}
			}
		}
	})
}

func checkLooseContainer(t *testing.T, b []byte) {
	t.Helper()
	end, code := looseContainer(b, 1)
	defer SetSIMD(false)()
	if want, wantCode := looseContainer(b, 1); end != want || code != wantCode {
		t.Fatalf("looseContainer(%q) = %d, %v; Go says %d, %v", b, end, code, want, wantCode)
	}
}

// A block may end at any place, inside a string or not, and at any depth.
func TestSkippingAcrossTheEndsOfBlocks(t *testing.T) {
	needKernels(t)
	region := guardpage.New(t, 1<<12)
	for n := range 7 * blockSize {
		for _, unit := range []string{"x", "[", `"]",`, "[]"} {
			for _, last := range []string{`"]}"`, `"\"]"`, `"\\"`} {
				text := "[[" + strings.Repeat(unit, n/len(unit)) + last + strings.Repeat("]", n+3)
				checkLooseContainer(t, region.AtStart([]byte(text)))
				checkLooseContainer(t, region.AtEnd([]byte(text)))
			}
		}
	}
}

func TestSplittingAcrossTheEndsOfBlocks(t *testing.T) {
	needKernels(t)
	region := guardpage.New(t, 1<<12)
	for n := range 7 * blockSize {
		for _, first := range []string{
			`"` + strings.Repeat(",", n) + `"`,
			strings.Repeat("1,", n/2) + "1",
			strings.Repeat("[", n) + `1` + strings.Repeat(",2]", n),
			strings.Repeat("[", n) + `1` + strings.Repeat("]", n),
		} {
			for _, last := range []string{`{"a":"],"}`, `"\",",3`} {
				doc := []byte("[" + first + "," + last + "]")
				checkSplit(t, region.AtStart(doc))
				checkSplit(t, region.AtEnd(doc))
			}
		}
	}
}
