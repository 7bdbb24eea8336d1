package opt_test

import (
	"encoding/json"
	"fmt"

	"github.com/machjson/machjson/easyjson/opt"
)

func Example() {
	var limits struct{ Low, High opt.Int }
	err := json.Unmarshal([]byte(`{"Low":0,"High":null}`), &limits)
	fmt.Println(limits.Low, limits.High, limits.High.Get(100), err)

	text, err := json.Marshal([]opt.String{opt.OString("a"), {}})
	fmt.Println(string(text), err)
	// Output:
	// 0 <undefined> 100 <nil>
	// ["a",null] <nil>
}
