package decoding

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"unsafe"

	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/native/decoding/orders"
	"github.com/machjson/machjson/internal/testkit/engines"
)

type ordered struct {
	ID    int    `json:"id"`
	Title string `json:"title"`
	Body  string
	Inner *struct{ A, B int }
	Rare  [][]int `json:"rare"`
}

// producerText has its keys in another order, in other spellings, and some that no field has.
const producerText = `{"x":1,"inner":{"b":2,"unwanted_member":[{}],"a":1},"\u0074itle" : "t","body":"b","id":7}`

// lookupsFor decodes doc into v, and returns how many keys machine code had to look up.
func lookupsFor(t *testing.T, c *decode.Settings, d *watched, doc string, v any) (lookups int) {
	t.Helper()
	d.run = func(r *runner, target unsafe.Pointer, i int) int {
		r.Lookups, r.patience = 0, 1<<30
		defer func() { lookups, r.patience = r.Lookups, 0 }()
		return r.Run(target, i)
	}
	mustDecodeWith(t, c, doc, v)
	d.run = nil
	return lookups
}

func train(t *testing.T, c *decode.Settings, item string) {
	t.Helper()
	for range 300 {
		mustDecodeWith(t, c, repeated(item, 100), new([]ordered))
	}
}

func watchOrdered(t *testing.T) (*decode.Settings, *watched) {
	t.Helper()
	return watch(t, reflect.TypeFor[*[]ordered](), 0)
}

func TestCodeLearnsTheOrderOfKeys(t *testing.T) {
	if jit.RaceDetector {
		t.Skip("under the race detector, sync.Pool drops states, and their counts of lookups, at random")
	}
	engines.UseJIT(t, jit.Lazy)
	c, d := watchOrdered(t)
	for _, item := range []string{producerText, "\n " + strings.NewReplacer(`":`, `": `, `,"`, ",\n  \"").Replace(producerText)} {
		train(t, c, item)
		var got []ordered
		if lookups := lookupsFor(t, c, d, repeated(item, 10), &got); lookups != 0 {
			t.Errorf("%q: %d lookups", item, lookups)
		}
		if last := got[9]; last.ID != 7 || last.Title != "t" || last.Body != "b" || *last.Inner != (struct{ A, B int }{1, 2}) {
			t.Errorf("%q: %+v", item, last)
		}
	}

	var got []ordered
	mustDecodeWith(t, c, `[{"rare":[[1],[2,3]],"id":1}]`, &got)
	if want := [][]int{{1}, {2, 3}}; !reflect.DeepEqual(got[0].Rare, want) || got[0].ID != 1 {
		t.Errorf("a field that the sample lacked: %+v", got)
	}
}

func TestLongUnknownValuesAreStillValidated(t *testing.T) {
	engines.UseJIT(t, jit.Eager)
	c, _ := watchOrdered(t)
	long := repeated("[1]", 200)
	train(t, c, `{"u":`+long+`,"id":7}`)
	for value, isValid := range map[string]bool{long: true, " " + long: true, `1`: true, `"x"`: true, long[1:]: false, `[1,]`: false, ``: false} {
		var got []ordered
		problem := c.Document([]byte(repeated(`{"u":`+value+`,"id":7}`, 20)), &got)
		if (problem == nil) != isValid || isValid && got[19].ID != 7 {
			t.Errorf("%.20s: got %+v, %+v", value, got, problem)
		}
	}
}

func TestLearntKeysObeyTheOptions(t *testing.T) {
	engines.UseJIT(t, jit.Eager)
	c, _ := watchOrdered(t)
	strict, inExactCase := *c, *c
	strict.Options, inExactCase.Options = decode.RejectUnknown, decode.CaseSensitive
	doc := repeated(producerText, 2)
	train(t, c, producerText)
	if p := strict.Document([]byte(doc), new([]ordered)); p == nil || p.Cause != decode.UnknownField || p.Start != len(`[{`) {
		t.Errorf("an unknown key gave %+v", p)
	}
	train(t, &inExactCase, producerText)
	var exact, folded []ordered
	mustDecodeWith(t, &inExactCase, doc, &exact)
	mustDecodeWith(t, c, doc, &folded)
	if exact[1].Body != "" || exact[1].Inner != nil || exact[1].Title != "t" || folded[1].Body != "b" {
		t.Errorf("in exact case %+v, and in any %+v", exact[1], folded[1])
	}
}

func TestKeysInNoOrderAreSeldomCompiledFor(t *testing.T) {
	engines.UseJIT(t, jit.Lazy)
	c, _ := watchOrdered(t)
	r, members := rand.New(rand.NewPCG(1, 2)), []string{`"id":1`, `"title":""`, `"Body":""`, `"a":0`, `"b":0`, `"c":0`}
	items := make([]string, 2000)
	for i := range items {
		r.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
		items[i] = "{" + strings.Join(members, ",") + "}"
	}
	doc, before := "["+strings.Join(items, ",")+"]", jit.Installs()
	for range 200 { // about two million lookups
		mustDecodeWith(t, c, doc, new([]ordered))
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
	c, d := watch(t, target.Type(), 0)
	mustDecodeWith(t, c, doc.String(), target.Interface())
	before := len(d.code[0].Load().Sites)
	sample := new(orderSample)
	sample.Add(d.plan.Root, []byte(doc.String()), 0)
	d.reorder(sample)
	if after := len(d.code[0].Load().Sites); after > before+unknown {
		t.Errorf("%d keys took the code from %d sites to %d", unknown, before, after)
	}
	target.Elem().SetZero()
	if lookups := lookupsFor(t, c, d, doc.String(), target.Interface()); lookups > 1 || target.Elem().Field(0).Interface() != (small{7}) {
		t.Errorf("%d lookups gave %v", lookups, target.Elem().Field(0))
	}
}

func TestSampleGoesOnAfterLongContainers(t *testing.T) {
	type holder struct {
		List []int
		By   map[string]int
		Last int
	}
	_, d := watch(t, reflect.TypeFor[*holder](), 0)
	d.plan.Expand(100)
	for _, n := range []int{63, 64, 65, 1000} {
		var sample orders.Sample
		sample.Add(d.plan.Root, []byte(`{"By":{`+strings.Repeat(`"]":1, `, n-1)+`"":1 },"List":`+repeated("1", n)+`,"Last":1}`), 0)
		learnt := orders.Orders{}
		sample.Update(learnt)
		want := []orders.Step{{Text: `"By":`, Field: 1}, {Text: `"List":`, Field: 0}, {Text: `"Last":`, Field: 2}}
		if got := learnt[d.plan.Root]; !reflect.DeepEqual(got, want) {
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
	c, d := watchOrdered(t)
	train(t, c, producerText)
	program := d.code[0].Load()
	pieces, err := os.ReadFile(listing)
	if err != nil || d.reordered.Load() == 0 {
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
