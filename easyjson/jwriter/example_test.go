package jwriter_test

import (
	"fmt"

	"github.com/machjson/machjson/easyjson/jwriter"
)

func ExampleWriter() {
	var w jwriter.Writer
	w.RawString(`{"name":`)
	w.String("Ada <3")
	w.RawString(`,"age":`)
	w.Int(36)
	w.RawByte('}')
	text, err := w.BuildBytes()
	fmt.Println(string(text), err)
	// Output: {"name":"Ada \u003c3","age":36} <nil>
}
