package gen

import (
	"errors"
	"fmt"
	gobuild "go/build"
	"go/build/constraint"
	"io"
	"os/exec"
	"regexp"
	"slices"
	"strings"
)

// A build says which of a directory's files make up the package.
type build struct {
	constraint constraint.Expr // for the output, or nil
	tags       []string
	flags      []string // for the go command, with the tags
	host       target   // zero until it is asked for
}

// shellWord matches a run of unquoted and quoted text, and quotedText one quoted part of it.
var (
	shellWord  = regexp.MustCompile(`('[^']*'|"[^"]*"|\S)+`)
	quotedText = regexp.MustCompile(`'([^']*)'|"([^"]*)"`)
)

func newBuild(opts Options) (b build, err error) {
	if text := strings.TrimSpace(opts.BuildTags); text != "" {
		syntax := "// +build " // easyjson's: a comma means and, a space means or
		if strings.ContainsAny(text, "&|()") {
			syntax = "//go:build "
		}
		if b.constraint, err = constraint.Parse(syntax + text); err != nil {
			return b, fmt.Errorf("-build_tags %q: %w", text, err)
		}
		b.tags = wantedTags(b.constraint)
	}
	words := shellWord.FindAllString(opts.BuildFlags, -1)
	for i := 0; i < len(words); i++ {
		word := quotedText.ReplaceAllString(words[i], "$1$2")
		name, tags, hasValue := strings.Cut(word, "=")
		if strings.TrimLeft(name, "-") != "tags" {
			b.flags = append(b.flags, word)
			continue
		}
		if !hasValue && i+1 < len(words) { // the go command heeds only one -tags, so they are merged
			i++
			tags = quotedText.ReplaceAllString(words[i], "$1$2")
		}
		b.tags = append(b.tags, strings.Fields(strings.ReplaceAll(tags, ",", " "))...)
	}
	if b.tags != nil {
		b.flags = append(b.flags, "-tags="+strings.Join(b.tags, ","))
	}
	return b, nil
}

// wantedTags returns the tags in x that are not negated.
func wantedTags(x constraint.Expr) []string {
	switch x := x.(type) {
	case *constraint.TagExpr:
		return []string{x.Tag}
	case *constraint.AndExpr:
		return append(wantedTags(x.X), wantedTags(x.Y)...)
	case *constraint.OrExpr:
		return append(wantedTags(x.X), wantedTags(x.Y)...)
	}
	return nil
}

// A target is a platform and a set of tags, which together select files.
type target struct{ gobuild.Context }

// hostTarget asks the go command what it builds for, since that depends on its own settings too.
func (b *build) hostTarget(dir string) (target, error) {
	if b.host.GOOS != "" {
		return b.host, nil
	}
	const format = `{{with context}}{{.GOOS}} {{.GOARCH}} {{.Compiler}} {{.CgoEnabled}} ` +
		`{{join .BuildTags " "}} {{join .ToolTags " "}} {{join .ReleaseTags " "}}{{end}}`
	list := exec.Command("go", slices.Concat([]string{"list", "-e", "-f", format}, b.flags, []string{"unsafe"})...)
	var complaint strings.Builder
	list.Dir, list.Stderr = dir, &complaint
	out, err := list.Output()
	words := strings.Fields(string(out))
	if err != nil || len(words) < 4 {
		return target{}, fmt.Errorf("go list in %s: %w", dir, errors.Join(err, errors.New(strings.TrimSpace(complaint.String()))))
	}
	b.host = target{gobuild.Context{GOOS: words[0], GOARCH: words[1], Compiler: words[2], CgoEnabled: words[3] == "true", BuildTags: words[4:]}}
	return b.host, nil
}

// holds reports whether f is part of the build.
func (t target) holds(f *goFile) bool {
	return f.constraint == nil || t.matches("p.go", "//go:build "+f.constraint.String())
}

// matches reports whether a file with that name and first line would be part of the build. go/build
// knows the platforms, and which tags imply which, but applies that only to a file.
func (t target) matches(name, firstLine string) bool {
	t.OpenFile = func(string) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader(firstLine + "\n\npackage p")), nil
	}
	match, _ := t.MatchFile("", name) // reading cannot fail
	return match
}

// nearestFor returns t, or else t on another platform, so that f is part of the build.
func (t target) nearestFor(f *goFile) (nearest target, found bool) {
	wanted := wantedTags(f.constraint)
	systems := slices.Concat([]string{t.GOOS}, wanted, []string{"linux", "windows", "darwin"})
	architectures := slices.Concat([]string{t.GOARCH}, wanted, []string{"amd64", "arm64", "wasm"})
	for _, system := range append(systems, "js") {
		for _, architecture := range architectures {
			needsWasm := system == "js" || system == "wasip1"
			if !isSystem(system) || !isArchitecture(architecture) || needsWasm != (architecture == "wasm") {
				continue
			}
			nearest = t
			nearest.GOOS, nearest.GOARCH = system, architecture
			nearest.CgoEnabled = t.CgoEnabled && system == t.GOOS && architecture == t.GOARCH
			if nearest.holds(f) {
				return nearest, true
			}
		}
	}
	return t, false
}
