// This file is what the go command runs in front of the compiler, the linker and its other tools.

package gowrap

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

const (
	// hooksFile is the name under which a patch's own file is compiled.
	hooksFile = "machjson_hooks.go"

	// idMark comes before the patch's ID in the compiler's answer to -V=full.
	idMark = "+machjson."
)

// Toolexec runs a command line that the go command has passed to its -toolexec program, and returns
// the exit code. The line may start with a -toolexec program of the user's own, which then sees the
// patched files.
func Toolexec(line []string) (exitCode int, err error) {
	toolDir := os.Getenv("GOTOOLDIR")
	if len(line) == 0 || toolDir == "" {
		return 0, errors.New(`only the go command can run this; set GOFLAGS="'-toolexec=machjson toolexec'", or use machjson go`)
	}
	whole, short, err := expandResponseFile(line)
	if err != nil {
		return 0, err
	}
	at := slices.IndexFunc(whole, func(word string) bool { return filepath.Dir(word) == filepath.Clean(toolDir) })
	if at < 0 { // a C compiler, or a vet tool of the user's
		return runTool(short)
	}
	tool, args := toolName(whole[at]), slices.Clone(whole[at+1:])
	switch {
	case tool == "compile" && slices.Equal(args, []string{"-V=full"}):
		return reportVersion(whole)
	case tool == "compile":
		args, err = prepareCompile(args)
	case tool == "cover":
		err = prepareCover(args)
	case tool == "link":
		err = checkLink(args)
	}
	switch {
	case err != nil:
		return 0, err
	case slices.Equal(args, whole[at+1:]):
		return runTool(short)
	}
	return runTool(slices.Concat(whole[:at+1], args))
}

func toolName(path string) string { return strings.TrimSuffix(filepath.Base(path), ".exe") }

// reportVersion adds the patch's ID to the compiler's version. The -toolexec flag is no part of the
// build cache's keys, but the version is, so patched and plain builds never share a result.
func reportVersion(line []string) (exitCode int, err error) {
	command := exec.Command(line[0], line[1:]...)
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		return 0, fmt.Errorf("%s: %w", strings.Join(line, " "), err)
	}
	showHooks()
	// Of a development release only the last word counts, so the ID must not be a word of its own.
	version, _, _ := strings.Cut(strings.TrimSpace(string(output)), idMark)
	_, err = fmt.Println(version + idMark + patchID())
	return 0, err
}

// shownAt returns where a profiler or a debugger is to find the source of a patch's hooks. That is
// in the build cache, since what is compiled from it lies there and is shared between modules.
func (p patch) shownAt() string {
	return filepath.Join(os.Getenv("GOCACHE"), "machjson", digest(map[string]string{"": p.hooks}), strings.TrimSuffix(p.file, ".txt"))
}

// showHooks writes those files. It runs in every build, even one that compiles nothing.
func showHooks() {
	for _, p := range patches {
		path := p.shownAt()
		if text, _ := os.ReadFile(path); string(text) != p.hooks && filepath.IsAbs(path) {
			_ = writeFile(path, p.hooks) // no build needs them
		}
	}
}

// trimsPaths reports whether the go command was given -trimpath. Then it has the compiler write a relative path for some folder.
func trimsPaths(args []string) bool {
	return slices.ContainsFunc(strings.Split(valueOf(args, "-trimpath"), ";"), func(rule string) bool {
		_, to, _ := strings.Cut(rule, "=>")
		return to != "" && !filepath.IsAbs(to)
	})
}

// valueOf returns the value of a flag among a tool's arguments.
func valueOf(args []string, flag string) string {
	at := slices.Index(args, flag)
	if at < 0 || at+1 == len(args) {
		return ""
	}
	return args[at+1]
}

