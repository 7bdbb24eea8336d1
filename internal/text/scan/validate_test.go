//go:build (amd64 || arm64) && !purego && !easyjson_nounsafe && !appengine

package scan

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/machjson/machjson/internal/testkit/guardpage"
)

func TestValidatorReturnsAfterOnePiece(t *testing.T) {
	needKernels(t)
	for _, text := range []string{" ", "1,", "x", `\n`, `\u0041`} {
		opener := `["`
		if text == " " || text == "1," {
			opener = "["
		}
		b := []byte(opener + strings.Repeat(text, 3*pieceSize))
		for _, isDocument := range []bool{false, true} {
			v := validation{isDocument: isDocument}
			v.start()
			if at, _ := v.step(b, 0, make([]byte, commonContexts)); at < pieceSize-blockSize || at > pieceSize+blockSize {
				t.Errorf("on %q it returned at %d, want about %d", text, at, pieceSize)
			}
		}
	}
}

// Whatever a kernel carries must survive a pause at any byte.
func TestValidatorPausesAnywhere(t *testing.T) {
	needKernels(t)
	const text = `{"a\"\u00e9\\":[-0.25e-10,false,{"b":null}],"c":-10}`
	doc := bytes.Repeat([]byte(" "), pieceSize+2*len(text))
	doc[0], doc[len(doc)-1] = '[', ']'
	for before := range len(text) {
		placed := doc[pieceSize-before:][:len(text)]
		copy(placed, text)
		checkKernelAccepts(t, doc)
		for _, placed[before] = range []byte(`0."]`) {
			checkKernelAccepts(t, doc)
		}
		copy(placed, strings.Repeat(" ", len(text)))
	}
}

// A kernel may check tokens in groups. Every short sequence of them is tried across the end of a group.
func TestValidatorAfterManyTokens(t *testing.T) {
	needKernels(t)
	tokens, longest := strings.Fields(`[ ] { } , : "" 1 "":`), 5
	if testing.Short() {
		longest = 4
	}
	n := 0
	var extend func(text string, more int)
	extend = func(text string, more int) {
		n++
		elements := []string{"[", "[[],", "[[1],"}[n%3] + strings.Repeat("1,", 23+n/3%11)
		checkKernelAccepts(t, []byte(elements+text+"]"))
		checkKernelAccepts(t, []byte(elements+"{"+text+"},1,1,1,1,1]"))
		for i := 0; more > 0 && i < len(tokens); i++ {
			extend(text+tokens[i], more-1)
		}
	}
	extend("", longest)
}

// wander returns a document that goes up and down at random until it has been at the given depth.
func wander(r *rand.Rand, depth int) []byte {
	var doc, closers []byte
	open := func() {
		opener := pick(r, []string{"[", "[", "[1,", `{"a":`, `{"a":[], "b":`})
		doc, closers = append(doc, opener...), append(closers, opener[0]+2)
	}
	leave := func(levels int) {
		doc = append(doc, '0')
		for range levels {
			doc, closers = append(doc, closers[len(closers)-1]), closers[:len(closers)-1]
		}
	}
	for open(); len(closers) < depth; open() {
		if r.IntN(40) > 0 {
			continue
		}
		leave(r.IntN(min(len(closers), 1<<r.IntN(8))))
		doc = append(doc, ',')
		if closers[len(closers)-1] == '}' {
			doc = append(doc, `"c":`...)
		}
	}
	leave(len(closers))
	return doc
}

func TestValidatorFollowsDeepNesting(t *testing.T) {
	needKernels(t)
	region, r := guardpage.New(t, 1<<20), rand.New(rand.NewPCG(3, 4))
	for depth := 1; depth < MaxDepth-2*kernelMargin; depth += 1 + depth/16 {
		doc := wander(r, depth)
		if !json.Valid(doc) {
			t.Fatalf("the test made %q", doc)
		}
		region.Each(doc, func(placed []byte) { checkKernelAccepts(t, placed) })
		for range 8 {
			from := r.IntN(len(doc))
			closer, crossed := from+bytes.IndexAny(doc[from:], "]}"), slices.Clone(doc)
			crossed[closer] ^= ']' ^ '}'
			checkKernelAccepts(t, crossed)
			checkKernelAccepts(t, spoil(doc, r))
		}
	}
}

func TestValidatorNeverPassesMaxDepth(t *testing.T) {
	needKernels(t)
	for _, outside := range []int{0, 1, 7, 5000, MaxDepth - kernelMargin - 8, MaxDepth - kernelMargin, MaxDepth - 60, MaxDepth} {
		for lead := 0; lead < 64; lead += 7 {
			for over, want := range []Code{OK, TooDeep} {
				levels := MaxDepth - outside + over
				if levels == 0 {
					continue
				}
				doc := "[" + strings.Repeat("1,", lead) + strings.Repeat("[", levels-1) + "1" + strings.Repeat("]", levels)
				if _, code := Value([]byte(doc), 0, outside); code != want {
					t.Fatalf("%d levels within %d: %q", levels, outside, code.Message())
				}
				if outside == 0 && Valid([]byte(doc)) != (want == OK) {
					t.Fatalf("Valid is wrong about %d levels", levels)
				}
			}
		}
	}
}

// The blocks start with the value, so each length brings the last ones to another place before the page's end.
func TestValidatorAtTheEndOfAPage(t *testing.T) {
	needKernels(t)
	region := guardpage.New(t, 1<<12)
	for n := range 5 * blockSize {
		for _, last := range []string{`"]`, `",1e5]`, `",true]`, `\u00e9"]`, `",1e`, `",t`, `",1`, `\u`, `\`, `"]]`, `"] `, ``} {
			for _, filler := range []string{"x", `\n`} {
				checkKernelAccepts(t, region.AtEnd([]byte(`["`+strings.Repeat(filler, n/len(filler))+last)))
			}
		}
	}
}

func TestValidatorFindsEveryFaultInLongText(t *testing.T) {
	needKernels(t)
	for _, unit := range []string{`plain 12.5 `, `a\n\"b\" `, `\u003cp\u003E\n`, `\u21aF`} {
		doc := []byte(`["` + strings.Repeat(unit, 5*blockSize/len(unit)) + `"]`)
		for i := 2; i < len(doc); i++ {
			was := doc[i]
			for _, doc[i] = range []byte("/:@G`gUub\\\"\n\x10\x19\x80\xb0\xe1") {
				checkKernelAccepts(t, doc)
				checkKernelAcceptsString(t, doc)
			}
			doc[i] = was
		}
	}
}
