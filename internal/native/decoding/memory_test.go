package decoding

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/testkit/engines"
)

func liveBytes() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the second empties the pools
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// A keeping decodes a document and keeps one small part of the result.
type keeping struct {
	name, doc string
	keep      func(t *testing.T, doc string, opts decode.Options) any
}

func keepingOf[T any](name, doc string, part func(*T) any) keeping {
	return keeping{name, doc, func(t *testing.T, doc string, opts decode.Options) any {
		t.Helper()
		v := new(T)
		mustDecode(t, doc, v, opts)
		return part(v)
	}}
}

// held returns the bytes that one kept part holds, on average.
func (k keeping) held(t *testing.T, opts decode.Options) int {
	t.Helper()
	k.keep(t, k.doc, opts) // plans and compiles
	kept := make([]any, 8)
	before := liveBytes()
	for i := range kept {
		kept[i] = k.keep(t, k.doc, opts)
	}
	defer runtime.KeepAlive(kept)
	return (liveBytes() - before) / len(kept)
}

// keepings puts a small value before and after a neighbour of about a megabyte, for each way in
// which values share a block.
func keepings() (all []keeping) {
	type item struct {
		Text string
		Data []byte
		Raw  json.RawMessage
		Ints []int
		By   map[string]int
	}
	type lists[T any] struct{ Small, Large []T }
	long := `"` + strings.Repeat("AAAA", 1<<18) + `"`
	medium := `"` + strings.Repeat("m", 2000) + `"`
	var members []string
	for i := range 30_000 {
		members = append(members, fmt.Sprintf(`"%d":0`, i))
	}
	for _, order := range []string{`{"Small":%s,"Large":%s}`, `{"Large":%[2]s,"Small":%[1]s}`} {
		doc := func(small, large string) string { return fmt.Sprintf(order, small, large) }
		member := func(v *map[string]any) any { return (*v)["Small"] }
		all = append(all,
			keepingOf("pointer to string", doc(`"a"`, long), func(v *struct{ Small, Large *string }) any { return v.Small }),
			keepingOf("string in any", doc(`"a"`, long), member),
			keepingOf("list in any", doc(`["a"]`, `[`+long+`]`), member),
			keepingOf("list beside numbers in any", doc(`[1]`, repeated("1.5", 50_000)), member),
			keepingOf("list beside a map in any", doc(`[1]`, `[[{`+strings.Join(members, ",")+`}]]`), member),
			keepingOf("string beside many in any", doc(`"a"`, repeated(medium, 500)), member),
			keepingOf("strings", doc(`["a"]`, `["b",`+long+`,"c"]`), func(v *lists[string]) any { return v.Small }),
			keepingOf("many strings", doc(`["a"]`, repeated(medium, 500)), func(v *lists[string]) any { return v.Small }),
			keepingOf("pointers to many", doc(`["a"]`, repeated(medium, 500)), func(v *lists[*string]) any { return v.Small[0] }),
		)
		for _, large := range []string{
			`"Text":` + long, `"Data":` + long, `"Raw":` + long, `"Ints":` + repeated("1", 1<<17), `"By":{` + strings.Join(members, ",") + `}`,
		} {
			all = append(all, keepingOf("structs with "+large[:6], doc(`[{}]`, `[{`+large+`}]`), func(v *lists[item]) any { return v.Small }))
		}
	}
	return all
}

// keptBound allows for the small value itself, a block of 256 bytes for each of its pieces, and the runtime's own doings.
const keptBound = 2 << 10

func TestKeptValueHoldsNoLargeNeighbour(t *testing.T) {
	engines.Each(t, func(t *testing.T) {
		for i, k := range keepings() {
			if testing.Short() && i%3 != 0 {
				continue
			}
			if held := k.held(t, 0); held > keptBound {
				t.Errorf("%s: %d bytes are held, for %.20s", k.name, held, k.doc)
			}
		}
	})
}

// lateElement keeps a late element of a long list, where blocks have reached their full size.
func lateElement[T any](name, large, small string) keeping {
	doc := "[" + strings.Repeat(large+","+small+",", 80) + large + "]"
	return keepingOf(name, doc, func(list *[]T) any { return (*list)[len(*list)-40] })
}

