package schema

import (
	"encoding/json"
	"net/netip"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/machjson/machjson/internal/schema/dialect"
)

type (
	byValue   int
	byAddress struct{ N int }
	bothWays  string
	appending int
)

func (byValue) MarshalJSON() ([]byte, error)        { return nil, nil }
func (*byAddress) MarshalText() ([]byte, error)     { return nil, nil }
func (*byAddress) UnmarshalText([]byte) error       { return nil }
func (*bothWays) UnmarshalText([]byte) error        { return nil }
func (*bothWays) UnmarshalJSON([]byte) error        { return nil }
func (appending) MarshalText() ([]byte, error)      { return nil, nil }
func (appending) AppendText([]byte) ([]byte, error) { return nil, nil }

func of[T any](s *Schema) *Type { return s.Of(reflect.TypeFor[T]()) }

func TestMethodsInBothDialects(t *testing.T) {
	early, late := &Schema{Table: dialect.Go126}, &Schema{Table: dialect.Go127}
	for got, want := range map[*Type]methods{
		of[byValue](early):             {Writer: ByJSON, AddressWriter: ByJSON},
		of[byAddress](early):           {AddressWriter: ByText, Reader: ByText, KeyReader: ByText},
		of[struct{ byAddress }](early): {AddressWriter: ByText, Reader: ByText, KeyReader: ByText},
		of[bothWays](early):            {Reader: ByJSON, KeyReader: ByJSON},
		of[bothWays](late):             {Reader: ByJSON, KeyReader: ByText},
		of[appending](early):           {Writer: ByText, AddressWriter: ByText, KeyWriter: ByText},
		of[appending](late):            {Writer: ByAppendText, AddressWriter: ByAppendText, KeyWriter: ByAppendText},
		of[netip.Addr](early):          {ByAppendText, ByAppendText, ByText, ByAppendText, ByText},
		of[json.Number](late):          {},
		of[[]byValue](late):            {},
	} {
		if got.methods != want {
			t.Errorf("%v has %+v, want %+v", got.Go, got.methods, want)
		}
	}
	if when, raw := of[time.Time](early), of[json.RawMessage](late); when.Reader != OfTime || raw.Writer != OfRaw || raw.Reader.IsUsers() {
		t.Errorf("time.Time has %+v, and a raw message %+v", when.methods, raw.methods)
	}
}

func TestForms(t *testing.T) {
	for got, want := range map[*Type]Form{
		of[bool](Default): Bool, of[byValue](Default): Int, of[uintptr](Default): Uint, of[float32](Default): Float,
		of[bothWays](Default): String, of[json.Number](Default): Number, of[any](Default): Any, of[error](Default): Interface,
		of[*int](Default): Pointer, of[Leaf](Default): Object, of[[]byte](Default): Slice, of[[0]int](Default): Array,
		of[map[int]int](Default): Map, of[chan int](Default): Unsupported, of[complex64](Default): Unsupported,
	} {
		if got.Form != want {
			t.Errorf("%v has form %d, want %d", got.Go, got.Form, want)
		}
	}
}

func TestOnlyAMethodInTheValuesOwnMemoryGetsItsAddress(t *testing.T) {
	for got, want := range map[*Type]bool{
		of[byAddress](Default): true, of[[2]struct{ A byAddress }](Default): true,
		of[[]byAddress](Default): false, of[struct{ A *byAddress }](Default): false, of[time.Time](Default): false,
	} {
		if got.LendsReceiver() != want {
			t.Errorf("%v lends its receiver: %v", got.Go, !want)
		}
	}
}

func TestFieldsKnowTheirWay(t *testing.T) {
	type outer struct {
		First int64
		*Left
	}
	fields := of[outer](Default).Struct().Fields
	own, wantHops := fields[2], []Hop{{Offset: 8, Type: reflect.TypeFor[Left]()}}
	if own.Name != "Own" || own.Offset != reflect.TypeFor[int]().Size() || !slices.Equal(own.Hops, wantHops) || fields[0].Hops != nil {
		t.Errorf("got %+v", fields)
	}
}

func TestRulesShapeAStruct(t *testing.T) {
	type account struct {
		UserName string
		Secret   string `db:"secret" private:""`
		Tagged   int64  `db:"n" json:"ignored"`
	}
	s := &Schema{Table: dialect.Linked, Rules: Rules{
		Custom: true, TagKeys: []string{"db"}, Rename: strings.ToLower, QuoteInt64: true,
		Omit: func(f reflect.StructField) bool { _, ok := f.Tag.Lookup("private"); return ok },
	}}
	fields := of[account](s).Struct().Fields
	if len(fields) != 2 || fields[0].Name != "username" || fields[1].Name != "n" {
		t.Errorf("got %+v", fields)
	}
	if !of[int64](s).IsQuoted() || of[int32](s).IsQuoted() || of[int64](Default).IsQuoted() {
		t.Error("only int64 should be quoted, and only under the rule")
	}
	s = &Schema{Table: dialect.Linked, Rules: Rules{Custom: true, Rename: func(string) string { return "same" }}}
	if of[Leaf](s).Struct().Err == nil {
		t.Error("a rule gave two fields one name, without an error")
	}
}
