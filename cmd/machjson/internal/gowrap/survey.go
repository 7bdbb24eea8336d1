// This file asks the go command which programs are about to be built, and whether they can be hooked.

package gowrap

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

const getTool = "go get -tool " + modulePath + "/cmd/machjson"

// A listedPackage is what "go list" says of a package.
type listedPackage struct {
	ImportPath, Name, Dir     string
	GoFiles, CgoFiles         []string
	TestGoFiles, XTestGoFiles []string
	Imports                   []string
	Match                     []string // the arguments that chose it
	Goroot                    bool
	Error                     *struct{ Pos, Err string }
}

const listedFields = "ImportPath,Name,Dir,GoFiles,CgoFiles,TestGoFiles,XTestGoFiles,Imports,Match,Goroot,Error"

// goSettings is what "go env" says.
type goSettings struct{ GOFLAGS, GOMODCACHE, GOTMPDIR, GOVERSION string }

// adoptSettings completes the invocation from the go command's settings, and returns those.
func (in *invocation) adoptSettings() (goSettings, error) {
	settings, err := ask[goSettings](in, "env", "-json", "GOFLAGS", "GOMODCACHE", "GOTMPDIR", "GOVERSION")
	if err != nil {
		return goSettings{}, err
	}
	in.goTempDir = settings[0].GOTMPDIR
	err = in.inherit(settings[0].GOFLAGS)
	if compiler := cmp.Or(in.flags["compiler"], "gc"); compiler != "gc" {
		err = fmt.Errorf("encoding/json can be patched only for the compiler gc, not for %s", compiler)
	}
	return settings[0], err
}

// survey returns the packages that need the import of everywhere, or the reason why the build must
// not go ahead.
func (in *invocation) survey() (programs []listedPackage, err error) {
	settings, err := in.adoptSettings()
	if err != nil {
		return nil, err
	}
	for _, name := range in.packages {
		if strings.Contains(name, "@") && !filepath.IsAbs(name) && name[0] != '.' && !strings.HasSuffix(name, ".go") {
			return nil, fmt.Errorf("%s would be built outside your module, where nothing requires machjson.\nIn a copy of its source, run:\n\t%s", name, getTool)
		}
	}
	chosen, err := in.listChosen()
	if err != nil {
		return nil, err
	}
	err = in.checkLibrary()
	if err != nil {
		return nil, err
	}
	for _, p := range chosen {
		if !in.becomesProgram(p) {
			continue
		}
		if p.Goroot || strings.HasPrefix(p.Dir, settings.GOMODCACHE+string(filepath.Separator)) {
			return nil, fmt.Errorf("%s lies in %s, where no import can be added to it.\nWork in a copy of its source, or leave it out", p.ImportPath, p.Dir)
		}
		programs = append(programs, p)
	}
	return programs, nil
}

// becomesProgram reports whether the command links p, or its tests, into a program. What is wrong
// with a package is left for the go command to report.
func (in *invocation) becomesProgram(p listedPackage) bool {
	switch {
	case len(p.Match) == 0 || p.Name == "" || in.verb == "vet":
		return false
	case in.verb == "test":
		return len(p.TestGoFiles)+len(p.XTestGoFiles) > 0
	}
	return p.Name == "main" && len(p.GoFiles)+len(p.CgoFiles) > 0
}

// listChosen lists the packages that the arguments name.
func (in *invocation) listChosen() ([]listedPackage, error) {
	if in.flags["mod"] != "mod" {
		return in.list("-find", in.packages...)
	}
	// With -mod=mod, the build would write our added import into go.mod as a direct requirement. So
	// listings make the changes that the user has allowed, and the build makes none if it can help it.
	chosen, err := in.listWithImports()
	if err == nil && in.library().Dir != "" {
		_, err = in.list("-deps", everywherePath) // adds to go.sum what the library needs
	}
	in.flags["mod"], in.mayEditGoMod = "readonly", true
	return chosen, err
}

