package encoder_test

import (
	"fmt"
	"os"

	"github.com/machjson/machjson/encoder"
)

func ExampleEncode() {
	var none []int
	text, err := encoder.Encode(map[string]any{"b": none, "a": "<"}, encoder.SortMapKeys|encoder.NoNullSliceOrMap)
	fmt.Println(string(text), err)
	// Output: {"a":"<","b":[]} <nil>
}

func ExampleStreamEncoder() {
	enc := encoder.NewStreamEncoder(os.Stdout)
	enc.SetEscapeHTML(true)
	for _, v := range []any{1.5, "<"} {
		if err := enc.Encode(v); err != nil {
			fmt.Println(err)
		}
	}
	// Output:
	// 1.5
	// "\u003c"
}
