package machjson_test

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/machjson/machjson"
)

func Example() {
	type user struct {
		Name string   `json:"name"`
		Tags []string `json:"tags,omitempty"`
	}
	var u user
	if err := machjson.Unmarshal([]byte(`{"name": "Ines", "age": 41}`), &u); err != nil {
		fmt.Println(err)
	}
	u.Tags = append(u.Tags, "new")
	fmt.Println(machjson.MarshalString(u))
	// Output: {"name":"Ines","tags":["new"]} <nil>
}

func ExampleLines() {
	const log = `{"id": 1}
{"id": 2,}
{"id": 3}`
	for event, err := range machjson.Lines[struct{ ID int }](strings.NewReader(log)) {
		fmt.Println(event.ID, err)
	}
	// Output:
	// 1 <nil>
	// 0 line 2, column 10: JSON does not allow a trailing comma before '}'
	// 3 <nil>
}

func ExampleElements() {
	for n, err := range machjson.Elements[int](strings.NewReader(`{"page": 1, "rows": [4, 5]}`), "rows") {
		fmt.Println(n, err)
	}
	// Output:
	// 4 <nil>
	// 5 <nil>
}

func ExampleEncodeSeq() {
	if err := machjson.EncodeSeq(os.Stdout, slices.Values([]string{"a", "b"}), machjson.AsLines()); err != nil {
		fmt.Println(err)
	}
	// Output:
	// "a"
	// "b"
}

func ExampleEncodeSeq2() {
	err := machjson.EncodeSeq2(os.Stdout, machjson.Lines[int](strings.NewReader("1\n2\nthree\n4\n")))
	if bad, ok := errors.AsType[*machjson.LineError](err); ok {
		fmt.Printf("\nstopped at line %d: %s\n", bad.Line, bad.Text)
	}
	// Output:
	// [1,2
	// stopped at line 3: three
}

func ExampleExplain() {
	data := []byte(`{"items": [
  {"price": 3.5},
  {"price": "12"}
]}`)
	var order struct{ Items []struct{ Price float64 } }
	fmt.Println(machjson.Explain(data, machjson.Unmarshal(data, &order)))
	// Output:
	// line 3, column 13: expected a number (float64), but found the string "12" (at items[1].price)
	//   {"price": "12"}
	//             ^
}

func ExampleStandardize() {
	clean, err := machjson.Standardize([]byte(`[1, /* two */ 3,]`))
	fmt.Printf("%s %v\n", clean, err)
	// Output: [1,           3 ] <nil>
}
