package edit_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/ast"
	"github.com/machjson/machjson/edit"
	"github.com/machjson/machjson/internal/testkit/engines"
	"github.com/machjson/machjson/internal/text/scan"
)

// A step is a change in a form that the model can read.
type step struct {
	action string
	path   []any
	text   string // a value or a key
}

func (s step) change() edit.Change {
	at, value := edit.At(s.path...), json.RawMessage(s.text)
	return map[string]edit.Change{
		"set": at.Set(value), "default": at.Default(value), "append": at.Append(value),
		"replace": at.Replace(value), "delete": at.Delete(), "rename": at.Rename(s.text),
	}[s.action]
}

// step mostly follows doc, since a path that is all chance seldom leads anywhere.
func (m maker) step(doc *tree, wildcards bool) step {
	s := step{action: pick(m, "set", "default", "append", "replace", "delete", "delete", "rename", "rename"), text: m.value(m.IntN(3))}
	for len(s.path) == 0 || m.IntN(2) == 0 && (doc.kind != 0 || m.IntN(4) == 0) {
		var item any = m.key()
		next := &tree{kind: '{'}
		if n := m.IntN(len(doc.children) + 1); doc.kind == '[' || m.IntN(20) == 0 {
			if item = n + m.IntN(10)/9; n < len(doc.children) {
				next = doc.children[n]
			}
		} else if n < len(doc.children) {
			item, next = doc.children[n].key, doc.children[n]
		}
		switch luck := m.IntN(8); {
		case wildcards && luck == 0:
			item = edit.Each
		case wildcards && luck == 1:
			s.path = append(s.path, edit.Deep)
		}
		s.path, doc = append(s.path, item), next
	}
	if s.action == "rename" {
		if _, isKey := s.path[len(s.path)-1].(string); !isKey {
			s.path = append(s.path, m.key())
		}
		s.text = m.key()
	}
	return s
}

// apply makes a change to the model, and reports whether it could. It finds all that the wildcards
// stand for before it changes anything.
func (s step) apply(root *tree) (ok bool) {
	last := -1
	for n, item := range s.path {
		if item == edit.Each || item == edit.Deep {
			last = n
		}
	}
	places := []*tree{root}
	parents := map[*tree]*tree{}
	for _, item := range s.path[:last+1] {
		var next []*tree
		for n := 0; n < len(places); n++ {
			t := places[n]
			for _, c := range t.children {
				parents[c] = t
			}
			if item != edit.Deep {
				next = append(next, t.find(item)...)
			} else if !slices.Contains(next, t) {
				next, places = append(next, t), append(places, t.children...)
			}
		}
		places = next
	}
	ok = true
	for _, t := range slices.Backward(places) {
		switch rest := s.path[last+1:]; {
		case len(rest) == 0:
			ok = s.finish(parents[t], []*tree{t}) && ok
		case last >= 0 && s.path[last] == edit.Deep && (!t.takes(rest[0]) || t.isShorterThan(rest[0])):
		default:
			ok = s.follow(t, rest) && ok
		}
	}
	return ok
}

func (t *tree) takes(item any) bool {
	_, isKey := item.(string)
	return isKey && t.kind == '{' || !isKey && t.kind == '['
}

func (t *tree) isShorterThan(item any) bool {
	index, _ := item.(int)
	return index > len(t.children)
}

func (t *tree) find(item any) []*tree {
	switch item := item.(type) {
	case string:
		return t.withKey(item)
	case int:
		if t.kind != '[' || item >= len(t.children) {
			return nil
		}
		return t.children[item : item+1]
	}
	return t.children
}

func (s step) follow(t *tree, path []any) (ok bool) {
	creates := s.action == "set" || s.action == "default" || s.action == "append"
	key, isKey := path[0].(string)
	if creates && t.scalar == "null" {
		if t.scalar, t.kind = "", '['; isKey {
			t.kind = '{'
		}
	}
	if !t.takes(path[0]) || t.isShorterThan(path[0]) {
		return !creates
	}
	found := t.find(path[0])
	if len(found) == 0 && creates {
		if found = []*tree{t.add(key, &tree{scalar: "null"})}; s.action == "default" {
			s.action = "set"
		}
	}
	if len(path) == 1 {
		return s.finish(t, found)
	}
	ok = true
	for _, c := range found {
		ok = s.follow(c, path[1:]) && ok
	}
	return ok
}

func (s step) finish(parent *tree, found []*tree) (ok bool) {
	if s.action == "rename" && len(found) > 0 && found[0].key != s.text {
		parent.remove(parent.withKey(s.text))
	}
	for _, t := range found {
		switch s.action {
		case "set", "replace":
			t.become(parse([]byte(s.text)))
		case "delete":
			parent.remove([]*tree{t})
		case "rename":
			t.key = s.text
		case "append":
			if t.kind != '[' && t.scalar != "null" {
				return false
			}
			t.kind = '['
			t.add("", parse([]byte(s.text)))
		}
	}
	return true
}

// overlapsItself reports whether a change may write inside what it has written, which the model does in another order.
func (s step) overlapsItself() bool {
	deep := slices.Index(s.path, any(edit.Deep))
	return deep >= 0 && deep < len(s.path)-2 && s.action != "delete"
}

func eachMaker(t *testing.T, rounds uint64, test func(m maker)) {
	t.Helper()
	for seed := range engines.Rounds(rounds) {
		restore := scan.SetSIMD(seed%4 != 0)
		test(maker{rand.New(rand.NewPCG(seed, 25)), true})
		restore()
		if t.Failed() {
			t.Fatalf("the seed is %d", seed)
		}
	}
}

