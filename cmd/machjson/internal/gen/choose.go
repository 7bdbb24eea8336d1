package gen

import (
	"cmp"
	"go/ast"
	"strings"

	"github.com/machjson/machjson/cmd/machjson/internal/syntax"
)

// A directive is what a comment says about generating methods for a type.
type directive uint8

const (
	unmarked directive = iota
	include
	skip
)

func directiveIn(doc *ast.CommentGroup) directive {
	if doc == nil {
		return unmarked
	}
	for _, comment := range doc.List {
		for line := range strings.Lines(comment.Text[len("//"):]) {
			switch line = strings.TrimSpace(line); {
			case strings.HasPrefix(line, "easyjson:skip"):
				return skip
			case strings.HasPrefix(line, "easyjson:json"):
				return include
			}
		}
	}
	return unmarked
}

func chosenTypes(file *ast.File, all bool) (chosen []*ast.TypeSpec) {
	for spec, group := range syntax.Types(file) {
		mark := cmp.Or(directiveIn(spec.Doc), directiveIn(group.Doc))
		_, isStruct := ast.Unparen(spec.Type).(*ast.StructType)
		if mark == include || mark == unmarked && all && isStruct && !spec.Assign.IsValid() && spec.Name.Name != "_" {
			chosen = append(chosen, spec)
		}
	}
	return chosen
}
