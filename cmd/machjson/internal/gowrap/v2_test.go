//go:build go1.27 && goexperiment.jsonv2

package gowrap

import "testing"

func TestV2IsHooked(t *testing.T) {
	m := newModule(t)
	m.write("main.go", `//go:build go1.27

package main

import (
	"bytes"
	v1 "encoding/json"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"io"
	"runtime/debug"
	"strings"
	"time"
)

type witness struct{ _ int }

func see() { fmt.Print(bytes.Contains(debug.Stack(), []byte("machjson/internal/encode.")) || bytes.Contains(debug.Stack(), []byte("machjson/internal/decode.")), " ") }

func (*witness) MarshalJSON() ([]byte, error) { see(); return []byte("1"), nil }
func (*witness) UnmarshalJSON([]byte) error   { see(); return nil }

func main() {
	_, _ = json.Marshal(make([]witness, 1))
	_ = json.MarshalWrite(io.Discard, make([]witness, 1))
	_ = json.Unmarshal([]byte("[1]"), new([]witness))
	_ = json.UnmarshalRead(strings.NewReader("[1]"), new([]witness))
	_, _ = json.Marshal(make([]witness, 1), jsontext.SpaceAfterComma(true))

	// Each of these passes between the two packages and the engine.
	_, durationErr := json.Marshal([]any{1, time.Second})
	fmt.Println(durationErr != nil, json.Unmarshal([]byte("[1,"), new([]int)), v1.Unmarshal([]byte("[1,"), new([]int)))
}
`)
	program := m.build()
	const errors = `true jsontext: unexpected EOF after offset 3 unexpected end of JSON input`
	m.expect(m.run(program), "true true true true false "+errors)
	m.expect(m.with("MACHJSON_EVERYWHERE=off").run(program), "false false false false false "+errors)
}
