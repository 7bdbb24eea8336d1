package edit_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/machjson/machjson/edit"
)

func (t *tree) merge(patch *tree) {
	if patch.kind != '{' {
		t.become(patch)
		return
	}
	if t.kind != '{' {
		t.become(&tree{kind: '{'})
	}
	for _, member := range patch.children {
		found := t.withKey(member.key)
		if member.scalar == "null" {
			t.remove(found)
			continue
		}
		if len(found) == 0 {
			found = append(found, t.add(member.key, &tree{scalar: "null"}))
		}
		for _, c := range found {
			c.merge(member)
		}
	}
}

func wantMerged(t *testing.T, doc, patch []byte) {
	t.Helper()
	model := parse(doc)
	model.merge(parse(patch))
	if got, err := edit.MergePatch(doc, patch); err != nil || !json.Valid(got) || parse(got).String() != model.String() {
		t.Errorf("%s on %s\n got %s, %v\nwant %v", patch, doc, got, err, model)
	}
}

func TestMergePatchMatchesTheModel(t *testing.T) {
	eachMaker(t, 2000, func(m maker) { wantMerged(t, []byte(m.value(4)), []byte(m.value(4))) })
}

func FuzzMergePatch(f *testing.F) {
	f.Add([]byte(`{"a":{"b":1}, "\u0061":[2]}`), []byte(`{"a":{"b":null,"c":{"d":null}}}`))
	f.Fuzz(func(t *testing.T, doc, patch []byte) {
		if json.Valid(doc) && json.Valid(patch) {
			wantMerged(t, doc, patch)
		} else if _, err := edit.MergePatch(doc, patch); err == nil {
			t.Error("bad text was accepted")
		}
	})
}

// An operation is one of a JSON Patch, with its pointers as tokens.
type operation struct {
	op         string
	path, from []string
	value      string
}

func pointer(tokens []string) (text string) {
	for _, token := range tokens {
		text += "/" + strings.NewReplacer("~", "~0", "/", "~1").Replace(token)
	}
	return text
}

func (o operation) String() string {
	return fmt.Sprintf(`{"value":%s,"op":%q,"path":%q, "from":%q}`, o.value, o.op, pointer(o.path), pointer(o.from))
}

// at returns the value at path in a tree without duplicates, or nil.
func (t *tree) at(path []string) *tree {
	for _, token := range path {
		found := t.withKey(token)
		if index, err := strconv.Atoi(token); err == nil && t.kind == '[' {
			found = t.find(index)
		}
		if len(found) == 0 {
			return nil
		}
		t = found[0]
	}
	return t
}

func (t *tree) plain() (v any) {
	must(0, json.Unmarshal([]byte(t.String()), &v))
	return v
}

func (o operation) apply(root *tree) (ok bool) {
	target, value := root.at(o.path), parse([]byte(o.value))
	switch o.op {
	case "test":
		return target != nil && reflect.DeepEqual(target.plain(), value.plain())
	case "remove":
		if ok = target != nil && target != root; ok {
			root.at(o.path[:len(o.path)-1]).remove([]*tree{target})
		}
		return ok
	case "replace":
		if target != nil {
			target.become(value)
		}
		return target != nil
	case "move", "copy":
		if value = root.at(o.from); value == nil || o.op == "move" && strings.HasPrefix(pointer(o.path)+"/", pointer(o.from)+"/") {
			return value != nil && slices.Equal(o.path, o.from)
		}
		if value = parse([]byte(value.String())); o.op == "move" {
			operation{op: "remove", path: o.from, value: "0"}.apply(root)
		}
	}
	if len(o.path) == 0 {
		root.become(value)
		return true
	}
	parent, token := root.at(o.path[:len(o.path)-1]), o.path[len(o.path)-1]
	switch index, err := strconv.Atoi(token); {
	case parent == nil || parent.kind == 0:
		return false
	case len(parent.withKey(token)) > 0:
		parent.withKey(token)[0].become(value)
	case parent.kind == '{' || token == "-":
		parent.add(token, value)
	case err != nil || index > len(parent.children):
		return false
	default:
		parent.children = slices.Insert(parent.children, index, value)
	}
	return true
}

