package machjson

import (
	"bytes"
	"os"
	"unicode/utf8"

	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/report/explain"
	"github.com/machjson/machjson/internal/text/scan"
	"github.com/machjson/machjson/internal/text/textfile"
	"github.com/machjson/machjson/internal/text/trail"
)

// Standardize returns valid JSON for a file as an editor may have saved it: with
// a byte order mark, in UTF-16 or UTF-32, with any line endings, with // and
// /* */ comments, and with trailing commas. Comments and those commas become
// spaces, so that every other character keeps its line and column.
//
// Anything else that is not JSON, bytes that are not UTF-8 included, gives an
// [*Explanation] with its position in data. data is not changed.
func Standardize(data []byte) ([]byte, error) {
	doc := readDocument(data)
	if e := doc.check(); e != nil {
		return nil, e
	}
	if doc.isStrict {
		return bytes.Clone(doc.json), nil
	}
	return doc.json, nil
}

// ReadFile decodes the named file, read as by [Standardize], into what v points
// to. An error in the content is an [*Explanation] with the file's name and a
// position in it.
func ReadFile(name string, v any) error {
	data, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	doc := readDocument(data)
	e := doc.check()
	if e == nil {
		_, problem := defaults.forBytes.Decode(doc.json, v, &decode.Extent{Whole: true, Validated: true})
		if problem == nil {
			return nil
		}
		cause, err := describe(problem, doc.json)
		if problem.Cause == decode.InvalidTarget {
			return err
		}
		e = doc.explain(problem.Start, cause, err)
	}
	e.File = name
	return e
}

// A document is a file in two stages, which agree character for character.
type document struct {
	text     []byte // in UTF-8
	json     []byte // without comments and trailing commas; it ends at the fault, if any
	isStrict bool   // the text is valid as it is, and json is no copy
	encoding textfile.Encoding
	fault    error
}

func readDocument(data []byte) (d document) {
	d.encoding = textfile.EncodingOf(data)
	d.text = d.encoding.Decode(data)
	if d.json, d.isStrict = d.text, scan.IsSurelyValid(d.text) && scan.ValidUTF8(d.text); !d.isStrict {
		d.json, d.fault = new(textfile.Relaxer).Append(make([]byte, 0, len(d.text)), d.text)
	}
	return d
}

// check returns the first thing that is wrong, or nil. The cause is worked out from the text
// without its comments, as it is for a stream, but the excerpt shows them.
func (d *document) check() *Explanation {
	if d.isStrict {
		return nil
	}
	report := explain.Check(d.json, d.fault)
	if report == nil {
		return nil
	}
	return d.explain(int(report.Offset), report.Cause, report.Err)
}

// explain places a cause at the character that is at pos in the JSON.
func (d *document) explain(pos int, cause string, err error) *Explanation {
	end := 0
	for range utf8.RuneCount(d.json[:pos]) {
		_, size := utf8.DecodeRune(d.text[end:])
		end += size
	}
	var t explain.Tracker
	t.Advance(d.text[:end])
	r := t.Report(d.text[end:], trail.Path(d.json, pos), cause, err)
	r.Offset = int64(d.encoding.OffsetAfter(d.text[:end]))
	return (*Explanation)(r)
}
