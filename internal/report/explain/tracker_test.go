package explain

import (
	"slices"
	"strings"
	"testing"
)

// In each case the place is at the end of the text.
func TestTrackerCountsLinesAndColumnsHoweverTheTextIsCut(t *testing.T) {
	for text, want := range map[string][2]int{
		"":                          {1, 1},
		"abc":                       {1, 4},
		"a\nb":                      {2, 2},
		"a\r\n\r\nb":                {3, 2},
		"a\r\rb\n":                  {4, 1},
		"\n\r\n é語🙂":                {3, 5},
		strings.Repeat("aé語🙂", 100): {1, 401},
	} {
		var whole Tracker
		whole.Advance([]byte(text))
		report := *whole.Report([]byte("x"), nil, "", nil)
		if got := [2]int{report.Line, report.Column}; got != want || report.Offset != int64(len(text)) {
			t.Errorf("%.20q: got %v at offset %d, want %v", text, got, report.Offset, want)
		}
		for size := 1; size < len(text); size++ {
			var cut Tracker
			for piece := range slices.Chunk([]byte(text), size) {
				cut.Advance(piece)
			}
			if got := *cut.Report([]byte("x"), nil, "", nil); got != report {
				t.Fatalf("%.20q in pieces of %d: got %+v, want %+v", text, size, got, report)
			}
		}
	}
}

func TestTheCaretStandsUnderThePlace(t *testing.T) {
	for _, c := range []struct {
		before, after, line string
		indent              int
	}{
		{"first\n\t  [1,", "x]\r\nlast", "[1,x]", 3},
		{`"語ｆ한🙂"`, "x", `"語ｆ한🙂"x`, 10},
		{"⌚ｶ", "x", "⌚ｶx", 3}, // a wide symbol, and a narrow kana
		{"e\u0301", "x", "e\u0301x", 1},
		{"\x1b\xe9", "\x00", `\x1b\xe9\x00`, 8},
		{strings.Repeat("a", 99), strings.Repeat("b", 99), "..." + strings.Repeat("a", side) + strings.Repeat("b", side) + "...", side + 3},
		{strings.Repeat("語", 50), "", "..." + strings.Repeat("語", side/2), side + 3},
	} {
		if got, want := pointAt(c.before, c.after), "  "+c.line+"\n  "+strings.Repeat(" ", c.indent)+"^"; got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
	if got := pointAt("a\n", "\nb"); got != "" {
		t.Errorf("an empty line is shown as %q", got)
	}
}
