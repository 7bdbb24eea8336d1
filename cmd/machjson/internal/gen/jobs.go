package gen

// This file turns the command's arguments into jobs. It needs only the syntax of the files.

import (
	"errors"
	"fmt"
	"go/ast"
	"go/build/constraint"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// A job is the making of one output.
type job struct {
	folder     *folder
	target     target
	inputs     []*goFile // at least one, all of one package
	specs      []*ast.TypeSpec
	constraint constraint.Expr // for the output, or nil

	output     string
	outputName string // in the folder, or "" if the output lies elsewhere

	// These are set by loading.
	source *source
	chosen []*types.TypeName
}

func (j *job) chooses(typeName string) bool { return hasSpec(j.specs, typeName) }

// marks reports whether a directive chooses the type.
func (j *job) marks(typeName string) bool {
	return slices.ContainsFunc(j.inputs, func(f *goFile) bool { return hasSpec(chosenTypes(f.File, false), typeName) })
}

func hasSpec(specs []*ast.TypeSpec, typeName string) bool {
	return slices.ContainsFunc(specs, func(spec *ast.TypeSpec) bool { return spec.Name.Name == typeName })
}

// sharesPackage reports whether f is of the job's package, in some build.
func (j *job) sharesPackage(f *goFile) bool { return f.Name.Name == j.inputs[0].Name.Name }

// sees reports whether f is compiled together with the job's inputs, if only in a test.
func (j *job) sees(f *goFile) bool { return j.sharesPackage(f) && j.target.holds(f) }

func (r *run) plan(inputs []string) error {
	// Directories come first, so that a file which is named beside its directory gets no output of its own.
	var files []string
	for _, input := range inputs {
		var err error
		switch root, isPattern := strings.CutSuffix(filepath.ToSlash(input), "..."); {
		case isPattern && (root == "" || strings.HasSuffix(root, "/")):
			err = r.addTree(filepath.Clean(root))
		case isDirectory(input):
			err = r.addDirectory(input, false)
		default:
			files = append(files, input)
		}
		if err != nil {
			return err
		}
	}
	for _, input := range files {
		if err := r.addFile(input, len(inputs) == 1); err != nil {
			return err
		}
	}
	if r.opts.Output != "" && len(r.jobs) > 1 {
		return errors.New("-output_filename takes one input")
	}
	return r.checkJobs()
}

func isDirectory(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// addTree adds the packages that the go command finds at and below root.
func (r *run) addTree(root string) error {
	if !isDirectory(root) {
		return fmt.Errorf("%s is not a directory", root)
	}
	top, err := filepath.Abs(root)
	if err != nil {
		return err
	}
	list, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedFiles, Dir: top, BuildFlags: r.build.flags}, "./...")
	if err != nil {
		return fmt.Errorf("listing the packages in %s: %w", root, err)
	}
	if len(list) == 0 {
		return fmt.Errorf("there are no Go packages in or below %s", root)
	}
	for _, pkg := range list {
		files := slices.Concat(pkg.GoFiles, pkg.IgnoredFiles)
		if len(files) == 0 && len(pkg.Errors) == 0 { // it has only tests
			continue
		}
		if len(files) == 0 {
			return fmt.Errorf("listing the packages in %s: %v", root, pkg.Errors)
		}
		below, err := filepath.Rel(top, filepath.Dir(files[0]))
		if err != nil {
			return err
		}
		if err := r.addDirectory(filepath.Join(root, below), true); err != nil {
			return err
		}
	}
	return nil
}

// addDirectory adds the package in dir. If it is optional, it gets no output that would be empty.
func (r *run) addDirectory(dir string, optional bool) error {
	d, err := r.folderAt(dir)
	if err != nil {
		return err
	}
	host, err := r.build.hostTarget(d.path)
	if err != nil {
		return err
	}
	// The methods of types that only some builds have must be in a file that only those builds have.
	var common, special []*goFile
	for _, f := range d.files {
		switch {
		case f.isTest() || f.author != someoneElse || !host.holds(f):
		case f.syntaxError() != nil:
			return f.syntaxError()
		case r.opts.Output == "" && addsTo(r.build.constraint, f.constraint) && chosenTypes(f.File, r.opts.All) != nil:
			special = append(special, f)
		default:
			common = append(common, f)
		}
	}
	if common == nil && special == nil && !optional {
		return fmt.Errorf("%s holds no Go files for this build", dir)
	}
	var shared string
	if common != nil {
		name := packageName(common) + "_easyjson.go"
		j := r.newJob(d, host, common, filepath.Join(dir, name))
		// An old output with no types left is emptied, unless a file's own output has the same name.
		old, takenOver := d.file(name), slices.ContainsFunc(special, func(f *goFile) bool { return outputName(f.name) == name })
		isObsolete := old != nil && old.author == thisGenerator && !takenOver
		if j.specs != nil || isObsolete || !optional && special == nil {
			r.add(j)
			shared = name
		}
	}
	for _, f := range special {
		name := outputName(f.name)
		if name == shared {
			name = strings.TrimSuffix(name, ".go") + "_tagged.go"
		}
		r.add(r.newJob(d, host, []*goFile{f}, filepath.Join(dir, name)))
	}
	return nil
}

