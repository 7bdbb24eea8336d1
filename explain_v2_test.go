//go:build go1.27 && goexperiment.jsonv2

package machjson_test

import (
	std "encoding/json/v2"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/json/v2"
)

func TestExplainPlacesTheErrorsOfV2(t *testing.T) {
	type target struct {
		Parcel parcel
		Small  int8
		Pair   [2]int
		ByID   map[int]bool
	}
	for _, c := range []struct{ before, rest, path, cause string }{ // the fault is at the start of rest
		{`{"Small": `, `"1"}`, "Small", `expected an integer (int8), but found the string "1"`},
		{`{"Small":`, `300}`, "Small", "out of range"},
		{`{"Small":`, `[1]}`, "Small", "found an array"},
		{`{"Pair":`, `[1,2,3]}`, "Pair", "too many"},
		{`{"Pair":`, `[1]}`, "Pair", "too few"},
		{`{"ByID":{"1":true,`, `"x":true}}`, "ByID", "expected an integer"},
		{`{"Parcel":{"At":`, `"x"}}`, "Parcel.At", "parsing time"},
		{`{"Parcel":{"Colours":["red", `, `"blue"]}}`, "Parcel.Colours[1]", "no such colour"},
		{`{"Parcel":{"Blobs":[`, `"!!"]}}`, "Parcel.Blobs[0]", "base64"},
		{`{"Parcel":{"Meta":{"Name":""},"Spec":{ `, `"Name":""}}}`, "Parcel.Spec", `unknown field "Name"`},
		{`{"Small":1, `, `"Small":2}`, "", `duplicate key "Small"`},
		{`{"Small":1,`, `"Small":2,}`, "", `duplicate key "Small"`},
		{`{"Parcel":{"Note":"caf`, "\xe9\"}}", "Parcel.Note", "not UTF-8"},
		{`{"Parcel":{"Note":"a`, `\ud800b"}}`, "Parcel.Note", "half of a surrogate pair"},
		{`{"Small":1,`, `}`, "", "trailing comma"},
		{"{}\n", "{}\n{}", "", "JSON Lines"},
		{`{"Pair":[1`, ``, "Pair[0]", "cut off"},
	} {
		doc := []byte(c.before + c.rest)
		for _, unmarshal := range []func([]byte, any, ...std.Options) error{json.Unmarshal, std.Unmarshal} {
			e := machjson.Explain(doc, unmarshal(doc, new(target), std.RejectUnknownMembers(true)))
			if e.Offset != int64(len(c.before)) || e.Path != c.path || !strings.Contains(e.Cause, c.cause) || errors.Is(e, io.ErrUnexpectedEOF) != (c.rest == "") {
				t.Errorf("%s: at offset %d, %v", doc, e.Offset, e)
			}
		}
	}
}
