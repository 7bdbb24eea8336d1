package decoding

import (
	"bytes"
	"encoding/json"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"unsafe"
	"weak"

	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/native/decoding/compile"
	"github.com/machjson/machjson/internal/schema"
	"github.com/machjson/machjson/internal/schema/dialect"
	"github.com/machjson/machjson/internal/testkit/engines"
	"github.com/machjson/machjson/internal/testkit/guardpage"
)

func mustDecode(t *testing.T, doc string, v any, opts decode.Options) {
	t.Helper()
	mustDecodeWith(t, settingsWith(opts), doc, v)
}

func mustDecodeWith(t *testing.T, c *decode.Settings, doc string, v any) {
	t.Helper()
	if p := c.Document([]byte(doc), v); p != nil {
		t.Fatalf("%.200s: %+v", doc, p)
	}
}

func settingsWith(opts decode.Options) *decode.Settings {
	return &decode.Settings{Options: opts, Schema: schema.Default, Accelerate: Accelerate}
}

func document(src []byte, v any, opts decode.Options) *decode.Problem {
	return settingsWith(opts).Document(src, v)
}

// A watched is an accelerator whose runners note which of them has run last.
type watched struct {
	*programs
	last *runner
	// run, if set, takes the place of the runner's Run.
	run func(r *runner, target unsafe.Pointer, i int) int
}

type watchedRunner struct {
	*runner
	by *watched
}

func (w *watched) NewRunner() (*decode.State, decode.Runner) {
	s, r := w.programs.NewRunner()
	return s, watchedRunner{r.(*runner), w}
}

func (r watchedRunner) Run(target unsafe.Pointer, i int) int {
	if r.by.last = r.runner; r.by.run != nil {
		return r.by.run(r.runner, target, i)
	}
	return r.runner.Run(target, i)
}

// watch returns settings that have never been used, and their accelerator for the target type.
func watch(t *testing.T, target reflect.Type, opts decode.Options) (*decode.Settings, *watched) {
	t.Helper()
	c := &decode.Settings{Options: opts, Schema: &schema.Schema{Table: dialect.Linked}}
	return c, watchWith(t, c, target)
}

// watchWith is watch for settings whose schema is new.
func watchWith(t *testing.T, c *decode.Settings, target reflect.Type) *watched {
	t.Helper()
	w := new(watched)
	c.Accelerate = func(d *decode.Decoder) decode.Accelerator {
		if w.programs != nil {
			return Accelerate(d)
		}
		w.programs = &programs{plan: d.Plan}
		return w
	}
	if _, err := c.DecoderFor(target); err != nil {
		t.Fatal(err)
	}
	return w
}

func repeated(item string, n int) string { return "[" + strings.Repeat(item+",", n-1) + item + "]" }

type record struct {
	Name  string
	Ref   *string
	Count *int
	Nums  []int16
	Tags  []string
	Inner *record
	Any   any
	By    map[string]*record
}

const recordText = `{"Name":"größer \"x\"","Ref":"r","Count":12345678,"Nums":[1,-2],"Tags":["a","b"],"Inner":{"Name":"i"},` +
	`"Any":[1.5e3,"s",{"k":[true,null]}],"skipped":[{"a":"\u00e9"}],"By":{"k":{"Tags":[]}}}`

func TestInputNextToUnreadablePages(t *testing.T) {
	var pretty bytes.Buffer
	if err := json.Indent(&pretty, []byte(repeated(recordText, 4)), "", "    "); err != nil {
		t.Fatal(err)
	}
	docs := []string{repeated(recordText, 7), pretty.String(), `["` + strings.Repeat("é", 600) + `"]`, `"é` + strings.Repeat(`\u00e9`, 200) + `"`,
		strings.Repeat("[", 600) + strings.Repeat("]", 600), `[{"x":` + strings.Repeat("[", 60) + strings.Repeat(" ", 900) + "1.5e3" + strings.Repeat("]", 60) + "}]"}
	region, stride := guardpage.New(t, 8192), 1
	if testing.Short() {
		stride = 5
	}
	engines.Each(t, func(t *testing.T) {
		for _, doc := range docs {
			for end := len(doc); end >= 0; end -= stride {
				region.Each([]byte(doc[:end]), func(placed []byte) {
					for _, target := range []any{new([]record), new(any)} {
						p := document(placed, target, decode.FixUTF8|decode.Options(end)&decode.Borrow)
						if isSyntax := p != nil && p.Cause == decode.Syntax; isSyntax != (end < len(doc)) {
							t.Fatalf("%s: %+v", placed, p)
						}
					}
				})
			}
		}
	})
}

