package decoding

import (
	"encoding/json"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"weak"

	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/memory/block"
	"github.com/machjson/machjson/internal/schema/dialect"
	"github.com/machjson/machjson/internal/stream/values"
	"github.com/machjson/machjson/internal/testkit/engines"
)

// unlink is what the methods of these types do.
var unlink func()

type (
	unlinker     struct{ _ int }
	textUnlinker int
	// quotedUnlinker is a number, so the string option applies to it.
	quotedUnlinker int
)

func (*unlinker) UnmarshalJSON([]byte) error       { unlink(); return nil }
func (*textUnlinker) UnmarshalText([]byte) error   { unlink(); return nil }
func (*quotedUnlinker) UnmarshalJSON([]byte) error { unlink(); return nil }

type chain[T any] struct {
	Next   *chain[T]
	Fields []struct{ Field T }
	After  [4]string
}

// checkHeld has foreign code cut every link to what the decoder is inside of, and collect garbage.
func checkHeld[T any](t *testing.T, field T, text string) {
	t.Helper()
	// Enough levels for the frames to move to their largest array.
	for _, levels := range []int{2, 40} {
		var links []weak.Pointer[chain[T]]
		root := &chain[T]{Fields: []struct{ Field T }{{field}}}
		for range levels {
			links = append(links, weak.Make(root))
			root = &chain[T]{Next: root}
		}
		calls := 0
		unlink = func() {
			calls++
			root.Next = nil
			for _, link := range links {
				link.Value().Next = nil
			}
			runtime.GC()
			runtime.GC()
			for level, link := range links {
				if link.Value() == nil {
					t.Fatalf("with %T, level %d was freed while it was being decoded", field, level)
				}
			}
		}
		mustDecode(t, strings.Repeat(`{"Next":`, levels)+`{"Fields":[{"Field":`+text+`}]}`+strings.Repeat(`,"After":["a"]}`, levels), root, 0)
		if calls != 1 {
			t.Errorf("with %T, foreign code ran %d times", field, calls)
		}
	}
}

func TestOpenValuesOutliveUserCode(t *testing.T) {
	type quoted struct {
		N quotedUnlinker `json:",string"`
	}
	type nested struct{ Inner any }
	type embedding struct{ *chain[unlinker] }
	engines.Each(t, func(t *testing.T) {
		checkHeld(t, unlinker{}, `1`)
		checkHeld(t, (*unlinker)(nil), `{}`)
		checkHeld(t, textUnlinker(0), `"a"`)
		checkHeld(t, map[string]unlinker{}, `{"k":1}`)
		checkHeld(t, map[textUnlinker]int{}, `{"k":1}`)
		checkHeld(t, quoted{}, `{"N":"1"}`)
		checkHeld[any](t, new(unlinker), `1`)
		checkHeld[json.Unmarshaler](t, new(unlinker), `1`)
		checkHeld[any](t, &nested{new(textUnlinker)}, `{"Inner":"a"}`)
		checkHeld(t, embedding{new(chain[unlinker])}, `{"Fields":[{"Field":1}]}`)
		if dialect.Linked != dialect.Go126 { // such a map is handed to encoding/json
			checkHeld(t, map[float64]unlinker{}, `{"1.5":1}`)
		}
	})
}

type collectingReader struct{ io.Reader }

func (r collectingReader) Read(p []byte) (int, error) {
	runtime.GC()
	return r.Reader.Read(p[:min(len(p), 100)])
}