func TestKeptValueHoldsLittleAfterRareKinds(t *testing.T) {
	type Wide struct{ P [4000]int64 }
	type embedding struct{ *Wide }
	type quoted struct {
		S string `json:",string"`
	}
	type withMap struct {
		Rest map[string]int `json:",embed"` //nolint:staticcheck // Go 1.27 has this option
	}
	type withRaw struct {
		Rest json.RawMessage `json:",embed"` //nolint:staticcheck // Go 1.27 has this option
	}
	digits := strings.Repeat("1", 30_000)
	medium := `"` + digits[:2800] + `"`
	all := []keeping{
		lateElement[[]embedding]("embedded pointer", `[{"P":[]}]`, `[{}]`),
		lateElement[[]quoted]("string option", `[{"S":"\"`+digits+`\""}]`, `[{}]`),
		lateElement[[]json.Number]("number in a string", `["`+digits+`"]`, `[1]`),
		lateElement[[]withMap]("fallback map", `[{"`+digits+`":1}]`, `[{}]`),
		lateElement[[]withRaw]("fallback raw", `[{"a":`+digits+`}]`, `[{}]`),
		keepingOf("beside a large fallback", `[[{}],[{"a":`+strings.Repeat(digits, 30)+`}]]`, func(list *[][]withRaw) any { return (*list)[0] }),
		keepingOf("strings in an any", "["+strings.Repeat(medium+",", 1200)+"1]", func(list *[]any) any { return (*list)[1200] }),
		keepingOf("one after long ones", "["+strings.Repeat(repeated(`""`, 400)+",", 9)+`[""]]`, func(list *[][]string) any { return (*list)[9] }),
		keepingOf("one with a method after long ones", "["+strings.Repeat(repeated(`""`, 400)+",", 9)+`[""]]`, func(list *[][]quietText) any { return (*list)[9] }),
		keepingOf("escapes", `"`+strings.Repeat(`\u0041`, 1000)+`"`, func(s *string) any { return *s }),
		keepingOf("repeated keys", `{`+strings.Repeat(`"a":"",`, 2000)+`"b":""}`, func(m *map[string]string) any { return *m }),
	}
	engines.Each(t, func(t *testing.T) {
		for _, k := range all {
			if held := k.held(t, 0); held > keptBound {
				t.Errorf("%s: %d bytes are held", k.name, held)
			}
		}
	})
}

type quietText struct{ text string }

func (q *quietText) UnmarshalText(text []byte) error {
	q.text = string(text)
	return nil
}

func TestKeptValueHoldsOneSmallBlock(t *testing.T) {
	doc := repeated(recordText, 300)
	engines.Each(t, func(t *testing.T) {
		for _, k := range []keeping{
			keepingOf("string", doc, func(v *[]record) any { return (*v)[150].Name }),
			keepingOf("pointer to string", doc, func(v *[]record) any { return (*v)[150].Ref }),
			keepingOf("pointer to int", doc, func(v *[]record) any { return (*v)[150].Count }),
			keepingOf("numbers", doc, func(v *[]record) any { return (*v)[150].Nums }),
			keepingOf("strings", doc, func(v *[]record) any { return (*v)[150].Tags }),
			keepingOf("any", doc, func(v *[]record) any { return (*v)[150].Any }),
		} {
			if held := k.held(t, 0); held > keptBound {
				t.Errorf("%s: %d bytes are held", k.name, held)
			}
		}
	})
}

func TestSharedStringHoldsOneBlock(t *testing.T) {
	k := keepingOf("string", repeated(recordText, 5000), func(v *[]record) any { return (*v)[2500].Name })
	engines.Each(t, func(t *testing.T) {
		if held := k.held(t, decode.ShareMemory); held > 12<<10 {
			t.Errorf("%d bytes are held", held)
		}
	})
}

// A finalizer on a pointer into a block would be fatal, or would wait for the whole block.
func TestFinalizersRun(t *testing.T) {
	type entry struct{ Name string }
	type target struct {
		Plain  []*entry
		Method []*keeper
		Texts  []*string
		Lists  [][]entry
	}
	const n = 50
	doc := `{"Plain":` + repeated(`{"Name":"n"}`, n) + `,"Method":` + repeated(`"x"`, n) +
		`,"Texts":` + repeated(`"x"`, n) + `,"Lists":` + repeated(`[{}]`, n) + `}`
	engines.Each(t, func(t *testing.T) {
		for opts, want := range map[decode.Options]int{decode.ShareMemory: 2 * n, 0: 4 * n} {
			ran, got := make(chan bool, want), new(target)
			mustDecode(t, doc, got, opts)
			for i := range n {
				runtime.SetFinalizer(got.Plain[i], func(*entry) { ran <- true })
				runtime.SetFinalizer(got.Method[i], func(*keeper) { ran <- true })
				if opts == 0 {
					runtime.SetFinalizer(got.Texts[i], func(*string) { ran <- true })
					runtime.SetFinalizer(&got.Lists[i][0], func(*entry) { ran <- true })
				}
			}
			keptReceivers = nil
			for try := 0; try < 1000 && len(ran) < want; try++ {
				runtime.GC()
			}
			if len(ran) != want {
				t.Errorf("with options %d, %d of %d finalizers ran", opts, len(ran), want)
			}
		}
	})
}

