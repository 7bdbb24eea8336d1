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

func ExampleNode_SetByPath() {
	var root ast.Node
	if err := root.SetAnyByPath([]string{"b"}, "user", "tags"); err != nil {
		log.Fatal(err)
	}
	if err := root.GetByPointer("/user/tags").InsertAny(0, "a"); err != nil {
		log.Fatal(err)
	}
	fmt.Println(root)
	// Output: {"user":{"tags":["a","b"]}}
}

func ExampleNode_Clone() {
	root := ast.NewRaw(`{"user": {"id": 1}}`)
	clone := root.Clone()
	if err := clone.SetAnyByPath(2, "user", "id"); err != nil {
		log.Fatal(err)
	}
	fmt.Println(root, clone)
	fmt.Println(root.Equal(&clone))
	// Output:
	// {"user": {"id": 1}} {"user":{"id":2}}
	// false <nil>
}

func ExampleNode_StringOr() {
	root := ast.NewRaw(`{"server": {"port": 8080}}`)
	fmt.Println(root.Get("server").Get("host").StringOr("localhost"), root.GetByPointer("/server/port").Int64Or(80))
	// Output: localhost 8080
}
