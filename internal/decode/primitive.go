// This file decodes a call whose whole value is one number, boolean or short string. Such a value
// needs no state, which would cost several times as much as reading it.

package decode

import (
	"reflect"
	"unsafe"

	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/text/number"
	"github.com/machjson/machjson/internal/text/scan"
)

// Primitive is [Settings.Decode] for such a value in a stream's buffer, which need not be known to
// be whole. It returns [Stop], and has written nothing, for any other value or target.
func (c *Settings) Primitive(src []byte, v any, e *Extent) (end int) {
	target := layout.Words(v).Data
	if target == nil {
		return Stop
	}
	if d, _ := c.known(c.Schema.Of(reflect.TypeOf(v))); d != nil && d.primitive != nil {
		return c.primitive(d.primitive, src, target, e)
	}
	return Stop
}

// mayEnd reports whether the value may end at that offset of src. At the end of a stream's buffer it may go on.
func (e *Extent) mayEnd(src []byte, end int) bool {
	if end == len(src) {
		return e.Source == nil || e.Validated
	}
	return !e.Whole || scan.SkipSpace(src, end) == len(src)
}

// primitive decodes the value that starts src into p, which is of n's type, and returns its end. At
// anything unusual it returns Stop, and has written nothing.
func (c *Settings) primitive(n *plan.Node, src []byte, p unsafe.Pointer, e *Extent) (end int) {
	var word uint64 // the value, as it lies in memory
	scratch, status := unsafe.Pointer(&word), number.Invalid
	switch first := at(src, 0); {
	case n.Op == plan.String && first == '"':
		if end = plainEnd(src); end == Stop || !e.mayEnd(src, end) {
			return Stop
		}
		if text := src[1 : end-1]; c.Options&Borrow != 0 && len(text) > 0 {
			*(*string)(p) = frozen(text)
		} else {
			*(*string)(p) = string(text)
		}
		return end
	case n.Op == plan.Bool && hasWord(src, 0, trueWord):
		word, end, status = 1, len("true"), number.OK
	case n.Op == plan.Bool && first == 'f' && hasWord(src, 1, falseWord):
		end, status = len("false"), number.OK
	case !startsNumber(first):
	case n.Op == plan.Int:
		*(*int64)(scratch), end, status = number.ParseInt(src, 0)
	case n.Op == plan.Uint:
		word, end, status = number.ParseUint(src, 0)
	case n.Op == plan.Float && n.Size == 8:
		*(*float64)(scratch), end, status = number.ParseFloat64(src, 0)
	}
	if status != number.OK || !e.mayEnd(src, end) {
		return Stop
	}
	if n.Op == plan.Int && storeInt(p, n.Size, int64(word)) || n.Op != plan.Int && storeUint(p, n.Size, word) {
		return end
	}
	return Stop
}

// plainEnd returns the end of the string that starts src, if that is short, ASCII and free of escapes.
func plainEnd(src []byte) int {
	const longest = 64
	for i := 1; i < min(len(src), longest); i++ {
		if i+8 <= len(src) {
			w := scan.Word(src, i)
			stops := scan.StringStops(w) | w&highBits
			if stops == 0 {
				i += 7
				continue
			}
			i += scan.FirstByte(stops)
		}
		if c := src[i]; c == '"' {
			return i + 1
		} else if c < ' ' || c == '\\' || c >= 0x80 {
			break
		}
	}
	return Stop
}
