package servertest

import (
	"maps"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/gin-gonic/gin/binding"

	"github.com/machjson/machjson"
)

const (
	smallLimit = 1 << 10
	largeLimit = 4 << 20
)

type reply struct {
	status                       int
	contentType, bindError, body string
}

var kinds = []struct {
	name   string
	limit  int
	status int // that the default codec must give; 0 where the frameworks disagree
	bodies []string
}{
	{"good", largeLimit, http.StatusOK, []string{
		sampleOrder(1), sampleOrder(5000), `{}`, `null`, " {\n\t\"ID\": 1, \"unknown\": [{}], \"id\": 2}\r\n",
		`{"customer":"<b>&\u2028\ud83d\ude00\ud800 ` + "\xff" + `","labels":{"z":"1","a":"2"}}`,
		`{"extra":{"big":12345678901234567890,"list":[1e21,null,true]},"raw":[1, "<" ]}`,
	}},
	{"malformed", largeLimit, http.StatusBadRequest, []string{
		`{`, ` `, `{"id":1,}`, `{"id":01}`, `{"customer":"a` + "\n" + `"}`, `{"customer":"\x"}`, `{'id':1}`, "\xef\xbb\xbf{}",
		`{"id":"wrong type first","items":[}`, sampleOrder(300)[:20_000], `{"extra":` + strings.Repeat("[", 10_001),
	}},
	{"mistyped", largeLimit, http.StatusBadRequest, []string{
		`[]`, `"order"`, `{"id":"7"}`, `{"id":1.5}`, `{"items":{}}`, `{"items":[{"sku":"a"},{"quantity":256}]}`,
		`{"items":[{"tags":[1]}]}`, `{"labels":{"a":1}}`, `{"placed":"yesterday"}`, `{"items":[{"price":1e999}]}`,
	}},
	{"oversized", smallLimit, 0, []string{
		sampleOrder(15), `{"customer":"` + strings.Repeat("x", 2*smallLimit), `{"id":x` + strings.Repeat(" ", 2*smallLimit),
	}},
	{"unusual", largeLimit, 0, []string{``, `{} {}`, `{"id":1}x`, `{"poison":{}}`}},
}

// replies starts a server and sends it each request on a new connection.
func replies(t *testing.T, start func(testing.TB, codec, int) string, with codec, limit int, requests [][]byte) (all []reply) {
	ok := t.Run(string(with), func(t *testing.T) {
		address := start(t, with, limit)
		for _, request := range requests {
			c, err := dial(address)
			if err != nil {
				t.Fatal(err)
			}
			var body strings.Builder
			status, header, err := c.exchange(request, &body)
			_ = c.Close()
			if err != nil {
				t.Fatalf("%.300q: %v", request, err)
			}
			all = append(all, reply{status, header.Get("Content-Type"), header.Get(errorHeader), body.String()})
		}
	})
	if !ok {
		t.FailNow()
	}
	return all
}

// compare returns the replies, which must not depend on the codec.
func compare(t *testing.T, start func(testing.TB, codec, int) string, limit int, requests [][]byte) []reply {
	want, got := replies(t, start, withDefault, limit, requests), replies(t, start, withMachjson, limit, requests)
	for i := range want {
		if got[i] != want[i] {
			t.Errorf("%.400q\n got %d %.300q\nwant %d %.300q", requests[i],
				got[i].status, []string{got[i].contentType, got[i].bindError, got[i].body},
				want[i].status, []string{want[i].contentType, want[i].bindError, want[i].body})
		}
	}
	return want
}

func TestSameRepliesAsTheDefaultCodec(t *testing.T) {
	if err := machjson.Pretouch(reflect.TypeFor[order]()); err != nil {
		t.Fatal(err)
	}
	for _, framework := range frameworks {
		for _, kind := range kinds {
			t.Run(framework.name+"/"+kind.name, func(t *testing.T) {
				var requests [][]byte
				for _, body := range kind.bodies {
					requests = append(requests, post(t, "/", body, false), post(t, "/pretty", body, true))
				}
				all := compare(t, framework.start, kind.limit, requests)
				for i, r := range all {
					if kind.status != 0 && r.status != kind.status {
						t.Errorf("%.300q: status %d, want %d", requests[i], r.status, kind.status)
					}
				}
				if kind.limit == smallLimit && all[0].status != http.StatusRequestEntityTooLarge {
					t.Errorf("a valid body over the limit got status %d", all[0].status)
				}
			})
		}
	}
}

func TestGinOptions(t *testing.T) {
	binding.EnableDecoderUseNumber, binding.EnableDecoderDisallowUnknownFields = true, true
	defer func() { binding.EnableDecoderUseNumber, binding.EnableDecoderDisallowUnknownFields = false, false }()
	all := compare(t, startGin, largeLimit, [][]byte{
		post(t, "/pure", `{"customer":"<b>"}`, false),
		post(t, "/", `{"extra":12345678901234567890}`, false),
		post(t, "/", `{"surprise":1}`, false),
		post(t, "/form?item="+url.QueryEscape(`{"sku":"a\u0062"}`), "", false),
	})
	for i, want := range []string{`"<b>"`, "12345678901234567890", `unknown field "surprise"`, `"sku":"ab"`} {
		if !strings.Contains(all[i].body, want) {
			t.Errorf("reply %d lacks %s: %s", i, want, all[i].body)
		}
	}
}

// Each snippet of the manual must stand, line by line, in one of the files that set up the servers.
func TestManualShowsTheTestedSetUp(t *testing.T) {
	read := func(file string) string {
		text, err := os.ReadFile(filepath.FromSlash(file))
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	sources := map[string]string{}
	for _, framework := range frameworks {
		sources[framework.name] = read(framework.name + "_test.go")
	}
	snippets := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(read("../../docs/frameworks.md"), -1)
	if len(snippets) != len(frameworks) {
		t.Fatalf("%d snippets for %d frameworks", len(snippets), len(frameworks))
	}
	for _, snippet := range snippets {
		matching := maps.Clone(sources)
		for line := range strings.Lines(snippet[1]) {
			line = strings.TrimPrefix(strings.TrimSpace(line), "import ")
			maps.DeleteFunc(matching, func(_, source string) bool { return !strings.Contains(source, line) })
		}
		if len(matching) != 1 {
			t.Errorf("%d servers are set up like this:\n%s", len(matching), snippet[1])
		}
	}
}
