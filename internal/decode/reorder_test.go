package decode

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"
	"unsafe"

	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/testkit/engines"
)

type ordered struct {
	ID    int    `json:"id"`
	Title string `json:"title"`
	Body  string
	Inner *struct{ A, B int }
	Rare  [][]int `json:"rare"`
}

// forgetOrdered drops what earlier tests have taught the decoder.
func forgetOrdered() {
	d := defaultDecoder[*[]ordered]()
	d.programs, d.states = programs{}, sync.Pool{}
}

// producerText has its keys in another order, in other spellings, and some that no field has.
const producerText = `{"x":1,"inner":{"b":2,"unwanted_member":[{}],"a":1},"\u0074itle" : "t","body":"b","id":7}`

// lookupsFor decodes doc into v, and returns how many keys machine code had to look up.
func lookupsFor(t *testing.T, doc string, v any, opts Options) int {
	t.Helper()
	d, _ := Settings{Options: opts}.decoderFor(reflect.TypeOf(v))
	s := d.newState()
	s.Begin(len(doc))
	s.src, s.opts, s.patience = []byte(doc), opts, 1<<30
	if s.run(reflect.ValueOf(v).UnsafePointer(), 0) != len(doc) {
		t.Fatalf("%s: %+v", doc, s.problem)
	}
	return s.Lookups
}

func train(t *testing.T, item string, opts Options) {
	t.Helper()
	for range 300 {
		mustDecode(t, repeated(item, 100), new([]ordered), opts)
	}
}

func TestCodeLearnsTheOrderOfKeys(t *testing.T) {
	if jit.RaceDetector {
		t.Skip("under the race detector, sync.Pool drops states, and their counts of lookups, at random")
	}
	engines.UseJIT(t, jit.Lazy)
	forgetOrdered()
	for _, item := range []string{producerText, "\n " + strings.NewReplacer(`":`, `": `, `,"`, ",\n  \"").Replace(producerText)} {
		train(t, item, 0)
		var got []ordered
		if lookups := lookupsFor(t, repeated(item, 10), &got, 0); lookups != 0 {
			t.Errorf("%q: %d lookups", item, lookups)
		}
		if last := got[9]; last.ID != 7 || last.Title != "t" || last.Body != "b" || *last.Inner != (struct{ A, B int }{1, 2}) {
			t.Errorf("%q: %+v", item, last)
		}
	}

	var got []ordered
	mustDecode(t, `[{"rare":[[1],[2,3]],"id":1}]`, &got, 0)
	if want := [][]int{{1}, {2, 3}}; !reflect.DeepEqual(got[0].Rare, want) || got[0].ID != 1 {
		t.Errorf("a field that the sample lacked: %+v", got)
	}
}

func TestLearntKeysObeyTheOptions(t *testing.T) {
	engines.UseJIT(t, jit.Eager)
	forgetOrdered()
	doc := []byte(repeated(producerText, 2))
	train(t, producerText, 0)
	if p := Document(doc, new([]ordered), RejectUnknown); p == nil || p.Cause != UnknownField || p.Start != len(`[{`) {
		t.Errorf("an unknown key gave %+v", p)
	}
	train(t, producerText, CaseSensitive)
	var exact, folded []ordered
	mustDecode(t, string(doc), &exact, CaseSensitive)
	mustDecode(t, string(doc), &folded, 0)
	if exact[1].Body != "" || exact[1].Inner != nil || exact[1].Title != "t" || folded[1].Body != "b" {
		t.Errorf("in exact case %+v, and in any %+v", exact[1], folded[1])
	}
}

func TestKeysInNoOrderAreSeldomCompiledFor(t *testing.T) {
	engines.UseJIT(t, jit.Lazy)
	forgetOrdered()
	r, members := rand.New(rand.NewPCG(1, 2)), []string{`"id":1`, `"title":""`, `"Body":""`, `"a":0`, `"b":0`, `"c":0`}
	items := make([]string, 2000)
	for i := range items {
		r.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
		items[i] = "{" + strings.Join(members, ",") + "}"
	}
	doc, before := "["+strings.Join(items, ",")+"]", jit.Installs()
	for range 200 { // about two million lookups
		mustDecode(t, doc, new([]ordered), 0)
	}
	if made := jit.Installs() - before; made < 2 || made > 9 {
		t.Errorf("code was made %d times", made)
	}
}

