//go:build go1.27 && goexperiment.jsonv2

package json_test

import (
	"bytes"
	"encoding/json/jsontext"
	std "encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/machjson/machjson/internal/testkit/engines"
	"github.com/machjson/machjson/json/v2"
)

// A generated writes so many strings without holding them, and fails at the end if the count is odd.
type generated int

func (g generated) MarshalJSONTo(enc *jsontext.Encoder) error {
	err, text := enc.WriteToken(jsontext.BeginArray), jsontext.String(strings.Repeat("g", 500))
	for i := 0; i < int(g) && err == nil; i++ {
		err = enc.WriteToken(text)
	}
	if g%2 == 1 {
		return engines.ErrRefused
	}
	return errors.Join(err, enc.WriteToken(jsontext.EndArray))
}

type hollow struct {
	Inner *hollow `json:"a rather long name for a member that is mostly taken back,omitempty"`
	Text  string  `json:",omitempty"`
}

type row struct {
	Hollow hollow `json:",omitempty"`
	Name   string
	Values []float64
	Last   *hollow `json:",omitempty"`
}

type export struct {
	Pages           [][]row
	Stream          generated
	ByName          map[string][]row
	Day, Kind, Note string
	End             float64
}

func largeExport(stream generated) *export {
	rows := make([]row, 12_000)
	for i := range rows {
		rows[i] = row{Hollow: hollow{Inner: &hollow{Inner: new(hollow)}}, Name: fmt.Sprint(`"row" `, i), Values: make([]float64, i%9), Last: new(hollow)}
		rows[i].Last.Text = strings.Repeat(",[", i%3)
	}
	return &export{Pages: [][]row{rows, {}, rows[:9000]}, Stream: stream, ByName: map[string][]row{"a/b": append([]row{}, rows...)}}
}

func TestLargeOutputIsWrittenAsTheStandardPackageDoes(t *testing.T) {
	spoilers := []func(*export){
		func(*export) {},
		func(e *export) { e.Stream = 2 },
		func(e *export) { e.Stream = 3 },
		func(e *export) { e.Stream++ },
		func(e *export) { e.End = math.NaN() },
		func(e *export) { e.Pages[0][11_000].Values = []float64{1, math.NaN()} },
		func(e *export) { e.ByName["a/b"][11_999].Name = "\xff" },
		func(e *export) { e.Note = strings.Repeat("long", 1<<19) },
	}
	engines.Each(t, func(t *testing.T) {
		for i, spoil := range spoilers {
			for _, opts := range [][]json.Options{nil, {jsontext.WithIndent(" ")}} {
				v := largeExport(1000)
				spoil(v)
				var got, want bytes.Buffer
				err, wantErr := json.MarshalWrite(&got, v, opts...), std.MarshalWrite(&want, v, opts...)
				shorter := min(got.Len(), want.Len())
				if err == nil && got.Len() != want.Len() || !bytes.Equal(got.Bytes()[:shorter], want.Bytes()[:shorter]) {
					t.Errorf("case %d, %d options: the output differs", i, len(opts))
				}
				// An offset inside a value that is handed over counts as if that were indented alone.
				if withOffset := opts == nil || v.Stream%2 == 0; placeOf(err, withOffset) != placeOf(wantErr, withOffset) {
					t.Errorf("case %d, %d options:\n got %s\nwant %s", i, len(opts), placeOf(err, true), placeOf(wantErr, true))
				}
			}
		}
	})
}

func placeOf(err error, withOffset bool) string {
	var offset int64
	if e, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset = e.ByteOffset
	}
	if e, ok := errors.AsType[*std.SemanticError](err); ok {
		offset = e.ByteOffset
	}
	if !withOffset {
		offset = 0
	}
	return strings.ReplaceAll(fmt.Sprint(err, " at ", offset), "unable to", "cannot")
}

type fullDisk struct{ room int }

var errFull = errors.New("the disk is full")

func (d *fullDisk) Write(text []byte) (int, error) {
	if d.room -= len(text); d.room < 0 {
		return 0, errFull
	}
	return len(text), nil
}

func TestWriterThatFailsLate(t *testing.T) {
	v := largeExport(10_000)
	for _, room := range []int{0, 700 << 10, 4 << 20} {
		if err := json.MarshalWrite(&fullDisk{room}, v); !errors.Is(err, errFull) {
			t.Errorf("after %d bytes: got %v", room, err)
		}
	}
}

func TestStreamsTakeConstantMemory(t *testing.T) {
	const size = 40 << 20
	wide := make([]string, size>>10)
	for i := range wide {
		wide[i] = strings.Repeat("w", 1<<10)
	}
	input := `{"Rows":["` + strings.Join(wide, `","`) + `"],"Total":7}`
	var head struct{ Total int }
	for name, call := range map[string]func() error{
		"a method": func() error { return json.MarshalWrite(io.Discard, &export{Stream: size / 1000 * 2}) },
		"a slice":  func() error { return json.MarshalWrite(io.Discard, wide, jsontext.Multiline(true)) },
		"reading":  func() error { return json.UnmarshalRead(strings.NewReader(input), &head) },
	} {
		var err error
		if allocated := engines.AllocatedBy(func() { err = call() }); err != nil || allocated > 10<<20 {
			t.Errorf("%s: %d bytes are allocated; %v", name, allocated, err)
		}
	}
	if head.Total != 7 {
		t.Errorf("got %d", head.Total)
	}
}
