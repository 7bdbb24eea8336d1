package gen

import (
	"errors"
	"fmt"
	"go/ast"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A folder is a directory's Go files, whatever their package and build constraints. The type
// checker sees one build only, but an output must get along with the files of every build.
type folder struct {
	path      string // absolute
	positions *token.FileSet
	files     []*goFile       // in the order of their names
	declared  map[string]bool // the endings of the names that this run's outputs have taken
}

// A goFile is a file that has been parsed, as far as it could be.
type goFile struct {
	*ast.File
	name       string
	text       []byte
	err        error           // from the parser
	constraint constraint.Expr // from its comments, its name and its use of cgo; nil if there is none
	author     author
	dropped    bool // it is an earlier output that this run removes
}

func (f *goFile) isTest() bool { return strings.HasSuffix(f.name, "_test.go") }

// syntaxError returns the parser's complaint about an input. Another tool's output may be
// broken until that tool runs again, which is no reason to stop.
func (f *goFile) syntaxError() error {
	if f.err == nil || ast.IsGenerated(f.File) {
		return nil
	}
	return errors.New(relative(f.err.Error()))
}

func (r *run) folderAt(dir string) (*folder, error) {
	key, err := realPath(dir)
	if err != nil || r.folders[key] != nil {
		return r.folders[key], err
	}
	path, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	d := &folder{path: path, positions: token.NewFileSet(), declared: map[string]bool{}}
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasSuffix(name, ".go") || name[0] == '.' || name[0] == '_' { // as the go command has it
			continue
		}
		info, err := os.Stat(filepath.Join(path, name))
		if err != nil || info.IsDir() {
			continue
		}
		if !info.Mode().IsRegular() { // reading a pipe may never end, for us or for the go command
			return nil, fmt.Errorf("%s is not a regular file", filepath.Join(dir, name))
		}
		text, err := os.ReadFile(filepath.Join(path, name))
		if err != nil {
			return nil, err
		}
		f := &goFile{name: name, text: text, author: authorOf(text)}
		f.File, f.err = parser.ParseFile(d.positions, filepath.Join(path, name), text, parser.ParseComments|parser.SkipObjectResolution)
		f.constraint = constraintOf(name, f.File)
		d.files = append(d.files, f)
	}
	r.folders[key] = d
	return d, nil
}

func realPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

func (d *folder) file(name string) *goFile {
	if i := slices.IndexFunc(d.files, func(f *goFile) bool { return f.name == name }); i >= 0 {
		return d.files[i]
	}
	return nil
}

// declaredNames returns the names that some declarations give for their whole package.
func declaredNames(decls ...ast.Decl) (names []string) {
	for _, decl := range decls {
		ast.Inspect(decl, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl:
				if node.Recv == nil {
					names = append(names, node.Name.Name)
				}
			case *ast.TypeSpec:
				names = append(names, node.Name.Name)
			case *ast.ValueSpec:
				for _, name := range node.Names {
					names = append(names, name.Name)
				}
			}
			_, isGroup := node.(*ast.GenDecl)
			return isGroup
		})
	}
	return names
}
