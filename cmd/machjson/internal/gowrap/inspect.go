// This file describes a build without running it, for "machjson reach".

package gowrap

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A Build is the packages that some arguments name, and all that those import.
type Build struct {
	// Named has the packages that the arguments name, and Packages has all of them by import path.
	Named    []*Package
	Packages map[string]*Package

	goVersion string
	overlaid  map[string]string // the files that stand in for others, by the absolute paths of those
}

// A Package is one package of a [Build].
type Package struct {
	Path, Name string
	IsStandard bool
	Imports    []string
	Files      []string // the names of the Go files that are compiled

	dir string
}

// An ArgumentError is a mistake in the arguments of [Inspect].
type ArgumentError string

func (e ArgumentError) Error() string { return string(e) }

// Inspect takes the flags and packages of "go build". The module need not require machjson. If the
// arguments ask for help, the error is [flag.ErrHelp].
func Inspect(args []string) (*Build, error) {
	in := parseInvocation(append([]string{"build"}, args...))
	if err := in.checkArguments(); err != nil {
		return nil, err
	}
	settings, err := in.adoptSettings()
	if err != nil {
		return nil, err
	}
	listed, err := in.list("-deps", in.packages...)
	if err != nil {
		return nil, err
	}
	b := &Build{Packages: map[string]*Package{}, goVersion: settings.GOVERSION}
	var problems []error
	for _, l := range listed {
		if l.Error != nil {
			problems = append(problems, errors.New(strings.TrimPrefix(l.Error.Pos+": "+l.Error.Err, ": ")))
		}
		p := &Package{l.ImportPath, l.Name, l.Goroot, l.Imports, slices.Concat(l.GoFiles, l.CgoFiles), l.Dir}
		b.Packages[p.Path] = p
		if len(l.Match) > 0 {
			b.Named = append(b.Named, p)
		}
	}
	if problems != nil {
		return nil, errors.Join(problems...)
	}
	if b.Named == nil {
		return nil, fmt.Errorf("no package matches %s", strings.Join(in.packages, " "))
	}
	b.overlaid, err = in.overlaidFiles()
	return b, err
}

// checkArguments finds the mistakes that the go command would report, if it got all of the arguments.
func (in *invocation) checkArguments() error {
	if slices.ContainsFunc(slices.Concat(in.before, in.after), in.asksForHelp) {
		return flag.ErrHelp
	}
	for name := range in.flags {
		if !slices.Contains(valueFlags, name) && !slices.Contains(switchFlags, name) {
			return ArgumentError("there is no build flag -" + name)
		}
	}
	if len(in.after) > 0 {
		return ArgumentError(in.after[0] + " must come before the packages")
	}
	if last := len(in.before) - 1; last >= 0 && !strings.Contains(in.before[last], "=") && slices.Contains(valueFlags, flagName(in.before[last])) {
		return ArgumentError(in.before[last] + " needs a value")
	}
	return nil
}

func (in *invocation) overlaidFiles() (map[string]string, error) {
	users, err := in.usersOverlay()
	if err != nil {
		return nil, err
	}
	overlaid := map[string]string{}
	for name, standIn := range users.Replace {
		name, err := filepath.Abs(in.resolve(name))
		if err != nil {
			return nil, err
		}
		overlaid[name] = in.resolve(standIn)
	}
	return overlaid, nil
}

// Source returns the path and the text of one of a package's Files.
func (b *Build) Source(p *Package, file string) (path, text string, err error) {
	path = filepath.Join(p.dir, file)
	if standIn, isOverlaid := b.overlaid[path]; isOverlaid {
		path = standIn
	}
	content, err := os.ReadFile(path)
	return path, string(content), err
}

// WhyUnhooked says why "machjson go" would not put a library of this build on machjson, or returns
// "" if it would. The library is encoding/json, encoding/json/v2 or sigs.k8s.io/json.
func (b *Build) WhyUnhooked(library string) (reason string, err error) {
	if b.Packages["encoding/json/v2"] != nil && strings.HasPrefix(b.goVersion, "go1.26") {
		return "With GOEXPERIMENT=jsonv2, machjson needs Go 1.27.", nil // package everywhere declines
	}
	if strings.HasPrefix(forkPath, library+"/") {
		library = forkPath
	}
	sources := map[string]string{}
	if p := b.Packages[library]; p != nil {
		for _, file := range p.Files {
			if _, sources[file], err = b.Source(p, file); err != nil {
				return "", err
			}
		}
	}
	patch := patches[library]
	if _, isKnown := patch.recognise(sources); !isKnown {
		return "This version is not one that machjson recognises. Update the older of the two.", nil
	}
	if _, err := patch.apply(sources); err != nil {
		return fmt.Sprintf("That of %s cannot be patched: %v. Update machjson.", b.goVersion, err), nil
	}
	return "", nil
}

// IsHooked reports whether a name is that of a function which "machjson go" takes over in a
// standard package.
func IsHooked(importPath, name string) bool {
	return strings.Contains(patches[importPath].hooks, "\nfunc "+name+"(")
}
