package easyjson_test

import (
	"fmt"

	"github.com/machjson/machjson/easyjson"
	"github.com/machjson/machjson/easyjson/jlexer"
	"github.com/machjson/machjson/easyjson/jwriter"
)

// Celsius has hand-written methods. "machjson gen" writes the same pair for a struct.
type Celsius float64

func (c Celsius) MarshalEasyJSON(w *jwriter.Writer) { w.Float64Str(float64(c)) }

func (c *Celsius) UnmarshalEasyJSON(l *jlexer.Lexer) { *c = Celsius(l.Float64Str()) }

func Example() {
	var c Celsius
	err := easyjson.Unmarshal([]byte(`"21.5"`), &c)
	fmt.Println(c, err)

	text, err := easyjson.Marshal(c + 1)
	fmt.Println(string(text), err)
	// Output:
	// 21.5 <nil>
	// "22.5" <nil>
}
