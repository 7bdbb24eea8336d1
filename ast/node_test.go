package ast_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/machjson/machjson/ast"
	"github.com/machjson/machjson/internal/text/scan"
)

// eachTier runs f with and without the vector kernels, which open valid text differently.
func eachTier(t *testing.T, f func(*testing.T)) {
	t.Helper()
	for _, on := range []bool{true, false} {
		t.Run(fmt.Sprint("simd=", on), func(t *testing.T) {
			defer scan.SetSIMD(on)()
			f(t)
		})
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func wantRaw(t *testing.T, n *ast.Node, want string) {
	t.Helper()
	if got, err := n.Raw(); got != want || err != nil {
		t.Fatalf("Raw() = %.200q, %v; want %.200q", got, err, want)
	}
}

// members returns `"k0":0,"k1":1` and so on.
func members(n int) string {
	var b []byte
	for i := range n {
		b = strconv.AppendInt(append(strconv.AppendInt(append(b, `,"k`...), int64(i), 10), `":`...), int64(i), 10)
	}
	return string(b[1:])
}

// unchecked returns a node whose text has not been validated.
func unchecked(text string) ast.Node {
	s := ast.NewSearcher(text)
	s.ValidateJSON = false
	return must(s.GetByPath())
}

// copied returns a node that has its own copy of text.
func copied(text string) ast.Node { return must(ast.NewSearcher(text).GetByPathCopy()) }

func TestKeptChildStaysLive(t *testing.T) {
	for _, n := range []int{50, 500} { // within the first batch of children, and far past it
		root := ast.NewRaw(`{"a":[],` + members(n) + `}`)
		kept, last := root.Get("a"), strconv.Itoa(n-1)
		wantRaw(t, root.Get("k"+last), last)
		if err := kept.Add(ast.NewBool(true)); err != nil {
			t.Fatal(err)
		}
		wantRaw(t, &root, `{"a":[true],`+members(n)+`}`)
	}
}

func TestUnsetTwice(t *testing.T) {
	root := ast.NewRaw(`{"x":1,"y":2,"z":3}`)
	if !must(root.Unset("x")) || !must(root.Unset("z")) || must(root.Unset("z")) || must(root.Len()) != 1 {
		t.Error("wrong result of Unset or Len")
	}
	wantRaw(t, &root, `{"y":2}`)
}

func TestUntouchedTextKeepsItsSpelling(t *testing.T) {
	eachTier(t, func(t *testing.T) {
		list := ast.NewRaw("[7\n]")
		wantRaw(t, list.Index(0), "7")
		root := ast.NewRaw(` { "a" : [ 1.0 , 2 ] , "\u0062" : { "c" : "\u00e9" , "d" : 1E2 } } `)
		if got := must(root.GetByPath("b", "c").String()); got != "é" {
			t.Errorf("got %q", got)
		}
		wantRaw(t, &root, `{"a":[ 1.0 , 2 ],"b":{"c":"\u00e9","d":1E2}}`)
	})
}

func TestConversions(t *testing.T) {
	const failure = "any error"
	unsupported := ast.ErrUnsupportType
	tests := []struct {
		node   ast.Node
		method string
		want   any
	}{
		{ast.NewRaw(`"12"`), "Int64", int64(12)},
		{ast.NewRaw(`-1.9`), "Int64", int64(-1)},
		{ast.NewRaw(`"+7"`), "Int64", int64(7)},
		{ast.NewRaw(`true`), "Int64", int64(1)},
		{ast.NewRaw(`null`), "Int64", int64(0)},
		{ast.NewRaw(`9223372036854775807`), "Int64", int64(math.MaxInt64)},
		{ast.NewRaw(`-9223372036854775809`), "Int64", failure},
		{ast.NewRaw(`1e19`), "Int64", failure},
		{ast.NewRaw(`"NaN"`), "Int64", failure},
		{ast.NewAny(uint64(math.MaxUint64)), "Int64", failure},
		{ast.NewRaw(`"0x1p4"`), "Int64", failure},
		{ast.NewRaw(`"1e"`), "Int64", failure},
		{ast.NewRaw(`"."`), "Int64", failure},
		{ast.NewRaw(`"1e99999999999999999x"`), "Int64", failure},
		{ast.NewRaw(`1e99999999999999999999`), "Int64", failure},
		{ast.NewRaw(`0e99999999999999999999`), "Int64", int64(0)},
		{ast.NewRaw(`1e-99999999999999999999`), "Int64", int64(0)},
		{ast.NewRaw(`"007.5"`), "Int64", int64(7)},
		{ast.NewRaw(`-9223372036854775808.9`), "Int64", int64(math.MinInt64)},
		{ast.NewAny(float64(1 << 62)), "Int64", int64(1 << 62)},
		{ast.NewAny(float32(1 << 40)), "Int64", int64(1 << 40)},
		{ast.NewAny(float64(1 << 63)), "Int64", failure},
		{ast.NewAny(math.NaN()), "Int64", failure},
		{ast.NewRaw(`[]`), "Int64", unsupported},
		{ast.Node{}, "Int64", unsupported},
		{ast.NewRaw(`1.0`), "StrictInt64", failure},
		{ast.NewRaw(`"1"`), "StrictInt64", unsupported},
		{ast.NewAny(int8(-3)), "StrictInt64", int64(-3)},
		{ast.NewAny(1.0), "StrictInt64", unsupported},
		{ast.NewRaw(`"2.5"`), "Float64", 2.5},
		{ast.NewRaw(`1e999`), "Float64", failure},
		{ast.NewAny(float32(0.1)), "Float64", float64(float32(0.1))},
		{ast.NewRaw(`3`), "StrictFloat64", 3.0},
		{ast.NewAny(3), "StrictFloat64", unsupported},
		{ast.NewRaw(`false`), "Number", json.Number("0")},
		{ast.NewRaw(`"1e2"`), "Number", json.Number("1e2")},
		{ast.NewRaw(`"x"`), "Number", failure},
		{ast.NewRaw(`"NaN"`), "Number", failure},
		{ast.NewRaw(`"+1"`), "Number", failure},
		{ast.NewRaw(`"01"`), "Number", failure},
		{ast.NewRaw(`"0x1p4"`), "Number", failure},
		{ast.NewRaw(`""`), "Number", failure},
		{ast.NewRaw(`"1e999"`), "Number", json.Number("1e999")},
		{ast.NewAny(math.Inf(1)), "Number", failure},
		{ast.NewAny(json.Number("1,2")), "StrictNumber", failure},
		{ast.NewNumber("x"), "InterfaceUseNumber", failure},
		{ast.NewRaw(`1e-400`), "Bool", true},
		{ast.NewRaw(`1.50`), "StrictNumber", json.Number("1.50")},
		{ast.NewRaw(`"1"`), "StrictNumber", unsupported},
		{ast.NewRaw(`0.0`), "Bool", false},
		{ast.NewRaw(`"t"`), "Bool", true},
		{ast.NewRaw(`""`), "Bool", failure},
		{ast.NewAny(true), "StrictBool", true},
		{ast.NewRaw(`null`), "StrictBool", unsupported},
		{ast.NewRaw(`null`), "String", ""},
		{ast.NewRaw(`1.50`), "String", "1.50"},
		{ast.NewAny(false), "String", "false"},
		{ast.NewBytes([]byte("hi")), "StrictString", "aGk="},
		{ast.NewRaw(`1`), "StrictString", unsupported},
		{unchecked(`"\x"`), "String", failure},
		{ast.NewRaw(`"\n\n"`), "Len", 2},
		{ast.NewRaw(`[1,2,3]`), "Len", 3},
		{ast.NewRaw(`[1,2,3]`), "Cap", 3},
		{ast.NewNull(), "Len", 0},
		{ast.NewRaw(`1`), "Len", unsupported},
		{ast.NewRaw(`{"a":1,"a":[2]}`), "Map", map[string]any{"a": []any{2.0}}},
		{ast.NewRaw(`{"a":1}`), "MapUseNumber", map[string]any{"a": json.Number("1")}},
		{ast.NewRaw(`{}`), "Array", unsupported},
		{ast.NewRaw(`[1e999]`), "Array", failure},
		{ast.NewRaw(`[1]`), "ArrayUseNumber", []any{json.Number("1")}},
		{ast.NewAny([]any{1}), "Array", []any{1}},
		{ast.NewAny([]any{1}), "MapUseNode", unsupported},
		{ast.NewArray([]ast.Node{{}, ast.NewNull()}), "InterfaceUseNode", []ast.Node{ast.NewNull()}},
		{ast.NewObject([]ast.Pair{ast.NewPair("a", ast.NewNull())}), "MapUseNode", map[string]ast.Node{"a": ast.NewNull()}},
		{ast.NewAny(map[string]int{"<": 1}), "Raw", `{"<":1}`},
		{ast.NewAny((*ast.Node)(nil)), "Raw", `null`},
		{ast.NewAny(math.NaN()), "Raw", failure},
		{ast.NewString("\"\n"), "Raw", `"\"\n"`},
		{ast.NewNumber(`1,"admin":true`), "Raw", failure},
		{ast.Node{}, "Raw", ast.ErrNotExist},
		{ast.NewRaw(`1 2`), "Raw", failure},
	}
	for i, tt := range tests {
		out := reflect.ValueOf(&tt.node).MethodByName(tt.method).Call(nil)
		got := out[0].Interface()
		if err, failed := out[1].Interface().(error); failed {
			if got = err; tt.want == failure && out[0].IsZero() {
				continue
			}
		}
		if !reflect.DeepEqual(got, tt.want) {
			t.Errorf("case %d: %s() = %#v, want %#v", i, tt.method, got, tt.want)
		}
	}
}

func TestErrorsTravelAlongChains(t *testing.T) {
	root := ast.NewRaw(`{"a":[1],"none":null}`)
	for i, tt := range []struct {
		node *ast.Node
		want error
	}{
		{root.Get("b").Index(0).Get("c"), ast.ErrNotExist},
		{root.GetByPath("a", 1), ast.ErrNotExist},
		{root.GetByPath("a", -1), ast.ErrNotExist},
		{root.Index(2), ast.ErrNotExist},
		{root.GetByPath("none", "b"), ast.ErrNotExist},
		{root.GetByPath("none", 0, "b"), ast.ErrNotExist},
		{root.Get("none").IndexOrGet(0, "b"), ast.ErrNotExist},
		{root.GetByPath("a", "b", 0), ast.ErrUnsupportType},
		{root.GetByPath("a", 0, 0), ast.ErrUnsupportType},
	} {
		if _, err := tt.node.Int64(); err != tt.want || tt.node.Check() != tt.want || tt.node.Exists() { //nolint:errorlint // Callers use ==.
			t.Errorf("case %d: got %v, want %v", i, err, tt.want)
		}
	}
	if err := root.GetByPath("a", int64(0)).Check(); err == nil || !strings.Contains(err.Error(), "item 1 is int64") {
		t.Errorf("got %v", err)
	}
}

// Every method must accept a nil, a zero and an error node.
func TestNoMethodPanics(t *testing.T) {
	for _, fresh := range []func() *ast.Node{
		func() *ast.Node { return nil },
		func() *ast.Node { return new(ast.Node) },
		func() *ast.Node { return new(ast.NewRaw("!")) },
		func() *ast.Node { return new(unchecked(`{"a":[}]`)) },
		func() *ast.Node { return new(ast.NewAny(nil)) },
		func() *ast.Node { return new(ast.NewAny(make(chan int))) },
	} {
		for method := range reflect.TypeFor[*ast.Node]().Methods() {
			_, onValue := reflect.TypeFor[ast.Node]().MethodByName(method.Name)
			n := fresh()
			if n == nil && onValue {
				continue
			}
			args := []reflect.Value{reflect.ValueOf(n)}
			for i := 1; i < method.Type.NumIn(); i++ {
				args = append(args, reflect.Zero(method.Type.In(i)))
			}
			switch {
			case method.Type.IsVariadic():
				args[len(args)-1] = reflect.ValueOf("a")
			case method.Name == "ForEach":
				args[1] = reflect.ValueOf(ast.Scanner(func(ast.Sequence, *ast.Node) bool { return true }))
			case method.Name == "Format": // only package fmt has a State; see TestPrinting
				continue
			}
			out := method.Func.Call(args)
			isNull := n == nil && method.Name == "MarshalJSON"
			if len(out) == 2 && !isNull && !fresh().Valid() && out[1].Type() == reflect.TypeFor[error]() && out[1].IsNil() {
				t.Errorf("%s hides the error %v", method.Name, n.Check())
			}
		}
	}
}

func TestBadTextSurfacesWhenItIsReached(t *testing.T) {
	for _, before := range []int{1, 100} {
		root := unchecked(`{` + members(before) + `,"bad":talse,"z":1}`)
		for range 20 { // enough to build the index of keys
			wantRaw(t, root.Get(fmt.Sprint("k", before-1)), fmt.Sprint(before-1))
			_, lenErr := root.Len()
			_, rawErr := root.Raw()
			_, setErr := root.Set("new", ast.NewNull())
			for _, err := range []error{root.Get("z").Check(), root.Index(before).Check(), root.Load(), lenErr, rawErr, setErr} {
				if syntax, ok := errors.AsType[ast.SyntaxError](err); !ok || syntax.Src[syntax.Pos-1:][:5] != "talse" {
					t.Fatalf("got %v", err)
				}
			}
		}
	}
}

func TestFirstDuplicateWins(t *testing.T) {
	for _, size := range []int{1, 200} {
		root := ast.NewRaw(`{` + members(size) + `,"d":1,"d":2,"d":3}`)
		for range 20 {
			wantRaw(t, root.Get("d"), "1")
		}
		must(root.UnsetByIndex(size + 1))
		must(root.UnsetByIndex(size))
		wantRaw(t, root.Get("d"), "3")
		must(root.Unset("d"))
		if root.Get("d") != nil {
			t.Error("the key is still there")
		}
	}
}

func TestIterators(t *testing.T) {
	root := ast.NewRaw(`{` + members(100) + `}`)
	for key, value := range root.Members() {
		if must(value.Int64())%10 != 0 {
			must(root.Unset(key))
		}
	}
	var got []string
	it := must(root.Properties())
	for p := (ast.Pair{}); it.Next(&p); {
		got = append(got, fmt.Sprint(it.Pos(), "/", it.Len(), p.Key))
	}
	if len(got) != 10 || got[9] != "10/10k90" || it.HasNext() {
		t.Errorf("got %v", got)
	}
	if _, index := root.IndexOrGetWithIdx(0, "k30"); index != 3 {
		t.Errorf("got index %d", index)
	}
	list := ast.NewRaw(`[5,6,7]`)
	for i, element := range list.Elements() {
		if *element = ast.NewAny(i); i == 1 {
			break
		}
	}
	wantRaw(t, &list, `[0,1,7]`)
	var last *ast.Node
	for _, last = range root.Elements() {
	}
	if !errors.Is(last.Check(), ast.ErrUnsupportType) {
		t.Errorf("ranging over an object as an array gave %v", last.Check())
	}
}

func TestNodeThatContainsItself(t *testing.T) {
	list := ast.NewArray(nil)
	if err := list.Add(list); err != nil {
		t.Fatal(err)
	}
	_, rawErr := list.Raw()
	_, interfaceErr := list.Interface()
	if rawErr == nil || interfaceErr == nil || list.SortKeys(true) == nil {
		t.Error("a cycle must be an error")
	}
}

func TestResultsDoNotShareBuffers(t *testing.T) {
	data := []byte(`{"a":1}`)
	var n ast.Node
	if err := n.UnmarshalJSON(data); err != nil {
		t.Fatal(err)
	}
	clear(data)
	clear(must(n.MarshalJSON()))
	if n.UnmarshalJSON([]byte(`{`)) == nil {
		t.Error("invalid text was accepted")
	}
	wantRaw(t, &n, `{"a":1}`)
}

// An opening is a value that reads a node while it is encoded, as another goroutine might.
type opening struct{ node *ast.Node }

func (o opening) MarshalJSON() ([]byte, error) { return []byte("0"), o.node.Index(0).Check() }

func TestAContainerThatIsOpenedDuringMarshallingIsWrittenWhole(t *testing.T) {
	text := `{` + members(300) + `}`
	root := ast.NewArray([]ast.Node{ast.NewNull(), ast.NewRaw(text)})
	must(root.SetAnyByIndex(0, opening{root.Index(1)}))
	wantRaw(t, &root, `[0,`+text+`]`)
}

func TestConcurrentReaders(t *testing.T) {
	text := `{` + members(300) + `,"deep":` + strings.Repeat(`[`, 40) + `"` + strings.Repeat("x", 300) + `"` + strings.Repeat(`]`, 40) + `}`
	for round := range 40 {
		root := []func(string) ast.Node{ast.NewRawConcurrentRead, copied}[round%2](text)
		var wg sync.WaitGroup
		for g := range 6 {
			wg.Go(func() {
				for i := g; i < 300; i += 7 {
					if got, err := root.Get(fmt.Sprint("k", i)).Int64(); got != int64(i) || err != nil {
						t.Errorf("k%d: got %d, %v", i, got, err)
					}
				}
				deep := root.Index(300)
				for deep.TypeSafe() == ast.V_ARRAY && len(must(deep.ArrayUseNode())) == 1 {
					deep = deep.Index(0)
				}
				if must(deep.Len()) != 300 || must(root.Raw()) != text || len(must(root.Map())) != 301 {
					t.Error("wrong result")
				}
			})
		}
		wg.Wait()
	}
}
