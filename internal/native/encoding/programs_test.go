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
