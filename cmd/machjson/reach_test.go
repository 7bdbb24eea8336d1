package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// standIns are modules that have the paths of real ones, and just enough of their shape.
var standIns = map[string]map[string]string{
	"github.com/aws/aws-sdk-go-v2": {
		"service/sqs/sqs.go": `package sqs; import (_ "github.com/aws/smithy-go/encoding/json"; _ "example.com/helper")`,
	},
	"github.com/aws/smithy-go":     {"encoding/json/json.go": `package json; import "encoding/json"; var _ = json.NewDecoder`},
	"github.com/aws/aws-lambda-go": {"lambda/lambda.go": `package lambda; import "encoding/json"; var _ = json.Unmarshal`},
	"example.com/helper":           {"helper.go": `package helper; import "encoding/json"; var _ = json.Marshal`},
	"example.com/chat": {
		"chat.go":                      `package chat; import (_ "example.com/chat/internal/apijson"; _ "example.com/chat/internal/json")`,
		"internal/apijson/registry.go": `package apijson; import ("encoding/json"; _ "github.com/tidwall/gjson"); func RegisterUnion() { json.Valid(nil) }`,
		"internal/json/scanner.go":     `package json; func stateBeginValue() {}`,
	},
	"example.com/copies": {
		"one/scanner.go":               `package one; func stateBeginValue() {}`,
		"one/store/store.go":           `package store; import (_ "example.com/copies/one"; "encoding/json"); var _ = json.Marshal`,
		"two/arshal_default.go":        `package two; func makeDefaultArshaler() {}`,
		"ports/scanner.go":             `package ports; import _ "example.com/copies/internal/apijson"`,
		"internal/apijson/registry.go": `package apijson`,
	},
	"github.com/tidwall/gjson": {"gjson.go": `package gjson`},
	"github.com/bytedance/sonic": {
		"sonic.go":  "//go:build !old\n\npackage sonic; import \"encoding/json\"; var _ = json.Compact",
		"compat.go": "//go:build old\n\npackage sonic; import \"encoding/json\"; var _ = json.Marshal",
	},
	"sigs.k8s.io/json": {
		"json.go": `package json; import _ "sigs.k8s.io/json/internal/golang/encoding/json"`,
		"internal/golang/encoding/json/scanner.go": `package json; func stateBeginValue() {}`,
	},
	"github.com/machjson/machjson": {
		"machjson.go":              `package machjson; import "encoding/json"; var Marshal = json.Marshal; func Backend() {}`,
		"everywhere/everywhere.go": `package everywhere; import _ "github.com/machjson/machjson"`,
	},
}

