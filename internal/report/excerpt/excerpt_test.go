package excerpt

import (
	"strings"
	"testing"
	"unsafe"
)

func TestAround(t *testing.T) {
	const long = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMN"
	for _, c := range []struct {
		src           string
		pos           int
		text, pointer string
	}{
		{"[1,x]", 3, "[1,x]", "...^."},
		{"[1,", 3, "[1,", "...^"},
		{"[1,", 99, "[1,", "...^"},
		{"[1,", -1, "[1,", "^.."},
		{"[\n\x1b\x7fx", 4, "[   x", "....^"},
		{long, 2, long[:32], "..^" + strings.Repeat(".", 29)},
		{long, 25, long[9:41], strings.Repeat(".", 16) + "^" + strings.Repeat(".", 15)},
		{long, 49, long[18:], strings.Repeat(".", 31) + "^"},
	} {
		if text, pointer := Around(c.src, c.pos); text != c.text || pointer != c.pointer {
			t.Errorf("Around(%q, %d) = %q, %q", c.src, c.pos, text, pointer)
		}
	}
}

func TestDescribe(t *testing.T) {
	if got, want := Describe("[x]", 100, 101, "bad"), "at index 101: bad\n\n\t[x]\n\t.^.\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := Describe("", 0, 0, "eof"); !strings.HasSuffix(got, "is empty: eof") {
		t.Errorf("without input: %q", got)
	}
}

func TestWhatIsKeptDescribesAsTheWholeDoes(t *testing.T) {
	src := strings.Repeat("abcdefghijklmnopqrstuvw", 40)
	for pos := range len(src) + 1 {
		part, from := Keep(src, pos)
		if len(part) != 256 || part != src[from:from+256] || unsafe.StringData(part) == unsafe.StringData(src[from:]) {
			t.Fatalf("at %d: %q from %d is no copy of 256 bytes", pos, part, from)
		}
		if got, want := Describe(part, from, pos, "bad"), Describe(src, 0, pos, "bad"); got != want {
			t.Fatalf("at %d: got %q, want %q", pos, got, want)
		}
	}
}
