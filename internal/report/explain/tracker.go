package explain

import (
	"golang.org/x/text/width"

	"bytes"
	"encoding/binary"
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/machjson/machjson/internal/text/scan"
	"github.com/machjson/machjson/internal/text/trail"
)

// Reach is how many bytes on each side of a place are looked at.
const Reach = 256

// Tracker follows a text, so that it can report on the place it has reached
// without holding the text. The zero value is at the start. It may be copied.
type Tracker struct {
	Offset  int64
	Lines   int // that have ended, in LF, CRLF or CR
	columns int // characters since then

	metText      bool // something other than space has been passed
	leadingLines int  // that ended before it

	recent [Reach]byte
	kept   int
}

// Advance passes text.
func (t *Tracker) Advance(text []byte) {
	if !t.metText {
		blank := scan.SkipSpace(text, 0)
		t.advance(text[:blank])
		text, t.leadingLines, t.metText = text[blank:], t.Lines, blank < len(text)
	}
	t.advance(text)
}

// lineBreaks counts each LF, CRLF and CR.
func lineBreaks(text []byte) int {
	breaks := bytes.Count(text, []byte("\n"))
	if bytes.IndexByte(text, '\r') >= 0 {
		breaks += bytes.Count(text, []byte("\r")) - bytes.Count(text, []byte("\r\n"))
	}
	return breaks
}

func (t *Tracker) advance(text []byte) {
	if len(text) == 0 {
		return
	}
	t.Offset += int64(len(text))
	breaks := lineBreaks(text)
	line := text
	if breaks > 0 {
		t.columns, line = 0, text[bytes.LastIndexAny(text, "\r\n")+1:]
	}
	if t.kept > 0 && t.recent[t.kept-1] == '\r' && text[0] == '\n' {
		breaks--
	}
	t.Lines += breaks
	t.columns += characters(line)

	text = text[max(0, len(text)-Reach):]
	stay := min(t.kept, Reach-len(text))
	copy(t.recent[:], t.recent[t.kept-stay:t.kept])
	t.kept = stay + copy(t.recent[stay:], text)
}

// characters counts the bytes that do not continue a character, so text may be cut anywhere.
func characters(text []byte) int {
	const tops = 0x8080808080808080
	count := len(text)
	for ; len(text) >= 32; text = text[32:] {
		block := (*[32]byte)(text)
		a, b := binary.LittleEndian.Uint64(block[0:]), binary.LittleEndian.Uint64(block[8:])
		c, d := binary.LittleEndian.Uint64(block[16:]), binary.LittleEndian.Uint64(block[24:])
		if (a|b|c|d)&tops != 0 {
			count -= bits.OnesCount64(a&^(a<<1)&tops | b&^(b<<1)&tops>>1 | c&^(c<<1)&tops>>2 | d&^(d<<1)&tops>>3)
		}
	}
	for _, c := range text {
		if !utf8.RuneStart(c) {
			count--
		}
	}
	return count
}

func (t *Tracker) before() string { return string(t.recent[:t.kept]) }

// Report describes the place that t has reached. after is the text from there on.
func (t *Tracker) Report(after []byte, path []trail.Step, cause string, err error) *Report {
	return &Report{
		Line: t.Lines + 1, Column: t.columns + 1, Offset: t.Offset, Path: trail.Text(path), Cause: cause, Err: err,
		Excerpt: pointAt(t.before(), string(after[:min(len(after), Reach)])),
	}
}

// side is how many columns an excerpt shows on each side of the caret.
const side = 36

// pointAt returns the line around a place, and another line with a caret under it.
func pointAt(before, after string) string {
	before = strings.TrimLeft(before[strings.LastIndexAny(before, "\r\n")+1:], " \t")
	if end := strings.IndexAny(after, "\r\n"); end >= 0 {
		after = after[:end]
	}
	start, end, indent := len(before), 0, 0
	for start > 0 && indent < side {
		_, size := utf8.DecodeLastRuneInString(before[:start])
		start, indent = start-size, indent+columns(before[start-size:start])
	}
	for shown := 0; end < len(after) && shown < side; {
		_, size := utf8.DecodeRuneInString(after[end:])
		end, shown = end+size, shown+columns(after[end:end+size])
	}
	line := Printable(before[start:]) + Printable(after[:end])
	if start > 0 {
		line, indent = "..."+line, indent+len("...")
	}
	if end < len(after) {
		line += "..."
	}
	if line == "" {
		return ""
	}
	return "  " + line + "\n  " + strings.Repeat(" ", indent) + "^"
}

// columns returns how many columns of a terminal a character takes, once it is printable.
func columns(character string) (count int) {
	if isPlain(character[0]) {
		return 1
	}
	for _, r := range Printable(character) {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.Is(unicode.Mn, r): // it combines with the character before it
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			count += 2
		default:
			count++
		}
	}
	return count
}