func (m maker) tokens(t *tree) (path []string) {
	for m.IntN(30) > 0 && t.kind != 0 {
		n := m.IntN(len(t.children) + 1)
		if n == len(t.children) {
			return append(path, pick(m, m.key(), "-", strconv.Itoa(n), fmt.Sprint("k", m.IntN(100))))
		}
		if path = append(path, t.children[n].key); t.kind == '[' {
			path[len(path)-1] = strconv.Itoa(n)
		}
		if t = t.children[n]; m.IntN(2) == 0 {
			break
		}
	}
	return path
}

func TestPatchMatchesTheModel(t *testing.T) {
	eachMaker(t, 800, func(m maker) {
		m.repeats = false
		doc := []byte(m.value(pick(m, 1, 3)))
		model, list, failed := parse(doc), []string{}, -1
		for count := pick(m, 1, 3, 10, 40); len(list) < count && failed < 0; {
			o := operation{pick(m, "add", "add", "remove", "replace", "move", "copy", "test"), m.tokens(model), m.tokens(model), m.value(2)}
			if there := model.at(o.path); o.op == "test" && there != nil && m.IntN(4) > 0 {
				o.value = there.String()
			}
			if trial := parse([]byte(model.String())); o.apply(trial) {
				model, list = trial, append(list, o.String())
			} else if m.IntN(2*count) == 0 {
				failed, list = len(list), append(list, o.String())
			}
		}
		patch := "[" + strings.Join(list, ",\n") + "]"
		got, err := edit.Patch(doc, []byte(patch))
		if e, ok := errors.AsType[*edit.Error](err); failed >= 0 && (!ok || e.Index != failed || got != nil) ||
			failed < 0 && (err != nil || !json.Valid(got) || parse(got).String() != model.String()) {
			t.Errorf("%s on %s\n got %s, %v\nwant %v, or a failure of %d", patch, doc, got, err, model, failed)
		}
	})
}

func TestPatchOfALongArray(t *testing.T) {
	eachMaker(t, 10, func(m maker) {
		model := make([]int, pick(m, 0, 40, 3000))
		for n := range model {
			model[n] = -n
		}
		doc, list := must(json.Marshal(model)), []string{}
		for n := range 8000 {
			at := pick(m, 0, len(model), len(model)/2, m.IntN(len(model)+1))
			if grows := n < 5000 == (m.IntN(8) > 0); grows || at == len(model) {
				model, list = slices.Insert(model, at, n), append(list, fmt.Sprintf(`{"op":"add","path":"/%d","value":%d}`, at, n))
			} else {
				list = append(list, fmt.Sprintf(`{"op":"test","path":"/%d","value":%d},{"op":"remove","path":"/%[1]d"}`, at, model[at]))
				model = slices.Delete(model, at, at+1)
			}
		}
		if got, err := edit.Patch(doc, []byte("["+strings.Join(list, ",")+"]")); string(got) != string(must(json.Marshal(model))) {
			t.Errorf("got %d bytes, %v", len(got), err)
		}
	})
}

func FuzzPatch(f *testing.F) {
	f.Add([]byte(`{"a":[1,{"b":2}],"a":[3]}`), []byte(`[{"op":"move","from":"/a/0","path":"/~0"},{"op":"copy","from":"","path":"/a/-"}]`))
	f.Add([]byte(`[[ ],"x"]`), []byte(`[{"op":"test","path":"/1","value":"\u0078"},{"op":"add","path":"/0/0","value":{}},{"op":"remove","path":"/1"}]`))
	f.Fuzz(func(t *testing.T, doc, patch []byte) {
		got, err := edit.Patch(doc, patch)
		if allValid := json.Valid(got) && json.Valid(doc) && json.Valid(patch); err == nil && !allValid || err != nil && got != nil {
			t.Errorf("got %s, %v", got, err)
		}
	})
}
