package gen

import (
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/machjson/machjson/cmd/machjson/internal/syntax"
)

// A source is a loaded package, as it will be once the outputs are written.
type source struct {
	*packages.Package
	promised map[typeKey]bool // the types that get methods, here and elsewhere
	methods  []string         // those that they get

	// The names at the top level of the package and the names given to imports, in any build and in tests.
	taken, takenByImports map[string]bool
}

// A typeKey names a type across loads, each of which has objects of its own.
type typeKey struct{ path, name string }

// load type-checks the packages without their old outputs. Errors that do not touch the chosen
// types are ignored: a package may well call methods that do not exist yet.
func (r *run) load() error {
	overlay, err := r.hideOutputs()
	if err != nil {
		return err
	}
	if r.opts.KeptTemp != nil {
		r.opts.KeptTemp(overlay)
	} else {
		defer func() { _ = os.Remove(overlay) }() // a stray temporary file harms nobody
	}
	// One call of the go command serves all jobs that are for the same module and platform.
	type batchKey struct{ module, system, architecture string }
	var keys []batchKey
	batches := map[batchKey][]*job{}
	for _, j := range r.jobs {
		key := batchKey{moduleRoot(j.folder.path), j.target.GOOS, j.target.GOARCH}
		if batches[key] == nil {
			keys = append(keys, key)
		}
		batches[key] = append(batches[key], j)
	}
	var problems []string
	for _, key := range keys {
		loaded, err := r.loadBatch(batches[key], overlay)
		if err != nil {
			return err
		}
		for _, j := range batches[key] {
			problems = append(problems, r.resolve(j, loaded)...)
		}
	}
	return joinProblems(problems)
}

// moduleRoot returns the directory of the go.mod that governs dir, or else dir.
func moduleRoot(dir string) string {
	for at := dir; at != filepath.Dir(at); at = filepath.Dir(at) {
		if _, err := os.Stat(filepath.Join(at, "go.mod")); err == nil {
			return at
		}
	}
	return dir
}

// hideOutputs writes an overlay for the go command in which the outputs do not exist, nor those
// earlier ones that must go.
func (r *run) hideOutputs() (path string, err error) {
	hidden := map[string]string{}
	for _, j := range r.jobs {
		for _, f := range j.folder.files {
			if r.replaces(j.folder, f) {
				hidden[filepath.Join(j.folder.path, f.name)] = ""
			}
		}
	}
	file, err := os.CreateTemp("", "machjson-overlay-*.json")
	if err != nil {
		return "", err
	}
	err = json.NewEncoder(file).Encode(map[string]map[string]string{"Replace": hidden})
	return file.Name(), errors.Join(err, file.Close())
}

// typesFromSource has go/packages check the dependencies from source too. Only the newest x/tools
// can read the compiler's records of the newest Go, and to require that would upgrade x/net and
// others in every module that requires ours.
const typesFromSource = packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedSyntax | packages.NeedTypes | packages.NeedDeps

func (r *run) loadBatch(jobs []*job, overlay string) ([]*packages.Package, error) {
	first := jobs[0]
	config := &packages.Config{
		Mode:       typesFromSource,
		Dir:        first.folder.path,
		Env:        append(os.Environ(), "GOOS="+first.target.GOOS, "GOARCH="+first.target.GOARCH),
		BuildFlags: append(slices.Clone(r.build.flags), "-overlay="+overlay),
		ParseFile:  parseDeclarations,
	}
	patterns := []string{"."}
	for _, j := range jobs {
		config.Tests = config.Tests || j.inputs[0].isTest()
		if j.folder != first.folder && !slices.Contains(patterns, j.folder.path) {
			patterns = append(patterns, j.folder.path)
		}
	}
	loaded, err := packages.Load(config, patterns...)
	if err != nil {
		return nil, fmt.Errorf("loading %s: %w", first.folder.path, err)
	}
	// A package comes before its variants for tests, whose IDs are longer.
	slices.SortStableFunc(loaded, func(a, b *packages.Package) int { return len(a.ID) - len(b.ID) })
	return loaded, nil
}

