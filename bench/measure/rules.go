// This file measures what a rule costs. The rival in these cells is machjson itself, without the
// rule, so a ratio of 1 means that the rule is free.

package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"reflect"
	"slices"
	"strings"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/bench/harness"
	"github.com/machjson/machjson/bench/model"
	"github.com/machjson/machjson/rule"
)

// A tagger returns the tag that a field is to have.
type tagger func(reflect.StructField) string

// A comparison sets a rule on one variant of a type against no rule on another. Both give the same JSON.
type comparison struct {
	name            string
	rule            rule.Rule
	ruled, byHand   tagger
	affectsEncoding bool
}

func comparisons() []comparison {
	asItIs := func(f reflect.StructField) string { return string(f.Tag) }
	withOption := func(f reflect.StructField, option string) string {
		return fmt.Sprintf(`json:"%s,%s"`, f.Tag.Get("json"), option)
	}
	isSecret := func(f reflect.StructField) bool {
		return f.Type.Kind() == reflect.String && crc32.ChecksumIEEE([]byte(f.Name))%3 == 0
	}
	required := func(f reflect.StructField) string {
		if strings.Contains(string(f.Tag), ",omit") {
			return asItIs(f)
		}
		return withOption(f, "required")
	}
	return []comparison{
		{"Names", rule.Names(rule.SnakeCase),
			func(reflect.StructField) string { return "" },
			func(f reflect.StructField) string { return fmt.Sprintf("json:%q", rule.SnakeCase(f.Name)) }, true},
		{"TagKey", rule.TagKey("api", "json"),
			func(f reflect.StructField) string { return fmt.Sprintf("api:%q", f.Tag.Get("json")) }, asItIs, true},
		{"Omit", rule.Omit(isSecret), asItIs,
			func(f reflect.StructField) string {
				if isSecret(f) {
					return `json:"-"`
				}
				return asItIs(f)
			}, true},
		{"QuoteInt64", rule.QuoteInt64(), asItIs,
			func(f reflect.StructField) string {
				if f.Type == reflect.TypeFor[int64]() {
					return withOption(f, "string")
				}
				return asItIs(f)
			}, true},
		{"RequiredFields", rule.RequiredFields(), required, required, false},
		{"RejectDuplicateKeys", rule.RejectDuplicateKeys(), asItIs, asItIs, false},
		{"AllErrors", rule.AllErrors(), asItIs, asItIs, false},
		{"RejectNull", rule.RejectNull(), asItIs, asItIs, false},
	}
}

// retagged rebuilds t with other tags. So that the option "string" can do all that QuoteInt64
// does, integers are int64 where they are fields, and int elsewhere. Package reflect cannot build a type
// that holds itself, so such a type is left empty below its second level.
func retagged(t reflect.Type, tag tagger, around ...reflect.Type) reflect.Type {
	switch t.Kind() {
	case reflect.Int64:
		return reflect.TypeFor[int]()
	case reflect.Pointer:
		return reflect.PointerTo(retagged(t.Elem(), tag, around...))
	case reflect.Slice:
		return reflect.SliceOf(retagged(t.Elem(), tag, around...))
	case reflect.Map:
		return reflect.MapOf(t.Key(), retagged(t.Elem(), tag, around...))
	case reflect.Struct:
		if first := slices.Index(around, t); first >= 0 && slices.Contains(around[first+1:], t) {
			return reflect.TypeFor[struct{}]()
		}
		fields := slices.Collect(t.Fields())
		for i := range fields {
			f := &fields[i]
			f.Type = retagged(f.Type, tag, append(slices.Clip(around), t)...)
			if f.Type.Kind() == reflect.Int {
				f.Type = reflect.TypeFor[int64]()
			}
			f.Tag = reflect.StructTag(tag(*f))
		}
		return reflect.StructOf(fields)
	}
	return t
}

// withRules is ConfigStd with the given rules.
func withRules(set *rule.Set) machjson.API {
	return machjson.Config{EscapeHTML: true, SortMapKeys: true, CompactMarshaler: true, CopyString: true, ValidateString: true, Rules: set}.Froze()
}

