// This file sets the rules As and Union against the peers, which need methods for the same JSON.

package main

import (
	"encoding/json"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/machjson/machjson/bench/harness"
	"github.com/machjson/machjson/rule"
)

// A task has one field in six that needs converting.
type task[Duration any] struct {
	ID      int      `json:"id"`
	Name    string   `json:"name"`
	Owner   string   `json:"owner"`
	Timeout Duration `json:"timeout"`
	Retries int      `json:"retries"`
	Enabled bool     `json:"enabled"`
}

func tasks[Duration ~int64](n int) *[]task[Duration] {
	list := make([]task[Duration], n)
	for i := range list {
		list[i] = task[Duration]{1000 + i, fmt.Sprint("nightly export ", i), "operations", Duration(time.Duration(1+i*37%500) * time.Second), i % 5, i%3 > 0}
	}
	return &list
}

// A textDuration has the text methods, which cost a peer less than the JSON ones.
type textDuration time.Duration

func (d textDuration) MarshalText() ([]byte, error) { return []byte(time.Duration(d).String()), nil }

func (d *textDuration) UnmarshalText(text []byte) error {
	parsed, err := time.ParseDuration(string(text))
	*d = textDuration(parsed)
	return err
}

// A jsonDuration has the JSON methods, as most wrapper types do.
type jsonDuration time.Duration

func (d jsonDuration) MarshalJSON() ([]byte, error) {
	return inside.Load().marshal(time.Duration(d).String())
}

func (d *jsonDuration) UnmarshalJSON(data []byte) error {
	var text string
	if err := inside.Load().unmarshal(payload{data: data}, &text); err != nil {
		return err
	}
	parsed, err := time.ParseDuration(text)
	*d = jsonDuration(parsed)
	return err
}

type shape interface{ isShape() }

type circle struct {
	X      int `json:"x"`
	Y      int `json:"y"`
	Radius int `json:"radius"`
}

type label struct {
	Text string `json:"text"`
	Font string `json:"font"`
	Size int    `json:"size"`
}

func (*circle) isShape() {}
func (*label) isShape()  {}

// A boxedShape is a union by methods, in the usual way: read the name, and then read the object again.
type boxedShape struct{ shape }

// inside is the library that the JSON methods call: always the one that is being timed.
var inside atomic.Pointer[codec]

func (b boxedShape) MarshalJSON() ([]byte, error) {
	if c, ok := b.shape.(*circle); ok {
		return inside.Load().marshal(&struct {
			Type string `json:"type"`
			*circle
		}{"circle", c})
	}
	return inside.Load().marshal(&struct {
		Type string `json:"type"`
		*label
	}{"label", b.shape.(*label)})
}

func (b *boxedShape) UnmarshalJSON(data []byte) error {
	var head struct {
		Type string `json:"type"`
	}
	if err := inside.Load().unmarshal(payload{data: data}, &head); err != nil {
		return err
	}
	switch head.Type {
	case "circle":
		b.shape = new(circle)
	case "label":
		b.shape = new(label)
	default:
		return fmt.Errorf("unknown shape %q", head.Type)
	}
	return inside.Load().unmarshal(payload{data: data}, b.shape)
}

func shapes(n int) (plain []shape, boxed []boxedShape) {
	for i := range n {
		var s shape = &circle{i * 7, i * 13, 1 + i%40}
		if i%3 == 1 {
			s = &label{fmt.Sprint("Gate ", i), "sans-serif", 10 + i%8}
		}
		plain, boxed = append(plain, s), append(boxed, boxedShape{s})
	}
	return plain, boxed
}

func playMethods() {
	asText := rule.As(func(d time.Duration) (string, error) { return d.String(), nil }, time.ParseDuration)
	union := rule.Union("type", map[string]shape{"circle": &circle{}, "label": &label{}})
	inside.Store(new(standardCodec("std")))
	add := func(job string, r rule.Rule, values func(n int) (ruled, withMethods any)) {
		api := withRules(rule.New(r))
		for _, n := range []int{10, 1000} {
			ruled, withMethods := values(n)
			coders := append(peersOn(withMethods), coder{product, api.Marshal, api.Unmarshal, ruled})
			name, doc := fmt.Sprint(n, " values"), harness.Must(json.Marshal(withMethods))
			playEncoding(job, name, doc, coders)
			playDecoding(job, name, doc, coders)
		}
	}
	add("As, against JSON methods", asText, func(n int) (any, any) { return tasks[time.Duration](n), tasks[jsonDuration](n) })
	add("As, against text methods", asText, func(n int) (any, any) { return tasks[time.Duration](n), tasks[textDuration](n) })
	add("Union", union, func(n int) (any, any) {
		plain, boxed := shapes(n)
		return &plain, &boxed
	})
}

func peersOn(value any) (coders []coder) {
	for _, c := range codecs {
		if c.class != "std" || c.name == product {
			continue
		}
		choose := func() {
			if inside.Load() != &c { // a store in every call would slow down several workers
				inside.Store(&c)
			}
		}
		coders = append(coders, coder{c.name,
			func(v any) ([]byte, error) { choose(); return c.marshal(v) },
			func(data []byte, v any) error { choose(); return c.unmarshal(payload{data: data}, v) },
			value})
	}
	return coders
}
