// Package reach finds the JSON libraries in a build, and says which of them run on machjson.
//
// It goes by imports and by the names that the importers use. So it knows what a program can call,
// and not how often it does.
package reach

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strconv"

	"github.com/machjson/machjson/cmd/machjson/internal/gowrap"
)

// A finding is a library as one build has it.
type finding struct {
	library
	isNamed bool // the arguments name one of its packages

	// importers lie outside the library, and those nearest to the named packages come first. Callers
	// are the importers that use what it serves.
	importers, callers []string

	// isBusy says that a caller may do real work there, as opposed to another library's odd jobs.
	isBusy bool
}

type survey struct {
	*gowrap.Build
	findings []*finding
	owners   map[*gowrap.Package]*finding
}

// find returns the libraries that something in the build imports, or that the arguments name.
func find(b *gowrap.Build) ([]*finding, error) {
	s := &survey{Build: b, owners: map[*gowrap.Package]*finding{}}
	all := s.walk(func(*gowrap.Package) bool { return true })
	recognised, err := recognise(b, all)
	if err != nil {
		return nil, err
	}
	for _, l := range slices.Concat(known, recognised) {
		if err := s.claim(l, all); err != nil {
			return nil, err
		}
	}
	// A library with an engine of its own does little work in another, and so does what it alone brings along.
	outside := s.walk(func(p *gowrap.Package) bool {
		owner := s.owners[p]
		return !callsInPassing(p) && (owner == nil || owner.standing == leaning || owner.isCopy)
	})
	inside := slices.DeleteFunc(all, func(p *gowrap.Package) bool { return slices.Contains(outside, p) })
	for i, p := range slices.Concat(outside, inside) {
		if err := s.noteImports(p, i < len(outside)); err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(s.findings, func(f *finding) bool { return f.importers == nil && !f.isNamed }), nil
}

// walk returns the packages that the named ones lead to, nearest first, through those that it may enter.
func (s *survey) walk(mayEnter func(*gowrap.Package) bool) (order []*gowrap.Package) {
	seen := map[*gowrap.Package]bool{nil: true} // the import "C" is no package
	visit := func(p *gowrap.Package) {
		if !seen[p] && mayEnter(p) {
			seen[p], order = true, append(order, p)
		}
	}
	for _, p := range s.Named {
		visit(p)
	}
	for i := 0; i < len(order); i++ {
		for _, path := range order[i].Imports {
			visit(s.Packages[path])
		}
	}
	return order
}

// claim gives a library those of its packages that have no owner yet, and settles its standing in this build.
func (s *survey) claim(l library, packages []*gowrap.Package) error {
	f, isPresent := &finding{library: l}, false
	for _, p := range packages {
		if s.owners[p] != nil || !l.has(p) {
			continue
		}
		s.owners[p], isPresent = f, true
		f.isNamed = f.isNamed || slices.Contains(s.Named, p)
		if slices.Contains(p.Files, l.forwardsWith) && slices.ContainsFunc(p.Imports, isStandardJSON) {
			f.standing, f.note = leaning, "In this build it forwards to the standard library."
		}
	}
	if !isPresent {
		return nil
	}
	s.findings = append(s.findings, f)
	if l.standing != hooked {
		return nil
	}
	reason, err := s.WhyUnhooked(l.path)
	if reason != "" {
		f.standing, f.note, f.serves = unreached, reason, nil
	}
	return err
}

func isStandardJSON(path string) bool { return within(path, "encoding/json") }

// noteImports adds p to the importers and callers of the libraries that it imports.
func (s *survey) noteImports(p *gowrap.Package, mayBeBusy bool) error {
	if isStandardJSON(p.Path) || within(p.Path, machjsonPath) {
		return nil // how these use one another is of no concern to a user
	}
	for _, path := range p.Imports {
		target := s.Packages[path]
		f := s.owners[target]
		if f == nil || f == s.owners[p] || slices.Contains(f.callers, p.Path) {
			continue
		}
		if !slices.Contains(f.importers, p.Path) {
			f.importers = append(f.importers, p.Path)
		}
		calls, err := s.uses(p, target, f.serves)
		if err != nil {
			return err
		}
		if calls {
			f.callers, f.isBusy = append(f.callers, p.Path), f.isBusy || mayBeBusy
		}
	}
	return nil
}

// uses reports whether p mentions one of target's names that counts. If counts is nil, the import is enough.
func (s *survey) uses(p, target *gowrap.Package, counts func(name string) bool) (bool, error) {
	if counts == nil {
		return true, nil
	}
	for _, name := range p.Files {
		path, text, err := s.Source(p, name)
		if err != nil {
			return false, err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, text, parser.SkipObjectResolution)
		if err != nil {
			return false, err
		}
		if mentions(file, target, counts) {
			return true, nil
		}
	}
	return false, nil
}

func mentions(file *ast.File, target *gowrap.Package, counts func(name string) bool) bool {
	var qualifiers []string
	for _, spec := range file.Imports {
		switch path, _ := strconv.Unquote(spec.Path.Value); { // the parser has checked it
		case path != target.Path:
		case spec.Name == nil:
			qualifiers = append(qualifiers, target.Name)
		case spec.Name.Name == ".": // any name may be the target's
			return true
		default:
			qualifiers = append(qualifiers, spec.Name.Name)
		}
	}
	for node := range ast.Preorder(file) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if left, ok := selector.X.(*ast.Ident); ok && slices.Contains(qualifiers, left.Name) && counts(selector.Sel.Name) {
				return true
			}
		}
	}
	return false
}
