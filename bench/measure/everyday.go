// This file has the cells for what programs do beside a plain Unmarshal: requests, targets that are
// used again, bad input, tokens and sequences.

package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"

	goccy "github.com/goccy/go-json"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/bench/model"
	ours "github.com/machjson/machjson/json"
)

// everyday names the payloads that are as large as the messages of a service.
var everyday = []string{"tiny", "small", "medium"}

// body returns a reader that, like that of a request, offers nothing but Read.
func body(text string) io.Reader { return struct{ io.Reader }{strings.NewReader(text)} }

// requestReaders make a decoder for one value, and check that nothing follows it.
func requestReaders(p payload) (size int, field []contender) {
	fresh := model.New[p.name]
	for _, s := range streamers {
		field = append(field, contend(s.name, func() (any, error) {
			dec, v := s.newDecoder(body(p.text)), fresh()
			if err := dec.Decode(v); err != nil || !errors.Is(dec.Decode(new(struct{})), io.EOF) {
				return nil, errors.Join(errors.New("the body is not one value"), err)
			}
			return v, nil
		}, equalTo(decoded(p.data, fresh()))))
	}
	return len(p.data), field
}

// reusers decode into a target that the last call has filled.
func reusers(p payload) (size int, field []contender) {
	return len(p.data), p.asStruct().field("std", func(c codec, p payload) contender {
		v := decoded(p.data, model.New[p.name]())
		return contend(c.name, func() (any, error) { return v, c.unmarshal(p, v) }, equalTo(decoded(p.data, model.New[p.name]())))
	})
}

// refusers decode a bad form of the payload, and must fail.
func refusers(p payload, bad string) (size int, field []contender) {
	return len(bad), newPayload(p.name, []byte(bad)).asStruct().field("std", func(c codec, p payload) contender {
		return contend(c.name, func() (bool, error) { return c.unmarshal(p, model.New[p.name]()) != nil, nil }, equalTo(true))
	})
}

// withLastNumberQuoted makes a late value unfit, since some libraries stop at a mismatch and others go on.
func withLastNumberQuoted(p payload) string {
	numbers := regexp.MustCompile(`": ?([0-9.]+)`).FindAllStringSubmatchIndex(p.text, -1)
	start, end := numbers[len(numbers)-1][2], numbers[len(numbers)-1][3]
	return p.text[:start] + `"x"` + p.text[end:]
}

type tokenDecoder interface {
	decoder
	Token() (json.Token, error)
	More() bool
}

var tokenDecoders = map[string]func(io.Reader) tokenDecoder{
	product: func(r io.Reader) tokenDecoder { return ours.NewDecoder(r) },
	"goccy": func(r io.Reader) tokenDecoder { return goccy.NewDecoder(r) },
	"std":   func(r io.Reader) tokenDecoder { return json.NewDecoder(r) },
}

func tokenReaders(p payload) (size int, field []contender) {
	count := func(dec tokenDecoder) (n int) {
		for _, err := dec.Token(); err == nil; _, err = dec.Token() {
			n++
		}
		return n
	}
	for name, newDecoder := range tokenDecoders {
		field = append(field, contend(name, func() (int, error) { return count(newDecoder(body(p.text))), nil }, equalTo(count(json.NewDecoder(body(p.text))))))
	}
	return len(p.data), field
}

// A sequence reads records of one type with Lines or Elements, and returns the last.
type sequence func(r io.Reader, asLines bool) (any, error)

var sequences = map[string]sequence{"tiny": lastOf[model.Tiny], "small": lastOf[model.Small], "medium": lastOf[model.Twitter]}

func lastOf[T any](r io.Reader, asLines bool) (last any, err error) {
	var records iter.Seq2[T, error]
	if asLines {
		records = machjson.Lines[T](r)
	} else {
		records = machjson.Elements[T](r)
	}
	var record T
	for record, err = range records {
		if err != nil {
			break
		}
	}
	return &record, err
}

// lineReaders race Lines against the peers' Unmarshal on each line of a text that is already in memory.
func lineReaders(p payload) (size int, field []contender) {
	text := bytes.Repeat(append(compact(p), '\n'), streamRecords(p))
	whole := string(text)
	return len(text), p.asStruct().field("std", func(c codec, _ payload) contender {
		return contend(c.name, func() (v any, err error) {
			if c.name == product {
				return sequences[p.name](body(whole), true)
			}
			for line := range bytes.Lines(text) {
				v = model.New[p.name]()
				err = errors.Join(err, c.unmarshal(payload{data: line}, v))
			}
			return v, err
		}, equalTo(decoded(p.data, model.New[p.name]())))
	})
}

// elementReaders race Elements against a loop of More and Decode.
func elementReaders(p payload) (size int, field []contender) {
	text := "[" + strings.Join(slices.Repeat([]string{string(compact(p))}, streamRecords(p)), ",") + "]"
	for name, newDecoder := range tokenDecoders {
		field = append(field, contend(name, func() (v any, err error) {
			if name == product {
				return sequences[p.name](body(text), false)
			}
			dec := newDecoder(body(text))
			for _, err = dec.Token(); err == nil && dec.More(); err = dec.Decode(v) {
				v = model.New[p.name]()
			}
			return v, err
		}, equalTo(decoded(p.data, model.New[p.name]()))))
	}
	return len(text), field
}
