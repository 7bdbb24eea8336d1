// This file decodes the single scalars that a stream returns as tokens.

package tokens

import (
	"bytes"
	"encoding/json"

	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/text/number"
	"github.com/machjson/machjson/internal/text/scan"
)

// box returns the value of text, which is one valid scalar, as an empty
// interface would get it. It reports false for a number that no float64 holds.
func (d *Decoder) box(text []byte) (token json.Token, ok bool) {
	opts := d.settings.Options
	switch text[0] {
	case '"':
		body, fixUTF8 := text[1:len(text)-1], opts&decode.FixUTF8 != 0
		if bytes.IndexByte(body, '\\') < 0 && (!fixUTF8 || scan.ValidUTF8(body)) {
			return d.boxes.Text("", body), true
		}
		body, _ = scan.Unquote(make([]byte, 0, len(body)), body, fixUTF8)
		return view.String(body), true
	case 'n':
		return nil, true
	case 't', 'f':
		return text[0] == 't', true
	}
	if opts&decode.UseNumber != 0 {
		return d.boxes.Text(json.Number(""), text), true
	}
	v, _, status := number.ParseFloat64(text, 0)
	return d.boxes.Float(v), status == number.OK
}
