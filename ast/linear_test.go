package ast_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/machjson/machjson/ast"
	"github.com/machjson/machjson/internal/testkit/engines"
	"github.com/machjson/machjson/internal/text/scan"
)

// These tests take well under a second each. At quadratic cost they would run for minutes.

const many = 200_000

func TestManyLookups(t *testing.T) {
	engines.ExpectLinear(t)
	root := ast.NewRaw(`{` + members(many) + `}`)
	for i := range many {
		if got := must(root.Get("k" + strconv.Itoa(i)).Int64()); got != int64(i) || root.Get("absent") != nil {
			t.Fatalf("k%d: got %d", i, got)
		}
	}
}

func TestManyEdits(t *testing.T) {
	engines.ExpectLinear(t)
	var object, list ast.Node
	for i := range many {
		must(object.Set(strconv.Itoa(i), ast.NewNull()))
		must(0, list.AddAny(i))
	}
	for i := range many - 1 {
		must(object.Unset(strconv.Itoa(i)))
		must(object.Set("again", ast.NewNull()))
		must(0, object.Pop())
		must(list.UnsetByIndex(0))
		if object.IndexPair(0).Key != strconv.Itoa(i+1) || must(list.Index(0).Int64()) != int64(i+1) {
			t.Fatalf("wrong first child after %d removals", i+1)
		}
	}
	wantRaw(t, &list, "["+strconv.Itoa(many-1)+"]")
}

func TestWalkOfDeepDocument(t *testing.T) {
	engines.ExpectLinear(t)
	size := engines.Rounds(16 << 20)
	half := scan.MaxDepth / 2
	text := strings.Repeat(`[1,{"k":`, half) + `"` + strings.Repeat("x", size) + `"` + strings.Repeat(`}]`, half)
	eachTier(t, func(t *testing.T) {
		for _, root := range []ast.Node{ast.NewRaw(text), unchecked(text), copied(text)} {
			n := &root
			for range half {
				n = &must(n.ArrayUseNode())[1]
				n = n.Get("k")
			}
			if got := must(n.Len()); got != size {
				t.Errorf("the innermost string has %d bytes", got)
			}
		}
	})
}

func TestUncheckedTextThatIsTooDeep(t *testing.T) {
	engines.ExpectLinear(t)
	root := unchecked(strings.Repeat("[", 1<<20) + strings.Repeat("]", 1<<20))
	n := &root
	for n.Exists() {
		n = n.Index(0)
	}
	if err := n.Check(); !strings.Contains(err.Error(), "max depth") {
		t.Errorf("got %v", err)
	}
}

func TestManySetsOfKeysThatExist(t *testing.T) {
	engines.ExpectLinear(t)
	root := ast.NewRaw(`{` + members(many) + `,` + members(many) + `}`)
	for i := range many {
		must(root.Set("k"+strconv.Itoa(i), ast.NewNull()))
	}
	if got := strings.Count(must(root.Raw()), ":"); got != many {
		t.Errorf("%d members are left", got)
	}
}
