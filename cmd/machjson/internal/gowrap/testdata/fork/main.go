// This program prints what sigs.k8s.io/json makes of damaged documents. Its first line says which engine ran.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"runtime/debug"
	"strings"
	"testing/iotest"
	"time"

	fork "sigs.k8s.io/json"
)

type probe struct{}

func (*probe) UnmarshalJSON([]byte) error {
	fmt.Println("on machjson:", strings.Contains(string(debug.Stack()), "machjson/internal/decode"))
	return nil
}

// calls shows whether a method runs as often as it does without machjson.
var calls int

type quantity struct{ Value struct{ N int } }

func (q *quantity) UnmarshalJSON(text []byte) error {
	calls++
	return json.Unmarshal(text, &q.Value)
}

type Meta struct {
	Name   string            `json:"name"`
	Labels map[string]string `json:"labels"`
	Made   time.Time         `json:"made"`
}

type object struct {
	Meta  `json:",inline"`
	Items []struct {
		Port  int32           `json:"port"`
		Count *int            `json:"count,string"`
		Limit quantity        `json:"limit"`
		Data  []byte          `json:"data"`
		Raw   json.RawMessage `json:"raw"`
	} `json:"items"`
	Exact json.Number          `json:"exact"`
	Pair  [1]Meta              `json:"pair"`
	By    map[int8]*Meta       `json:"by"`
	Extra map[string]any       `json:"extra,embed"`
	Odd   map[float64]struct{} `json:"odd"`
}

const sample = `{"name":"web","labels":{"app":"a","tier":"b"},"made":"2027-01-02T03:04:05Z","items":[{"port":80,"count":"1","limit":{"N":1},
	"data":"YQ==","raw":{"k":1}},{"port":443,"limit":{}}],"exact":1,"pair":[{"name":"x"},{"name":"y"}],"by":{"1":{"name":"z"}},"extra":{"n":7,"list":[1,2.5,{"m":0}]}}`

var (
	places = regexp.MustCompile(`"[^"]*"|[\d.]+|\{\}`).FindAllStringIndex(sample, -1)
	odd    = strings.Fields(`-0 -0.0 1e2 1.0 9223372036854775808 -9223372036854775808 1e999 null true [] {} [1,2.5] "" "x" "Name" "name" "odd" "port" "a.b" "\ud800" "n\u0061me"
		1,"name":"again" "1","port":1,"port":2 {"N":"x"} {"u":{"u":1},"u":2} , } " ` + "\"\xff\"")
)

func damaged(r *rand.Rand) string {
	doc := sample
	for i := len(places) - 1; i >= 0; i-- {
		if r.IntN(len(places)) == 0 {
			doc = doc[:places[i][0]] + odd[r.IntN(len(odd))] + doc[places[i][1]:]
		}
	}
	return doc
}

func show(v any, strict []error, err error) {
	text, _ := json.Marshal(v)
	_, offset := fork.SyntaxErrorOffset(err)
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset = e.Offset
	}
	if p, ok := v.(*any); ok {
		text = fmt.Appendf(nil, "%#v %s", *p, typesIn(*p))
	}
	fmt.Printf("%s %q %T %v @%d, %d calls\n", text, strict, err, err, offset, calls)
}

func typesIn(v any) string {
	if members, ok := v.(map[string]any); ok {
		types := map[string]string{}
		for key, member := range members {
			types[key] = typesIn(member)
		}
		return fmt.Sprint(types)
	}
	return fmt.Sprintf("%T", v)
}

// A brittle reader fails once, after some reads.
type brittle struct {
	io.Reader
	reads int
}

func (b *brittle) Read(p []byte) (int, error) {
	n, err := b.Reader.Read(p)
	if b.reads--; b.reads == 0 {
		err = iotest.ErrTimeout
	}
	return n, err
}

func main() {
	_ = fork.UnmarshalCaseSensitivePreserveInts([]byte("{}"), new(probe))
	r := rand.New(rand.NewPCG(1, 2))
	for range 1500 {
		doc := damaged(r)
		for _, target := range []func() any{
			func() any { return new(object) }, func() any { return new(any) }, func() any { return nil },
			func() any { return &object{Meta: Meta{Name: "used"}, Extra: map[string]any{"old": 1}} },
		} {
			v := target()
			show(v, nil, fork.UnmarshalCaseSensitivePreserveInts([]byte(doc), v))
			v = target()
			strict, err := fork.UnmarshalStrict([]byte(doc), v, []fork.StrictOption{fork.DisallowDuplicateFields, fork.DisallowUnknownFields}[r.IntN(2):][:r.IntN(2)]...)
			show(v, strict, err)
		}
		var stream io.Reader = strings.NewReader(" [" + sample + ", " + doc + ",7]\n" + damaged(r)[:len(sample)/2])
		wrap := []func(io.Reader) io.Reader{iotest.HalfReader, iotest.OneByteReader, iotest.DataErrReader}[r.IntN(3)]
		reader := &brittle{wrap(stream), r.IntN(12)}
		dec := fork.NewDecoderCaseSensitivePreserveInts(reader)
		for _, isToken := range []bool{true, false, false, false, true, false, false} {
			if v := new(object); isToken {
				fmt.Println(dec.Token())
			} else {
				show(v, nil, dec.Decode(v))
			}
			rest, _ := io.ReadAll(dec.Buffered())
			fmt.Println(dec.InputOffset(), len(rest), reader.reads)
		}
	}
	strict, err := fork.UnmarshalStrict([]byte(`{"items":[`+strings.Repeat(`{"":1},`, 200)+`{}]}`), new(object))
	show(nil, strict, err)
}
