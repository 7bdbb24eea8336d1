package gen

import (
	"go/ast"
	gobuild "go/build"
	"go/build/constraint"
	"slices"
	"strings"
)

// constraintOf returns all that a build must satisfy to hold a file, or nil.
func constraintOf(name string, file *ast.File) constraint.Expr {
	var modern, legacy []constraint.Expr
	for _, group := range file.Comments {
		for _, comment := range group.List {
			x, err := constraint.Parse(comment.Text)
			switch {
			case err != nil || comment.Pos() > file.Package:
			case constraint.IsGoBuild(comment.Text):
				modern = append(modern, x)
			case group != file.Doc:
				legacy = append(legacy, x)
			}
		}
	}
	all := modern
	if modern == nil {
		all = legacy
	}
	for _, tag := range platformSuffix(name) {
		all = append(all, &constraint.TagExpr{Tag: tag})
	}
	if slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"C"` }) {
		all = append(all, &constraint.TagExpr{Tag: "cgo"})
	}
	return allOf(all...)
}

// allOf returns the constraint that all of the given ones hold, without repeating a term.
// Nil stands for no constraint.
func allOf(list ...constraint.Expr) (all constraint.Expr) {
	seen := map[string]bool{}
	var add func(constraint.Expr)
	add = func(x constraint.Expr) {
		switch and, isAnd := x.(*constraint.AndExpr); {
		case isAnd:
			add(and.X)
			add(and.Y)
		case x == nil || seen[x.String()]:
		case all == nil:
			all, seen[x.String()] = x, true
		default:
			all, seen[x.String()] = &constraint.AndExpr{X: all, Y: x}, true
		}
	}
	for _, x := range list {
		add(x)
	}
	return all
}

// addsTo reports whether x has a term that base lacks.
func addsTo(base, x constraint.Expr) bool {
	return x != nil && (base == nil || allOf(base, x).String() != allOf(base).String())
}

// platformSuffix returns the system, the architecture or both that a file's name ends in.
func platformSuffix(name string) []string {
	stem, _, _ := strings.Cut(name, ".")
	words := strings.Split(strings.TrimSuffix(stem, "_test"), "_")[1:]
	n := len(words)
	switch {
	case n >= 2 && isSystem(words[n-2]) && isArchitecture(words[n-1]):
		return words[n-2:]
	case n >= 1 && (isSystem(words[n-1]) || isArchitecture(words[n-1])):
		return words[n-1:]
	}
	return nil
}

// go/build does not export its lists of platforms, but shows them by the file names that it excludes.

func isSystem(word string) bool { return excludes("x_" + word + "_amd64.go") }

func isArchitecture(word string) bool {
	return word == "amd64" || !isSystem(word) && excludes("x_"+word+".go")
}

func excludes(name string) bool {
	return !target{gobuild.Context{GOOS: "none", GOARCH: "amd64"}}.matches(name, "")
}
