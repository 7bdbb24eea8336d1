package sdk

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"runtime"
	"strings"
)

// early is made before the hooks are set, since this package does not depend on machjson.
var early = json.NewDecoder(strings.NewReader(`"early"`))

// behaveInV2 calls encoding/json/v2, where there is one.
var behaveInV2 = func() {}

type brokenWriter struct{ calls int }

func (w *brokenWriter) Write([]byte) (int, error) {
	w.calls++
	return 0, errors.New("broken")
}

func show(label string, values ...any) {
	fmt.Print(label)
	for _, v := range values {
		fmt.Printf(" %T(%+[1]v)", v)
	}
	fmt.Println()
}

func showPanic(label string, f func()) {
	defer func() { show(label, recover()) }()
	f()
}

// Behave prints what a dependency can observe of encoding/json. It must not depend on the engine.
func Behave() {
	behaveInV2()
	var text string
	show("early", early.Decode(&text), text)

	var target struct{ N int }
	show("syntax", json.Unmarshal([]byte(`{"N":1,}`), &target), target)
	show("type", json.Unmarshal([]byte(`{"N":"x"}`), &target))
	show("valid", json.Valid([]byte(`[1]`)), json.Valid([]byte(`[1`)))
	_, err := json.Marshal(math.NaN())
	show("NaN", err)
	_, err = json.Marshal(make(chan int))
	show("channel", err)
	var out bytes.Buffer
	show("compact", json.Compact(&out, []byte(`[ 1 ]`)), json.Compact(&out, []byte(`[ 1`)), out.String())
	show("indent", json.Indent(&out, []byte(`[1]`), ">", " "), json.Indent(&out, []byte(`[1`), "", ""), out.String())

	behaveAsDecoder()
	behaveAsEncoder()
	setFinalizers()
}

func behaveAsDecoder() {
	source := strings.NewReader(`{"N":1,"M":2} [12345678901234567890] }` + strings.Repeat("body", 500))
	decoder := json.NewDecoder(source)
	decoder.DisallowUnknownFields()
	decoder.UseNumber()
	show("unknown", decoder.Decode(new(struct{ N int })), decoder.More(), decoder.InputOffset())
	for range 4 {
		token, err := decoder.Token()
		show("token", token, err, decoder.Buffered().(*bytes.Reader).Len(), source.Len())
	}

	var zero json.Decoder
	showPanic("zero decoder", func() { show("decoded", zero.Decode(new(any))) })
	zero = *json.NewDecoder(strings.NewReader(`7`))
	var n int
	show("assigned", zero.Decode(&n), n, zero.Decode(&n) == io.EOF)
}

func behaveAsEncoder() {
	encoder := json.NewEncoder(os.Stdout)
	copied := *encoder
	copied.SetEscapeHTML(false)
	copied.SetIndent(">", " ")
	show("copies", encoder.Encode([]string{"<"}), copied.Encode([]string{"<"}))

	w := new(brokenWriter)
	encoder = json.NewEncoder(w)
	show("errors", encoder.Encode(math.Inf(1)), encoder.Encode(1), encoder.Encode(2), w.calls)
	showPanic("zero encoder", func() { show("encoded", new(json.Encoder).Encode(1)) })
}

// setFinalizers ends the program if a decoded pointer leads into the middle of a shared block.
func setFinalizers() {
	type point struct{ X, Y, Z float64 }
	type named struct{ Name string }
	var all []struct {
		N     *int
		Text  *string
		Point *point
		Named *named
		List  *[]int
	}
	one := `{"N":1,"Text":"a","Point":{"X":1},"Named":{"Name":"b"},"List":[1]}`
	err := json.Unmarshal([]byte("["+strings.Repeat(one+",", 5000)+one+"]"), &all)
	for _, each := range all {
		for _, pointer := range []any{each.N, each.Text, each.Point, each.Named, each.List} {
			runtime.SetFinalizer(pointer, func(any) {})
		}
	}
	show("finalizers", err, len(all))
}
