package lines

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/machjson/machjson/internal/report/explain"
	"github.com/machjson/machjson/internal/text/textfile"
)

// DropMark drops a leading byte order mark, as is found where files have been joined.
func (l *Line) DropMark() {
	if len(l.Text) > 0 && l.Text[0] == textfile.BOM[0] && bytes.HasPrefix(l.Text, []byte(textfile.BOM)) {
		l.Text, l.Offset = l.Text[len(textfile.BOM):], l.Offset+int64(len(textfile.BOM))
	}
}

// AsWritten returns a copy of the text, in which a record has its RS again.
func (l *Line) AsWritten() string {
	if l.AfterRS && !l.TooLong {
		return string(RS) + string(l.Text[1:])
	}
	return string(l.Text)
}

// Place turns a report on the text of l into one on the whole input.
func (l *Line) Place(report *explain.Report) {
	before := l.Text[:report.Offset] // a CR starts no new line here
	report.Line = l.Number + bytes.Count(before, []byte("\n"))
	report.Column = 1 + utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
	report.Cause += l.hint(int(report.Offset))
	report.Offset += l.Offset
}

// hint returns what to add to the cause of a fault at pos, if the input may be split wrongly.
func (l *Line) hint(pos int) string {
	if text := bytes.TrimSpace(l.Text); len(text) == 1 && strings.IndexByte("[]{}", text[0]) >= 0 {
		return "; the input may be one document on several lines, not JSON Lines"
	}
	if pos > 0 && l.Text[pos-1] == '\r' {
		return "; the CR before it ends no line, because the input also has LF"
	}
	return ""
}
