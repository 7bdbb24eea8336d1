// Package docs_test checks the manual: its Go snippets compile, and its links lead somewhere.
package docs_test

import (
	"errors"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/machjson/machjson"

// implied is what a snippet may use without importing it.
var implied = []string{
	"errors", "fmt", "io", "log", "os", "reflect", "slices",
	module, module + "/ast", module + "/decoder", module + "/edit", module + "/encoder", module + "/everywhere", module + "/json", module + "/easyjson", module + "/option", module + "/rule",
}

// scenery is what a snippet may use without declaring it.
const scenery = `package snippet
import "io"
import "github.com/machjson/machjson/easyjson"
type User struct{ easyjson.MarshalerUnmarshaler } // as if it had generated methods
type Event struct{ ID int }
var (
	data, doc, buf []byte
	text string
	user User
	users []User
	r io.Reader
	w io.Writer
	err error
)
func handle[T any](T) {}
`

func pages(t *testing.T) map[string]string {
	t.Helper()
	top, _ := filepath.Glob("../*.md")
	here, _ := filepath.Glob("*.md")
	texts := map[string]string{}
	for _, path := range append(top, here...) {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[path] = strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	return texts
}

type loaded map[string]*types.Package

func (l loaded) Import(path string) (*types.Package, error) {
	if l[path] == nil {
		return nil, errors.New("not among the implied packages")
	}
	return l[path], nil
}

// asFile makes a source file of a snippet: its imports, and then declarations or statements.
func asFile(snippet string, imports loaded) string {
	own := regexp.MustCompile(`(?m)^import .*\n`)
	head, body := "package snippet\n"+strings.Join(own.FindAllString(snippet, -1), ""), own.ReplaceAllString(snippet, "")
	for _, path := range implied {
		if regexp.MustCompile(`(^|[^\w."])`+imports[path].Name()+`\.[A-Z]`).MatchString(body) && !strings.Contains(head, `"`+path+`"`) {
			head += `import "` + path + "\"\n"
		}
	}
	return head + "func _() {\n" + body + "}\n"
}

func TestSnippetsCompile(t *testing.T) {
	if err := exec.CommandContext(t.Context(), "go", "version").Run(); err != nil {
		t.Skipf("the go command cannot be started here: %v", err)
	}
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		file, err := exec.CommandContext(t.Context(), "go", "list", "-export", "-f={{.Export}}", path).Output()
		if err != nil {
			return nil, err
		}
		return os.Open(strings.TrimSpace(string(file)))
	})
	imports, count := loaded{}, 0
	for _, path := range implied {
		var err error
		if imports[path], err = compiled.Import(path); err != nil {
			t.Fatal(err)
		}
	}
	for path, text := range pages(t) {
		if path == "frameworks.md" { // contrib/servertest has the frameworks, and compiles these
			continue
		}
		if path == "rules.md" { // these are Examples, which also run; see TestRecipesAreExamples
			continue
		}
		for _, match := range regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(text, -1) {
			count++
			if err := compile(asFile(match[1], imports), imports); err != nil {
				t.Errorf("%s:\n%s%v", path, match[1], err)
			}
		}
	}
	if count == 0 {
		t.Error("no snippet was found")
	}
}

func TestRecipesAreExamples(t *testing.T) {
	source, err := os.ReadFile("../rule/example_test.go")
	if err != nil {
		t.Fatal(err)
	}
	var examples, recipes []string
	for _, match := range regexp.MustCompile(`(?ms)^func Example\w*\(\) \{\n(.*?)^\}`).FindAllStringSubmatch(strings.ReplaceAll(string(source), "\r\n", "\n"), -1) {
		examples = append(examples, regexp.MustCompile(`(?m)^\t`).ReplaceAllString(match[1], ""))
	}
	for _, match := range regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(pages(t)["rules.md"], -1) {
		recipes = append(recipes, match[1])
		if !slices.Contains(examples, match[1]) || !strings.Contains(match[1], "// Output:") {
			t.Errorf("this recipe is no running Example of package rule:\n%s", match[1])
		}
	}
	if len(recipes) == 0 || len(recipes) != len(examples) {
		t.Errorf("%d recipes for %d Examples", len(recipes), len(examples))
	}
}

// compile type-checks source, which may leave variables unused.
func compile(source string, imports loaded) (problems error) {
	positions := token.NewFileSet()
	var files []*ast.File
	for _, text := range []string{scenery, source} {
		file, err := parser.ParseFile(positions, "snippet", text, 0)
		if err != nil {
			return err
		}
		files = append(files, file)
	}
	config := types.Config{Importer: imports, Error: func(err error) {
		if !strings.Contains(err.Error(), "declared and not used") {
			problems = errors.Join(problems, err)
		}
	}}
	_, _ = config.Check("snippet", positions, files, nil) // Error has seen its result
	return problems
}

func TestLinksLeadSomewhere(t *testing.T) {
	for path, text := range pages(t) {
		for _, link := range regexp.MustCompile(`\]\(([\w./-]*)(?:#([\w-]+))?\)`).FindAllStringSubmatch(regexp.MustCompile("(?s)```.*?```|`[^`\n]*`").ReplaceAllString(text, ""), -1) {
			target := path
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(path), link[1])
			}
			content, err := os.ReadFile(target)
			var anchors []string
			for _, heading := range regexp.MustCompile(`(?m)^#+ (.*?)\r?$`).FindAllStringSubmatch(string(content), -1) {
				anchors = append(anchors, regexp.MustCompile(`[^\w-]`).ReplaceAllString(strings.ReplaceAll(strings.ToLower(heading[1]), " ", "-"), ""))
			}
			if err != nil || link[2] != "" && !slices.Contains(anchors, link[2]) {
				t.Errorf("%s: %s leads nowhere (%v)", path, link[0], err)
			}
		}
	}
}