// firstFile returns where the files start among the compiler's arguments. Their names tell nothing,
// since an overlay may supply any. The go command ends the flags with -pack, or with one that has a value.
func firstFile(args []string) int {
	for at, arg := range slices.Backward(args) {
		switch {
		case arg == "-pack":
			return at + 1
		case strings.HasPrefix(arg, "-"):
			return min(at+2, len(args))
		}
	}
	return 0
}

// prepareCompile returns the compiler's arguments, with patched files in place of the originals.
func prepareCompile(args []string) ([]string, error) {
	first := firstFile(args)
	files, importPath := args[first:], valueOf(args, "-p")
	if importPath == everywherePath {
		return args, checkHooksVersion(files)
	}
	p, isPatched := patches[importPath]
	patchedAlready := len(files) > 0 && filepath.Base(files[len(files)-1]) == hooksFile // by an outer machjson
	if !isPatched || patchedAlready {
		return args, nil
	}
	shown := p.shownAt()
	if trimsPaths(args) {
		shown = modulePath + "/cmd/machjson/internal/gowrap/" + p.file
	}
	files, err := writePatched(p, files, filepath.Dir(valueOf(args, "-o")), shown)
	if err != nil {
		return nil, fmt.Errorf("cannot patch %s of %s: %w\nUpdate machjson, or build with the plain go command",
			importPath, valueOf(args, "-goversion"), err)
	}
	return append(args[:first], files...), nil
}

// writePatched returns the files to compile. It writes the new ones to workDir, which the go command
// removes afterwards and keeps out of the result. Line directives give them their old names back,
// and give the hooks the name shown.
func writePatched(p patch, files []string, workDir, shown string) ([]string, error) {
	sources, err := readAll(files)
	if err != nil {
		return nil, err
	}
	declaration, isKnown := p.recognise(sources)
	if !isKnown {
		return files, nil
	}
	changed, err := p.apply(sources)
	if err != nil {
		return nil, err
	}
	files = slices.Clone(files)
	for at, name := range files {
		if changed[name] == "" {
			continue
		}
		oldName, err := filepath.Abs(name)
		if err != nil {
			return nil, err
		}
		files[at] = filepath.Join(workDir, "machjson", strconv.Itoa(at), filepath.Base(name))
		err = writeFile(files[at], "//line "+oldName+":1:1\n"+changed[name])
		if err != nil {
			return nil, err
		}
	}
	hooks := filepath.Join(workDir, hooksFile)
	return append(files, hooks), writeFile(hooks, "//line "+shown+":1:1\n"+p.hooks+declaration)
}

func readAll(files []string) (sources map[string]string, err error) {
	sources = map[string]string{}
	for _, name := range files {
		text, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		sources[name] = string(text)
	}
	return sources, nil
}

func writeFile(name, text string) error {
	err := os.MkdirAll(filepath.Dir(name), 0o777)
	if err != nil {
		return err
	}
	return os.WriteFile(name, []byte(text), 0o666)
}

// prepareCover gives the coverage tool a real file in place of the one that our overlay adds to a
// main package, because the go command does not apply overlays for that tool.
func prepareCover(args []string) error {
	at := slices.IndexFunc(args, func(arg string) bool { return filepath.Base(arg) == mainImportFile })
	if at < 0 {
		return nil
	}
	args[at] = filepath.Join(filepath.Dir(valueOf(args, "-pkgcfg")), mainImportFile)
	return writeFile(args[at], importSource("main"))
}

// checkLink warns of a program whose encoding/json is patched, but in which nothing sets the hooks.
// It is no error, because GOFLAGS also reaches generators and tests that nobody meant to speed up.
func checkLink(args []string) error {
	name := valueOf(args, "-importcfg")
	if name == "" {
		return nil
	}
	config, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	links := func(importPath string) bool { return strings.Contains(string(config), "packagefile "+importPath+"=") }
	if links("encoding/json") && !links(everywherePath) {
		fmt.Fprintf(os.Stderr, "machjson: encoding/json keeps its own engine in this program, which lacks\n\timport _ %q\n", everywherePath)
	}
	return nil
}
