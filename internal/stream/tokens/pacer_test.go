package tokens

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/machjson/machjson/internal/calls"
	"github.com/machjson/machjson/internal/stdlib"
	"github.com/machjson/machjson/internal/testkit/engines"
)

// anyDecoder is what both libraries' decoders offer.
type anyDecoder interface {
	Decode(v any) error
	Token() (json.Token, error)
	More() bool
	Buffered() io.Reader
}

var errTimeout = errors.New("timeout")

// A loggedSource gives its data in pieces of random size, and logs how much it was asked for.
type loggedSource struct {
	data []byte
	g    engines.Generator
	most int
	end  error
	log  *[]string
}

func (s *loggedSource) Read(p []byte) (int, error) {
	*s.log = append(*s.log, fmt.Sprint("read of ", len(p)))
	n := copy(p, s.data[:min(len(s.data), 1+s.g.IntN(s.most))])
	s.data = s.data[n:]
	if n == 0 || len(s.data) == 0 && s.g.OneIn(2) {
		return n, s.end
	}
	if s.g.OneIn(50) {
		return n, errTimeout
	}
	return n, nil
}

// nosy calls its decoder from inside a call of that decoder.
type nosy struct{ look func() }

func (n *nosy) UnmarshalJSON([]byte) error {
	n.look()
	return nil
}

// observe makes random calls up to the first error. It returns each read that they caused, and
// what Buffered held after each.
func observe(newDecoder func(io.Reader) anyDecoder, data []byte, seed uint64) (log []string) {
	g := engines.NewGenerator(seed)
	d := newDecoder(&loggedSource{
		data: data, g: engines.NewGenerator(seed + 1), log: &log,
		most: engines.Pick(g, 3, 700, 1<<30, 1<<30), end: engines.Pick(g, io.EOF, io.EOF, errTimeout),
	})
	look := func() {
		rest := d.Buffered().(*bytes.Reader)
		start, _ := io.ReadAll(io.LimitReader(rest, 40))
		log = append(log, fmt.Sprintf("holds %q and %d more", start, rest.Len()))
	}
	tokensIn10 := engines.Pick(g, 0, 0, 7, 10)
	for range 300 {
		var err error
		switch {
		case g.OneIn(4):
			log = append(log, fmt.Sprint("More: ", d.More()))
		case g.IntN(10) < tokensIn10:
			_, err = d.Token()
			log = append(log, fmt.Sprint("Token failed: ", err != nil))
		default:
			err = d.Decode(engines.Pick[any](g, new(any), new(json.RawMessage), &nosy{look}))
			log = append(log, fmt.Sprint("Decode failed: ", err != nil))
		}
		look()
		if err != nil {
			break
		}
	}
	return log
}

func randomStream(g engines.Generator) (data []byte) {
	for range 1 + g.IntN(30) {
		doc, err := stdlib.Marshal(g.Value(g.Type(g.IntN(4))).Interface())
		if err != nil {
			continue
		}
		doc = g.Drift(doc)
		if g.OneIn(20) {
			doc = []byte("[" + strings.Repeat(string(doc)+" , ", g.IntN(1+(400<<10)/(1+len(doc)))>>g.IntN(8)) + "null]")
		}
		data = append(data, doc...)
		data = append(data, strings.Repeat(" ", engines.Pick(g, 0, 1, 1, 1, 1, 1, 100, 9000))...)
	}
	if len(data) > 0 && g.OneIn(3) {
		data = g.Damage(data)
	}
	return data
}

func TestPacedDecoderReadsAsEncodingJSONDoes(t *testing.T) {
	for seed := range engines.Rounds(uint64(400)) {
		data := randomStream(engines.NewGenerator(seed))
		want := observe(func(r io.Reader) anyDecoder { return stdlib.NewDecoder(r) }, data, seed)
		got := observe(func(r io.Reader) anyDecoder { return NewPaced(r, &calls.StandardDecoding) }, data, seed)
		for i := range want {
			if got[i] != want[i] {
				t.Errorf("seed %d, after %q\n got %s\nwant %s", seed, want[max(0, i-6):i], got[i], want[i])
				break
			}
		}
	}
}