func playRules(payloads []payload) {
	for _, c := range comparisons() {
		for _, p := range payloads {
			if slices.Contains([]string{"small", "medium", "twitter", "citm"}, p.name) {
				c.play(p)
			}
		}
	}
	playOptionals()
	playMethods()
}

// A patch has fields that may be absent.
type patch[Text, Count, Price, Flag any] struct {
	Name    Text  `json:"name,omitzero"`
	Note    Text  `json:"note,omitzero"`
	Stock   Count `json:"stock,omitzero"`
	Reorder Count `json:"reorder,omitzero"`
	Price   Price `json:"price,omitzero"`
	Active  Flag  `json:"active,omitzero"`
}

// playOptionals sets Optional fields against pointers.
func playOptionals() {
	samples := []string{`{"name":"Desk lamp","stock":140,"price":24.9,"active":true}`, `{"note":"back in March","stock":0,"reorder":25}`, `{"price":7.25}`}
	for _, n := range []int{3, 999} {
		doc := []byte("[" + strings.Join(slices.Repeat(samples, n/len(samples)), ",") + "]")
		var optionals []patch[machjson.Optional[string], machjson.Optional[int], machjson.Optional[float64], machjson.Optional[bool]]
		var pointers []patch[*string, *int, *float64, *bool]
		harness.Check(errors.Join(json.Unmarshal(doc, &optionals), json.Unmarshal(doc, &pointers)))
		api := machjson.ConfigStd
		coders := []coder{{product, api.Marshal, api.Unmarshal, &optionals}, {"no rule", api.Marshal, api.Unmarshal, &pointers}}
		playEncoding("Optional, against pointers", fmt.Sprint(n, " values"), doc, coders)
		playDecoding("Optional, against pointers", fmt.Sprint(n, " values"), doc, coders)
	}
}

func (c comparison) play(p payload) {
	original := reflect.TypeOf(model.New[p.name]()).Elem()
	value := reflect.New(retagged(original, func(f reflect.StructField) string { return string(f.Tag) }))
	harness.Check(json.Unmarshal(p.data, value.Interface()))
	ruled := value.Convert(reflect.PointerTo(retagged(original, c.ruled))).Interface()
	byHand := value.Convert(reflect.PointerTo(retagged(original, c.byHand))).Interface()
	api := withRules(rule.New(c.rule))
	doc := harness.Must(json.Marshal(byHand))
	coders := []coder{{product, api.Marshal, api.Unmarshal, ruled}, {"no rule", machjson.ConfigStd.Marshal, machjson.ConfigStd.Unmarshal, byHand}}
	if c.affectsEncoding {
		playEncoding(c.name, p.name, doc, coders)
	}
	playDecoding(c.name, p.name, doc, coders)
}

// A coder is a library, with a pointer to the value that it is to encode.
type coder struct {
	name      string
	marshal   func(any) ([]byte, error)
	unmarshal func([]byte, any) error
	value     any
}

// playEncoding has each coder turn its value into doc.
func playEncoding(job, payload string, doc []byte, coders []coder) {
	play("encode/"+job, payload, func() (size int, field []contender) {
		for _, c := range coders {
			field = append(field, contend(c.name, func() ([]byte, error) { return c.marshal(c.value) }, equalTo(doc)))
		}
		return len(doc), field
	})
}

// playDecoding has each coder turn doc into a value that it writes as doc again.
func playDecoding(job, payload string, doc []byte, coders []coder) {
	play("decode/"+job, payload, func() (size int, field []contender) {
		for _, c := range coders {
			t := reflect.TypeOf(c.value).Elem()
			decode := func() (any, error) { v := reflect.New(t).Interface(); return v, c.unmarshal(doc, v) }
			field = append(field, contend(c.name, decode, func(v any) bool { text, err := c.marshal(v); return err == nil && bytes.Equal(text, doc) }))
		}
		return len(doc), field
	})
}
