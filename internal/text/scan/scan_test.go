package scan

import (
	"bytes"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestDocumentErrors(t *testing.T) {
	deep := func(n int) string { return strings.Repeat("[", n) + strings.Repeat("]", n) }
	tests := []struct {
		doc  string
		pos  int
		code Code
	}{
		{"", 0, UnexpectedEnd},
		{" tru", 4, UnexpectedEnd},
		{"nulL", 3, InvalidChar},
		{`[1,]`, 3, InvalidChar},
		{`{"a":1]`, 6, InvalidChar},
		{`["\x"]`, 3, InvalidEscape},
		{`["\u12g4"]`, 6, InvalidUnicode},
		{"[\"a\nb\"]", 3, ControlInString},
		{`[1.e3]`, 3, InvalidNumber},
		{`-x`, 1, InvalidNumber},
		{`01`, 1, Trailing},
		{`{} {}`, 3, Trailing},
		{deep(MaxDepth), 2 * MaxDepth, OK},
		{deep(MaxDepth + 1), MaxDepth, TooDeep},
	}
	eachTier(t, func(t *testing.T) {
		for _, tt := range tests {
			if pos, code := Document([]byte(tt.doc)); pos != tt.pos || code != tt.code {
				t.Errorf("Document(%.20q) = %d, %q; want %d, %q", tt.doc, pos, code.Message(), tt.pos, tt.code.Message())
			}
		}
	})
}

func TestValueCountsOpenLevels(t *testing.T) {
	eachTier(t, func(t *testing.T) {
		for levels := 1; levels < 140; levels++ {
			doc := []byte(strings.Repeat(`{"":`, levels) + "1" + strings.Repeat("}", levels))
			if end, code := Value(doc, 0, MaxDepth-levels); end != len(doc) || code != OK {
				t.Errorf("%d levels that just fit: %d, %q", levels, end, code.Message())
			}
			if _, code := Value(doc, 0, MaxDepth-levels+1); code != TooDeep {
				t.Errorf("%d levels, one too many: %q", levels, code.Message())
			}
		}
	})
}

func TestStringFlagsAndSurrogates(t *testing.T) {
	tests := []struct {
		body, text string
		flags      StringFlags
		lone       int
	}{
		{"", "", 0, -1},
		{"é", "é", NonASCII, -1},
		{`a\tb`, "a\tb", Escaped, -1},
		{`\ud83d\ude00`, "😀", Escaped, -1},
		{`ab\ud83d\u0041\udc00`, "ab\ufffdA\ufffd", Escaped, 2},
		{strings.Repeat("a", 99) + "\xff", strings.Repeat("a", 99) + "\xff", NonASCII, -1},
	}
	eachTier(t, func(t *testing.T) {
		for _, tt := range tests {
			end, flags, code := String([]byte(`"`+tt.body+`"é\`), 0)
			text, lone := Unquote(nil, []byte(tt.body), false)
			if end != len(tt.body)+2 || flags != tt.flags || code != OK || string(text) != tt.text || lone != tt.lone {
				t.Errorf("%q: end %d, flags %d, code %d, text %q, lone %d", tt.body, end, flags, code, text, lone)
			}
		}
	})
}

func TestQuoteFlags(t *testing.T) {
	const text = "<\u2028\xff\n"
	eachTier(t, func(t *testing.T) {
		for flags, want := range map[QuoteFlags]string{
			0:                "<\u2028\xff\\n",
			EscapeHTML:       "\\u003c\u2028\xff\\n",
			EscapeSeparators: "<\\u2028\xff\\n",
			EscapeInvalid:    "<\u2028\\ufffd\\n",
			ReplaceInvalid:   "<\u2028\ufffd\\n",
		} {
			if got := AppendQuoted(nil, text, flags); string(got) != `"`+want+`"` {
				t.Errorf("flags %d: got %q, want %q", flags, got, want)
			}
		}
	})
}

func TestCompactInPlace(t *testing.T) {
	eachTier(t, func(t *testing.T) {
		eachDocument(300, func(doc []byte) {
			want, _, _ := Compact(nil, doc, len(doc)%2 == 0)
			own := bytes.Clone(doc)
			if got, _, _ := Compact(own[:0], own, len(doc)%2 == 0); !bytes.Equal(got, want) {
				t.Fatalf("Compact(%q) over itself = %q", doc, got)
			}
		})
	})
}

func TestIndentSurvivesInvalidText(t *testing.T) {
	eachTier(t, func(t *testing.T) {
		eachDocument(500, func(doc []byte) {
			visible := func(b []byte) string { return strings.Join(strings.Fields(string(b)), "") }
			if got, _ := AppendIndented(nil, doc, "", " "); visible(got) != visible(doc) {
				t.Fatalf("AppendIndented(%q) = %q", doc, got)
			}
		})
	})
}

// checkSplitter feeds doc in reads of the given sizes. After each, the Splitter must say what
// Value says about the bytes so far.
func checkSplitter(t *testing.T, s *Splitter, doc []byte, size func() int) {
	t.Helper()
	s.Reset()
	for n := 0; ; n = min(n+size(), len(doc)) {
		want, wantCode := Value(doc[:n], 0, 0)
		if wantCode == OK && want == n && isDigit(doc[n-1]) && n < len(doc) {
			wantCode = UnexpectedEnd
		}
		if end, code := s.Scan(doc[:n], n == len(doc)); end != want || code != wantCode {
			t.Fatalf("Scan(%q) = %d, %q; want %d, %q", doc[:n], end, code.Message(), want, wantCode.Message())
		}
		if wantCode != UnexpectedEnd || n == len(doc) {
			return
		}
	}
}

func TestSplitter(t *testing.T) {
	eachTier(t, func(t *testing.T) {
		var s Splitter
		r := rand.New(rand.NewPCG(3, 4))
		eachDocument(200, func(doc []byte) {
			limit := 1 << r.IntN(9)
			checkSplitter(t, &s, doc, func() int {
				s.ExpectsCut = r.IntN(2) == 0
				return 1 + r.IntN(limit)
			})
		})
		checkSplitter(t, &s, bytes.Repeat([]byte("["), MaxDepth+1), func() int { return 1000 })
	})
}

// All that the Splitter has passed is spoilt behind it, so it fails if it reads anything again.
// Only a number is read a second time, once its end has come.
func TestSplitterIsLinearInBytewiseReads(t *testing.T) {
	const n, start, longestEscape = 1 << 10, len("[0"), len(`\u0000`) // the start of a token shows its kind
	eachTier(t, func(t *testing.T) {
		for _, unit := range [][3]string{{`"`, "a", `"`}, {`"`, `\\`, `"`}, {"[0.", "1", "]"}, {"[", " ", "]"}, {"[", "[],", "1]"}} {
			text := unit[0] + strings.Repeat(unit[1], n) + unit[2]
			var s Splitter
			doc := []byte(text)
			for i := range len(doc) {
				if end, code := s.Scan(doc[:i], false); code != UnexpectedEnd {
					t.Fatalf("%q: got %d, %q after %d bytes", unit, end, code.Message(), i)
				}
				clear(doc[start:max(start, i-longestEscape)])
			}
			if end, code := s.Scan([]byte(text), false); end != len(doc) || code != OK {
				t.Errorf("%q: got %d, %q", unit, end, code.Message())
			}
		}
	})
}

func FuzzSplitter(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, doc []byte) {
		checkSplitter(t, new(Splitter), doc, func() int { return 1 + len(doc)%7 })
	})
}

func TestNoAllocations(t *testing.T) {
	doc := []byte(strings.Repeat(`[{"a\n":`, 100) + "1" + strings.Repeat("}]", 100))
	dst := make([]byte, 0, 1<<20)
	eachTier(t, func(t *testing.T) {
		if n := testing.AllocsPerRun(10, func() {
			Valid(doc)
			SkipLoose(doc, 0)
			Compact(dst, doc, true)
			Indent(dst, doc, "", "")
			AppendQuoted(dst, "é\n<", EscapeHTML|EscapeInvalid)
		}); n != 0 {
			t.Errorf("got %v allocations", n)
		}
	})
}

func TestSkipSpaceInlines(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("needs the go command")
	}
	out, err := exec.CommandContext(t.Context(), "go", "build", "-gcflags=-m", ".").CombinedOutput()
	if err != nil || !bytes.Contains(out, []byte("can inline SkipSpace")) {
		t.Errorf("SkipSpace does not inline (go build: %v)", err)
	}
}

// Compact copies a document as it is if the kernel counts no space, so one space must count anywhere.
func TestCompactFindsOneSpaceAtAnyAlignment(t *testing.T) {
	tokens := strings.Split(`{|"a b"|:|[|1|,|"`+strings.Repeat("long text ", 20)+`"|,|null|,|"x"|,|"y"|]|}`, "|")
	want := strings.Join(tokens, "")
	for skew := range blockSize {
		for at := range len(tokens) + 1 {
			doc := strings.Join(slices.Insert(slices.Clone(tokens), at, " "), "")
			placed := []byte(strings.Repeat(" ", skew) + doc + "     ")[skew:][:len(doc)]
			if got, _, _ := Compact(nil, placed, true); string(got) != want {
				t.Fatalf("at %d bytes from a block: Compact(%q) = %q", skew, doc, got)
			}
		}
	}
}

func TestShortTextIsJudgedByEveryByte(t *testing.T) {
	for length := range 2*shortString + 1 {
		text := bytes.Repeat([]byte("a"), length)
		if !IsASCII(text) || !IsVerbatim(string(text)) {
			t.Fatalf("%q is not plain", text)
		}
		for i := range text {
			for _, c := range []byte("\x00\x1f\"\\ <\x7f\x80\xff") {
				text[i] = c
				if IsASCII(text) != (c < 0x80) || IsVerbatim(string(text)) != (c >= ' ' && c < 0x80 && c != '"' && c != '\\') {
					t.Fatalf("wrong about %q", text)
				}
			}
			text[i] = 'a'
		}
	}
}
