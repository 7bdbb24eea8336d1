// Package gowrap runs the go command so that every use of encoding/json in the resulting program
// goes to machjson's engine.
//
// It adds two flags. With -toolexec the compiler is handed a patched encoding/json, whose entry
// points call hooks once those are set. With -overlay each main package and each test gains an
// import of package everywhere, which sets them. All else is the go command's own work.
package gowrap

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/machjson/machjson/cmd/machjson/internal/signals"
)

const (
	modulePath     = "github.com/machjson/machjson"
	everywherePath = modulePath + "/everywhere"
)

// Verbs are the go commands that can be wrapped.
var Verbs = []string{"build", "install", "run", "test", "vet"}

// ErrNoVerb says that the arguments of [Run] do not start with one of the [Verbs].
var ErrNoVerb = errors.New("the first argument must be one of " + strings.Join(Verbs, ", "))

// Run runs the go command with the given arguments, on this process's standard streams, and returns
// its exit code. If a signal ends the go command, the same signal ends this process.
func Run(args []string) (exitCode int, err error) {
	in := parseInvocation(args)
	if !slices.Contains(Verbs, in.verb) {
		return 0, ErrNoVerb
	}
	if slices.ContainsFunc(slices.Concat(in.before, in.after[:min(1, len(in.after))]), in.asksForHelp) {
		return runTool([]string{"go", in.verb, "-h"})
	}
	programs, err := in.survey()
	if err != nil {
		return 0, err
	}
	state, err := in.runWrapped(programs)
	if err != nil {
		return 0, err
	}
	return endLike(state), nil
}

func (in *invocation) asksForHelp(arg string) bool {
	name := flagName(arg)
	return (name == "h" || name == "help") && (in.verb != "run" || len(in.packages) == 0)
}

// runWrapped runs the go command with our two flags, and removes the files that they name.
func (in *invocation) runWrapped(programs []listedPackage) (*os.ProcessState, error) {
	caught, release := signals.Catch(endingSignals...) // before there is anything to clean up
	defer release()
	workDir, err := in.makeWorkDir()
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(workDir) }() // the build's outcome matters more than a leftover

	in.flags["toolexec"], err = in.toolexecFlag(workDir)
	if err != nil {
		return nil, fmt.Errorf("preparing -toolexec: %w", err)
	}
	err = in.addImports(programs, workDir)
	if err != nil {
		return nil, fmt.Errorf("preparing -overlay: %w", err)
	}
	if in.mayEditGoMod && in.goModIsIncomplete() {
		in.flags["mod"] = "mod"
	}
	state, err := runChild(slices.Concat([]string{"go", in.verb}, in.pick(ownFlags...), in.before, in.packages, in.after), caught)
	if err == nil && state.ExitCode() == 1 && in.goModIsIncomplete() {
		// The go command has advised "go mod tidy", which would drop machjson instead.
		return nil, fmt.Errorf("go.mod lacks what machjson itself requires. Run:\n\t%s", getTool)
	}
	return state, err
}

// makeWorkDir creates a temporary folder where the go command creates its own. The path is absolute,
// because the go command runs its tools in the folder of each package.
func (in *invocation) makeWorkDir() (string, error) {
	parent, err := filepath.Abs(in.resolve(cmp.Or(in.goTempDir, os.TempDir())))
	if err != nil {
		return "", err
	}
	return os.MkdirTemp(parent, "machjson-go")
}

// toolexecFlag returns the value of -toolexec: this command, followed by the user's own if any.
func (in *invocation) toolexecFlag(workDir string) (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	if users := in.flags["toolexec"]; users != "" {
		// The user's program may not understand response files, so we must not invite them.
		quoted, err := quote(self)
		return quoted + " toolexec " + users, err
	}
	standIn, err := makeStandIn(self, workDir)
	if err != nil {
		return "", err
	}
	return quote(standIn)
}
