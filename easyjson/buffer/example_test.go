package buffer_test

import (
	"fmt"

	"github.com/machjson/machjson/easyjson/buffer"
)

func ExampleBuffer() {
	var b buffer.Buffer
	b.AppendString("[1,2")
	b.AppendByte(']')
	fmt.Println(string(b.BuildBytes()))
	// Output: [1,2]
}