func packageName(files []*goFile) string {
	for _, f := range files {
		if f.Name.Name != "" {
			return f.Name.Name
		}
	}
	return ""
}

// addFile adds one file. Among several it may come from the shell's *.go, which also matches
// outputs and files that are not for this build. Those are passed over if nothing is lost by it.
func (r *run) addFile(input string, alone bool) error {
	if _, err := os.Stat(input); err != nil {
		return err
	}
	d, err := r.folderAt(filepath.Dir(input))
	if err != nil {
		return err
	}
	f := d.file(filepath.Base(input))
	switch {
	case f == nil:
		return fmt.Errorf("%s is neither a Go file nor a directory", input)
	case f.author != someoneElse && alone:
		return fmt.Errorf("%s is an output; name the file that declares its types", input)
	case f.author != someoneElse:
		return nil
	}
	host, err := r.build.hostTarget(d.path)
	if err != nil {
		return err
	}
	target, found := host.nearestFor(f)
	idle := chosenTypes(f.File, r.opts.All) == nil || slices.Contains(wantedTags(f.constraint), "ignore")
	switch {
	case !alone && idle && !host.holds(f):
	case f.syntaxError() != nil:
		return f.syntaxError()
	case !found:
		return fmt.Errorf("%s is not part of this build, as it needs %v; see -build_tags", input, f.constraint)
	default:
		r.add(r.newJob(d, target, []*goFile{f}, filepath.Join(filepath.Dir(input), outputName(f.name))))
	}
	return nil
}

// outputName keeps at the end of a name what means something there to the go command.
func outputName(input string) string {
	stem, ending := strings.TrimSuffix(input, ".go"), ".go"
	if rest, isTest := strings.CutSuffix(stem, "_test"); isTest {
		stem, ending = rest, "_test.go"
	}
	if tags := platformSuffix(input); tags != nil && !strings.Contains(stem, ".") {
		suffix := "_" + strings.Join(tags, "_")
		stem, ending = strings.TrimSuffix(stem, suffix), suffix+ending
	}
	return stem + "_easyjson" + ending
}

func (r *run) newJob(d *folder, t target, inputs []*goFile, output string) *job {
	j := &job{folder: d, target: t, inputs: inputs, output: output, constraint: r.build.constraint}
	for _, f := range inputs {
		specs := chosenTypes(f.File, r.opts.All)
		j.specs = append(j.specs, specs...)
		if specs != nil || len(inputs) == 1 {
			j.constraint = allOf(j.constraint, f.constraint)
		}
	}
	if r.opts.Output != "" {
		j.output = r.opts.Output
	}
	if home, err := realPath(filepath.Dir(j.output)); err == nil && r.folders[home] == d {
		j.outputName = filepath.Base(j.output)
	}
	return j
}

// add adds j, unless an earlier job has its input.
func (r *run) add(j *job) {
	if !slices.ContainsFunc(r.jobs, func(other *job) bool { return slices.Contains(other.inputs, j.inputs[0]) }) {
		r.jobs = append(r.jobs, j)
	}
}

func (r *run) checkJobs() error {
	var problems []string
	for n, j := range r.jobs {
		if err := checkReplaceable(j.output); err != nil {
			problems = append(problems, err.Error())
		}
		if slices.ContainsFunc(r.jobs[:n], func(other *job) bool { return other.folder == j.folder && other.outputName == j.outputName }) {
			problems = append(problems, j.output+" would be the output of two inputs; generate one of them with -output_filename")
		}
	}
	return joinProblems(problems)
}
