package option_test

import (
	"fmt"
	"reflect"

	"github.com/machjson/machjson/encoder"
	"github.com/machjson/machjson/option"
)

func ExampleWithCompileEncOnlyOmitNull() {
	type Patch struct {
		Count int      `json:"count,omitempty"`
		Tags  []string `json:"tags,omitempty"`
	}
	if err := encoder.Pretouch(reflect.TypeFor[Patch](), option.WithCompileEncOnlyOmitNull(true)); err != nil {
		fmt.Println(err)
	}
	text, err := encoder.Encode(Patch{}, 0)
	fmt.Println(string(text), err)
	// Output: {"count":0} <nil>
}
