//go:build amd64 || arm64

// This file prints a program as its operations, for people to read. docs/machine-code.md has an example.

package macro

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/switches"
)

// Names gives the words by which a listing calls registers and addresses.
type Names map[Operand]string

type listing struct {
	names Names
	lines []line
}

// A line is an operation or a note. Its offsets are labels, because linking may move code.
type line struct {
	start, target Label
	text          string
	isNote        bool
	isGap         bool // it is left out if it has no bytes
}

// ListIfAsked has Install append a listing to the file that MACHJSON_JIT_LISTING names, if any.
func (a *Assembler) ListIfAsked(names func() Names) {
	if switches.JITListing.IsOn() {
		a.listing = &listing{names: names()}
	}
}

// Note says in a listing what the next operations are for. Its words are joined by blanks.
func (a *Assembler) Note(words ...string) {
	if a.listing != nil {
		a.listing.lines = append(a.listing.lines, line{start: a.Mark(), text: strings.Join(words, " "), isNote: true})
	}
}

// Inline says in a listing what the native instructions that follow do.
func (a *Assembler) Inline(words ...string) {
	if a.listing != nil {
		a.listing.lines = append(a.listing.lines, line{start: a.Mark(), text: "(" + strings.Join(words, " ") + ")"})
	}
}

// gap says what the bytes before the next line are, if there are any.
func (a *Assembler) gap(text string) {
	if a.listing != nil {
		a.listing.lines = append(a.listing.lines, line{start: a.Mark(), text: text, isGap: true})
	}
}

const nativeCode = "(native instructions)"

// endLine follows the code of an operation.
func (a *Assembler) endLine() { a.gap(nativeCode) }

// list precedes the code of an operation. It returns a, for the call of endLine.
func (a *Assembler) list(operation string, size Size, target Label, operands ...Operand) *Assembler {
	if a.listing != nil {
		a.addLine(operation, size, target, operands)
	}
	return a
}

func (a *Assembler) addLine(text string, size Size, target Label, operands []Operand) {
	if size != Bits64 {
		text += fmt.Sprintf(" (%d bits)", 8*size)
	}
	separator := " "
	for _, o := range operands {
		if m, ok := o.(Mem); ok && m.Label() != 0 {
			target = m.Label()
			continue
		}
		text += separator + a.listing.spell(o, size)
		separator = ", "
	}
	a.listing.lines = append(a.listing.lines, line{start: a.Mark(), target: target, text: text})
}

func (l *listing) spell(o Operand, size Size) string {
	if name, ok := l.names[o]; ok {
		return name
	}
	switch o := o.(type) {
	case Reg:
		return fmt.Sprint("r", uint8(o))
	case Mem:
		base, index, scale, offset := o.Parts()
		text := "[" + l.spell(base, size)
		if scale != 0 {
			text += fmt.Sprintf("+%s*%d", l.spell(index, size), scale)
		}
		if offset != 0 {
			text += fmt.Sprintf("%+d", offset)
		}
		return text + "]"
	case Imm:
		if size == Bits8 && o >= ' ' && o <= '~' {
			return fmt.Sprintf("%q", rune(o))
		}
		if o > 1<<16 {
			return fmt.Sprintf("%#x", int64(o))
		}
		return fmt.Sprint(int64(o))
	}
	return "?"
}

// listingText lays out the linked code. Each line ends with the bytes up to the next.
func (a *Assembler) listingText(name string, code []byte, symbols []jit.Symbol) []byte {
	text := fmt.Appendf(nil, "== %s\n", name)
	symbolAt := map[int]string{}
	for _, s := range symbols {
		symbolAt[s.Offset] = s.Name
	}
	lines := a.listing.lines
	for i, s := range symbols {
		end := len(code)
		if i+1 < len(symbols) {
			end = symbols[i+1].Offset
		}
		text = fmt.Appendf(text, "\n%s:\n", s.Name)
		for len(lines) > 0 && lines[0].isGap && a.Offset(lines[0].start) == s.Offset { // left over from the last symbol
			lines = lines[1:]
		}
		current := line{text: nativeCode, isGap: true}
		for from := s.Offset; ; current, lines = lines[0], lines[1:] {
			to := end
			if len(lines) > 0 {
				to = min(end, a.Offset(lines[0].start))
			}
			text = a.appendLine(text, current, from, code[from:to], symbolAt)
			if to == end {
				break
			}
			from = to
		}
	}
	return append(text, '\n')
}

func (a *Assembler) appendLine(text []byte, l line, offset int, code []byte, symbolAt map[int]string) []byte {
	switch {
	case l.isNote:
		return fmt.Appendf(text, "        ; %s\n", l.text)
	case l.isGap && len(code) == 0:
		return text
	case l.target != 0:
		target := a.Offset(l.target)
		l.text += " -> " + cmp.Or(symbolAt[target], fmt.Sprintf("%04x", target))
	}
	row := fmt.Sprintf("  %04x  %-56s %x", offset, l.text, code)
	return append(append(text, strings.TrimRight(row, " ")...), '\n')
}
