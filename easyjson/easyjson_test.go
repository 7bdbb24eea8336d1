package easyjson_test

import (
	"errors"
	"io"
	"math"
	"net/http/httptest"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/machjson/machjson/easyjson"
)

const module = "github.com/machjson/machjson/"

func TestWriters(t *testing.T) {
	for _, test := range []struct {
		v    easyjson.Marshaler
		want string
	}{{Celsius(1), `"1"`}, {(*Celsius)(nil), "null"}, {nil, "null"}, {new(easyjson.RawMessage), "null"}, {Celsius(math.NaN()), ""}} {
		var out strings.Builder
		if n, err := easyjson.MarshalToWriter(test.v, &out); out.String() != test.want || n != len(test.want) || (err != nil) != (n == 0) {
			t.Errorf("MarshalToWriter: got %s, %d, %v, want %s", out.String(), n, err, test.want)
		}
		response := httptest.NewRecorder()
		started, n, err := easyjson.MarshalToHTTPResponseWriter(test.v, response)
		hasHeaders := response.Header().Get("Content-Type") == "application/json" && response.Result().ContentLength == int64(n)
		if response.Body.String() != test.want || started != (test.want != "") || started != hasHeaders || started != (err == nil) {
			t.Errorf("MarshalToHTTPResponseWriter: got %v, %v, %+v", started, err, response)
		}
	}
}

func TestUnmarshalFromReader(t *testing.T) {
	var raw easyjson.RawMessage
	if err := easyjson.UnmarshalFromReader(iotest.OneByteReader(strings.NewReader(` [1, 2] `)), &raw); string(raw) != `[1, 2]` || err != nil {
		t.Errorf("got %s, %v", raw, err)
	}
	if err := easyjson.UnmarshalFromReader(iotest.ErrReader(io.ErrClosedPipe), &raw); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

// linked returns, for each package outside the standard library that generated code links, its
// path, assembly files and imports.
func linked(t *testing.T, tag string) (packages [][]string) {
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("needs the go command")
	}
	const format = `{{if not .Standard}}{{.ImportPath}} {{join .SFiles " "}} {{join .Imports " "}}{{end}}`
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "-tags="+tag, "-f", format, "./...", "../cmd/machjson/internal/gen/frozen").Output()
	if err != nil || len(out) == 0 {
		t.Fatalf("go list: %v", err)
	}
	for line := range strings.Lines(string(out)) {
		packages = append(packages, strings.Fields(strings.TrimPrefix(line, module)))
	}
	return packages
}

func TestNoEngineIsLinked(t *testing.T) {
	allowed := []string{"internal/text/scan", "internal/text/number", "internal/memory/view", "internal/memory/bulk", "internal/schema", "internal/schema/dialect",
		"internal/text/cursor", "internal/text/utf8pairs", "internal/report/lexer", "internal/switches", "cmd/machjson/internal/gen/frozen", "golang.org/x/sys/cpu"}
	for _, p := range linked(t, "") {
		if !strings.HasPrefix(p[0], "easyjson") && !slices.Contains(allowed, p[0]) {
			t.Errorf("%s is linked", p[0])
		}
	}
}

func TestTagsRemoveUnsafeAndAssembly(t *testing.T) {
	for _, tag := range []string{"easyjson_nounsafe", "appengine"} {
		for _, p := range linked(t, tag) {
			if slices.ContainsFunc(p, func(word string) bool { return word == "unsafe" || strings.HasSuffix(word, ".s") }) {
				t.Errorf("with %s: %v", tag, p)
			}
		}
	}
}
