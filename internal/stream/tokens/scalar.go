// This file decodes the single scalars that a stream returns as tokens.

package tokens

import (
	"encoding/json"

	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/text/number"
	"github.com/machjson/machjson/internal/text/scan"
)

// scalarToken returns the value of text, which is one valid scalar, as an empty
// interface would get it. It reports false for a number that no float64 holds.
func scalarToken(text []byte, opts decode.Options) (token json.Token, ok bool) {
	switch text[0] {
	case '"':
		if len(text) == len(`""`) {
			return "", true
		}
		body, _ := scan.Unquote(make([]byte, 0, len(text)-len(`""`)), text[1:len(text)-1], opts&decode.FixUTF8 != 0)
		return view.String(body), true
	case 'n':
		return nil, true
	case 't', 'f':
		return text[0] == 't', true
	}
	if opts&decode.UseNumber != 0 {
		return json.Number(text), true
	}
	v, _, status := number.ParseFloat64(text, 0)
	return v, status == number.OK
}