// parseDeclarations spares the type checker the bodies of functions.
func parseDeclarations(fset *token.FileSet, path string, text []byte) (*ast.File, error) {
	file, err := parser.ParseFile(fset, path, text, parser.SkipObjectResolution)
	if file == nil {
		return nil, err
	}
	for _, decl := range file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok {
			fn.Body = nil
		}
	}
	return file, err
}

// resolve finds the job's package and the objects of its types.
func (r *run) resolve(j *job, loaded []*packages.Package) (problems []string) {
	input := filepath.Join(j.folder.path, j.inputs[0].name)
	n := slices.IndexFunc(loaded, func(pkg *packages.Package) bool {
		return pkg.Types != nil && pkg.Name == j.inputs[0].Name.Name && slices.Contains(pkg.GoFiles, input)
	})
	if n < 0 {
		problems = append(problems, relative(input)+": the input is not part of one package in this build; see -build_tags")
		for _, pkg := range loaded {
			for _, e := range pkg.Errors {
				problems = append(problems, e.Msg)
			}
		}
		return problems
	}
	j.source = &source{Package: loaded[n], promised: r.promised, methods: methodNames(r.opts), taken: map[string]bool{}, takenByImports: map[string]bool{}}
	report := func(pos token.Pos, reason string) {
		problems = append(problems, relative(j.folder.positions.Position(pos).String())+": "+reason)
	}
	for _, spec := range j.specs {
		object, ok := j.source.Types.Scope().Lookup(spec.Name.Name).(*types.TypeName)
		if !ok || slices.Contains(j.chosen, object) {
			report(spec.Pos(), spec.Name.Name+" is declared twice, or in another package")
			continue
		}
		j.chosen = append(j.chosen, object)
		r.promised[typeKey{j.source.Types.Path(), object.Name()}] = true
	}
	for _, f := range j.folder.files {
		if !j.sharesPackage(f) || r.replaces(j.folder, f) {
			continue
		}
		j.source.noteNames(f)
		for _, decl := range f.Decls {
			fn, _ := decl.(*ast.FuncDecl)
			if name := syntax.Receiver(decl); f.author != thisGenerator && j.sees(f) && j.chooses(name) && slices.Contains(methodNames(r.opts), fn.Name.Name) {
				report(fn.Name.Pos(), fmt.Sprintf("%s already has a method %s; remove it, mark the type //easyjson:skip or use -no_std_marshalers", name, fn.Name.Name))
			}
		}
	}
	return problems
}

func (s *source) noteNames(f *goFile) {
	for _, name := range declaredNames(f.Decls...) {
		s.taken[name] = true
	}
	for _, spec := range f.Imports {
		if spec.Name != nil {
			s.takenByImports[spec.Name.Name] = true
		}
	}
}

func (s *source) problem(pos token.Pos, reason string) string {
	return relative(s.Fset.Position(pos).String()) + ": " + reason
}

// whyInvalid returns the type checker's complaint about the line of pos, or else about an import.
func (s *source) whyInvalid(pos token.Pos) string {
	why, at := "its type does not compile", s.Fset.Position(pos)
	for _, e := range slices.Backward(s.TypeErrors) {
		switch where := s.Fset.Position(e.Pos); {
		case where.Filename != at.Filename:
		case where.Line == at.Line:
			return e.Msg
		case strings.HasPrefix(e.Msg, "could not import"):
			why = e.Msg
		}
	}
	return why
}

// relative shortens text that starts with a path below the working directory.
func relative(text string) string {
	if dir, err := os.Getwd(); err == nil {
		return strings.TrimPrefix(text, dir+string(filepath.Separator))
	}
	return text
}

// joinProblems returns an error with a line for each distinct problem, or nil.
func joinProblems(problems []string) error {
	if problems == nil {
		return nil
	}
	var lines []string
	for _, p := range problems {
		if !slices.Contains(lines, p) {
			lines = append(lines, p)
		}
	}
	return errors.New(strings.Join(lines, "\n"))
}
