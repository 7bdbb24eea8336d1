package ast

import (
	"strings"

	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/report/sonic"
	"github.com/machjson/machjson/internal/text/scan"
)

// A Parser takes values from JSON text, one after another.
type Parser struct {
	src string
	pos int
}

// errorCode classifies a failure of Parse. Zero means none.
type errorCode scan.Code

// Message describes the class of error.
func (c errorCode) Message() string { return scan.Code(c).Message() }

func (c errorCode) Error() string { return "json: error when parsing input: " + c.Message() }

// Is makes the code for text that is cut off match [io.ErrUnexpectedEOF].
func (c errorCode) Is(target error) bool { return sonic.IsCutOff(scan.Code(c), target) }

// NewParser returns a Parser at the start of src.
func NewParser(src string) *Parser { return &Parser{src: src} }

// NewParserObj is [NewParser], by value.
func NewParserObj(src string) Parser { return Parser{src: src} }

// Pos returns the offset after the last value, or of the last error.
func (p *Parser) Pos() int { return p.pos }

// Parse returns the next value, or a code other than 0 for [Parser.ExportError]. Of a container
// it checks only that the brackets match; other errors surface when the children are reached.
func (p *Parser) Parse() (Node, errorCode) {
	b := view.Bytes(p.src)
	start := scan.SkipSpace(b, p.pos)
	var code scan.Code
	if start < len(b) && kindOf[b[start]].isContainer() {
		p.pos, code = scan.SkipLoose(b, start)
	} else {
		p.pos, code = wholeValue(b, start)
	}
	if code != scan.OK {
		return Node{}, errorCode(code)
	}
	n := rawNode(p.src[start:p.pos], false)
	if n.kind.isContainer() {
		n.children() // so that unchecked text at this level is never marshalled as it is
	}
	return n, 0
}

// wholeValue validates the value that starts at b[start], which other text may follow. A number
// must not run on, or 0123 would be read as 0.
func wholeValue(b []byte, start int) (end int, code scan.Code) {
	end, code = scan.Value(b, start, 0)
	if code == scan.OK && kindOf[b[start]] == kindNumber && end < len(b) && strings.IndexByte("0123456789+-.eExX", b[end]) >= 0 {
		code = scan.InvalidChar
	}
	return end, code
}

// ExportError turns a code from [Parser.Parse] into a [SyntaxError], and 0 into nil.
func (p *Parser) ExportError(code errorCode) error {
	if code == 0 {
		return nil
	}
	return syntaxError(p.src, p.pos, scan.Code(code))
}

// Loads converts the first value of src as [Node.Interface] does, and returns the offset after it.
func Loads(src string) (int, any, error) { return loads(src, false) }

// LoadsUseNumber is [Loads] with json.Number for numbers.
func LoadsUseNumber(src string) (int, any, error) { return loads(src, true) }

func loads(src string, useNumber bool) (int, any, error) {
	b := view.Bytes(src)
	start := scan.SkipSpace(b, 0)
	end, code := wholeValue(b, start)
	if code != scan.OK {
		return 0, nil, syntaxError(src, end, code)
	}
	n := rawNode(src[start:end], true)
	v, err := n.generic(useNumber)
	if err != nil {
		return 0, nil, err
	}
	return end, v, nil
}
