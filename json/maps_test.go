package json_test

import (
	std "encoding/json"
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/machjson/machjson/internal/testkit/engines"
	"github.com/machjson/machjson/json"
)

// The engines fill and read these maps through other types that are laid out alike.
func TestMapsOfEveryShape(t *testing.T) {
	type name string
	type wrapped struct{ Only *string }
	type padded struct{ Small int8 }
	for _, c := range []struct {
		typ   reflect.Type
		value string
	}{
		{reflect.TypeFor[map[name]any](), `[%d]`},
		{reflect.TypeFor[map[name]name](), `"v%d"`},
		{reflect.TypeFor[map[name][]int16](), `[%d,1]`},
		{reflect.TypeFor[map[string]std.RawMessage](), `{"a":%d}`},
		{reflect.TypeFor[map[name]*int](), `%d`},
		{reflect.TypeFor[map[string]map[name]bool](), `{"%d":true}`},
		{reflect.TypeFor[map[string]wrapped](), `{"Only":"%d"}`},
		{reflect.TypeFor[map[string]padded](), `{"Small":%d}`},
		{reflect.TypeFor[map[name]int8](), `-%d`},
		{reflect.TypeFor[map[name]int16](), `-%d`},
		{reflect.TypeFor[map[name]float32](), `%d.5`},
		{reflect.TypeFor[map[name]float64](), `%d.25`},
		{reflect.TypeFor[map[name]uint](), `%d`},
		{reflect.TypeFor[map[name]struct{}](), `{"x":%d}`},
	} {
		t.Run(c.typ.String(), func(t *testing.T) {
			engines.Each(t, func(t *testing.T) {
				for _, size := range []int{1, 8, 9, 120} {
					members := make([]string, size)
					for i := range members {
						members[i] = fmt.Sprintf(`"k%d":`+c.value, i, i)
					}
					doc := "{" + strings.Join(members, ",") + "}"
					expectSameMap(t, c.typ, []byte(doc))
					for key, start := range map[reflect.Type]string{
						reflect.TypeFor[time.Duration](): `"-92233720368547`, reflect.TypeFor[uint64](): `"18446744073709551`, reflect.TypeFor[int32](): `"1`,
					} {
						expectSameMap(t, reflect.MapOf(key, c.typ.Elem()), []byte(strings.ReplaceAll(doc, `"k`, start)))
					}
				}
			})
		})
	}
}

func expectSameMap(t *testing.T, typ reflect.Type, doc []byte) {
	t.Helper()
	got, want := reflect.New(typ).Interface(), reflect.New(typ).Interface()
	if err, wantErr := json.Unmarshal(doc, got), std.Unmarshal(doc, want); err != nil || wantErr != nil {
		t.Fatal(err, wantErr)
	}
	runtime.GC()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("decoded %v, want %v", got, want)
	}
	wantText, _ := std.Marshal(want)
	if text, err := json.Marshal(want); err != nil || string(text) != string(wantText) {
		t.Fatalf("encoded %s, %v; want %s", text, err, wantText)
	}
}
