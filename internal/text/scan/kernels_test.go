package scan

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/testkit/guardpage"
)

func results(values ...any) []any { return values }

// twins has an entry for each kernel: a call whose results must not depend on the tier.
var twins = map[string]func(b []byte) []any{
	"findHTML": func(b []byte) []any { return results(HTMLEscape(nil, b)) },
	"findStringStop": func(b []byte) []any {
		end, f, code := String(b, bytes.IndexByte(b, '"'))
		return results(end, f, code)
	},
	"skipContainer": func(b []byte) []any { return results(looseContainer(b, bytes.IndexAny(b, "[{")+1)) },
	"skipElements":  func(b []byte) []any { return results(SkipElements(b, bytes.IndexAny(b, "[{")+1, 1+len(b)%4)) },
	"skipMembers": func(b []byte) []any {
		key := []string{"key", "a", "", "\\", "\"key", "é", "世界", "😀", "plain words go on for a while"}[len(b)%9]
		return results(FindMember(b, SkipSpace(b, bytes.IndexByte(b, '{')+1), key))
	},
	"unquote": func(b []byte) []any {
		start := bytes.IndexByte(b, '"')
		if end, _, code := String(b, start); start >= 0 && code == OK {
			return results(Unquote([]byte("x"), b[start+1:end-1], len(b)%2 == 0))
		}
		return nil
	},
	"validate":  func(b []byte) []any { return results(Value(b, 0, 0)) },
	"checkUTF8": func(b []byte) []any { return results(ValidUTF8(b)) },
	"escape": func(b []byte) []any {
		return results(AppendQuoted(make([]byte, 0, len(b)%3*len(b)), view.String(b), QuoteFlags(len(b)%16)))
	},
	"compact":    func(b []byte) []any { return results(Compact(nil, b, len(b)%2 == 0)) },
	"markLayout": func(b []byte) []any { return results(Indent(nil, b, "", "  ")) },
	"indent": func(b []byte) []any {
		prefix, unit := strings.Repeat(">", len(b)%5*len(b)%97), "\t-\t-\t-\t-\t-"[:len(b)%11]
		if !Valid(b) { // the markers may differ on a backslash outside a string
			b = bytes.ReplaceAll(b, []byte(`\`), nil)
		}
		return results(AppendIndented(make([]byte, 1, 1+len(b)%7*len(b)/2), b, prefix, unit))
	},
}

func needKernels(tb testing.TB) {
	tb.Helper()
	if why := whyNoKernels(); why != "" {
		tb.Skip(why)
	}
	tb.Cleanup(SetSIMD(true))
}

func checkTwins(t *testing.T, b []byte) {
	t.Helper()
	for name, call := range twins {
		got := call(b)
		restore := SetSIMD(false)
		want := call(b)
		restore()
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("%s(%q)\nkernel %v\n    Go %v", name, b, got, want)
		}
	}
	checkKernelAccepts(t, b)
	checkKernelAcceptsString(t, b)
	checkSplit(t, b)
}

func checkSplit(t *testing.T, b []byte) {
	t.Helper()
	start := SkipSpace(b, 0)
	if !Valid(b) || b[start]|0x20 != '{' {
		return
	}
	var want []uint32
	first, more := Enter(b, start)
	for i := first; more; {
		if b[start] == '{' {
			bodyEnd, at, flags, _ := Key(b, i)
			if plain := IsPlain(b, i+1, bodyEnd); plain != (flags == 0) && (plain || bodyEnd+8 <= len(b)) {
				t.Fatalf("IsPlain is wrong about %q", b[i:bodyEnd])
			}
			want, i = append(want, uint32(SkipSpace(b, bodyEnd+1))), at
		}
		i, _ = SkipLoose(b, i)
		want = append(want, uint32(SkipSpace(b, i)))
		i, more, _ = Next(b, i, b[start]+2)
	}
	if len(want) == 0 {
		return
	}
	for _, room := range []int{1, 2, 3, 4, 5, 6, 7, 8, 9, len(want), len(want) + 1} {
		if got := Split(b, first, make([]uint32, room)); !slices.Equal(got, want[:min(room, len(want))]) {
			t.Fatalf("Split(%q) with room for %d = %v, want %v", b, room, got, want)
		}
	}
}

// checkKernelAccepts catches a validating kernel that leaves valid text to Go, which no result shows.
func checkKernelAccepts(t *testing.T, b []byte) {
	t.Helper()
	i := SkipSpace(b, 0)
	checkShortKernel(t, b, i)
	if i == len(b) || b[i]|0x20 != '{' {
		return
	}
	want, code, _ := valueGo(b, i, 0)
	end, ok := tryContainer(b, i, 0)
	if ok != (code == OK) && !hasLongExponent(b) || ok && end != want {
		t.Fatalf("tryContainer(%q) = %d, %v; Go says %d, %q", b, end, ok, want, code.Message())
	}
	isDocument := code == OK && SkipSpace(b, want) == len(b)
	ok, tight := tryDocument(b, i)
	if ok != isDocument && (ok || !hasLongExponent(b)) {
		t.Fatalf("tryDocument(%q) = %v; Go says %d, %q", b, ok, want, code.Message())
	}
	if ok && tight != (runtime.GOARCH == "amd64" && len(compactGo(nil, b)) == len(b)) {
		t.Fatalf("tryDocument(%q) says tight = %v", b, tight)
	}
}

// checkShortKernel catches a wrong end from the kernel for short values, which may give up on anything.
func checkShortKernel(t *testing.T, b []byte, i int) {
	t.Helper()
	if !isShort(b, i) {
		return
	}
	want, code, _ := valueGo(b, i, 0)
	if end := validateShortKernel(b, i); end != 0 && (code != OK || end != want) {
		t.Fatalf("validateShortKernel(%q) = %d; Go says %d, %q", b, end, want, code.Message())
	}
}

func checkKernelAcceptsString(t *testing.T, b []byte) {
	t.Helper()
	i := bytes.IndexByte(b, '"') + 1
	end, ok := tryString(b, i)
	defer SetSIMD(false)()
	if want, _, code := String(b, i-1); ok != (code == OK) || ok && end != want {
		t.Fatalf("tryString(%q) = %d, %v; Go says %d, %q", b, end, ok, want, code.Message())
	}
}

func hasLongExponent(b []byte) bool {
	for i, c := range b {
		if c|0x20 == 'e' && i+2 < len(b) && skipDigits(b, i+2) >= i+20 {
			return true
		}
	}
	return false
}

func TestKernelsMatchTwinsBesideGuardPages(t *testing.T) {
	needKernels(t)
	region := guardpage.New(t, 1<<20)
	eachDocument(800, func(doc []byte) {
		region.Each(doc, func(placed []byte) { checkTwins(t, placed) })
	})
}

func TestSpareCapacityOfInputIsNotRead(t *testing.T) {
	needKernels(t)
	region := guardpage.New(t, 1<<20)
	eachDocument(200, func(doc []byte) {
		placed := region.Overhanging(doc)
		if got, want := Valid(placed), json.Valid(doc); got != want {
			t.Fatalf("Valid(%q) = %v", doc, got)
		}
		checkTwins(t, placed)
	})
}

func TestKernelsIgnoreNeighbours(t *testing.T) {
	needKernels(t)
	skew := 0
	eachDocument(120, func(doc []byte) {
		for _, neighbour := range []string{`"`, `\`, "]", "}", "[", ",", " ", "<", "\x80", "\xe2", "1"} {
			skew++
			pad := strings.Repeat(neighbour, blockSize+skew%blockSize)
			checkTwins(t, []byte(pad + string(doc) + pad)[len(pad):len(pad)+len(doc)])
		}
	})
}

