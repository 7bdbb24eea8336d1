package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/machjson/machjson/cmd/machjson/internal/gen"
)

const genHelp = `gen [FLAGS] [FILE.go | DIRECTORY | ./...]...

Writes MarshalEasyJSON, UnmarshalEasyJSON, MarshalJSON and UnmarshalJSON for the types marked
//easyjson:json. x.go yields x_easyjson.go, and a directory PACKAGE_easyjson.go. Under
go generate, the default input is the file that holds the directive.`

func runGen(args []string, env *environment) error {
	var opts gen.Options
	flags := env.newFlags(genHelp)
	flags.BoolVar(&opts.All, "all", false, "also take each top-level type that is declared as a struct, unless it is marked //easyjson:skip")
	flags.BoolVar(&opts.SnakeCase, "snake_case", false, "name untagged fields like http_server")
	flags.BoolVar(&opts.LowerCamelCase, "lower_camel_case", false, "name untagged fields like httpServer")
	flags.BoolVar(&opts.OmitEmpty, "omit_empty", false, "treat every field as omitempty")
	flags.BoolVar(&opts.OmitZero, "omit_zero", false, "treat every field as omitzero")
	flags.BoolVar(&opts.NoStdMarshalers, "no_std_marshalers", false, "leave out MarshalJSON and UnmarshalJSON")
	flags.BoolVar(&opts.DisallowUnknownFields, "disallow_unknown_fields", false, "make a key that matches no field an error")
	flags.BoolVar(&opts.KeepKeyEscapes, "disable_members_unescape", false, "compare keys without resolving their escapes")
	flags.BoolVar(&opts.CaseInsensitive, "case_insensitive", false, "let a key match a field in another case")
	flags.BoolVar(&opts.SortMapKeys, "sort_map_keys", false, "write maps in the order of their keys")
	flags.BoolVar(&opts.PlainBytes, "byte", false, "code []byte as a plain string, not as base64")
	flags.BoolVar(&opts.Stubs, "stubs", false, "write empty methods only")
	flags.BoolVar(&opts.NoFormat, "noformat", false, "do not format the output")
	flags.StringVar(&opts.BuildTags, "build_tags", "", "the output's build `constraint`, whose tags also select the input")
	flags.StringVar(&opts.BuildFlags, "gen_build_flags", "", "`flags` for the go command that loads the package")
	flags.StringVar(&opts.Output, "output_filename", "", "write to `file`")
	wholePackage := flags.Bool("pkg", false, "with no argument, take the whole package of $GOFILE")
	check := flags.Bool("check", false, "write nothing, and fail if an output is missing or stale")
	leaveTemps := flags.Bool("leave_temps", false, "keep temporary files, and print their names")
	version := flags.Bool("version", false, "print the version")
	if err := parseFlags(flags, args); err != nil {
		return err
	}
	if *version {
		_, err := fmt.Fprintln(env.stdout, "machjson gen", moduleVersion())
		return err
	}
	if *leaveTemps {
		opts.KeptTemp = func(path string) { env.tell("machjson gen: keeping " + path + "\n") }
	}
	inputs := flags.Args()
	switch file := os.Getenv("GOFILE"); {
	case len(inputs) > 0:
	case *wholePackage:
		inputs = []string{filepath.Dir(file)}
	case file != "":
		inputs = []string{file}
	default:
		return usageError("name a Go file or a directory")
	}
	if err := anchorTemporaryFolders(); err != nil {
		return err
	}
	outputs, err := gen.Generate(inputs, opts)
	if err != nil {
		return err
	}
	for _, output := range outputs {
		if *check {
			err = errors.Join(err, checkCurrent(output))
			continue
		}
		// A failure ends the run, so that no earlier output gives up methods that were not written anew.
		if err := output.Write(); err != nil {
			return err
		}
		if output.Trimmed {
			env.tell("machjson gen: methods from " + output.Path + " have moved to the new output\n")
		}
	}
	return err
}

// anchorTemporaryFolders makes their paths absolute, because the generator runs the go command in
// the folder of each input.
func anchorTemporaryFolders() error {
	for _, variable := range []string{"TMPDIR", "GOTMPDIR"} {
		if path := os.Getenv(variable); path != "" {
			path, err := filepath.Abs(path)
			if err != nil {
				return err
			}
			if err := os.Setenv(variable, path); err != nil {
				return err
			}
		}
	}
	return nil
}

func checkCurrent(output gen.Output) error {
	current, err := output.Current()
	if err == nil && !current {
		return fmt.Errorf("%s is missing or stale; run the command without -check", output.Path)
	}
	return err
}
