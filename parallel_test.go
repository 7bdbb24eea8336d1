package machjson_test

import (
	"bytes"
	"fmt"
	"io"
	"iter"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/internal/testkit/engines"
)

// longArray returns a document with some thousand elements at the path "rows", a few of which do not fit an event.
func longArray(g engines.Generator) []byte {
	doc := []byte(`{"before": [1], "rows": [`)
	for i := range 1500 + g.IntN(2000) {
		element := fmt.Sprintf(`{"N":%d,"text":"é],\"%s"}`, i, strings.Repeat("x", g.IntN(1<<g.IntN(9))))
		if g.OneIn(200) {
			element = engines.Pick(g, `{"N":"x"}`, "12", `"text"`, "{\"text\":\"\xff\"}", `{"text":"`+strings.Repeat("x", 1<<g.IntN(19))+`"}`)
		}
		doc = append(append(doc, element...), engines.Pick(g, ",", ",", ",\n  ", " , ")...)
	}
	return append(doc, `null], "after": 1}`...)
}

func TestParallelElementsAreThoseThatComeInTurn(t *testing.T) {
	all := func(r io.Reader, options ...any) (list []string) {
		for e, err := range machjson.Elements[event](r, append(options, "rows")...) {
			if explained, ok := err.(*machjson.Explanation); ok { //nolint:errorlint // it is bare
				list = append(list, fmt.Sprint(explained.Offset, explained.Summary())) // the excerpt ends where a read has
			} else if err != nil {
				list = append(list, err.Error())
			}
			list = append(list, strconv.Itoa(e.N))
		}
		return list
	}
	for seed := range engines.Rounds(uint64(150)) {
		g := engines.NewGenerator(seed)
		doc, end := longArray(g), engines.Pick(g, io.EOF, errBroken)
		switch at := g.IntN(len(doc)); g.IntN(5) {
		case 0:
			doc = doc[:at]
		case 1:
			doc = g.Damage(doc)
		case 2, 3: // at a comma, which is mostly where the parts meet
			at += max(0, bytes.Index(doc[at:], []byte("},"))+1)
			doc = slices.Insert(doc, at, []byte(engines.Pick(g, ",", ", ", " 1", ",1x", `"`, "]", "}", ",[", `,"a"b`, ",None", `\`))...)
		}
		config := machjson.WithConfig(machjson.Config{MaxValueBytes: engines.Pick(g, 0, 0, 100_000)})
		source := func() io.Reader { return io.MultiReader(bytes.NewReader(doc), iotest.ErrReader(end)) }
		got, want := all(source(), config, machjson.Parallel()), all(source(), config)
		if !slices.Equal(got, want) {
			t.Fatalf("seed %d: got %d results, ending in %q\nwant %d, ending in %q", seed, len(got), got[max(0, len(got)-3):], len(want), want[max(0, len(want)-3):])
		}
	}
}

// A rendezvous is decoded only once another goroutine decodes one too.
type rendezvous struct{}

var meetingPoint chan struct{}

func (*rendezvous) UnmarshalJSON(text []byte) error {
	switch string(text) {
	case "1":
		<-meetingPoint
	case "2":
		meetingPoint <- struct{}{}
	}
	return nil
}

// Decoding in turn would deadlock the bubble, and so would a goroutine that is left behind.
func TestParallelDecodesAheadAndLeavesNothingBehind(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	records := slices.Repeat([]string{"0"}, 100_000)
	records[1000], records[10_000] = "1", "2"
	synctest.Test(t, func(t *testing.T) {
		meetingPoint = make(chan struct{})
		for _, seq := range []iter.Seq2[rendezvous, error]{
			machjson.Lines[rendezvous](strings.NewReader(strings.Join(records, "\n")), machjson.Parallel()),
			machjson.Elements[rendezvous](strings.NewReader("["+strings.Join(records, ",")+"]"), machjson.Parallel()),
		} {
			count := 0
			for _, err := range seq {
				if count++; err != nil || count == 50_000 {
					break
				}
			}
			if count != 50_000 {
				t.Errorf("%d records", count)
			}
		}
	})
}

func TestParallelElementsDoNotLagBehindALiveSource(t *testing.T) {
	synctest.Test(t, func(*testing.T) {
		live := make(chan string, 1)
		live <- `[{"N":1}`
		for e, err := range machjson.Elements[event](channelReader(live), machjson.Parallel()) {
			if err != nil || e.N == 3 {
				break
			}
			live <- fmt.Sprintf(`,{"N":%d}`, e.N+1)
		}
	})
}
