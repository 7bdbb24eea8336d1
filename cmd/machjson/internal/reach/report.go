// This file puts the findings into words.

package reach

import (
	"fmt"
	"slices"
	"strings"

	"github.com/machjson/machjson/cmd/machjson/internal/gowrap"
)

var sections = []struct {
	standing standing
	heading  string
}{
	{imported, "On machjson in any build"},
	{hooked, `On machjson under "machjson go"`},
	{leaning, "On machjson as far as they call the standard library"},
	{unreached, "Not on machjson"},
}

// Report lists the JSON libraries of a build by their standing, and ends with what that means for the program.
func Report(b *gowrap.Build) (string, error) {
	findings, err := find(b)
	if err != nil {
		return "", err
	}
	slices.SortFunc(findings, func(a, b *finding) int { return strings.Compare(a.path, b.path) })
	var text strings.Builder
	for _, section := range sections {
		var entries string
		for _, f := range findings {
			if f.standing == section.standing {
				entries += f.entry()
			}
		}
		if entries != "" {
			fmt.Fprintf(&text, "%s:\n%s\n", section.heading, entries)
		}
	}
	return text.String() + verdict(findings) + "\n", nil
}

func (f *finding) entry() string {
	lines := []string{"  " + f.path}
	switch {
	case f.importers == nil:
		lines = append(lines, "named in the arguments")
	case f.serves == nil:
		lines = append(lines, "imported by "+firstOf(f.importers))
	case f.callers == nil:
		lines = append(lines, "imported by "+firstOf(f.importers)+", but for no call that machjson speeds up")
	default:
		lines = append(lines, "called by "+firstOf(f.callers))
	}
	if f.note != "" {
		lines = append(lines, strings.Split(f.note, "\n")...)
	}
	return strings.Join(lines, "\n      ") + "\n"
}

func firstOf(paths []string) string {
	if len(paths) == 1 {
		return paths[0]
	}
	return fmt.Sprintf("%s and %d more", paths[0], len(paths)-1)
}

func verdict(findings []*finding) string {
	some := func(wanted standing, holds func(*finding) bool) bool {
		return slices.ContainsFunc(findings, func(f *finding) bool { return f.standing == wanted && (f.isNamed || holds(f)) })
	}
	isCalled := func(f *finding) bool { return f.callers != nil }
	switch {
	case some(hooked, func(f *finding) bool { return f.isBusy }):
		return "This program can gain from \"machjson go\".\nA CPU profile shows how much of its time those calls take."
	case some(imported, isCalled):
		return "This program has machjson by import. \"machjson go\" will add nothing, or little."
	case some(hooked, isCalled):
		return "This program will gain nothing, or little.\nThe only calls that would run on machjson come from libraries that do their main work elsewhere."
	case len(findings) > 0:
		return "This program will gain nothing: it makes no call that would run on machjson."
	}
	return "This program will gain nothing: it has no JSON library that machjson knows of."
}
