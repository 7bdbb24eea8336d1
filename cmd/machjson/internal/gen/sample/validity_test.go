package sample

import (
	"encoding/json"
	"io"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/machjson/machjson/easyjson"
	"github.com/machjson/machjson/easyjson/jwriter"
)

// ways lists the calls that give the text of a generated type.
var ways = map[string]func(*Parts) ([]byte, error){
	"Marshal":     func(p *Parts) ([]byte, error) { return easyjson.Marshal(p) },
	"MarshalJSON": (*Parts).MarshalJSON,
	"MarshalToWriter": func(p *Parts) ([]byte, error) {
		var out strings.Builder
		_, err := easyjson.MarshalToWriter(p, &out)
		return []byte(out.String()), err
	},
	"AppendMachJSON": func(p *Parts) ([]byte, error) {
		out, _, err := p.AppendMachJSON([]byte("="))
		return out[min(1, len(out)):], err
	},
	"a Writer that holds other text": func(p *Parts) ([]byte, error) {
		var w jwriter.Writer
		w.RawString("=")
		p.MarshalEasyJSON(&w)
		out, err := w.BuildBytes()
		return out[min(1, len(out)):], err
	},
}

func TestOutputIsJSONInUTF8OrAnError(t *testing.T) {
	long := `"` + strings.Repeat("x", 70_000)
	for text, isJSON := range map[string]bool{
		`[1, 2]`: true, long + `"`: true, "\"caf\xe9\"": true,
		`{"a":`: false, `1 2`: false, ` `: false, `nul`: false, "\"\n\"": false, long: false,
	} {
		for n, p := range []Parts{
			{Raw: []byte(text)}, {Standard: []byte(text)}, {Any: json.RawMessage(text)}, {Any: []any{json.RawMessage(text)}},
			{ByHand: ByHand(text)}, {Any: ByHand(text)}, {Text: long, Children: []Parts{{ByHand: ByHand(text)}}},
		} {
			mustWork := isJSON && (n < 4 || utf8.ValidString(text)) // only a whole value can be repaired
			for name, way := range ways {
				if got, err := way(&p); (err == nil) != mustWork || err == nil && (!json.Valid(got) || !utf8.Valid(got)) {
					t.Errorf("%s, place %d, %.20q: got %.200q, %v", name, n, text, got, err)
				}
			}
		}
		if _, err := easyjson.MarshalToWriter(ByHand(text), io.Discard); (err == nil) != (isJSON && utf8.ValidString(text)) {
			t.Errorf("%.20q by hand alone: %v", text, err)
		}
	}
}

func TestRawTextCannotAddMembers(t *testing.T) {
	if got, err := (Parts{Raw: []byte(`1,"admin":true`)}).MarshalJSON(); err == nil {
		t.Errorf("got %s", got)
	}
}

func TestUnknownMembersAreWrittenAsUTF8(t *testing.T) {
	var o Open
	err := o.UnmarshalJSON([]byte("{\"k\xff\":[\"v\xff\"]}"))
	if got, _ := o.MarshalJSON(); err != nil || string(got) != "{\"k\ufffd\":[\"v\ufffd\"]}" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestBadUTF8IsReplacedInEveryKindOfString(t *testing.T) {
	const text = `{"Text":"?","Interned":"?","Pointer":"?","Texts":["?\n"],"Map":{"?":"?"},"Any":{"?":"?"},"Optional":"?","?":1,"\n?":2}`
	for bad, good := range map[string]string{"\xff": "\ufffd", "a\xe2\x82": "a\ufffd\ufffd", strings.Repeat("é", 99) + "\xc3": strings.Repeat("é", 99) + "\ufffd"} {
		var got, want Parts
		err := easyjson.Unmarshal([]byte(strings.ReplaceAll(text, "?", bad)), &got)
		if err != nil || want.UnmarshalJSON([]byte(strings.ReplaceAll(text, "?", good))) != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, %v", bad, got, err)
		}
	}
}
