package ast_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/machjson/machjson/ast"
)

func liveHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // empties the pools
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestAKeyOfACopyLeavesTheOtherMembersUncopied(t *testing.T) {
	const count = 15
	text := `{` + members(count) + `,"long":"` + strings.Repeat("x", 300) + `"}`
	var root ast.Node
	var early *ast.Node
	allocations := testing.AllocsPerRun(5, func() {
		root = copied(text)
		if early = root.Get("k11"); root.Get("absent") != nil || root.Get("k11") != early {
			t.Error("wrong lookup")
		}
	})
	if allocations >= count {
		t.Errorf("%v allocations", allocations)
	}
	if *early = ast.NewNull(); root.Index(11) != early || root.Get("k11") != early {
		t.Error("the member has been copied again")
	}
	wantRaw(t, &root, strings.Replace(text, `:11`, `:null`, 1))
}

func TestAKeptPartOfACopyHoldsLittle(t *testing.T) {
	bulk := `"bulk":[` + strings.Repeat(`"a note that nobody keeps",`, 2000) + `0]`
	text := `{"id":"seven","n":7,"small":{"a":["b"]},` + members(100) + `,"inner":{"id":"eight",` + bulk + `},` + bulk + `}`
	for name, keep := range map[string]func(root *ast.Node) any{
		"String":       func(root *ast.Node) any { return must(root.Get("id").String()) },
		"Number":       func(root *ast.Node) any { return must(root.Get("n").Number()) },
		"Raw":          func(root *ast.Node) any { return must(root.Get("small").Raw()) },
		"a child":      func(root *ast.Node) any { return root.Get("small") },
		"a late child": func(root *ast.Node) any { return root.Get("k99") },
		"a grandchild": func(root *ast.Node) any { return root.GetByPath("inner", "id") },
		"a key":        func(root *ast.Node) any { return root.IndexPair(0).Key },
		"a copy":       func(root *ast.Node) any { return must(root.MapUseNode())["small"] },
		"of a raw map": func(root *ast.Node) any { return must(root.Map())["id"] },
		"of a map":     func(root *ast.Node) any { must(0, root.Load()); return must(root.Map())["id"] },
		"an error":     func(*ast.Node) any { return new(ast.Node).UnmarshalJSON([]byte(text[:len(text)-1])) },
	} {
		kept := make([]any, 100)
		before := liveHeap()
		for i := range kept {
			root := copied(text)
			if i%2 == 0 {
				must(0, root.UnmarshalJSON([]byte(text)))
			}
			kept[i] = keep(&root)
		}
		if held := (liveHeap() - before) / len(kept); held > 1024 {
			t.Errorf("%s holds %d bytes", name, held)
		}
		runtime.KeepAlive(kept)
	}
}