func TestReadersAndNestedCallsMayCollect(t *testing.T) {
	type item struct {
		Before, After record
		Method        unlinker
	}
	doc := `{"Before":` + recordText + `,"Method":0,"After":` + recordText + `}`
	engines.Each(t, func(t *testing.T) {
		var want, inner item
		unlink = func() {}
		if err := json.Unmarshal([]byte(doc), &want); err != nil {
			t.Fatal(err)
		}
		unlink = func() {
			unlink = runtime.GC
			mustDecode(t, doc, &inner, 0)
		}
		var stream values.Stream
		stream.Attach(collectingReader{strings.NewReader(doc + doc)})
		for range 2 {
			var got item
			_, _ = stream.Peek()
			_, problem, err := stream.Decode(settingsWith(0), &got, 0)
			if problem != nil || err != nil || !reflect.DeepEqual(got, want) || !reflect.DeepEqual(inner, want) {
				t.Errorf("got %+v and %+v; %v, %v", got, inner, problem, err)
			}
		}
	})
}

// A collection that is under way learns of the blocks that machine code has stored in the target
// only when the state lets go of them. So that must happen however the call ends.
func TestAbruptEndReleasesTheBlocks(t *testing.T) {
	type target struct {
		Texts  []string
		Method unlinker
		Held   any
	}
	const before = `{"Texts":["a text in a block"],`
	engines.Each(t, func(t *testing.T) {
		for _, end := range []func(){runtime.Goexit, func() { panic("in a method") }} {
			for _, doc := range []string{before + `"Method":1}`, before + `"Held":1}`} {
				c, d := watch(t, reflect.TypeFor[*target](), 0)
				got, used := target{Held: new(unlinker)}, false
				unlink = func() {
					used = d.last.Bytes.Cur != 0
					runtime.GC()
					end()
				}
				var wg sync.WaitGroup
				wg.Go(func() {
					defer func() { _ = recover() }()
					t.Errorf("the call returned %+v", c.Document([]byte(doc), &got))
				})
				if wg.Wait(); !used {
					t.Fatal("the call had no block")
				}
				s := d.last
				holdsBlock := func(p block.Pool) bool { return len(p.Levels) > 1 || p.Levels[0].Cur != 0 }
				if s.Bytes.Cur != 0 || slices.ContainsFunc(s.Pools, holdsBlock) || s.Input() != nil || got.Texts[0] != "a text in a block" {
					t.Errorf("%s: the state was abandoned, or the target holds %q", doc, got.Texts)
				}
			}
		}
	})
}

func TestUserCodeMayResetTheOpenSlice(t *testing.T) {
	type item struct {
		Method unlinker
		Text   string
	}
	engines.Each(t, func(t *testing.T) {
		for _, target := range []*[]item{new([]item), new(make([]item, 0, 3))} {
			unlink = func() { *target = nil; runtime.GC() }
			mustDecode(t, repeated(`{"Method":0,"Text":"t"}`, 3), target, 0)
			if len(*target) != 3 || (*target)[2].Text != "t" {
				t.Errorf("got %v", *target)
			}
		}
	})
}

func TestPanicLeavesWhatWasDecoded(t *testing.T) {
	type target struct {
		By map[string][]struct {
			N int
			M *unlinker
		}
	}
	const doc = `{"By":{"a":[{"N":1}],"b":[{"N":2,"M":0}]}}`
	unlink = func() { panic("from the method") }
	engines.Each(t, func(t *testing.T) {
		var got target
		func() {
			defer func() { _ = recover() }()
			t.Errorf("no panic, but %+v", document([]byte(doc), &got, 0))
		}()
		if len(got.By) != 1 || got.By["a"][0].N != 1 {
			t.Errorf("got %+v", got)
		}
		mustDecode(t, `{"By":{"c":[{"N":3}]}}`, new(target), 0)
	})
}

// A witness records what the whole target holds whenever its method runs.
type witness struct{ N int }

var (
	witnessed any
	testimony []string
)

func (w *witness) UnmarshalJSON(text []byte) error {
	seen, err := json.Marshal(witnessed)
	testimony, w.N = append(testimony, string(seen)), len(text)
	return err
}