var checkedCollector = []string{"GODEBUG=gccheckmark=1,clobberfree=1", "GOGC=1"}

func TestDecodingUnderConstantCollection(t *testing.T) {
	if !engines.InChild(t, checkedCollector...) {
		return
	}
	engines.CollectConstantly(t)
	// Each key comes twice, so that pointers are replaced and cleared as well as set.
	again := recordText[:len(recordText)-1] + `,"Inner":null,"Tags":[],"Any":null,` + recordText[1:]
	doc := []byte(repeated(again, 60))
	var want []record
	if err := json.Unmarshal(doc, &want); err != nil {
		t.Fatal(err)
	}
	engines.Each(t, func(t *testing.T) {
		var wg sync.WaitGroup
		for range 4 {
			wg.Go(func() {
				var got []record
				for round := range 30 {
					if round%3 == 0 {
						got = nil
					}
					if p := document(doc, &got, decode.FixUTF8); p != nil || !reflect.DeepEqual(got, want) {
						t.Errorf("round %d: %+v", round, p)
					}
				}
			})
		}
		wg.Wait()
	})
}

// A goroutine whose stack has been scanned takes a string out of the heap, and
// then has it overwritten. Only the write barrier on that store keeps the
// string alive, so this fails if machine code bypasses the log.
func TestReplacedStringsStayAlive(t *testing.T) {
	if !engines.InChild(t, checkedCollector...) {
		return
	}
	type link struct {
		Text string
		next *link
	}
	// Only integers lead straight into the chain, so the collector takes its time to reach its far end.
	var addresses [8000]uintptr
	var chain *link
	for i := range addresses {
		chain = &link{next: chain}
		addresses[i] = addressOf(chain)
	}
	longChain = chain
	engines.CollectConstantly(t)
	const text = "a text that is too long for the tiny allocator"
	doc := []byte(`{"Text":"` + text + `"}`)
	engines.Each(t, func(t *testing.T) {
		for range 10 {
			var held [4096]string // on the stack, where stores have no barrier
			for i := range held {
				target := (*link)(toPointer(addresses[i]))
				held[i] = target.Text
				if p := document(doc, target, 0); p != nil {
					t.Fatal(p)
				}
			}
			runtime.GC()
			for i := range held {
				if held[i] != text && held[i] != "" {
					t.Fatalf("a string became %q", held[i])
				}
			}
		}
	})
}

var longChain any

// The box of a string in an interface may lie in a block, into which the collector does not look.
func TestBoxedStringsStayAlive(t *testing.T) {
	if !engines.InChild(t, checkedCollector...) {
		return
	}
	engines.CollectConstantly(t)
	var items []string
	for n := range 700 {
		items = append(items, `"`+strings.Repeat([]string{"a", "é", `\n`}[n%3], n*n%331%(1<<(n%9)))+`"`, strings.Repeat("1", 1+n%40))
	}
	doc := "[" + strings.Join(items, ",") + "]"
	var want []any
	dec := json.NewDecoder(strings.NewReader(doc))
	if dec.UseNumber(); dec.Decode(&want) != nil {
		t.Fatal("the test made bad JSON")
	}
	engines.Each(t, func(t *testing.T) {
		for round, opts := range slices.Repeat([]decode.Options{0, decode.Borrow, decode.ShareMemory}, 5) {
			var got []any
			mustDecode(t, doc, &got, opts|decode.UseNumber)
			for i := range got {
				if (i+round)%23 != 0 { // so that most blocks and texts have no other user
					got[i] = want[i]
				}
			}
			if engines.CollectAll(); !reflect.DeepEqual(got, want) {
				t.Fatalf("options %b: a string has changed", opts)
			}
		}
	})
}