// Whether a quote is escaped depends on a run of backslashes that may span any number of blocks.
func TestQuoteAfterEveryRunOfBackslashes(t *testing.T) {
	needKernels(t)
	for lead := range 2*blockSize + 2 {
		for _, blocks := range []int{0, 1, 2, 3} {
			for extra := range 4 {
				run := strings.Repeat(`\`, blocks*blockSize+extra)
				doc := []byte(`["` + strings.Repeat("x", blockSize+lead) + run + `"],"` + strings.Repeat("y", lead) + `"]`)
				want, _, _ := String(doc, 1)
				if end, code := looseString(doc, 2); end != want || code != OK {
					t.Fatalf("looseString(%s) = %d, %q; want %d", doc, end, code.Message(), want)
				}
				for _, name := range []string{"skipContainer", "skipElements"} {
					got := twins[name](doc)
					restore := SetSIMD(false)
					want := twins[name](doc)
					if restore(); !reflect.DeepEqual(got, want) {
						t.Fatalf("%s(%s) = %v, want %v", name, doc, got, want)
					}
				}
			}
		}
	}
}

func TestFindMemberAmongKeysThatStartAlike(t *testing.T) {
	region := guardpage.New(t, 1<<16)
	stem := strings.Repeat("node_modules/", 22)
	eachTier(t, func(t *testing.T) {
		for n := range len(stem) {
			others := fmt.Sprintf(`{"":0,"%[1]s!":0,"%[1]sa!":{"%[1]sab":0},"%[1]sabc":0,"%[1]s":0,`, stem[:n])
			for spelling, key := range map[string]string{"ab": "ab", `\u0061b`: "ab", `a\u0062`: "ab", `\\b`: `\b`, `a\"`: `a"`} {
				for _, start := range []string{stem[:n], strings.Replace(stem[:n], "/", `\/`, 1)} {
					region.Each([]byte(others+`"`+start+spelling+`":1}`), func(b []byte) {
						if member, at, code := FindMember(b, 1, stem[:n]+key); member != len(others) || at != len(b)-2 || code != OK {
							t.Fatalf("FindMember(%s, %s) = %d, %d, %v", b, stem[:n]+key, member, at, code)
						}
						if member, _, code := FindMember(b, 1, stem[:n]+key+stem); member != -1 || code != OK {
							t.Fatalf("FindMember(%s) of an absent key = %d, %v", b, member, code)
						}
					})
				}
			}
		}
	})
}

// Every short sequence of tokens, and every short scalar, is tried across the end of a block.
func TestValidatorExhaustively(t *testing.T) {
	needKernels(t)
	region := guardpage.New(t, 4*blockSize)
	n := 0
	var extend func(text string, alphabet []string, more int, closers []string)
	extend = func(text string, alphabet []string, more int, closers []string) {
		for _, closer := range closers {
			n++
			doc := text[:1] + strings.Repeat(" ", blockSize-1-n%(len(text)+1)%blockSize) + text[1:] + closer
			checkKernelAccepts(t, region.AtStart([]byte(doc)))
		}
		for i := 0; more > 0 && i < len(alphabet); i++ {
			extend(text+alphabet[i], alphabet, more-1, closers)
		}
	}
	tokens := strings.Fields(`[ ] { } , : "" 1 "":`)
	extend("[", tokens, 5, []string{"]", "}]"})
	extend("{", tokens, 5, []string{"}", "]}"})
	extend("[", strings.Split("01-+.e,", ""), 6, []string{"]"})
	extend("[", strings.Fields("t tru rue e f fals als n nul ull l 1 , x"), 4, []string{"]"})
	extend(`["`, strings.Fields(`\ \u u " 0 aF g n`), 6, []string{`"]`})
	for c := range 256 {
		for _, around := range []string{`[%s]`, `[1%s]`, `[1%s1]`, `[1e%s1]`, `[true%s]`, `[%srue]`, `["%s"]`, `["\%s"]`, `["\u00%s0"]`} {
			extend(fmt.Sprintf(around, []byte{byte(c)}), nil, 0, []string{""})
		}
	}
}

func TestUTF8Exhaustively(t *testing.T) {
	needKernels(t)
	edges := []byte("\x00\x7f\x80\x8f\x90\x9f\xa0\xa8\xa9\xbf\xc0\xc2\xe0\xf0")
	text := bytes.Repeat([]byte("a"), 40)
	for lead := range 256 {
		for n := range len(edges) * len(edges) * len(edges) {
			at := n % (len(text) - 3)
			copy(text[at:], []byte{byte(lead), edges[n%14], edges[n/14%14], edges[n/196]})
			b := text[:len(text)-n%5]
			valid, separators := checkUTF8(string(b))
			if valid != utf8.Valid(b) || valid && separators != bytes.ContainsAny(b, "\u2028\u2029") {
				t.Fatalf("checkUTF8(%q) = %v, %v", b, valid, separators)
			}
			copy(text[at:], "aaaa")
		}
	}
}

func TestUTF8AfterEveryRunOfASCII(t *testing.T) {
	needKernels(t)
	region := guardpage.New(t, 1<<10)
	for n := range 300 {
		for _, last := range []string{"", "a", "é", "\x80", "\xe2\x80", "\xe2aaaaaaaaaaaaaaaaaaaa"} {
			region.Each([]byte("é"+strings.Repeat("a", n)+last), func(b []byte) {
				if ValidUTF8(b) != utf8.Valid(b) {
					t.Fatalf("ValidUTF8(%q) = %v", b, ValidUTF8(b))
				}
			})
		}
	}
}

func TestKernelsWriteWithinCapacity(t *testing.T) {
	needKernels(t)
	region := guardpage.New(t, 1<<20)
	eachDocument(300, func(doc []byte) {
		for _, spare := range []int{0, 2, 39, 41, len(doc)} {
			dst := region.AtEnd(make([]byte, len(doc)+spare))[:0]
			if got, want := AppendQuoted(dst, string(doc), EscapeHTML), appendEscapedGo(nil, string(doc), EscapeHTML); !bytes.Equal(got[1:len(got)-1], want) {
				t.Fatalf("AppendQuoted(%q) = %q", doc, got)
			}
			if got, _, code := Compact(dst, doc, false); code == OK && !bytes.Equal(got, compactGo(nil, doc)) {
				t.Fatalf("Compact(%q) = %q", doc, got)
			}
		}
	})
}

func TestKernelsReturnAfterOnePiece(t *testing.T) {
	needKernels(t)
	b := append([]byte("["), bytes.Repeat([]byte(" "), 3*pieceSize)...)
	at := map[string]int{}
	at["findHTML"], _ = findHTMLKernel(b, 1)
	at["findStringStop"], _, _ = findStringStopKernel(b, 1)
	at["skipContainer"], _ = skipContainerKernel(&carried{nesting: 1}, b, 1)
	at["skipElements"], _ = skipElementsKernel(&carried{commas: 1}, b, 1)
	at["skipMembers"], _ = skipMembersKernel(&carried{}, b, 1, 0, 0, "")
	at["validateString"], _ = validateStringKernel(&carried{}, b, 1)
	at["split"], _ = splitKernel(&carried{}, b, 1, make([]uint32, 1))
	for name, n := range at {
		if n < pieceSize-blockSize || n > pieceSize+blockSize {
			t.Errorf("%s returned at %d, want about %d", name, n, pieceSize)
		}
	}
}

func FuzzKernelsMatchTwins(f *testing.F) {
	needKernels(f)
	addSeeds(f)
	const size = 1 << 20
	region := guardpage.New(f, size)
	f.Fuzz(func(t *testing.T, doc []byte) {
		region.Each(doc[:min(len(doc), size)], func(placed []byte) { checkTwins(t, placed) })
	})
}

// The validator has a short loop for text with only common escapes, which must leave at any other.
func TestValidatorLeavesTextAtEachOddEscape(t *testing.T) {
	needKernels(t)
	text := strings.Repeat(`some \"text\",\n\tthen\/more. `, 12)
	for _, odd := range []string{``, `"`, `\`, `\\`, `\\"`, `\\\"`, `\\n`, `\b`, `\q`, `\u12`, `\u1234`, "\n", "\\\n", `\é`, `","`} {
		for at := range len(text) {
			doc := []byte(`["` + text[:at] + odd + text[at:] + `"]`)
			wantEnd, code, _ := valueGo(doc, 0, 0)
			if end, ok := tryContainer(doc, 0, 0); ok != (code == OK) || ok && end != wantEnd {
				t.Fatalf("%s: the kernel gives %d, %v; want %d, %v", doc, end, ok, wantEnd, code)
			}
		}
	}
}
