package plan

import (
	"encoding/json"
	"reflect"
	"testing"
	"time"

	"github.com/machjson/machjson/internal/schema"
	"github.com/machjson/machjson/internal/schema/dialect"
)

var go126 = &schema.Schema{Table: dialect.Go126}

func nodeOf[T any](s *schema.Schema) *Node { return For(s, reflect.TypeFor[T](), 0) }

type byAddress struct{ N int }

func (*byAddress) MarshalJSON() ([]byte, error) { return nil, nil }

func TestEachTypeGetsItsKind(t *testing.T) {
	v2 := &schema.Schema{Table: dialect.V2}
	quoting := &schema.Schema{Table: dialect.Go126, Rules: schema.Rules{Custom: true, QuoteInt64: true}}
	for got, want := range map[*Node]Kind{
		nodeOf[int16](go126): Int16, nodeOf[json.Number](go126): Number, nodeOf[[]byte](go126): Bytes, nodeOf[time.Time](go126): Time,
		nodeOf[json.RawMessage](go126): Raw, nodeOf[chan int](go126): Foreign, nodeOf[any](go126): Any, nodeOf[error](go126): Interface,
		nodeOf[[2]byte](go126): Array, nodeOf[[2]byte](v2): ByteArray, nodeOf[int64](quoting): Quoted,
		// A method of the pointer counts only where the value has an address, except in encoding/json/v2.
		nodeOf[byAddress](go126): Struct, nodeOf[[]byAddress](go126).Elem: SelfCoded, nodeOf[map[string]byAddress](go126).Elem: Struct,
		nodeOf[map[string]byAddress](v2).Elem: SelfCoded,
	} {
		if got.Kind != want {
			t.Errorf("%v has kind %d, want %d", got.Type, got.Kind, want)
		}
	}
}

func TestFieldsAreOmittedByTheCheapestTest(t *testing.T) {
	type fields struct {
		A int16          `json:",omitempty"`
		B []int          `json:",omitempty"`
		C []int          `json:",omitzero"`
		D map[string]int `json:",omitempty"`
		E time.Time      `json:",omitzero"`
		F *fields
	}
	n := nodeOf[*fields](go126).Elem
	for i, want := range []Field{{Omit: IfZero16}, {Omit: IfNoLength}, {Omit: IfNil}, {Omit: IfEmptyMap}, {ZeroTest: ZeroByTime}, {}} {
		if f := n.Fields[i]; f.Omit != want.Omit || f.ZeroTest != want.ZeroTest || string(f.Key[:f.KeyLen]) != `"`+f.Name+`":` {
			t.Errorf("%s has the tests %d and %d, and the key %q", f.Name, f.Omit, f.ZeroTest, f.Key[:f.KeyLen])
		}
	}
	if n.Fields[5].Node.Elem != n || nodeOf[*fields](go126).Elem != n {
		t.Error("the type has more than one node")
	}
}
