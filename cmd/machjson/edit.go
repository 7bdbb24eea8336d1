// This file has the commands that change documents: set, delete and patch.

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/ast"
	"github.com/machjson/machjson/edit"
	"github.com/machjson/machjson/internal/report/explain"
	"github.com/machjson/machjson/internal/text/locate"
	"github.com/machjson/machjson/internal/text/rewrite"
	"github.com/machjson/machjson/internal/text/scan"
)

func runSet(args []string, env *environment) error {
	flags := env.newFlags(`set [-string] [-lines] [-w] POINTER VALUE [FILE...]

Prints each FILE, or standard input, with the JSON text VALUE at a JSON Pointer
such as /users/0/name. Missing keys are created, and /tags/- appends to an
array. Files are read as by fmt, and all other text stays as it was written.`)
	r := env.newRewriting("set", flags)
	isString := flags.Bool("string", false, "take VALUE as the text of a string, without quotes and escapes")
	if err := parseFlags(flags, args); err != nil {
		return err
	}
	q, err := parseQuery(flags)
	if err != nil {
		return err
	}
	if flags.NArg() < 2 {
		return usageError("a value is needed after the pointer")
	}
	value, err := parseValue(flags.Arg(1), *isString)
	if err != nil {
		return err
	}
	if r.asLines {
		value = scan.AppendCompacted(nil, value)
	}
	set := func(p edit.Path) edit.Change { return p.Set(json.RawMessage(value)) }
	return r.run(flags.Args()[2:], r.eachValue(q.changing("set", set)))
}

func parseValue(text string, isString bool) ([]byte, error) {
	if !utf8.ValidString(text) {
		return nil, usageError("the value is not UTF-8")
	}
	if isString {
		return machjson.Marshal(text)
	}
	if report := explain.Check([]byte(text), nil); report != nil {
		return nil, usageError("the value is not JSON: " + report.Cause + ". For plain text, use -string")
	}
	return []byte(text), nil
}

func runDelete(args []string, env *environment) error {
	flags := env.newFlags(`delete [-lines] [-w] POINTER [FILE...]

Prints each FILE, or standard input, without the member or element at a JSON
Pointer such as /users/0/password. It is no error if there is none. Files are
read as by fmt, and all other text stays as it was written.`)
	r := env.newRewriting("delete", flags)
	if err := parseFlags(flags, args); err != nil {
		return err
	}
	q, err := parseQuery(flags)
	if err != nil {
		return err
	}
	if len(q.steps) == 0 {
		return usageError("the empty pointer is the whole document, which cannot be deleted")
	}
	return r.run(flags.Args()[1:], r.eachValue(q.changing("delete", edit.Path.Delete)))
}

// changing returns the conversion that makes a change at the pointer.
func (q query) changing(verb string, change func(edit.Path) edit.Change) conversion {
	path := slices.Clone(q.steps)
	for n, item := range path {
		if index, isIndex := item.(int); isIndex {
			path[n] = rewrite.Digits(index)
		}
	}
	edits := edit.New(change(edit.At(path...)))
	return func(doc []byte) ([]byte, error) {
		out, err := edits.Apply(doc)
		if errors.Is(err, ast.ErrNotExist) {
			err = errors.New("an index lies past the end of its array")
		}
		if err != nil {
			err = refusal(doc, fmt.Sprintf("cannot %s %s: ", verb, q.pointer), err)
		}
		return out, err
	}
}

func runPatch(args []string, env *environment) error {
	flags := env.newFlags(`patch [-merge] [-lines] [-w] PATCHFILE [FILE...]

Prints each FILE, or standard input, with a patch applied. An array is a JSON
Patch (RFC 6902), and an object a merge patch (RFC 7396). Files are read as by
fmt, and all other text stays as it was written.`)
	r := env.newRewriting("patch", flags)
	merges := flags.Bool("merge", false, "take the patch as a merge patch, whatever it looks like")
	if err := parseFlags(flags, args); err != nil {
		return err
	}
	if flags.NArg() == 0 {
		return usageError("a file with the patch is needed")
	}
	patchPath, paths := flags.Arg(0), flags.Args()[1:]
	if patchPath == standardInput && (len(paths) == 0 || slices.Contains(paths, standardInput)) {
		return usageError("standard input cannot be both the patch and a document")
	}
	in, err := env.open(patchPath)
	if err != nil {
		return err
	}
	in.isExact = r.replaces
	patch, err := in.readDocument()
	in.close()
	if err != nil {
		return in.complain(env.stderr, err)
	}
	apply, err := chooseKind(patch, *merges)
	if err != nil {
		return in.complain(env.stderr, err)
	}
	if r.asLines {
		patch = scan.AppendCompacted(nil, patch)
	}
	return r.run(paths, r.eachValue(func(doc []byte) ([]byte, error) {
		out, err := apply(doc, patch)
		if errors.Is(err, edit.ErrBadPatch) { // no later line would fare better
			return nil, fmt.Errorf("%s: %s", in.name, explain.Message(err.Error()))
		} else if err != nil {
			return nil, refusal(doc, "", err)
		}
		return out, nil
	}))
}

// chooseKind returns the function for a patch. Any JSON is a merge patch, so it refuses those that
// are more likely a mistake.
func chooseKind(patch []byte, merges bool) (func(doc, patch []byte) ([]byte, error), error) {
	has := func(key string) bool {
		_, fault := locate.Find(patch, []any{key})
		return fault.Kind == locate.None
	}
	switch first := patch[scan.SkipSpace(patch, 0)]; {
	case merges:
	case first == '[':
		return edit.Patch, nil
	case first != '{':
		return nil, &explain.Report{Cause: "this patch is no array or object, and would replace the whole document; if that is meant, use -merge"}
	case has("op") && has("path"):
		return nil, &explain.Report{Cause: "this looks like one operation of a JSON Patch; put it in an array, or use -merge to merge these keys"}
	}
	return edit.MergePatch, nil
}
