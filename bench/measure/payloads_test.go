package main

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/machjson/machjson/bench/model"
)

// A key that no field takes would be skipped, which is much less work than the cell claims.
func TestEachTypeTakesAllOfItsPayload(t *testing.T) {
	for _, p := range loadPayloads() {
		dec := json.NewDecoder(bytes.NewReader(p.data))
		dec.DisallowUnknownFields()
		if err := dec.Decode(model.New[p.name]()); err != nil {
			t.Errorf("%s: %v", p.name, err)
		}
	}
}
