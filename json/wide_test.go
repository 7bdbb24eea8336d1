package json_test

import (
	"bytes"
	std "encoding/json"
	"fmt"
	"reflect"
	"testing"

	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/testkit/engines"
	"github.com/machjson/machjson/json"
)

// The code for this struct is megabytes long. On arm64 its branches, constants and offsets are all
// beyond the reach of one instruction.
func TestStructOfThirtyThousandFields(t *testing.T) {
	engines.UseJIT(t, jit.Eager)
	samples := []any{"a string that is longer than a vector", 7, true, 2.5, int8(-3)}
	fields := make([]reflect.StructField, 30_000)
	for i := range fields {
		fields[i] = reflect.StructField{Name: fmt.Sprint("F", i), Type: reflect.TypeOf(samples[i%len(samples)])}
	}
	value := reflect.New(reflect.StructOf(fields))
	for i := range fields {
		value.Elem().Field(i).Set(reflect.ValueOf(samples[i%len(samples)]))
	}
	want, err := std.Marshal(value.Interface())
	if err != nil {
		t.Fatal(err)
	}
	inMachineCode := func(what string, work func() error) {
		before := jit.Entries()
		err := work()
		if entries := jit.Entries() - before; err != nil || entries == 0 || entries > 1000 {
			t.Errorf("%s: %v, after %d entries into machine code", what, err, entries)
		}
	}
	inMachineCode("encoding", func() error {
		got, err := json.Marshal(value.Interface())
		if !bytes.Equal(got, want) {
			t.Error("the text differs")
		}
		return err
	})

	// The second document takes rare paths: a null, space, and a key out of order.
	for _, doc := range [][]byte{want, append([]byte(`{"F0":null,"F1": 1,"F29999":0,`), want[1:]...)} {
		got := reflect.New(value.Type().Elem())
		inMachineCode("decoding", func() error { return withLargeBlocks.Unmarshal(doc, got.Interface()) })
		if !got.Elem().Equal(value.Elem()) {
			t.Error("the decoded value differs")
		}
	}
}