// Each field is a pool of its own, with a size hint of its own.
func TestHintsCannotMakeASmallCallAllocateMuch(t *testing.T) {
	if jit.RaceDetector {
		t.Skip("under the race detector, sync.Pool drops states at random")
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	var list []reflect.StructField
	var teacher, few []string
	for i := range 40 {
		elem := reflect.StructOf([]reflect.StructField{{Name: "Texts", Type: reflect.ArrayOf(10+i, reflect.TypeFor[string]())}})
		name := fmt.Sprint("F", i)
		list = append(list, reflect.StructField{Name: name, Type: reflect.SliceOf(elem)}, reflect.StructField{Name: "P" + name, Type: reflect.SliceOf(reflect.PointerTo(elem))})
		teacher = append(teacher, fmt.Sprintf(`"%s":%s,"P%[1]s":%[2]s`, name, repeated("{}", 200)))
		few = append(few, fmt.Sprintf(`"%s":[{}],"P%[1]s":[{}]`, name))
	}
	typ := reflect.StructOf(list)
	allocated := func(f func(target any)) int {
		target := reflect.New(typ).Interface()
		return engines.AllocatedBy(func() { f(target) })
	}
	engines.Each(t, func(t *testing.T) {
		padded := `{"F39":` + repeated("{}", 12) + `,"padding":"` + strings.Repeat(" ", 20_000) + `"}`
		for _, doc := range []string{`{}`, `{"F0":[{}]}`, "{" + strings.Join(few, ",") + "}", padded} {
			data := []byte(doc)
			for range 3 {
				mustDecode(t, "{"+strings.Join(teacher, ",")+"}", reflect.New(typ).Interface(), 0)
				_ = json.Unmarshal(data, reflect.New(typ).Interface())
			}
			got := allocated(func(target any) { document(data, target, 0) })
			want := allocated(func(target any) { _ = json.Unmarshal(data, target) })
			if got > 4*max(want, len(doc))+4<<10 {
				t.Errorf("%.30s: %d bytes against %d, for %d of input", doc, got, want, len(doc))
			}
		}
	})
}

func TestEmptyMapsAndRepeatedKeysAllocateLittle(t *testing.T) {
	type wide struct {
		Numbers [120]int64
		Text    quietText
	}
	engines.Each(t, func(t *testing.T) {
		expectModest[[]map[string]wide](t, repeated("{}", 5000))
		expectModest[[]map[string][12]int](t, repeated("{"+strings.Repeat(`"":[],`, 500)+`"":[]}`, 40))
	})
}

// expectModest checks the bound on allocation that docs/limits.md states.
func expectModest[T any](t *testing.T, doc string) {
	t.Helper()
	data, got := []byte(doc), math.MaxInt
	for range 4 { // the first call plans and compiles
		got = min(got, engines.AllocatedBy(func() { document(data, new(T), 0) }))
	}
	want := engines.AllocatedBy(func() { _ = json.Unmarshal(data, new(T)) })
	if got > 4*max(want, len(doc))+4<<10+200<<10 {
		t.Errorf("%.30s: %d bytes against %d, for %d of input", doc, got, want, len(doc))
	}
}

// Small inputs share a block of bytes with the calls after them, however those end.
func TestLaterCallsLeaveEarlierResultsAlone(t *testing.T) {
	type record struct {
		Text  string
		Count *int
		Sizes []int16
		Data  []byte
	}
	engines.Each(t, func(t *testing.T) {
		for _, opts := range []decode.Options{decode.FixUTF8, decode.FixUTF8 | decode.ShareMemory} {
			var got, want []record
			for n := range 3000 {
				doc := fmt.Sprintf(`{"Text":"%s\n","Count":%d,"Sizes":[%d,1],"Data":"AQID"}`, strings.Repeat("é", n%70), n, n)
				var ours, theirs record
				mustDecode(t, doc, &ours, opts)
				if err := json.Unmarshal([]byte(doc), &theirs); err != nil {
					t.Fatal(err)
				}
				got, want = append(got, ours), append(want, theirs)
				if n%7 == 0 && document([]byte(doc[:n%len(doc)]), new(record), opts) == nil {
					t.Fatalf("%q was accepted", doc[:n%len(doc)])
				}
			}
			if !reflect.DeepEqual(got, want) {
				t.Errorf("options %b: an earlier result has changed", opts)
			}
		}
	})
}

// By default an array is made as long as the last slices were. Those that are open at once must not all get that much.
func TestOpenSlicesCannotAllTakeLongArrays(t *testing.T) {
	type nest []nest
	const depth = 2000
	for _, length := range []int{40, 300} {
		long := repeated("[]", length)
		data := []byte("[" + strings.Repeat(long+",", 40) + strings.Repeat("[", depth) + strings.Repeat("]", depth) + "]")
		var want, got nest
		bound := 4*engines.AllocatedBy(func() { _ = json.Unmarshal(data, &want) }) + 4<<10
		engines.Each(t, func(t *testing.T) {
			mustDecode(t, string(data), new(nest), 0) // plans and compiles
			got = nil
			if bytes := engines.AllocatedBy(func() { document(data, &got, 0) }); bytes > bound || !reflect.DeepEqual(got, want) {
				t.Errorf("after slices of %d: %d bytes against a bound of %d, or a wrong result", length, bytes, bound)
			}
		})
	}
}