func writeFiles(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// newApp returns the folder of a module that has the files, and requires the stand-ins.
func newApp(t *testing.T, files map[string]string) string {
	t.Helper()
	if err := exec.CommandContext(t.Context(), "go", "version").Run(); err != nil {
		t.Skipf("the go command cannot be started here: %v", err)
	}
	for name, value := range map[string]string{"GOFLAGS": "-buildvcs=false", "GOWORK": "off", "GOPROXY": "off"} {
		t.Setenv(name, value)
	}
	root, goMod := t.TempDir(), "module example.com/app\n\ngo 1.26.0\n"
	for path, files := range standIns {
		writeFiles(t, filepath.Join(root, path), files)
		writeFiles(t, filepath.Join(root, path), map[string]string{"go.mod": "module " + path + "\n\ngo 1.26.0\n"})
		goMod += fmt.Sprintf("require %[1]s v0.0.0\nreplace %[1]s => ../%[1]s\n", path)
	}
	dir := filepath.Join(root, "my app")
	writeFiles(t, dir, files)
	writeFiles(t, dir, map[string]string{"go.mod": goMod})
	return dir
}

// expectReach checks that the report has the parts in their order, and none of those that start with "!".
// Each run of space in it counts as one.
func expectReach(t *testing.T, args []string, parts ...string) {
	t.Helper()
	got := invoke("", append([]string{"reach"}, args...)...)
	whole := strings.Join(strings.Fields(got.stdout), " ")
	rest, isRight := whole, got.code == 0 && got.stderr == ""
	for _, part := range parts {
		if unwanted, isUnwanted := strings.CutPrefix(part, "!"); isUnwanted {
			isRight = isRight && !strings.Contains(whole, unwanted)
		} else if isRight {
			_, rest, isRight = strings.Cut(rest, part)
		}
	}
	if !isRight {
		t.Errorf("reach %q: want %q, got exit code %d and\n%s%s", args, parts, got.code, got.stdout, got.stderr)
	}
}

const (
	importsSQS   = `import _ "github.com/aws/aws-sdk-go-v2/service/sqs";`
	canGain      = `can gain from "machjson go"`
	gainsLittle  = "will gain nothing, or little"
	gainsNothing = "will gain nothing: it makes no call"
)

func TestReachTellsWhatAProgramGains(t *testing.T) {
	cases := map[string][]string{ // a program's source, and then the parts of its report
		"none":    {`import _ "os"`, "it has no JSON library"},
		"calls":   {`import "encoding/json"; var _ = json.Marshal`, `under "machjson go": encoding/json called by example.com/app/calls `, canGain, "!Not on", "!jsontext"},
		"renamed": {`import j "encoding/json"; var _ = j.NewDecoder`, canGain},
		"dotted":  {`import . "encoding/json"; var _ = Marshal`, canGain},
		"types":   {`import "encoding/json"; var _ json.RawMessage // json.Marshal`, "encoding/json imported by example.com/app/types, but for no call", gainsNothing},
		"logs":    {`import _ "log/slog"`, "called by log/slog", gainsLittle},
		"aws": {importsSQS, "called by example.com/helper and 1 more",
			"Not on machjson: github.com/aws/aws-sdk-go-v2 imported by example.com/app/aws The AWS SDK v2", gainsLittle, "!SDK v1"},
		"helper":  {importsSQS + `import _ "example.com/helper"`, canGain},
		"lambda":  {importsSQS + `import _ "github.com/aws/aws-lambda-go/lambda"`, "called by github.com/aws/aws-lambda-go/lambda and 2 more", "The AWS SDK v2", canGain},
		"backend": {importsSQS + `import ("github.com/machjson/machjson"; _ "github.com/machjson/machjson/everywhere"); var _ = machjson.Backend`, gainsLittle},
		"ours": {`import "github.com/machjson/machjson"; var _ = machjson.Marshal`,
			"in any build: github.com/machjson/machjson called by example.com/app/ours", "has machjson by import", "!encoding/json"},
		"chat": {`import _ "example.com/chat"`, "Not on machjson: example.com/chat imported by example.com/app/chat An SDK made by Stainless",
			"github.com/tidwall/gjson imported by example.com/chat/internal/apijson", gainsLittle, "!a copy"},
		"copies": {`import (_ "example.com/copies/one"; _ "example.com/copies/two"; _ "example.com/copies/ports")`,
			"copies/one imported by example.com/app/copies It has a copy of encoding/json's", "copies/two", "encoding/json/v2's", gainsNothing, "!ports", "!Stainless"},
		"beside": {`import _ "example.com/copies/one/store"`, canGain},
		"fork":   {`import _ "sigs.k8s.io/json"`, "Not on machjson: sigs.k8s.io/json imported by example.com/app/fork This version is not one", gainsNothing, "!a copy"},
		"sonic":  {`import _ "github.com/bytedance/sonic"`, "Not on machjson: github.com/bytedance/sonic", gainsLittle},
	}
	files := map[string]string{}
	for name, c := range cases {
		files[name+"/main.go"] = "package main;" + c[0]
	}
	dir := newApp(t, files)
	for name, c := range cases {
		expectReach(t, []string{"-C", dir, "./" + name}, c[1:]...)
	}
	expectReach(t, []string{"-C", dir, "./..."}, "in any build", "under", "Not on machjson", canGain)
	expectReach(t, []string{"-C", dir, "github.com/tidwall/gjson"}, "gjson named in the arguments")
}

func TestReachFollowsBuildFlags(t *testing.T) {
	t.Chdir(newApp(t, map[string]string{
		"main.go":      `package main; import _ "github.com/bytedance/sonic"`,
		"main_test.go": `package main; import _ "github.com/tidwall/gjson"`,
		"other.txt":    `package main; import "encoding/json"; var _ = json.Marshal`,
		"overlay.json": `{"Replace": {"added.go": "other.txt"}}`,
	}))
	const forwards = "as far as they call the standard library: github.com/bytedance/sonic imported by example.com/app In this build it forwards"
	expectReach(t, nil, "Not on machjson: github.com/bytedance/sonic", gainsLittle, "!gjson")
	expectReach(t, words("-trimpath -tags old -ldflags=-s ."), forwards, canGain)
	expectReach(t, words("-overlay overlay.json"), "called by example.com/app and 1 more", canGain)
	expectReach(t, words("main.go"), "imported by command-line-arguments")

	if output, err := exec.CommandContext(t.Context(), "go", "mod", "vendor").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	writeFiles(t, "vendor", map[string]string{"github.com/bytedance/sonic/sonic.go": "//go:build !old\n\npackage sonic"})
	expectReach(t, nil, gainsNothing)
	expectReach(t, words("-mod=readonly"), gainsLittle)
	t.Setenv("GOFLAGS", "-tags=old")
	expectReach(t, nil, forwards)
}

func TestReachNamesWhatIsWrong(t *testing.T) {
	t.Chdir(newApp(t, map[string]string{
		"lacks/main.go":  `package main; import _ "example.com/absent"`,
		"broken/main.go": "package main; import \"encoding/json\"\nfunc {",
		"empty/note.txt": "",
	}))
	for args, want := range map[string]outcome{
		"./lacks":           {code: 1, stderr: "main.go:1:22: "},
		"./broken":          {code: 1, stderr: "main.go:2:6: "},
		"./absent":          {code: 1, stderr: "directory not found"},
		"./empty":           {code: 1, stderr: "no Go files"},
		"./empty/...":       {code: 1, stderr: "no package matches ./empty/..."},
		"-mod=often":        {code: 1, stderr: "-mod=often"},
		"-compiler=gccgo":   {code: 1, stderr: "only for the compiler gc"},
		"-fast":             {code: 2, stderr: "no build flag -fast"},
		"-tags":             {code: 2, stderr: "-tags needs a value"},
		"./lacks -tags old": {code: 2, stderr: "-tags must come before"},
	} {
		if got := invoke("", words("reach "+args)...); got.code != want.code || got.stdout != "" || !strings.Contains(got.stderr, want.stderr) {
			t.Errorf("%s:\n got %+v\nwant %+v", args, got, want)
		}
	}
}
