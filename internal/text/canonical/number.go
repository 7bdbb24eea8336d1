// This file writes numbers, and refuses those that a float64 cannot stand for.

package canonical

import (
	"bytes"
	"math"
	"strconv"
	"strings"

	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/text/number"
)

// number writes the number at doc[i] as ECMAScript does, and returns its end.
func (w *writer) number(i int) (end int) {
	const exactBelow = 1 << 53 // a float64 has every integer up to here
	if end, kept := shortDecimal(w.doc, i); end > 0 {
		if kept < end {
			w.cut(kept, end)
		}
		return end
	}
	f, end, status := number.ParseFloat64(w.doc, i)
	w.cut(i, end)
	text, from := w.doc[i:end], len(w.draft)
	switch {
	case status != number.OK:
		w.refuse(i, "this number is too large for a float64")
	case f == 0:
		if w.draft = append(w.draft, '0'); !number.Equal(text, w.draft[from:]) {
			w.refuse(i, "this number is too small for a float64")
		}
	default:
		w.draft = number.AppendFloat(w.draft, f, 64)
		if math.Abs(f) >= exactBelow && isChangedInteger(text, w.draft[from:], f) {
			w.refuse(i, "the canonical form would change this integer to "+string(w.draft[from:]))
		}
	}
	return end
}

// shortDecimal returns the end of the number at doc[i], and of its digits without final zeros after
// the point, if those are its canonical form. A float64 keeps any 15 digits. Otherwise it returns 0.
func shortDecimal(doc []byte, i int) (end, kept int) {
	point := 0
	for end = i + 1; end < len(doc) && doc[end]-'.' <= '9'-'.'; end++ {
		if doc[end] == '.' {
			point = end
		}
	}
	if end-i > 15 || end < len(doc) && doc[end]|0x20 == 'e' {
		return 0, 0
	}
	for kept = end; point > 0 && kept > point && doc[kept-1] <= '0'; {
		kept--
	}
	if text := view.String(doc[i:kept]); text == "-0" || point > 0 && strings.HasPrefix(strings.TrimPrefix(text, "-"), "0.000000") {
		return 0, 0
	}
	return end, kept
}

// isChangedInteger reports whether text is an integer with all its digits, and written is another.
// With an exponent, the exact digits of a float64 are no more than a long way to write it.
func isChangedInteger(text, written []byte, f float64) bool {
	if !number.IsWholeInteger(text) || number.Equal(text, written) {
		return false
	}
	return !bytes.ContainsAny(text, "eE") || !number.Equal(text, strconv.AppendFloat(nil, f, 'f', 0, 64))
}
