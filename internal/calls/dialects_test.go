package calls

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/report/standard"
	"github.com/machjson/machjson/internal/schema"
	"github.com/machjson/machjson/internal/schema/dialect"
	"github.com/machjson/machjson/internal/stdlib"
	"github.com/machjson/machjson/internal/testkit/engines"
)

type (
	refusing   struct{}
	twoReaders string
	appending  struct{}
	listing    struct{ Items []struct{ N int } }
	halting    struct {
		R     refusing
		After int
	}
)

func (*refusing) UnmarshalJSON([]byte) error          { return errors.New("no") }
func (k *twoReaders) UnmarshalJSON([]byte) error      { *k = "json"; return nil }
func (k *twoReaders) UnmarshalText([]byte) error      { *k = "text"; return nil }
func (appending) MarshalText() ([]byte, error)        { return []byte("marshal"), nil }
func (appending) AppendText(b []byte) ([]byte, error) { return append(b, "append"...), nil }

// A codec is one way to call encoding/json.
type codec struct {
	marshal   func(v any) ([]byte, error)
	unmarshal func(data []byte, v any) error
}

func codecOf(table *dialect.Table) codec {
	encoding, decoding := StandardEncoding(true), Decoding(decode.FixUTF8, &schema.Schema{Table: table})
	encoding.Schema = decoding.Schema
	return codec{encoding.Marshal, func(data []byte, v any) error {
		if problem := decoding.Document(data, v); problem != nil {
			return standard.Error(problem, data)
		}
		return nil
	}}
}

func decoded[T any](text string) func(codec) string {
	return func(c codec) string {
		var v T
		err := c.unmarshal([]byte(text), &v)
		return fmt.Sprint(v, " ", err)
	}
}

func encoded(v any) func(codec) string {
	return func(c codec) string {
		text, err := c.marshal(v)
		return fmt.Sprint(string(text), " ", err)
	}
}

// Whichever release builds this test, both dialects give their own results. The release itself
// vouches for one of the two columns.
func TestEachDialectCanBeHadInEveryBuild(t *testing.T) {
	type euro struct {
		N int `json:"€"`
	}
	cases := []struct {
		run          func(codec) string
		go126, go127 string
	}{
		{encoded("\xff"), `"\ufffd" <nil>`, "\"\ufffd\" <nil>"},
		{encoded(euro{1}), `{"N":1} <nil>`, `{"€":1} <nil>`},
		{encoded(appending{}), `"marshal" <nil>`, `"append" <nil>`},
		{decoded[map[twoReaders]int](`{"k":1}`), "map[json:1] <nil>", "map[text:1] <nil>"},
		{decoded[halting](`{"R":0,"After":1}`), "{{} 0} no", "{{} 1} no"},
		{decoded[listing](`{"Items":[{},{"N":""}]}`), "struct field .Items.N of type int", "struct field listing.Items.1.N of type int"},
	}
	engines.Each(t, func(t *testing.T) {
		for i, c := range cases {
			for table, want := range map[*dialect.Table]string{dialect.Go126: c.go126, dialect.Go127: c.go127} {
				got := c.run(codecOf(table))
				if !strings.HasSuffix(got, want) {
					t.Errorf("case %d: got %q, want %q", i, got, want)
				}
				if linked := c.run(codec{stdlib.Marshal, stdlib.Unmarshal}); table == dialect.Linked && got != linked {
					t.Errorf("case %d: got %q, but encoding/json gives %q", i, got, linked)
				}
			}
		}
	})
}