func TestUndoSparesFieldsThatAreNotOurs(t *testing.T) {
	type guarded struct {
		mu    sync.Mutex
		Name  string
		Inner struct {
			mu sync.Mutex
			N  int
		}
		Ignored int `json:"-"`
	}
	engines.Each(t, func(t *testing.T) {
		got := guarded{Ignored: 7}
		got.mu.Lock()
		got.Inner.mu.Lock()
		p := document([]byte(`{"Name":"n","Inner":{"N":1},}`), &got, 0)
		if p == nil || got.Name != "" || got.Inner.N != 0 || got.Ignored != 7 || got.mu.TryLock() || got.Inner.mu.TryLock() {
			t.Errorf("got %+v, %+v", &got, p)
		}
	})
}

func TestSlicesDoNotReachTheirNeighbours(t *testing.T) {
	engines.Each(t, func(t *testing.T) {
		var got struct {
			Ints  [][]int
			Texts [][]string
			Raw   []json.RawMessage
			Data  [][]byte
		}
		mustDecode(t, `{"Ints":[[1],`+repeated("2", 3000)+`],"Texts":[["a"],`+repeated(`"b"`, 3000)+`],"Raw":[1,2],"Data":["QQ==","Qg=="]}`, &got, 0)
		for _, field := range reflect.ValueOf(got).Fields() {
			for _, list := range field.Seq2() {
				if list.Cap() != list.Len() {
					t.Errorf("%v has length %d and capacity %d", list.Type(), list.Len(), list.Cap())
				}
			}
		}
	})
}

func TestSuppliedSliceKeepsItsArray(t *testing.T) {
	engines.Each(t, func(t *testing.T) {
		array := [4]string{"a", "b", "c", "d"}
		got := array[:1]
		mustDecode(t, `["x","y"]`, &got, 0)
		if array != [4]string{"x", "y", "c", "d"} || len(got) != 2 || cap(got) != 4 {
			t.Errorf("got %q in %q", got, array)
		}
	})
}

func TestPooledStateKeepsNoResult(t *testing.T) {
	engines.Each(t, func(t *testing.T) {
		for range 5 {
			got := new(record)
			mustDecode(t, recordText, got, 0)
			inner, member := weak.Make(got.Inner), weak.Make(got.By["k"])
			runtime.GC() // one cycle leaves the pools as they are
			if inner.Value() != nil || member.Value() != nil {
				t.Fatal("a result is still reachable")
			}
		}
	})
}

func TestMachineCodeYields(t *testing.T) {
	engines.UseJIT(t, jit.Eager)
	const quanta = 16
	filler := strings.Repeat(" ", quanta*jit.Quantum)
	for _, doc := range []string{"[" + filler + "]", `[{"Name"` + filler + `:""}]`, `[{` + strings.Repeat(`"Count":1,`, len(filler)/10) + `"x":0}]`} {
		before := jit.Entries()
		mustDecode(t, doc, new([]record), 0)
		// A long run of space may be handed to Go, which is a return as well.
		if returns := jit.Entries() - before; returns < 2 || !strings.Contains(doc, `"Name"`) && returns < quanta {
			t.Errorf("%.12s: %d returns", doc, returns)
		}
	}
}

func TestTypesCompileOnlyWhenHot(t *testing.T) {
	engines.UseJIT(t, jit.Lazy)
	type late struct{ N int }
	type hot struct {
		N    int
		Late []late
	}
	c, d := watch(t, reflect.TypeFor[*hot](), 0)
	calls := 0
	for ; d.code[0].Load() == nil && calls < 1e5; calls++ {
		mustDecodeWith(t, c, `{"N":1}`, new(hot))
	}
	first := d.code[0].Load()
	if calls < 100 || first == nil {
		t.Fatalf("compiled: %v, after %d calls", first != nil, calls)
	}
	for range 10_000 {
		mustDecodeWith(t, c, `{"Late":[{"N":1}]}`, new(hot))
	}
	isUnplanned := func(site compile.Site) bool { return site.Exit == compile.Unplanned }
	before, after := slices.ContainsFunc(first.Sites, isUnplanned), slices.ContainsFunc(d.code[0].Load().Sites, isUnplanned)
	if !before || after {
		t.Errorf("a struct is left to Go: %v before it was hot, %v after", before, after)
	}
}