// A small struct is written out at each use. Its learnt keys must not be, or a sender could multiply them.
func TestLearntKeysAreCompiledOnce(t *testing.T) {
	engines.UseJIT(t, jit.Eager)
	type small struct{ A int }
	const uses, unknown = 50, 400
	var fields []reflect.StructField
	for i := range uses {
		fields = append(fields, reflect.StructField{Name: fmt.Sprint("F", i), Type: reflect.TypeFor[small]()})
	}
	var doc strings.Builder
	doc.WriteString(`{"F0":{"A":7`)
	for i := range unknown {
		fmt.Fprintf(&doc, `,"%d":0`, i)
	}
	doc.WriteString("}}")

	target := reflect.New(reflect.StructOf(fields))
	d, _ := Settings{}.decoderFor(target.Type())
	d.programs = programs{}
	mustDecode(t, doc.String(), target.Interface(), 0)
	before := len(d.programs.code[0].Load().Sites)
	sample := new(orderSample)
	sample.Add(d.plan.Root, []byte(doc.String()), 0)
	d.reorder(sample)
	if after := len(d.programs.code[0].Load().Sites); after > before+unknown {
		t.Errorf("%d keys took the code from %d sites to %d", unknown, before, after)
	}
	target.Elem().SetZero()
	if lookups := lookupsFor(t, doc.String(), target.Interface(), 0); lookups > 1 || target.Elem().Field(0).Interface() != (small{7}) {
		t.Errorf("%d lookups gave %v", lookups, target.Elem().Field(0))
	}
}

func TestSampleGoesOnAfterLongContainers(t *testing.T) {
	type holder struct {
		List []int
		By   map[string]int
		Last int
	}
	d := defaultDecoder[*holder]()
	d.plan.Expand(100)
	for _, n := range []int{63, 64, 65, 1000} {
		var sample plan.Sample
		sample.Add(d.plan.Root, []byte(`{"By":{`+strings.Repeat(`"]":1, `, n-1)+`"":1 },"List":`+repeated("1", n)+`,"Last":1}`), 0)
		orders := plan.Orders{}
		sample.Update(orders)
		want := []plan.Step{{Text: `"By":`, Field: 1}, {Text: `"List":`, Field: 0}, {Text: `"Last":`, Field: 2}}
		if got := orders[d.plan.Root]; !reflect.DeepEqual(got, want) {
			t.Errorf("with %d items: %+v", n, got)
		}
	}
}

func TestInputStaysOutOfExecutableMemory(t *testing.T) {
	if jit.RaceDetector {
		t.Skip("under the race detector, sync.Pool drops states, and their counts of lookups, at random")
	}
	listing := filepath.Join(t.TempDir(), "map")
	t.Setenv("MACHJSON_JIT_MAP", listing)
	engines.UseJIT(t, jit.Eager)
	forgetOrdered()
	train(t, producerText, 0)
	d := defaultDecoder[*[]ordered]()
	program := d.programs.code[0].Load()
	pieces, err := os.ReadFile(listing)
	if err != nil || d.programs.reordered.Load() == 0 {
		t.Fatalf("nothing was learnt, or the code is not listed: %v", err)
	}
	var code []byte
	for line := range strings.Lines(string(pieces)) {
		var address, size uintptr
		if _, err := fmt.Sscanf(line, "%x %x", &address, &size); err != nil {
			t.Fatal(err)
		}
		if address == program.Gate { // earlier code may have had this address too
			code = nil
		}
		if address == program.Gate+uintptr(len(code)) {
			code = unsafe.Slice((*byte)(toPointer(program.Gate)), uintptr(len(code))+size)
		}
	}
	if !bytes.Contains(code, []byte("title")) || bytes.Contains(code, []byte("want")) || bytes.Contains(code, []byte("memb")) {
		t.Error("the code should hold the names of fields, and no others")
	}
	runtime.KeepAlive(program)
}
