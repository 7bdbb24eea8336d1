//go:build go1.27 && goexperiment.jsonv2

// This file sets package json/v2 against encoding/json/v2, the only other library with that API.
// The job "handed-over" has the calls and values that we leave to it, where a ratio of 1 is the aim.

package main

import (
	"bytes"
	"encoding/json/jsontext"
	std "encoding/json/v2"
	"fmt"
	"io"
	"reflect"
	"slices"
	"time"

	"github.com/machjson/machjson/bench/harness"
	"github.com/machjson/machjson/bench/model"
	ours "github.com/machjson/machjson/json/v2"
)

func init() { suites["v2"] = playV2 }

// A v2API is the functions of one of the two packages.
type v2API struct {
	name            string
	marshal         func(any, ...std.Options) ([]byte, error)
	marshalWrite    func(io.Writer, any, ...std.Options) error
	marshalEncode   func(*jsontext.Encoder, any, ...std.Options) error
	unmarshal       func([]byte, any, ...std.Options) error
	unmarshalRead   func(io.Reader, any, ...std.Options) error
	unmarshalDecode func(*jsontext.Decoder, any, ...std.Options) error
}

var (
	stdV2 = v2API{"std", std.Marshal, std.MarshalWrite, std.MarshalEncode, std.Unmarshal, std.UnmarshalRead, std.UnmarshalDecode}
	ourV2 = v2API{product, ours.Marshal, ours.MarshalWrite, ours.MarshalEncode, ours.Unmarshal, ours.UnmarshalRead, ours.UnmarshalDecode}
)

// A v2Job does some work with one package. An error is a result like any other, to be compared.
type v2Job func(v2API) (any, error)

func playV2Cell(job, payload string, size int, work v2Job) {
	play(job+"/v2", payload, func() (_ int, field []contender) {
		want, wantErr := work(stdV2)
		for _, api := range []v2API{ourV2, stdV2} {
			var err error
			k := contend(api.name, func() (got any, _ error) { got, err = work(api); return got, nil }, func(got any) bool {
				if text, isText := got.([]byte); isText && err == nil && wantErr == nil {
					return sameJSONAs(want.([]byte))(text) // maps come in any order
				}
				return reflect.DeepEqual(got, want) && fmt.Sprint(err) == fmt.Sprint(wantErr)
			})
			k.run = func() error { _, _ = work(api); return nil }
			field = append(field, k)
		}
		return size, field
	})
}

func encoding(v any, opts ...std.Options) v2Job {
	return func(api v2API) (any, error) { return api.marshal(v, opts...) }
}

func decoding(data []byte, fresh func() any, opts ...std.Options) v2Job {
	return func(api v2API) (any, error) {
		v := fresh()
		return v, api.unmarshal(data, v, opts...)
	}
}

func playV2(payloads []payload) {
	add := func(job string, work func(payload) v2Job) {
		for _, p := range payloads {
			playV2Cell(job, p.name, len(p.data), work(p))
		}
	}
	newAny := func() any { return new(any) }
	typed := func(p payload) any { return harness.Must(decoding(p.data, model.New[p.name])(stdV2)) }
	add("encode-struct", func(p payload) v2Job { return encoding(typed(p)) })
	add("decode-struct", func(p payload) v2Job { return decoding(p.data, model.New[p.name]) })
	add("encode-any", func(p payload) v2Job { return encoding(decoded(p.data, newAny())) })
	add("decode-any", func(p payload) v2Job { return decoding(p.data, newAny) })
	add("write", func(p payload) v2Job {
		v := typed(p)
		return func(api v2API) (any, error) {
			var out bytes.Buffer
			err := api.marshalWrite(struct{ io.Writer }{&out}, v)
			return out.Bytes(), err
		}
	})
	add("read", func(p payload) v2Job {
		return func(api v2API) (any, error) {
			v := model.New[p.name]()
			return v, api.unmarshalRead(struct{ io.Reader }{bytes.NewReader(p.data)}, v)
		}
	})
	for _, p := range payloads {
		if p.name == "small" || p.name == "twitter" {
			handedOverCalls(p, typed(p))
		}
	}
	handedOverValues()
}

func handedOverCalls(p payload, v any) {
	add := func(name string, work v2Job) {
		playV2Cell("handed-over-call", name+", "+p.name, len(p.data), work)
	}
	fresh := model.New[p.name]
	add("MarshalEncode", func(api v2API) (any, error) {
		var out bytes.Buffer
		err := api.marshalEncode(jsontext.NewEncoder(&out), v)
		return out.Bytes(), err
	})
	add("UnmarshalDecode", func(api v2API) (any, error) {
		target := fresh()
		return target, api.unmarshalDecode(jsontext.NewDecoder(bytes.NewReader(p.data)), target)
	})
	add("unknown option", encoding(v, jsontext.SpaceAfterComma(true)))
	filled := harness.Must(decoding(p.data, fresh)(stdV2))
	if *workers == 1 { // the target is shared
		add("filled target", decoding(p.data, func() any { return filled }))
	}
	// A fault at the very end wastes the most of the engine's work.
	open := bytes.TrimSuffix(bytes.TrimSpace(p.data), []byte("}"))
	repeated := slices.Concat(open, []byte(`,"twice":1,"twice":2}`))
	add("cut off", decoding(open, fresh))
	add("duplicate refused", decoding(repeated, fresh))
	add("duplicate allowed", decoding(repeated, fresh, jsontext.AllowDuplicateNames(true)))
}

// A streamed value has the methods of the new package.
type streamed struct{ n int64 }

func (s streamed) MarshalJSONTo(e *jsontext.Encoder) error { return e.WriteToken(jsontext.Int(s.n)) }

func (s *streamed) UnmarshalJSONFrom(d *jsontext.Decoder) error { return std.UnmarshalDecode(d, &s.n) }

// A mixed value has one field that is handed over, among some that are not.
type mixed[T any] struct {
	ID    int
	Name  string
	Value T
}

func handedOverValues() {
	add := func(name string, v any) {
		data, t := harness.Must(std.Marshal(v)), reflect.TypeOf(v)
		playV2Cell("handed-over-value", "encode "+name, len(data), encoding(v))
		playV2Cell("handed-over-value", "decode "+name, len(data), decoding(data, func() any { return reflect.New(t).Interface() }))
	}
	byDuration := map[textDuration]int{1e9: 1, 6e10: 2}
	add("one method", streamed{7})
	add("list of methods", slices.Repeat([]streamed{{7}}, 200))
	add("method in a field", slices.Repeat([]mixed[streamed]{{1, "first", streamed{7}}}, 200))
	add("keys with methods", slices.Repeat([]mixed[map[textDuration]int]{{1, "first", byDuration}}, 200))

	// encoding/json/v2 has no default form for a Duration, so both packages report an error.
	playV2Cell("handed-over-value", "encode Duration", 32, encoding(mixed[time.Duration]{1, "first", time.Second}))
}
