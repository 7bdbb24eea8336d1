// Command machjson measures, checks, formats, searches and edits JSON, and
// generates Go code for it. Run it without arguments for a list of its commands.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"
)

// A command is one thing that machjson does.
type command struct {
	name, summary string
	run           func(args []string, env *environment) error
}

var commands = []command{
	{"bench", "measure machjson beside encoding/json on your data", runBench},
	{"check", "say where and why files are not strict JSON", runCheck},
	{"delete", "remove the value at a JSON Pointer", runDelete},
	{"fmt", "indent, compact, sort or canonicalize files", runFormat},
	{"gen", "generate encoders and decoders for Go types", runGen},
	{"get", "print the value at a JSON Pointer", runGet},
	{"go", "build, run or test a program with every use of encoding/json on machjson", runGo},
	{"patch", "apply a JSON Patch or a merge patch", runPatch},
	{"reach", "list the JSON libraries in a build, and say which run on machjson", runReach},
	{"set", "put a value at a JSON Pointer", runSet},
	{"toolexec", "the same as go, for the go command's -toolexec flag", runToolexec},
	{"version", "print the version", runVersion},
}

// An environment is the command's view of the outside, which tests replace.
type environment struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	terminal       bool // stderr is one, so progress may be shown there

	stdoutIsTerminal bool
}

// The exit codes.
const (
	exitFailure = 1
	exitUsage   = 2
)

// A usageError is a mistake in the arguments. If it is empty, the user has been told already.
type usageError string

func (e usageError) Error() string { return string(e) }

// errReported is a failure that the user has been told about already.
var errReported = errors.New("failure already reported")

func main() {
	os.Exit(run(commandLine(), &environment{os.Stdin, os.Stdout, os.Stderr, isTerminal(os.Stderr), isTerminal(os.Stdout)}))
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

func run(args []string, env *environment) (exitCode int) {
	if len(args) == 0 {
		env.tell(overview())
		return exitUsage
	}
	for _, c := range commands {
		if c.name == args[0] {
			return env.conclude(c.name, c.run(args[1:], env))
		}
	}
	switch args[0] {
	case "help", "-h", "-help", "--help":
		_, err := io.WriteString(env.stdout, overview())
		return env.conclude("help", err)
	case "-version", "--version":
		return env.conclude("version", runVersion(args[1:], env))
	}
	env.tell(fmt.Sprintf("machjson: unknown command %q\n\n%s", args[0], overview()))
	return exitUsage
}

func overview() string {
	var text strings.Builder
	text.WriteString("usage: machjson COMMAND [ARGUMENTS]\n\n")
	for _, c := range commands {
		fmt.Fprintf(&text, "  %-8s %s\n", c.name, c.summary)
	}
	return text.String() + "\nRun machjson COMMAND -h for its arguments.\n"
}

// tell writes to standard error. If that fails, there is nobody left to tell.
func (env *environment) tell(text string) { _, _ = io.WriteString(env.stderr, text) }

func (env *environment) conclude(name string, err error) (exitCode int) {
	usage, isUsage := errors.AsType[usageError](err)
	switch {
	case err == nil, errors.Is(err, flag.ErrHelp):
		return 0
	case errors.Is(err, errReported):
		return exitFailure
	case isUsage && usage != "":
		env.tell(fmt.Sprintf("machjson %s: %v\nRun machjson %[1]s -h for its arguments.\n", name, usage))
		return exitUsage
	case isUsage:
		return exitUsage
	}
	env.tell(fmt.Sprintf("machjson %s: %v\n", name, err))
	return exitFailure
}

// newFlags returns a command's flag set. help is its synopsis, after "machjson ", and description.
func (env *environment) newFlags(help string) *flag.FlagSet {
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.SetOutput(env.stderr)
	flags.Usage = func() {
		env.tell("usage: machjson " + help + "\n\n")
		flags.PrintDefaults()
	}
	return flags
}

// parseFlags returns nil, or an error for the command to return.
func parseFlags(flags *flag.FlagSet, args []string) error {
	err := flags.Parse(args)
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		return usageError("")
	}
	return err
}
