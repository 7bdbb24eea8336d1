package edit_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"sync"
	"testing"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/ast"
	"github.com/machjson/machjson/edit"
	"github.com/machjson/machjson/internal/testkit/engines"
	"github.com/machjson/machjson/internal/text/scan"
)

// outcome sums up a result as its text, or as its error without an excerpt.
func outcome(out []byte, err error) string {
	if syntax, ok := errors.AsType[ast.SyntaxError](err); ok {
		return strings.Replace(err.Error(), syntax.Error(), fmt.Sprintf("at %d: %s", syntax.Pos, syntax.Message()), 1)
	} else if err != nil {
		return err.Error()
	}
	return string(out)
}

func nested(opener, inner, closer string, depth int) string {
	return strings.Repeat(opener, depth) + inner + strings.Repeat(closer, depth)
}

func TestChanges(t *testing.T) {
	at, each, deep := edit.At, edit.Each, edit.Deep
	list := func(changes ...edit.Change) []edit.Change { return changes }
	tests := []struct {
		doc     string
		changes []edit.Change
		want    string
	}{
		{` { "n" : 1.0, "s":"\u00e9" } `, nil, ` { "n" : 1.0, "s":"\u00e9" } `},
		{` 1 `, list(at().Set([]int{}), at().Append(2), at().Default(3)), ` [2] `},
		{`{"a":null}`, list(at("a").Default(1), at("b", "c").Default(2), at("a", "d").Default(3)), `{"a":{"d":3},"b":{"c":2}}`},
		{`{"a":null,"b":[ ]}`, list(at("a").Append(1), at("b").Append(2), at("c").Append(3)), `{"a":[1],"b":[2 ],"c":[3]}`},
		{`{"a":1}`, list(at("a", "b").Delete(), at("a", 0).Replace(1), at("b", "c").Rename("d"), at(0).Delete()), `{"a":1}`},
		{`{"key":1,"\u006bey":2,"x":0,"ke\u0079":3}`, list(at("key").Replace(4)), `{"key":4,"\u006bey":4,"x":0,"ke\u0079":4}`},
		{`{"\ud83d\ude00":1,"a\/b":2}`, list(at("😀").Delete(), at("a/b").Delete()), `{}`},
		{`{"u":{"p":1},"u":{"p":2,"q":3}}`, list(at("u", "p").Delete()), `{"u":{},"u":{"q":3}}`},
		{`{"to":0, "from" : 1, "\u0074o":2}`, list(at("from").Rename("to")), `{"to" : 1}`},
		{`{"to":0}`, list(at("from").Rename("to"), at("to").Rename("to")), `{"to":0}`},
		{`{"a":1,"b":2}`, list(at("a").Rename("t"), at("b").Rename("a"), at("t").Rename(`"`)), `{"\"":1,"a":2}`},
		{`[0, 1, 2, 3]`, list(at(0).Delete(), at(0).Delete(), at(2).Set(4)), `[2, 3,4]`},
		{`{"a":{"x":1},"b":[2]}`, list(at(each, each).Replace(0)), `{"a":{"x":0},"b":[0]}`},
		{`{"s":1}`, list(at("list", each, "n").Set(1), at("s", each).Set(1)), `{"s":1}`},
		{`{"k":{"k":1},"l":[{"k":"k"}]}`, list(at(deep, "k").Replace(map[string]int{"k": 0})), `{"k":{"k":0},"l":[{"k":{"k":0}}]}`},
		{`{"k":{"k":1}}`, list(at(deep, deep, "k").Rename("r")), `{"r":{"r":1}}`},
		{`{"a":[{},null,1]}`, list(at(deep, "id").Default(map[string]int{})), `{"a":[{"id":{}},null,1],"id":{}}`},
		{`{}`, list(at("a").Set(json.RawMessage(` {"key":1} `)), at(deep, "key").Replace("*")), `{"a":{"key":"*"}}`},
		{`{"l":[]}`, list(at(must(machjson.ParsePointer("/l/-"))...).Set(1), at(must(machjson.ParsePointer("/-"))...).Set(2)), `{"l":[1],"-":2}`},
		{"{\"\xff\":1,\"b\":\"\xfe\"}", list(at("\xfd").Rename("\xfc!")), "{\"\uFFFD!\":1,\"b\":\"\uFFFD\"}"},

		{`{"a":1,}`, nil, "at 7: invalid char"},
		{`{"a":1,"b":x}`, list(at("a", "b").Set(1)), "at 11: invalid char"},
		{"[\"\xff\",2]", list(at(0).Set(1), at(1, "b").Set(1), at().Set(0)), "change 1: at byte 5: path item 1 is a key, but this value is not an object"},
		{`{"a":{}}`, list(at("a").Append(1)), "change 0: at byte 5: this value is not an array, so nothing can be appended to it"},
		{`[1]`, list(at(math.MaxInt).Delete(), at(0).Delete(), at(1).Set(1)), "change 2: path item 0 lies past the end of its array, at byte 2: value not exists"},
		{`1`, list(at(1.5).Set(1)), "change 0: path item 0 is float64, but must be a string or an int"},
		{`1`, list(at(each, []int{}).Set(1)), "change 0: path item 1 is []int, but must be a string or an int"},
		{`1`, list(at(0).Delete(), at(-1).Delete()), "change 1: path item 0 is the negative index -1"},
		{`1`, list(at().Delete()), "change 0: path is empty, and a document cannot be deleted from itself"},
		{`1`, list(at("a", deep).Delete()), "change 0: path ends in Deep, which must be followed by a key, an index or Each"},
		{`1`, list(at(each).Rename("a")), "change 0: path does not end in a key, so there is nothing to rename"},
		{`1`, list(edit.Change{}), "change 0: the Change is the zero value; make one with At"},
		{`1`, list(at().Set(math.NaN())), "change 0: json: unsupported value: NaN or ±Infinite"},
		{nested("[", "", "]", scan.MaxDepth), list(at(deep, 0).Default([]int{})), "change 0: at byte 10000: recursion exceeded max depth"},
		{padding + nested("[", "", "]", scan.MaxDepth+1), list(at(deep, "a").Delete()), "at 50960: recursion exceeded max depth"},
	}
	for n, tt := range tests {
		if got := outcome(edit.New(tt.changes...).Apply([]byte(tt.doc))); got != tt.want {
			t.Errorf("case %d, %.60s:\n got %.200s\nwant %s", n, tt.doc, got, tt.want)
		}
	}
}

