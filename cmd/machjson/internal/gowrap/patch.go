// This file makes a patched package from the source that the build has.

package gowrap

import (
	"cmp"
	"crypto/sha256"
	"embed"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/machjson/machjson/cmd/machjson/internal/syntax"
)

// hooksVersion is the number that the constant of the same name in package everywhere must have.
const hooksVersion = 1

var (
	//go:embed hooks.go.txt
	jsonHooks string

	//go:embed hooks_v2.go.txt
	v2Hooks string

	//go:embed hooks_fork.go.txt
	forkHooks string

	//go:embed patch.go toolexec.go
	ownSource embed.FS
)

// A patch says how one package is changed.
type patch struct {
	// hooks is the source of the file that is added, and file is its name in this folder. Its entry
	// points are the functions whose originals it calls, and those get renamed in the package's own files.
	hooks, file string

	// versions, unless it is nil, has the [digest] of each source that may be patched, and a
	// declaration that the hooks need for it. Any other source is left alone.
	versions map[string]string

	// fields names the structs that gain a field, and that field's type. All of their exported
	// methods must be among the entry points, or one would run on a struct that was never set up.
	fields map[string]string
}

// patches lists the packages that are patched, by import path.
var patches = map[string]patch{
	"encoding/json": {hooks: jsonHooks, file: "hooks.go.txt", fields: map[string]string{"Decoder": "machjsonDecoder", "Encoder": "machjsonEncoder"}},

	// From Go 1.27 encoding/json calls this package. Nothing loops, because the engine reaches both
	// past their hooks, and hands back any call that has encoding/json's options.
	"encoding/json/v2": {hooks: v2Hooks, file: "hooks_v2.go.txt"},

	forkPath: {hooks: forkHooks, file: "hooks_fork.go.txt", versions: map[string]string{
		"ec19527a09e75bff": "const machjsonShortPaths = true",  // the versions of October 2024
		"81a634dca0e2a178": "const machjsonShortPaths = false", // the versions from July 2025 to September 2026
	}},
}

// forkPath is the copy of encoding/json inside sigs.k8s.io/json.
const forkPath = "sigs.k8s.io/json/internal/golang/encoding/json"

// recognise reports whether a package's source may be patched, and returns what the hooks need for it.
func (p patch) recognise(sources map[string]string) (declaration string, isKnown bool) {
	if p.versions == nil {
		return "", true
	}
	declaration, isKnown = p.versions[digest(sources)]
	return declaration, isKnown
}

// digest identifies a package's source, without its tests, wherever it lies and whatever ends its lines.
func digest(sources map[string]string) string {
	var files []string
	for name, text := range sources {
		if !strings.HasSuffix(name, "_test.go") {
			files = append(files, filepath.Base(name)+"\x00"+strings.ReplaceAll(text, "\r", ""))
		}
	}
	slices.Sort(files)
	sum := sha256.Sum256([]byte(strings.Join(files, "\x00")))
	return fmt.Sprintf("%x", sum[:8])
}

// patchID changes whenever the patched code may. It becomes part of the build cache's keys. It
// does not depend on how this command was built, so that builds on different machines agree.
func patchID() string {
	patching, _ := ownSource.ReadFile("patch.go")
	writing, _ := ownSource.ReadFile("toolexec.go")
	return digest(map[string]string{"": jsonHooks + v2Hooks + forkHooks + string(patching) + string(writing)})
}

// An insertion is text to put at an offset of a file. None has a line break, so no line moves.
type insertion struct {
	offset int
	text   string
}

// apply takes a package's sources by file name, and returns the new text of those that change.
func (p patch) apply(sources map[string]string) (changed map[string]string, err error) {
	wanted, err := p.expectations()
	if err != nil {
		return nil, err
	}
	changed = map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		insertions, err := p.plan(name, sources[name], wanted)
		if err != nil {
			return nil, err
		}
		text := sources[name]
		for _, in := range slices.Backward(insertions) {
			text = text[:in.offset] + in.text + text[in.offset:]
			changed[name] = text
		}
	}
	if len(wanted) > 0 {
		return nil, fmt.Errorf("it lacks %s", strings.Join(slices.Sorted(maps.Keys(wanted)), ", "))
	}
	return changed, nil
}

// expectations returns the names that the package must declare, with the signatures of its functions.
func (p patch) expectations() (map[string]string, error) {
	file, err := parser.ParseFile(token.NewFileSet(), "hooks.go", p.hooks, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	wanted := map[string]string{}
	for _, declaration := range file.Decls {
		f, ok := declaration.(*ast.FuncDecl)
		if !ok {
			continue
		}
		owner := syntax.Receiver(f)
		if !strings.HasPrefix(owner, "machjson") && strings.Contains(p.hooks, "original"+f.Name.Name+"(") {
			wanted[qualifiedName(f)] = signature(f)
		}
		if token.IsExported(owner) {
			wanted[owner] = ""
		}
	}
	return wanted, nil
}

// plan returns the insertions for one file in order, and strikes what it finds from wanted.
func (p patch) plan(name, source string, wanted map[string]string) (insertions []insertion, err error) {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, name, source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	insert := func(at token.Pos, text string) {
		insertions = append(insertions, insertion{positions.File(at).Offset(at), text})
	}
	for _, declaration := range file.Decls {
		if d, ok := declaration.(*ast.FuncDecl); ok {
			want, isEntryPoint := wanted[qualifiedName(d)]
			switch {
			case isEntryPoint && signature(d) != want:
				return nil, fmt.Errorf("%s is %s, not %s", qualifiedName(d), signature(d), want)
			case isEntryPoint:
				insert(d.Name.Pos(), "original")
				delete(wanted, qualifiedName(d))
			case d.Name.IsExported() && p.fields[syntax.Receiver(d)] != "":
				return nil, fmt.Errorf("it has a method %s, which machjson does not know", qualifiedName(d))
			}
		}
	}
	for spec := range syntax.Types(file) {
		body, isStruct := spec.Type.(*ast.StructType)
		switch fieldType := p.fields[spec.Name.Name]; {
		case !isStruct:
			continue
		case fieldType == "":
		case body.Fields.NumFields() == 0:
			insert(body.Fields.Closing, "machjson "+fieldType)
		default: // a field after the last one moves no other
			insert(body.Fields.List[len(body.Fields.List)-1].End(), "; machjson "+fieldType)
		}
		delete(wanted, spec.Name.Name)
	}
	slices.SortFunc(insertions, func(a, b insertion) int { return a.offset - b.offset })
	return insertions, nil
}

func qualifiedName(f *ast.FuncDecl) string {
	return strings.TrimPrefix(syntax.Receiver(f)+"."+f.Name.Name, ".")
}

// signature writes f's type without the names of its parameters, which a release may change.
func signature(f *ast.FuncDecl) string {
	list := func(fields *ast.FieldList) string {
		var each []string
		for _, field := range cmp.Or(fields, &ast.FieldList{}).List {
			each = append(each, slices.Repeat([]string{types.ExprString(field.Type)}, max(1, len(field.Names)))...)
		}
		return "(" + strings.Join(each, ", ") + ")"
	}
	return "func" + list(f.Type.Params) + " " + list(f.Type.Results)
}
