package decoding

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/testkit/engines"
)

// staysInMachineCode decodes many values of one kind, and fails if the code returns to Go for each.
// Shared memory keeps the returns for allocation few.
func staysInMachineCode[T any](t *testing.T, values ...string) {
	t.Helper()
	const count = 2000
	for _, value := range values {
		doc := repeated(fmt.Sprintf(`{"V":%s}`, value), count)
		var entries uint64
		for range 3 { // the first calls plan the struct, and size the blocks
			before := jit.Entries()
			mustDecode(t, doc, new([]struct{ V T }), decode.ShareMemory|decode.FixUTF8)
			entries = jit.Entries() - before
		}
		if entries == 0 || entries > count/10 {
			t.Errorf("%s as %v: machine code was entered %d times for %d values", value, reflect.TypeFor[T](), entries, count)
		}
	}
}

func TestCommonValuesStayInMachineCode(t *testing.T) {
	engines.UseJIT(t, jit.Eager)
	staysInMachineCode[bool](t, `true`, `false`, `null`)
	staysInMachineCode[int64](t, `0`, `-12`, `123456789012345678`)
	staysInMachineCode[uint8](t, `255`)
	staysInMachineCode[float64](t, `1`, `-0.25`, `43.418052999999986`, `1.5e10`)
	staysInMachineCode[float32](t, `0.1`)
	staysInMachineCode[string](t, `""`, `"plain"`, `"größer 語"`, `"a\n\"b\u00e9"`, `"`+strings.Repeat("long ", 40)+`"`)
	staysInMachineCode[*int](t, `1`, `null`)
	staysInMachineCode[[]int](t, `[1,2,3]`, `[]`, `null`)
	staysInMachineCode[[2]string](t, `["a","b"]`)
	staysInMachineCode[json.RawMessage](t, `{"a":[1]}`)
	staysInMachineCode[json.Number](t, `1.5`)
	staysInMachineCode[any](t, `1.5`, `"text"`, `true`, `[1,"a"]`)
	staysInMachineCode[*struct{ A, B int }](t, `{"A":1,"B":2}`, `{"b":2,"a":1}`, `{"unknown":{"x":[1,"y"]}}`)
}
