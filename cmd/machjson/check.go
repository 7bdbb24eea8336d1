package main

import "github.com/machjson/machjson/internal/stream/walk"

func runCheck(args []string, env *environment) error {
	flags := env.newFlags(`check [-lines] [FILE...]

Checks that each FILE, or standard input, is strict JSON in UTF-8. Prints
file:line:column: cause for each that is not, and then exits with 1.`)
	asLines := flags.Bool("lines", false, "check JSON Lines, and report every bad line")
	if err := parseFlags(flags, args); err != nil {
		return err
	}
	paths, err := files(flags.Args())
	if err != nil {
		return err
	}
	return env.eachFile("check", paths, func(path string) error { return env.check(path, *asLines) })
}

func (env *environment) check(path string, asLines bool) error {
	in, err := env.open(path)
	if err != nil {
		return err
	}
	defer in.close()
	if asLines {
		return in.checkLines(env.stdout)
	}
	return in.complain(env.stdout, walkDocument(walk.New(in), nil))
}

func walkDocument(w *walk.Walker, sink walk.Sink) error {
	if err := w.Value(sink); err != nil {
		return err
	}
	return w.End()
}
