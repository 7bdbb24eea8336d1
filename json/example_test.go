package json_test

import (
	"errors"
	"fmt"

	"github.com/machjson/machjson/json" // in place of "encoding/json"
)

func Example() {
	var point struct{ X, Y int }
	err := json.Unmarshal([]byte(`{"x": 1, "y": "two"}`), &point)
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		fmt.Println("a", e.Value, "does not fit", e.Type)
	}
	data, err := json.Marshal(point)
	fmt.Println(string(data), err)
	// Output:
	// a string does not fit int
	// {"X":1,"Y":0} <nil>
}