func TestAChangeKeepsItsOwnPathAndValue(t *testing.T) {
	path, value := []any{"a"}, []int{1}
	change := edit.At(path...).Set(value)
	path[0], value[0] = "b", 2
	if got := outcome(edit.New(change).Apply([]byte(`{}`))); got != `{"a":[1]}` {
		t.Errorf("got %s", got)
	}
}

var policy = edit.New(
	edit.At("model").Set("small"),
	edit.At("limit").Default(512),
	edit.At("tags").Append("seen"),
	edit.At("messages", edit.Each, "name").Delete(),
	edit.At(edit.Deep, "api_key").Replace("***"),
	edit.At("user").Rename("owner"),
)

// request returns a document, and what policy makes of it.
func request(messages int) (doc, want string) {
	text := strings.Repeat("text ", 40)
	return `{"owner":0,"user":{"api\u005fkey":1},"messages":[` + strings.Repeat(`{"name":"n","text":"`+text+`"},`, messages) + `{}]}`,
		`{"owner":{"api\u005fkey":"***"},"messages":[` + strings.Repeat(`{"text":"`+text+`"},`, messages) + `{}],"model":"small","limit":512,"tags":["seen"]}`
}

func TestAppendTo(t *testing.T) {
	doc, want := request(3)
	if got := outcome(policy.AppendTo([]byte("> "), []byte(doc))); got != "> "+want {
		t.Errorf("got %s", got)
	}
	buffer := append(make([]byte, 0, 2*len(doc)), doc...)
	if got := outcome(edit.New(edit.At("owner").Set(1234)).AppendTo(buffer[:0], buffer)); got != strings.Replace(doc, "0", "1234", 1) {
		t.Errorf("in place: got %s", got)
	}
	copy(buffer, "kept")
	if got, err := policy.AppendTo(buffer[:2], []byte(doc+",")); string(got) != "ke" || string(buffer[:4]) != "kept" || err == nil {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestOnlyTheResultIsAllocated(t *testing.T) {
	for _, messages := range []int{0, 300, 20_000} {
		text, want := request(messages)
		doc, room := []byte(text), make([]byte, 0, len(want))
		if n := engines.Allocations(func() { must(policy.Apply(doc)) }); n != 1 {
			t.Errorf("%d messages: Apply allocates %d times", messages, n)
		}
		if n := engines.Allocations(func() { must(policy.AppendTo(room, doc)) }); n != 0 && messages < 1000 {
			t.Errorf("%d messages: AppendTo allocates %d times", messages, n)
		}
	}
}

func TestConcurrentUse(t *testing.T) {
	var wg sync.WaitGroup
	for n := range 8 {
		wg.Go(func() {
			doc, want := request(30 * n)
			for range 50 {
				if got := outcome(policy.Apply([]byte(doc))); got != want {
					t.Errorf("got %.100s", got)
				}
			}
		})
	}
	wg.Wait()
}

// joined formats the numbers from 0 to count-1, with commas between them.
func joined(format string, count int) string {
	var b strings.Builder
	for n := range count {
		b.WriteString("," + strings.ReplaceAll(format, "#", fmt.Sprint(n)))
	}
	return b.String()[1:]
}

// Quadratic work on any of these would take minutes.
func TestWideAndDeepInput(t *testing.T) {
	wide, depth := engines.Rounds(100_000), scan.MaxDepth-1
	load := `"` + strings.Repeat("x", 160*wide) + `"`
	var byKey, byIndex []edit.Change
	for n := range wide {
		byKey, byIndex = append(byKey, edit.At(fmt.Sprint("k", n)).Set(n)), append(byIndex, edit.At(n).Set(n))
	}
	deep := edit.Deep
	tests := map[string]struct {
		doc     string
		changes []edit.Change
		want    string
	}{
		"duplicates":   {"{" + joined(`"a":#,"b":#`, wide) + "}", []edit.Change{edit.At("a").Rename("b"), edit.At("b").Delete()}, "{}"},
		"many keys":    {"{" + joined(`"k#":0`, wide) + "}", byKey, "{" + joined(`"k#":#`, wide) + "}"},
		"new keys":     {"{}", byKey, "{" + joined(`"k#":#`, wide) + "}"},
		"many indexes": {"[" + joined("0", wide) + "]", byIndex, "[" + joined("#", wide) + "]"},
		"deep":         {nested(`{"a":`, load, `,"k":1}`, depth), []edit.Change{edit.At(deep, "a", deep, "a", deep, "z").Delete(), edit.At(deep, "k").Delete()}, nested(`{"a":`, load, "}", depth)},
		"look ahead":   {nested(`{"to":`, load, "}", depth), []edit.Change{edit.At(deep, "from").Rename("to")}, nested(`{"to":`, load, "}", depth)},
	}
	for name, tt := range tests {
		if got := outcome(edit.New(tt.changes...).Apply([]byte(tt.doc))); got != tt.want {
			t.Errorf("%s: got %.100s", name, got)
		}
	}
}

func TestAFailedChangeQuotesNoneOfTheDocument(t *testing.T) {
	_, err := edit.New(edit.At("key", "id").Set(1)).Apply([]byte(`{"key":"secret"}`))
	if misfit, ok := errors.AsType[ast.SyntaxError](err); !ok || misfit.Pos != 7 || strings.Contains(err.Error(), "secret") {
		t.Errorf("got %v", err)
	}
}
