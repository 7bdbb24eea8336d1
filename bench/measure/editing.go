// This file has the cells for lists of edits, for patches and for the canonical form.

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"

	webpki "github.com/cyberphone/json-canonicalization/go/src/webpki.org/jsoncanonicalizer"
	jsonpatch "github.com/evanphx/json-patch/v5"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/gowebpki/jcs"
	"github.com/tidwall/sjson"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/bench/harness"
	"github.com/machjson/machjson/edit"
)

// editedPayloads returns requests as a gateway sees them, with settings before and after the bulk:
// one of 200 bytes, and two of 65 KB, which are mostly text and mostly small records.
func editedPayloads() []payload {
	random := rand.New(rand.NewPCG(3, 4))
	request := func(name string, size int, item func() string) payload {
		const frame = `{"model":"large-1","stream":true,"messages":[%s],"temperature":0.7,"user":"u-48213","tags":["beta"],"metadata":{"api_key":"k-123456","team":"search"}}`
		items := item()
		for len(frame)+len(items) < size {
			items += "," + item()
		}
		return newPayload(name, fmt.Appendf(nil, frame, items))
	}
	return []payload{
		request("request", 0, func() string { return `{"role":"user","content":"What is a JSON Pointer for?"}` }),
		request("prose", 65_000, func() string {
			var text strings.Builder
			for range 1 + random.IntN(20) {
				text.WriteString(chatText(random))
			}
			return fmt.Sprintf(`{"role":"user","content":%s}`, harness.Must(json.Marshal(text.String())))
		}),
		request("records", 65_000, func() string {
			return fmt.Sprintf(`{"role":"tool","id":%d,"content":%q,"cached":%v,"usage":{"tokens":%d,"cost":%.4f}}`,
				random.IntN(1e9), words(random, 8), random.IntN(2) == 0, random.IntN(4000), random.Float64())
		}),
	}
}

// isEdited returns a test for the five changes that editors, mergers and patchers all make.
func isEdited(p payload) func([]byte) bool {
	doc := harness.Parse[map[string]any](p.data)
	doc["model"], doc["limit"], doc["tags"] = "small", 512, []string{"beta", "seen"}
	doc["metadata"].(map[string]any)["api_key"] = "***"
	delete(doc, "user")
	return sameJSONAs(harness.Must(json.Marshal(doc)))
}

// editors prepare what they can beforehand: machjson its list, and sjson the text of its values.
func editors(p payload) (size int, field []contender) {
	isRight := isEdited(p)
	edits := edit.New(
		edit.At("model").Set("small"), edit.At("limit").Default(512), edit.At("tags").Append("seen"),
		edit.At("metadata", "api_key").Replace("***"), edit.At("user").Delete(),
	)
	values := [][]byte{[]byte(`"small"`), []byte(`512`), []byte(`"seen"`), []byte(`"***"`)}
	return len(p.data), []contender{
		contend(product, func() ([]byte, error) { return edits.Apply(p.data) }, isRight),
		contend("sjson", func() (doc []byte, err error) {
			doc = p.data
			for n, path := range [...]string{"model", "limit", "tags.-1", "metadata.api_key"} {
				if doc, err = sjson.SetRawBytes(doc, path, values[n]); err != nil {
					return nil, err
				}
			}
			return sjson.DeleteBytes(doc, "user")
		}, isRight),
	}
}

func mergers(p payload) (size int, field []contender) {
	isRight := isEdited(p)
	patch := []byte(`{"model":"small","limit":512,"tags":["beta","seen"],"metadata":{"api_key":"***"},"user":null}`)
	return len(p.data), []contender{
		contend(product, func() ([]byte, error) { return edit.MergePatch(p.data, patch) }, isRight),
		contend("json-patch", func() ([]byte, error) { return jsonpatch.MergePatch(p.data, patch) }, isRight),
	}
}

// patchers read the patch in each call, as a server does.
func patchers(p payload) (size int, field []contender) {
	isRight := isEdited(p)
	patch := []byte(`[{"op":"replace","path":"/model","value":"small"},{"op":"add","path":"/limit","value":512},` +
		`{"op":"add","path":"/tags/-","value":"seen"},{"op":"replace","path":"/metadata/api_key","value":"***"},{"op":"remove","path":"/user"}]`)
	return len(p.data), []contender{
		contend(product, func() ([]byte, error) { return edit.Patch(p.data, patch) }, isRight),
		contend("json-patch", func() ([]byte, error) {
			operations, err := jsonpatch.DecodePatch(patch)
			if err != nil {
				return nil, err
			}
			return operations.Apply(p.data)
		}, isRight),
	}
}

// canonicalizers must all give the bytes of the RFC's reference implementation, in new memory.
func canonicalizers(p payload) (size int, field []contender) {
	isRight := equalTo(harness.Must(webpki.Transform(p.data)))
	return len(p.data), []contender{
		contend(product, func() ([]byte, error) { return machjson.Canonical(p.data) }, isRight),
		contend("jcs", func() ([]byte, error) { return jcs.Transform(p.data) }, isRight),
		contend("webpki", func() ([]byte, error) { return webpki.Transform(p.data) }, isRight),
		contend("jsontext", func() ([]byte, error) {
			v := jsontext.Value(bytes.Clone(p.data))
			err := v.Canonicalize()
			return v, err
		}, isRight),
	}
}
