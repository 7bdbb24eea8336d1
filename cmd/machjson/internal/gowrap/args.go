// This file finds, among the arguments of a go command, its packages and the flags that concern us.

package gowrap

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// These are the go command's flags that take a value, and those that take none. We must know them
// only to tell a value from a package, and a flag of "go test" from one of the test itself.
var (
	valueFlags = strings.Fields(`C asmflags buildmode compiler covermode coverpkg debug-actiongraph
		debug-runtime-trace debug-trace exec gccgoflags gcflags installsuffix ldflags mod modfile o overlay
		p pgo pkgdir tags toolexec vet vettool
		bench benchtime blockprofile blockprofilerate count coverprofile cpu cpuprofile fuzz fuzzminimizetime
		fuzztime list memprofile memprofilerate mutexprofile mutexprofilefraction outputdir parallel run
		shuffle skip timeout trace
		printf.funcs printfuncs unusedresult.funcs unusedfuncs unusedresult.stringmethods unusedstringmethods`)
	switchFlags = strings.Fields(`a asan buildvcs cover json linkshared modcacherw msan n race trimpath v work x
		artifacts benchmem c failfast fullpath short`)
)

// An invocation is a go command, taken apart.
type invocation struct {
	verb string

	// flags has the last value of each known flag. A switch that is given without one has "true".
	flags map[string]string

	// before, packages and after are the arguments in their order, without the flags in ownFlags.
	before, packages, after []string

	// mayEditGoMod says that the user gave -mod=mod, which flags no longer has.
	mayEditGoMod bool

	// goTempDir is the go command's GOTMPDIR, which "go env -w" may have set too.
	goTempDir string
}

// ownFlags are those that we pass on ourselves, in their proper place or with another value.
var ownFlags = []string{"C", "mod", "overlay", "toolexec"}

// parseInvocation takes the arguments of "go". Mistakes in them are left for the go command to report.
func parseInvocation(args []string) *invocation {
	in := &invocation{flags: map[string]string{}}
	for len(args) > 0 && flagName(args[0]) == "C" { // the only flag that may come before the verb
		args = args[in.noteFlag(args):]
	}
	if len(args) == 0 {
		return in
	}
	in.verb, args = args[0], args[1:]

	args = in.takeFlags(args, &in.before)
	if len(args) > 0 && args[0] == "--" && in.verb != "test" {
		in.before, args = append(in.before, "--"), args[1:]
	}
	count := in.countPackages(args)
	in.packages, args = args[:count:count], args[count:]

	// The flags of "go test" may also follow its packages, and may be mixed with the test's own.
	for in.verb == "test" && len(args) > 0 {
		args = in.takeFlags(args, &in.after)
		if len(args) == 0 || flagName(args[0]) == "" || flagName(args[0]) == "args" {
			break
		}
		length := 1
		if !strings.Contains(args[0], "=") && len(args) > 1 && !strings.HasPrefix(args[1], "-") {
			length = 2
		}
		in.after, args = append(in.after, args[:length]...), args[length:]
	}
	in.after = append(in.after, args...)
	return in
}

// flagName returns the name of the flag that arg is, or "" if it is none.
func flagName(arg string) string {
	name, isFlag := strings.CutPrefix(arg, "-")
	if !isFlag {
		return ""
	}
	name, _, _ = strings.Cut(strings.TrimPrefix(name, "-"), "=")
	return strings.TrimPrefix(name, "test.")
}

// takeFlags moves the flags at the start of args to kept, and returns the rest. In "go test" an
// unknown flag is the test's own, and ends them. Elsewhere it is an analyzer's, or a mistake.
func (in *invocation) takeFlags(args []string, kept *[]string) (rest []string) {
	for len(args) > 0 {
		name := flagName(args[0])
		known := slices.Contains(valueFlags, name) || slices.Contains(switchFlags, name)
		if name == "" || !known && in.verb == "test" {
			break
		}
		length := in.noteFlag(args)
		_, hasValue := in.flags[name]
		if !hasValue || !slices.Contains(ownFlags, name) {
			*kept = append(*kept, args[:length]...)
		}
		args = args[length:]
	}
	return args
}

// noteFlag records the flag at the start of args, and returns how many arguments it takes up.
func (in *invocation) noteFlag(args []string) (length int) {
	name := flagName(args[0])
	_, value, hasValue := strings.Cut(args[0], "=")
	switch {
	case hasValue:
		in.flags[name] = value
	case !slices.Contains(valueFlags, name):
		in.flags[name] = "true"
	case len(args) > 1:
		in.flags[name] = args[1]
		return 2
	}
	return 1
}

// countPackages returns how many arguments at the start of args name packages or files.
func (in *invocation) countPackages(args []string) int {
	count := 0
	for count < len(args) && !strings.HasPrefix(args[count], "-") {
		if in.verb == "run" && !strings.HasSuffix(args[count], ".go") { // the program's arguments follow
			return max(count, 1)
		}
		count++
	}
	return count
}

// inherit takes over the flags of GOFLAGS that the command line has not set.
func (in *invocation) inherit(goFlags string) error {
	words, err := splitQuoted(goFlags)
	if err != nil {
		return fmt.Errorf("GOFLAGS: %w", err)
	}
	for _, word := range slices.Backward(words) {
		_, isSet := in.flags[flagName(word)]
		if !isSet {
			in.noteFlag([]string{word})
		}
	}
	return nil
}

// pick returns those of the named flags that are set, as arguments.
func (in *invocation) pick(names ...string) (args []string) {
	for _, name := range names {
		if value, isSet := in.flags[name]; isSet {
			args = append(args, "-"+name+"="+value)
		}
	}
	return args
}

// resolve returns the path by which this process finds what the go command, after -C, finds at path.
func (in *invocation) resolve(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(in.flags["C"], path)
}

// splitQuoted splits a list as the go command does: at white space, except that a word may be
// enclosed in single or double quotes. There are no escapes.
func splitQuoted(list string) (words []string, err error) {
	const space = " \t\r\n"
	for {
		list = strings.TrimLeft(list, space)
		switch {
		case list == "":
			return words, nil
		case list[0] == '\'' || list[0] == '"':
			word, rest, isClosed := strings.Cut(list[1:], list[:1])
			if !isClosed {
				return nil, fmt.Errorf("the quote in %s is not closed", list)
			}
			words, list = append(words, word), rest
		default:
			end := strings.IndexAny(list+" ", space)
			words, list = append(words, list[:end]), list[end:]
		}
	}
}

// quote makes one word of such a list from a path.
func quote(path string) (string, error) {
	for _, mark := range []string{`"`, `'`} {
		if !strings.Contains(path, mark) {
			return mark + path + mark, nil
		}
	}
	return "", fmt.Errorf("the go command cannot run %s, whose path has both kinds of quote", path)
}