// listWithImports lists the chosen packages and resolves their imports, as the build will.
func (in *invocation) listWithImports() ([]listedPackage, error) {
	return in.list("-test="+strconv.FormatBool(in.verb == "test" || in.verb == "vet"), in.packages...)
}

// goModIsIncomplete reports whether go.mod names machjson, but not the modules that our added import
// needs in turn. That is the state after a bare "go mod edit -require". The overlay must be set.
func (in *invocation) goModIsIncomplete() bool {
	_, err := in.listWithImports()
	return err != nil && strings.Contains(err.Error(), "updates to go.mod needed")
}

// A listedModule is what "go list -m" says of a module.
type listedModule struct{ Version, Dir string }

// library returns the machjson that the module requires. It is zero if there is none to be had.
func (in *invocation) library() listedModule {
	args := append(in.pick("mod", "modfile", "overlay"), "-m", "-json", modulePath)
	modules, err := ask[listedModule](in, "list", args...)
	if err != nil || len(modules) == 0 {
		return listedModule{}
	}
	return modules[0]
}

// checkLibrary makes sure that the build can import package everywhere, in a version that fits.
func (in *invocation) checkLibrary() error {
	found, err := in.list("-find", everywherePath)
	if err == nil && found[0].Error != nil {
		err = errors.New(found[0].Error.Err)
	}
	if err == nil {
		var files []string
		for _, name := range found[0].GoFiles {
			files = append(files, filepath.Join(found[0].Dir, name))
		}
		return checkHooksVersion(files)
	}
	cause, _, _ := strings.Cut(err.Error(), "; to add") // the go command's advice would not bring the tool
	if library := in.library(); library.Dir != "" {
		return fmt.Errorf("this module's machjson (%s, in %s) does not fit this command: %s\nUpdate it:\n\t%s@latest",
			library.Version, library.Dir, cause, getTool)
	}
	return fmt.Errorf("this module must require machjson: %s\nRun this, and then \"go mod vendor\" if you vendor:\n\t%s", cause, getTool)
}

// checkHooksVersion compares our patch's version with the one in the source of package everywhere.
func checkHooksVersion(files []string) error {
	found := "unknown"
	for _, name := range files {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			if spec, ok := node.(*ast.ValueSpec); ok && spec.Names[0].Name == "hooksVersion" && len(spec.Values) > 0 {
				found = types.ExprString(spec.Values[0])
			}
		}
	}
	if found == strconv.Itoa(hooksVersion) {
		return nil
	}
	return fmt.Errorf("this command does not fit the version of machjson that the module requires: its hooks have version %d, and the library's have version %s.\n"+
		"Use the command that belongs to the library, as \"go tool machjson\" or through \"go install tool\", after:\n\t%s", hooksVersion, found, getTool)
}

// list runs "go list" with those of the user's flags that decide which files make up a package.
func (in *invocation) list(mode string, patterns ...string) ([]listedPackage, error) {
	flags := in.pick("mod", "modfile", "modcacherw", "overlay", "tags", "race", "msan", "asan")
	ours := []string{mode, "-e", "-buildvcs=false", "-pgo=off", "-json=" + listedFields, "--"}
	return ask[listedPackage](in, "list", slices.Concat(flags, ours, patterns)...)
}

// ask runs a go command that prints JSON values, and returns them.
func ask[T any](in *invocation, verb string, args ...string) (values []T, err error) {
	output, err := exec.Command("go", slices.Concat([]string{verb}, in.pick("C"), args)...).Output()
	if failure, ok := errors.AsType[*exec.ExitError](err); ok && len(failure.Stderr) > 0 {
		return nil, errors.New(strings.TrimSpace(string(failure.Stderr)))
	}
	for decoder := json.NewDecoder(bytes.NewReader(output)); err == nil && decoder.More(); {
		values = append(values, *new(T))
		err = decoder.Decode(&values[len(values)-1])
	}
	if err != nil {
		return nil, fmt.Errorf("go %s: %w", verb, err)
	}
	return values, nil
}
