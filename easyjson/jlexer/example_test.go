package jlexer_test

import (
	"fmt"

	"github.com/machjson/machjson/easyjson/jlexer"
)

func ExampleLexer() {
	l := jlexer.Lexer{Data: []byte(`{"name": "Ada", "tags": [1, 2], "age": 36}`)}
	for l.Delim('{'); !l.IsDelim('}'); l.WantComma() {
		key := l.UnsafeFieldName(false)
		l.WantColon()
		switch key {
		case "name":
			fmt.Println(l.String())
		case "age":
			fmt.Println(l.Int())
		default:
			l.SkipRecursive()
		}
	}
	l.Delim('}')
	fmt.Println(l.Error())
	// Output:
	// Ada
	// 36
	// <nil>
}
