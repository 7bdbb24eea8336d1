package machjson_test

import (
	"fmt"
	"testing"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/internal/testkit/engines"
)

func ExampleAppend() {
	var line []byte
	for _, v := range []any{[]int{1, 2}, map[string]bool{"ok": true}} {
		var err error
		line, err = machjson.Append(line[:0], v) // reuses the memory of the last round
		fmt.Println(string(line), err)
	}
	// Output:
	// [1,2] <nil>
	// {"ok":true} <nil>
}

func TestMarshalFunctionsUseTheDefaultConfig(t *testing.T) {
	v := []string{"<\u2028"}
	engines.Each(t, func(t *testing.T) {
		data, dataErr := machjson.Marshal(v)
		text, textErr := machjson.MarshalString(v)
		indented, indentErr := machjson.MarshalIndent(v, "", " ")
		got := fmt.Sprint(string(data), dataErr, text, textErr, string(indented), indentErr)
		if want := "[\"<\u2028\"]<nil>[\"<\u2028\"]<nil>[\n \"<\u2028\"\n]<nil>"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}
