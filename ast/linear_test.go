package ast_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/machjson/machjson/ast"
	"github.com/machjson/machjson/internal/text/scan"
)

const many = 20_000

func wantFewSearches(t *testing.T, n *ast.Node) {
	t.Helper()
	if got := ast.LongSearches(n); got == 0 || got > ast.SearchesToIndex+1 {
		t.Fatalf("%d searches have gone key by key", got)
	}
}

func TestManyLookups(t *testing.T) {
	root := ast.NewRaw(`{` + members(many) + `}`)
	for i := range many {
		if got := must(root.Get("k" + strconv.Itoa(i)).Int64()); got != int64(i) || root.Get("absent") != nil {
			t.Fatalf("k%d: got %d", i, got)
		}
	}
	wantFewSearches(t, &root)
}

func TestManyEdits(t *testing.T) {
	var object, list ast.Node
	for i := range many {
		must(object.Set(strconv.Itoa(i), ast.NewNull()))
		must(0, list.AddAny(i))
	}
	wantFewSearches(t, &object)
	for i := range many - 1 {
		must(object.Unset(strconv.Itoa(i)))
		must(object.Set("again", ast.NewNull()))
		must(0, object.Pop())
		must(list.UnsetByIndex(0))
		if object.IndexPair(0).Key != strconv.Itoa(i+1) || must(list.Index(0).Int64()) != int64(i+1) {
			t.Fatalf("wrong first child after %d removals", i+1)
		}
	}
	if got := ast.Holes(&list); got != many-1 {
		t.Errorf("only %d removals have left the other elements in place", got)
	}
	wantRaw(t, &list, "["+strconv.Itoa(many-1)+"]")
}

func TestWalkOfDeepDocument(t *testing.T) {
	const size, half = 1 << 10, scan.MaxDepth / 2
	text := strings.Repeat(`[1,{"k":`, half) + `"` + strings.Repeat("x", size) + `"` + strings.Repeat(`}]`, half)
	eachTier(t, func(t *testing.T) {
		for _, root := range []ast.Node{ast.NewRaw(text), unchecked(text), copied(text)} {
			n, passes := &root, 0
			for range half {
				if ast.SkipsItsText(n) {
					passes++
				}
				n = &must(n.ArrayUseNode())[1]
				n = n.Get("k")
			}
			if passes > 16 {
				t.Errorf("%d arrays have passed over the innermost string", passes)
			}
			if got := must(n.Len()); got != size {
				t.Errorf("the innermost string has %d bytes", got)
			}
		}
	})
}

// The first step must fail, or each of the levels would pass over all the others.
func TestUncheckedTextThatIsTooDeep(t *testing.T) {
	root := unchecked(strings.Repeat("[", 1<<20) + strings.Repeat("]", 1<<20))
	if err := root.Index(0).Check(); err == nil || !strings.Contains(err.Error(), "max depth") {
		t.Errorf("got %v", err)
	}
}

func TestManySetsOfKeysThatExist(t *testing.T) {
	root := ast.NewRaw(`{` + members(many) + `,` + members(many) + `}`)
	for i := range many {
		must(root.Set("k"+strconv.Itoa(i), ast.NewNull()))
	}
	wantFewSearches(t, &root)
	if got := strings.Count(must(root.Raw()), ":"); got != many {
		t.Errorf("%d members are left", got)
	}
}
