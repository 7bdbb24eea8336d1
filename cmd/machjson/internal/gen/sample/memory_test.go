package sample

import (
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/machjson/machjson/easyjson/jlexer"
)

const smallParts = `{"Text":"text","Interned":"interned","Number":12,"Pointer":"pointer","Texts":["a"],"Numbers":[1,2],"Bytes":"AQI=",` +
	`"Map":{"k":"v"},"Any":["a"],"Raw":[1],"Standard":[2],"Optional":"optional","Children":[{}],"unknown":"member"}`

func liveHeap() int {
	runtime.GC()
	runtime.GC() // which empties the pools
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestAKeptPartHoldsLittleOfItsNeighbours(t *testing.T) {
	large := `"` + strings.Repeat("x", 3000) + `"`
	bulky := `{"Texts":[` + large + `],"Numbers":[3],"Any":[` + large + `],"Children":[{"Text":` + large + `}]}`
	escaped := `{"Text":"` + strings.Repeat(`\u0061`, 200) + `"}`
	for _, more := range []string{``, `,{"Links":["a method runs"]}`} {
		data := []byte(`{"Children":[` + strings.Repeat(bulky+",", 5) + smallParts + "," + escaped + strings.Repeat(","+bulky, 5) + more + `]}`)
		for name, part := range map[string]func(small, escaped *Parts) any{
			"string":   func(p, _ *Parts) any { return p.Text },
			"escaped":  func(_, p *Parts) any { return p.Text },
			"interned": func(p, _ *Parts) any { return p.Interned },
			"number":   func(p, _ *Parts) any { return p.Number },
			"pointer":  func(p, _ *Parts) any { return p.Pointer },
			"strings":  func(p, _ *Parts) any { return p.Texts },
			"numbers":  func(p, _ *Parts) any { return p.Numbers },
			"structs":  func(p, _ *Parts) any { return p.Children },
			"map":      func(p, _ *Parts) any { return p.Map },
			"any":      func(p, _ *Parts) any { return p.Any },
			"raw":      func(p, _ *Parts) any { return p.Raw },
			"unknown":  func(p, _ *Parts) any { return p.UnknownFieldsProxy },
		} {
			kept, before := make([]any, 0, 100), liveHeap()
			for range cap(kept) {
				var p Parts
				if err := p.UnmarshalJSON(data); err != nil {
					t.Fatal(err)
				}
				kept = append(kept, part(&p.Children[5], &p.Children[6]))
			}
			const itself = 512 // the largest of these parts, with room for what the runtime allocates meanwhile
			if held := (liveHeap() - before) / len(kept); held > itself+256 {
				t.Errorf("%s%s: %d bytes are held", name, more, held)
			}
			runtime.KeepAlive(kept)
		}
	}
}

func TestNothingChangesWithTheInputOrALaterCall(t *testing.T) {
	var got, want Parts
	data := []byte(smallParts)
	if err := got.UnmarshalJSON(data); err != nil {
		t.Fatal(err)
	}
	copy(data, strings.NewReplacer("1", "7", "2", "8", `"a"`, `"z"`, `"v"`, `"w"`).Replace(smallParts))
	if err := new(Parts).UnmarshalJSON(data); err != nil {
		t.Fatal(err)
	}
	clear(data)
	if err := want.UnmarshalJSON([]byte(smallParts)); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v, %v", got, want, err)
	}
}

func TestAMethodMayKeepItsReceiver(t *testing.T) {
	for _, n := range []int{1, 3, 500} {
		liveHeap() // so that the first call meets a new workspace
		var all []*Parts
		for call := range 3 {
			links := strings.Repeat(fmt.Sprintf(`,"call %d"`, call), n)[1:]
			l := jlexer.Lexer{Data: []byte(`{"Children":[{"Text":1},{},{"Children":[{"Links":[` + links + `]}]}]}`), UseMultipleErrors: true}
			p := new(Parts)
			Calls = 0
			if p.UnmarshalEasyJSON(&l); !l.Ok() || len(l.GetNonFatalErrors()) != 1 || Calls != n {
				t.Fatalf("%d links: %d calls, %v, %v", n, Calls, l.Error(), l.GetNonFatalErrors())
			}
			all = append(all, p)
		}
		for _, p := range all {
			links := p.Children[2].Children[0].Links
			for _, link := range links {
				if link.Self.Text != link.Text {
					t.Fatalf("the receiver of %q now holds %q", link.Text, link.Self.Text)
				}
			}
			if last := &links[n-1]; last.Self != last {
				t.Errorf("the last of %d links has moved", n)
			}
		}
	}
}