func TestOneChangeMatchesTheModel(t *testing.T) {
	eachMaker(t, 10_000, func(m maker) {
		doc := []byte(m.value(4))
		model := parse(doc)
		s := m.step(model, true)
		got, err := edit.New(s.change()).Apply(doc)
		if s.overlapsItself() {
			if err == nil && !json.Valid(got) {
				t.Errorf("%v on %s gave %s", s, doc, got)
			}
		} else if ok := s.apply(model); ok != (err == nil) || ok && parse(got).String() != model.String() {
			t.Errorf("%v on %s\n got %s, %v\nwant %v, %v", s, doc, got, err, model, ok)
		}
	})
}

// inTurn returns the result of the changes, or the number of the first that fails.
func inTurn(doc []byte, changes []edit.Change) (out []byte, failed int) {
	for n, c := range changes {
		var err error
		if doc, err = edit.New(c).Apply(doc); err != nil {
			return nil, n
		}
	}
	return doc, -1
}

func wantSameAsInTurn(t *testing.T, doc []byte, steps []step) {
	t.Helper()
	var changes []edit.Change
	for _, s := range steps {
		changes = append(changes, s.change())
	}
	want, wantFailed := inTurn(doc, changes)
	got, err := edit.New(changes...).Apply(doc)
	failed := -1
	if e, ok := errors.AsType[*edit.Error](err); ok {
		failed = e.Index
	}
	if !bytes.Equal(got, want) || failed != wantFailed {
		t.Errorf("%q on %q\n got %q, %v\nwant %q, %d", steps, bytes.TrimSpace(doc), bytes.TrimSpace(got), err, bytes.TrimSpace(want), wantFailed)
	}
}

// padding makes a document so long that it is validated during the walk.
var padding = strings.Repeat(" ", 40<<10)

func (m maker) steps(doc []byte, count int) (steps []step) {
	for wildcards := m.IntN(2) == 0; len(steps) < count && len(doc) < 1<<14; {
		s := m.step(parse(doc), wildcards)
		if next, err := edit.New(s.change()).Apply(doc); err == nil {
			steps, doc = append(steps, s), next
		} else if m.IntN(5*count) == 0 {
			steps = append(steps, s)
		}
	}
	return steps
}

func TestChangesTogetherEqualChangesInTurn(t *testing.T) {
	eachMaker(t, 4000, func(m maker) {
		doc := m.value(pick(m, 1, 2, 4))
		steps := m.steps([]byte(doc), pick(m, 2, 3, 4, 6, 6, 10, 10, 50))
		wantSameAsInTurn(t, []byte(doc+pick(m, "", "", "", padding)), steps)
	})
}

func TestManyChangesToAWideContainer(t *testing.T) {
	eachMaker(t, 100, func(m maker) {
		var items []string
		for range 60 {
			items = append(items, fmt.Sprintf(`"k%d":%s`, m.IntN(60), m.value(1)))
		}
		doc := []byte(pick(m, "{"+strings.Join(items, ", ")+"}", "["+strings.Repeat("[1], {}, ", 30)+"null]"))
		wantSameAsInTurn(t, doc, m.steps(doc, 60))
	})
}

func FuzzEdits(f *testing.F) {
	f.Add(`{"a":[1, {"b":null} ],"\u0061":{"c":2}}`, uint64(1))
	f.Add(`[[],{"0":"\\"},3`, uint64(2))
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		m, doc := maker{rand.New(rand.NewPCG(seed, 0)), true}, []byte(text)
		if json.Valid(doc) && len(doc) < 1000 {
			wantSameAsInTurn(t, doc, m.steps(doc, 4))
		} else if _, err := edit.New(m.step(&tree{}, true).change()).Apply([]byte(text + padding)); err == nil && !json.Valid(doc) {
			t.Error("bad text was accepted")
		}
	})
}

func TestBadTextIsFoundWhereverItLies(t *testing.T) {
	eachMaker(t, 3000, func(m maker) {
		doc := []byte(m.value(4))
		var changes []edit.Change
		for range 1 + m.IntN(3) {
			changes = append(changes, m.step(parse(doc), true).change())
		}
		if doc[m.IntN(len(doc))] = pick(m, []byte(",:\"]}[{ x\\\x01")...); m.IntN(4) == 0 {
			doc = doc[:m.IntN(len(doc))]
		}
		doc = []byte(padding + string(doc))
		pos, code := scan.Document(doc)
		_, err := edit.New(changes...).Apply(doc)
		if e, isBadText := err.(ast.SyntaxError); isBadText != (code != scan.OK) || isBadText && e.Pos != pos { //nolint:errorlint // It must not be wrapped.
			t.Errorf("%s: got %v, want %q at %d", bytes.TrimSpace(doc), err, code.Message(), pos)
		}
	})
}

func TestTheRootPackageMakesOneChange(t *testing.T) {
	eachMaker(t, 10_000, func(m maker) {
		doc := []byte(m.space() + m.value(3) + pick(m, "", "", "\n", padding))
		s := m.step(parse(doc), false)
		want, wantErr := edit.New(edit.At(s.path...).Set(json.RawMessage("[ 7 ]"))).Apply(doc)
		if got, err := machjson.SetRaw(doc, []byte("[ 7 ]"), s.path...); !bytes.Equal(got, want) || (err == nil) != (wantErr == nil) {
			t.Errorf("setting %v in %q\n got %q, %v\nwant %q, %v", s.path, doc, got, err, want, wantErr)
		}
		want = must(edit.New(edit.At(s.path...).Delete()).Apply(doc))
		if got, err := machjson.Delete(doc, s.path...); err == nil && !bytes.Equal(got, want) {
			t.Errorf("deleting %v from %q\n got %q\nwant %q", s.path, doc, got, want)
		}
	})
}