func TestMethodsSeeWhatCameBefore(t *testing.T) {
	type item struct {
		Name string
		W    *witness
	}
	type target struct {
		List   []item
		Nested [][]witness
		Values map[string]witness
		Items  map[int]item
		Lists  map[string][]item
		Deep   []map[string]map[string]*witness
	}
	var members, items []string
	for i := range 70 {
		members = append(members, fmt.Sprintf(`"%d":{"Name":"n%[1]d"%s}`, i, strings.Repeat(`,"W":1`, i%7/6)))
		items = append(items, fmt.Sprintf(`{"Name":"n%d"%s}`, i, strings.Repeat(`,"W":1`, i%3/2)))
	}
	docs := []string{`{"Values":{"a":1,"b":22,"c":333}}`, `{"Items":{` + strings.Join(members, ",") + `}}`}
	if dialect.Linked == dialect.Go126 { // there, a slice shows its whole capacity meanwhile
		docs = append(docs, `{"List":[`+strings.Join(items, ",")+`]}`, `{"Nested":[[1],[],[1,22,333,4,5,6]]}`,
			`{"Lists":{"a":[{"W":1}],"b":[{},{"W":1}]}}`, `{"Deep":[{"a":{"x":1,"y":1},"b":{"x":1}},{"c":{"x":1}}]}`)
	}
	engines.Each(t, func(t *testing.T) {
		for _, doc := range docs {
			for _, opts := range []decode.Options{0, 0, decode.ShareMemory} {
				want, got := new(target), new(target)
				witnessed, testimony = want, nil
				if err := json.Unmarshal([]byte(doc), want); err != nil {
					t.Fatal(err)
				}
				wantSeen := testimony
				witnessed, testimony = got, nil
				mustDecode(t, doc, got, opts)
				if !reflect.DeepEqual(testimony, wantSeen) || !reflect.DeepEqual(got, want) {
					t.Errorf("%.80s:\n saw %.900q\nwant %.900q", doc, testimony, wantSeen)
				}
			}
		}
	})
}

// A keeper keeps its receivers, as a method that installs a closure does.
type keeper struct{ Text string }

var keptReceivers []*keeper

func (k *keeper) UnmarshalText(text []byte) error {
	k.Text, keptReceivers = string(text), append(keptReceivers, k)
	return nil
}

func TestReceiversAreNeverPooled(t *testing.T) {
	type inline struct{ Pair [1]keeper }
	engines.Each(t, func(t *testing.T) {
		keptReceivers = nil
		for range 3 {
			mustDecode(t, `{"k":"kept"}`, new(map[string]keeper), 0)
			mustDecode(t, `{"kept":1}`, new(map[keeper]int), 0)
			mustDecode(t, `{"1":{"Pair":["kept"]}}`, new(map[int]inline), 0)
			mustDecode(t, `[{"a":{"k":"kept"},"b":{"k":"kept"}}]`, new([]map[string]map[string]keeper), 0)
		}
		distinct := map[*keeper]bool{}
		for i, k := range keptReceivers {
			if k.Text != "kept" || distinct[k] {
				t.Errorf("receiver %d holds %q; used before: %v", i, k.Text, distinct[k])
			}
			distinct[k] = true
		}
	})
}

type sizelessKey struct{}

func (*sizelessKey) UnmarshalText(text []byte) error {
	if string(text) == "bad" {
		return engines.ErrRefused
	}
	return nil
}

func TestMapEntriesWithoutSize(t *testing.T) {
	type target struct {
		Set   map[sizelessKey]struct{}
		After int
	}
	engines.Each(t, func(t *testing.T) {
		for _, members := range []string{``, `"a":{},"b":{}`, `"bad":{}`, `"a":{},"bad":{}`} {
			doc := []byte(`{"Set":{` + members + `},"After":1}`)
			var got, want target
			problem, err := document(doc, &got, 0), json.Unmarshal(doc, &want)
			if (problem == nil) != (err == nil) || !reflect.DeepEqual(got, want) {
				t.Errorf("%s: got %v, %+v; want %v, %v", doc, got, problem, want, err)
			}
		}
	})
}
