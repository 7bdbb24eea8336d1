package main

import (
	"bytes"
	"embed"
	"encoding/json"

	"github.com/machjson/machjson/bench/harness"
)

//go:embed *.json
var ownPayloads embed.FS

// firstRawString returns the document that Go source has in back quotes, indented by two spaces.
func firstRawString(source []byte) []byte {
	var doc bytes.Buffer
	harness.Check(json.Indent(&doc, bytes.Split(source, []byte("`"))[1], "", "  "))
	return doc.Bytes()
}

func newPayload(name string, data []byte) payload { return payload{name, data, string(data)} }

// loadPayloads returns the payloads, the small ones first. sonic's module carries
// the Go distribution's set in a form that the standard library can unpack.
func loadPayloads() []payload {
	const sonic = "github.com/bytedance/sonic"
	return []payload{
		newPayload("tiny", harness.Must(ownPayloads.ReadFile("tiny.json"))),
		newPayload("small", harness.Must(ownPayloads.ReadFile("small.json"))),
		newPayload("medium", firstRawString(harness.ModuleFile(sonic, "testdata/twitter.go"))),
		newPayload("chat", conversation(chatText)),
		newPayload("html", conversation(htmlText)),
		newPayload("cjk", conversation(cjkText)),
		newPayload("unicode", harness.ModuleFile(sonic, "testdata/string_unicode.json.gz")),
		newPayload("escaped", harness.ModuleFile(sonic, "testdata/string_escaped.json.gz")),
		newPayload("canada", harness.ModuleFile(sonic, "testdata/canada_geometry.json.gz")),
		newPayload("twitter", harness.ModuleFile(sonic, "testdata/twitter.json")),
		newPayload("citm", harness.ModuleFile(sonic, "testdata/citm_catalog.json.gz")),
		newPayload("golang", harness.ModuleFile(sonic, "testdata/golang_source.json.gz")),
		newPayload("fhir", harness.ModuleFile(sonic, "testdata/synthea_fhir.json.gz")),
	}
}
