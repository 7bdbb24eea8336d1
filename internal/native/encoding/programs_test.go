package encoding

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"testing"

	"github.com/machjson/machjson/internal/encode"
	"github.com/machjson/machjson/internal/encode/plan"
	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/report/standard"
	"github.com/machjson/machjson/internal/schema"
	"github.com/machjson/machjson/internal/testkit/engines"
)

var settings = encode.Settings{
	Options: encode.SortMapKeys, Schema: schema.Default, Host: &encode.Host{Accelerate: Accelerate, Report: standard.EncodingError},
}

func expectStandard(t *testing.T, v any) {
	t.Helper()
	got, err := settings.Marshal(v)
	if want, _ := json.Marshal(v); err != nil || !bytes.Equal(got, want) {
		t.Fatalf("%T: got %.200s, want %.200s; %v", v, got, want, err)
	}
}

func planOf(v any) *plan.Node { return plan.ForHeld(schema.Default, reflect.TypeOf(v)) }

func isCompiled(v any) bool {
	code, _, _ := codeForHeld(planOf(v))
	return code != nil
}

var freshTypes int

// freshStruct returns a pointer to a value of a type that no encoder has met.
func freshStruct() any {
	freshTypes++
	field := reflect.StructField{Name: fmt.Sprint("Fresh", freshTypes), Type: reflect.TypeFor[int]()}
	return reflect.New(reflect.StructOf([]reflect.StructField{field})).Interface()
}

func TestTypesCompileOnlyWhenHot(t *testing.T) {
	engines.UseJIT(t, jit.Lazy)
	hot, prepared := freshStruct(), freshStruct()
	if expectStandard(t, hot); isCompiled(hot) {
		t.Error("one small call compiled its type")
	}
	for range hotEnough / callHeat {
		expectStandard(t, hot)
	}
	Prepare(planOf(prepared))
	if !isCompiled(hot) || !isCompiled(prepared) {
		t.Errorf("compiled when hot: %v, when prepared: %v", isCompiled(hot), isCompiled(prepared))
	}
}

func TestCommonValuesStayInMachineCode(t *testing.T) {
	engines.UseJIT(t, jit.Eager)
	type pair struct {
		A int    `json:"a,omitempty"`
		B string `json:",omitzero"`
	}
	const count = 2000
	for _, v := range []any{
		true, int8(-1), uint64(1 << 63), 0.1, float32(2.5), 1e21, "", "größer 語", "a\n\"b", []byte("bytes"), json.Number("-1.5"),
		new(1), []int{1, 2}, [2]string{}, pair{1, ""}, &pair{0, "b"}, []any{1.5, "text", nil, true, &pair{}},
	} {
		list := reflect.MakeSlice(reflect.SliceOf(reflect.TypeOf(v)), count, count)
		for i := range count {
			list.Index(i).Set(reflect.ValueOf(v))
		}
		before := jit.Entries()
		expectStandard(t, list.Interface())
		if entries := jit.Entries() - before; entries == 0 || entries > count/10 {
			t.Errorf("%#v: machine code was entered %d times for %d values", v, entries, count)
		}
	}
}

type selfCodedInt int

func (n selfCodedInt) MarshalJSON() ([]byte, error) { return fmt.Appendf(nil, `"#%d"`, int(n)), nil }

func TestListsOfMethodsStayInGo(t *testing.T) {
	engines.UseJIT(t, jit.Lazy)
	type half struct {
		A selfCodedInt
		B string
	}
	type third struct {
		A    selfCodedInt
		B, C string
	}
	type holder struct {
		Halves []half
		Each   [2]*selfCodedInt
	}
	for v, wantCode := range map[any]bool{
		&[]selfCodedInt{1, 2}:   false,
		&[]*half{{1, "b"}, nil}: false,
		&[]third{{1, "b", "c"}}: true,
		&holder{[]half{{1, "b"}}, [2]*selfCodedInt{new(selfCodedInt(2))}}: true,
	} {
		if Prepare(planOf(v)); isCompiled(v) != wantCode {
			t.Errorf("%T: compiled is %v", v, !wantCode)
		}
		expectStandard(t, v)
	}
}
