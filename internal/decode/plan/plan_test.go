package plan

import (
	"encoding/json"
	"net/netip"
	"reflect"
	"testing"
	"time"

	"github.com/machjson/machjson/internal/memory/block"
	"github.com/machjson/machjson/internal/schema"
	"github.com/machjson/machjson/internal/schema/dialect"
)

func rootOf[T any](s *schema.Schema, sharesMemory bool) *Node {
	return New(s.Of(reflect.TypeFor[*T]()), sharesMemory).Root
}

type selfReading struct{ N int }

func (*selfReading) UnmarshalJSON([]byte) error { return nil }

func TestEachTypeGetsItsOperation(t *testing.T) {
	s := &schema.Schema{Table: dialect.Go126}
	for got, want := range map[*Node]Op{
		rootOf[uint8](s, false): Uint, rootOf[json.Number](s, false): Number, rootOf[any](s, false): Any,
		rootOf[error](s, false): Interface, rootOf[[]byte](s, false): Bytes, rootOf[[2]byte](s, false): Array,
		rootOf[time.Time](s, false): Time, rootOf[json.RawMessage](s, false): Raw, rootOf[selfReading](s, false): JSONMethod,
		rootOf[netip.Addr](s, false): TextMethod, rootOf[func()](s, false): Unsupported, rootOf[map[int]int](s, false): Map,
	} {
		if got.Op != want {
			t.Errorf("%v has operation %d, want %d", got.Type, got.Op, want)
		}
	}
}

func TestStructsArePlannedOnFirstUse(t *testing.T) {
	type tree struct {
		Left  *tree
		Other struct{ N int }
	}
	root := rootOf[tree](schema.Default, false)
	if root.Reached() {
		t.Error("the root's fields are planned before any input")
	}
	fields := root.Object().Fields
	if fields[0].Node.Elem != root || fields[1].Node.Reached() {
		t.Error("the type does not lead back to its own node, or a nested struct is planned early")
	}
}

func TestKeysFindTheirFields(t *testing.T) {
	o := rootOf[struct{ Kind, KIND, Other int }](schema.Default, false).Object()
	for key, want := range map[string][2]int{"Kind": {0, 0}, "KIND": {1, 1}, "kind": {-1, 0}, "\u212aind": {-1, 0}, "": {-1, -1}, "Others": {-1, -1}} {
		if got := [2]int{o.Find([]byte(key), true), o.Find([]byte(key), false)}; got != want {
			t.Errorf("%q finds %v, want %v", key, got, want)
		}
	}
}

func TestPointersShareAnAllocationOnlyOnRequest(t *testing.T) {
	if apart, shared := rootOf[[]string](schema.Default, false), rootOf[[]string](schema.Default, true); !apart.HasOwnArrays() || shared.Store.Use != block.Elements {
		t.Errorf("the uses are %d and %d", apart.Store.Use, shared.Store.Use)
	}
	if !rootOf[[]selfReading](schema.Default, false).Store.Pinned {
		t.Error("elements may move although a method has had their address")
	}
}
