package edit_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A tree is the plainest model of a document that keeps the order of keys, and their duplicates.
type tree struct {
	kind     byte   // '{', '[' or 0
	scalar   string // in JSON
	key      string // in the parent
	children []*tree
}

func parse(text []byte) *tree {
	d := json.NewDecoder(bytes.NewReader(text))
	d.UseNumber()
	return readTree(d)
}

func readTree(d *json.Decoder) *tree {
	token := must(d.Token())
	opener, isContainer := token.(json.Delim)
	if !isContainer {
		return &tree{scalar: string(must(json.Marshal(token)))}
	}
	t := &tree{kind: byte(opener)}
	for d.More() {
		key := ""
		if opener == '{' {
			key = must(d.Token()).(string)
		}
		t.add(key, readTree(d))
	}
	must(d.Token())
	return t
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func (t *tree) add(key string, child *tree) *tree {
	child.key, t.children = key, append(t.children, child)
	return child
}

// become gives t a copy of another's value.
func (t *tree) become(value *tree) {
	key := t.key
	*t = *parse([]byte(value.String()))
	t.key = key
}

func (t *tree) withKey(key string) []*tree {
	return slices.DeleteFunc(slices.Clone(t.children), func(c *tree) bool { return t.kind != '{' || c.key != key })
}

func (t *tree) remove(children []*tree) {
	t.children = slices.DeleteFunc(slices.Clone(t.children), func(c *tree) bool { return slices.Contains(children, c) })
}

func (t *tree) String() string {
	if t.kind == 0 {
		return t.scalar
	}
	var items []string
	for _, c := range t.children {
		if t.kind == '{' {
			items = append(items, fmt.Sprintf("%s:%v", must(json.Marshal(c.key)), c))
		} else {
			items = append(items, c.String())
		}
	}
	return string(t.kind) + strings.Join(items, ",") + string(t.kind+2)
}

// A maker makes documents with few keys, so that paths meet, and with uneven space.
type maker struct {
	*rand.Rand
	repeats bool // keys
}

func pick[T any](m maker, choices ...T) T { return choices[m.IntN(len(choices))] }

var keys = []string{"a", "b", "c", "0", "-", "é/~", ""}

func (m maker) key() string { return keys[m.IntN(1+m.IntN(len(keys)))] }

func (m maker) space() string { return pick(m, "", "", "", " ", "\n\t") }

func (m maker) value(depth int) string {
	kind := m.IntN(7)
	if depth == 0 || kind == 0 {
		return pick(m, "null", "null", "1", "2", `"s"`, "true", "[]", "{ }", `"`+strings.Repeat("long ", 30)+`"`)
	}
	count := m.IntN(5)
	if m.IntN(25) == 0 {
		count, depth = 20+m.IntN(60), 1
	}
	var items, used []string
	for range count {
		item, key := m.value(depth-1), m.key()
		if count > 5 && m.IntN(4) > 0 {
			key = fmt.Sprint("k", m.IntN(100))
		}
		if kind > 2 {
			if slices.Contains(used, key) && !m.repeats {
				continue
			}
			used = append(used, key)
			if key != "" && m.IntN(4) == 0 {
				first := []rune(key)[0]
				key = fmt.Sprintf(`\u%04x`, first) + strings.TrimPrefix(key, string(first))
			}
			item = `"` + key + `"` + m.space() + ":" + m.space() + item
		}
		items = append(items, m.space()+item+m.space())
	}
	if kind > 2 {
		return "{" + strings.Join(items, ",") + "}"
	}
	return "[" + strings.Join(items, ",") + "]"
}
