// Package syntax reads the declarations of a Go file, for the generator and for the patch.
package syntax

import (
	"go/ast"
	"go/token"
	"iter"
)

// Types yields each top-level type of a file, with the group that it is declared in.
func Types(file *ast.File) iter.Seq2[*ast.TypeSpec, *ast.GenDecl] {
	return func(yield func(*ast.TypeSpec, *ast.GenDecl) bool) {
		for _, decl := range file.Decls {
			group, _ := decl.(*ast.GenDecl)
			for i := 0; group != nil && group.Tok == token.TYPE && i < len(group.Specs); i++ {
				if !yield(group.Specs[i].(*ast.TypeSpec), group) {
					return
				}
			}
		}
	}
}

// Receiver returns the name of the type that decl is a method of, or "".
func Receiver(decl ast.Decl) string {
	if fn, ok := decl.(*ast.FuncDecl); ok && fn.Recv.NumFields() > 0 {
		for node := range ast.Preorder(fn.Recv.List[0].Type) {
			if name, ok := node.(*ast.Ident); ok {
				return name.Name
			}
		}
	}
	return ""
}
