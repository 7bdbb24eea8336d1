package main

import (
	"errors"
	"flag"
	"io"

	"github.com/machjson/machjson/cmd/machjson/internal/gowrap"
	"github.com/machjson/machjson/cmd/machjson/internal/reach"
)

const reachHelp = `reach [BUILD FLAGS] [PACKAGES]

Lists the JSON libraries that the packages import, directly or not, says which
of them run on machjson, and names an importer of each. It takes the flags and
packages of go build, such as -tags, -mod and ./..., and compiles nothing.
The module need not require machjson.`

func runReach(args []string, env *environment) error {
	build, err := gowrap.Inspect(args)
	if mistake, ok := errors.AsType[gowrap.ArgumentError](err); ok {
		return usageError(mistake)
	}
	if errors.Is(err, flag.ErrHelp) {
		env.newFlags(reachHelp).Usage()
	}
	if err != nil {
		return err
	}
	report, err := reach.Report(build)
	if err != nil {
		return err
	}
	_, err = io.WriteString(env.stdout, report)
	return err
}
