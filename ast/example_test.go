package ast_test

import (
	"fmt"
	"log"

	"github.com/machjson/machjson/ast"
)

func Example() {
	root := ast.NewRaw(`{"user": {"name": "Ada", "tags": ["x"]}, "price": 1.50}`)
	name, err := root.GetByPath("user", "name").String()
	if err != nil {
		log.Fatal(err)
	}
	if err := root.GetByPath("user", "tags").AddAny(name); err != nil {
		log.Fatal(err)
	}
	fmt.Println(root.Raw())
	// Output: {"user":{"name":"Ada","tags":["x","Ada"]},"price":1.50} <nil>
}

func ExampleNode_Members() {
	root := ast.NewRaw(`{"a": 1, "b": "2"}`)
	for key, value := range root.Members() {
		n, err := value.Int64()
		fmt.Println(key, n, err)
	}
	// Output:
	// a 1 <nil>
	// b 2 <nil>
}
