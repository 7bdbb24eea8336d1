package ast_test

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/machjson/machjson/ast"
)

// A model is a JSON value in the plainest form that keeps the order of members.
type model struct {
	key      string
	opener   string // "[" or "{", or the whole text of a scalar
	children []*model
	changed  bool // by an edit of its own, or of a parent that has put it there
}

// settle drops the unchanged duplicates of changed members, and reports whether m has changed at any depth.
func (m *model) settle() bool {
	changedKeys := map[string]bool{}
	m.children = slices.DeleteFunc(m.children, func(c *model) bool {
		if c.settle() {
			changedKeys[c.key] = true
			return false
		}
		return m.opener == "{" && changedKeys[c.key]
	})
	return m.changed || len(changedKeys) > 0
}

// dropDuplicates removes the members after the one at index that have its key.
func (m *model) dropDuplicates(index int) {
	key := m.children[index].key
	m.children = append(m.children[:index+1], slices.DeleteFunc(m.children[index+1:], func(c *model) bool { return c.key == key })...)
}

func (m *model) isContainer() bool { return m.opener == "[" || m.opener == "{" }

func (m *model) text(space string) string {
	if !m.isContainer() {
		return m.opener
	}
	parts := make([]string, len(m.children))
	for i, c := range m.children {
		if parts[i] = c.text(space); m.opener == "{" {
			parts[i] = strconv.Quote(c.key) + space + ":" + space + parts[i]
		}
	}
	return m.opener + space + strings.Join(parts, space+","+space) + space + string(m.opener[0]+2)
}

func (m *model) find(key string) int {
	return slices.IndexFunc(m.children, func(c *model) bool { return c.key == key })
}

func randomKey(r *rand.Rand) string {
	return []string{"k", `"`, "é,"}[r.IntN(3)] + strconv.Itoa(r.IntN(30))
}

func randomModel(r *rand.Rand, depth int) *model {
	m := &model{key: randomKey(r), opener: []string{"[", "{", "1.5", `"s:]"`, "true"}[r.IntN(5)]}
	for n := r.IntN(1 << (2 * depth)); n > 0 && m.isContainer(); n-- {
		m.children = append(m.children, randomModel(r, r.IntN(depth)))
	}
	return m
}

// A link is a live node and its counterpart. Links are kept across edits of their parents.
type link struct {
	node  *ast.Node
	model *model
}

// editRandomly applies one operation to both sides, and may return a link to a child.
func editRandomly(t *testing.T, r *rand.Rand, l link) (child link) {
	t.Helper()
	n, m, size := l.node, l.model, len(l.model.children)
	fresh, i, j := randomModel(r, r.IntN(3)), r.IntN(size+1), r.IntN(size+1)
	node, at, isObject := ast.NewRaw(fresh.text("")), m.find(fresh.key), m.opener == "{"
	agree := func(got, want bool) {
		t.Helper()
		if got != want {
			t.Fatalf("node and model disagree on %s", m.text(""))
		}
	}
	op := r.IntN(16)
	fresh.changed, m.changed = true, m.changed || op < 10
	switch {
	case op < 5 && isObject:
		if agree(must(n.Set(fresh.key, node)), at >= 0); at >= 0 {
			*m.children[at] = *fresh
			m.dropDuplicates(at)
		} else {
			m.children = append(m.children, fresh)
		}
	case op < 5:
		must(0, n.Add(node))
		m.children = append(m.children, fresh)
	case op < 7 && isObject:
		if agree(must(n.Unset(fresh.key)), at >= 0); at >= 0 {
			m.dropDuplicates(at)
			m.children = slices.Delete(m.children, at, at+1)
		}
	case op < 9:
		ok, err := n.UnsetByIndex(i)
		if agree(ok && err == nil, i < size); ok {
			m.children = slices.Delete(m.children, i, i+1)
		}
	case op == 9:
		must(0, n.Pop())
		m.children = m.children[:max(size-1, 0)]
	case op == 10 && i < size:
		agree(must(n.SetByIndex(i, node)), true)
		fresh.key = m.children[i].key
		*m.children[i] = *fresh
	case op == 11 && !isObject && max(i, j) < size:
		must(0, n.Move(j, i))
		m.changed = true
		moved := m.children[i]
		m.children = slices.Insert(slices.Delete(m.children, i, i+1), j, moved)
	case op == 11 && isObject && i%4 == 0:
		must(0, n.SortKeys(false))
		slices.SortStableFunc(m.children, func(x, y *model) int { return strings.Compare(x.key, y.key) })
	case op < 14 && isObject:
		found, index := n.IndexOrGetWithIdx(-1, fresh.key)
		if agree(index == at && found == n.Get(fresh.key), true); at >= 0 {
			return link{found, m.children[at]}
		}
	case i < size:
		return link{n.Index(i), m.children[i]}
	default:
		agree(must(n.Len()) == size && !n.Index(size).Exists(), true)
	}
	return link{}
}

func checkRandomEdits(t *testing.T, seed uint64) {
	t.Helper()
	r := rand.New(rand.NewPCG(seed, 0))
	top := randomModel(r, 4)
	top.opener = "[{"[seed%2:][:1]
	root := []func(string) ast.Node{ast.NewRaw, unchecked, copied}[seed/2%3](top.text([]string{"", " ", "\n         "}[seed/6%3]))
	links := []link{{&root, top}}
	for range 600 {
		if l := links[r.IntN(len(links))*r.IntN(2)]; l.model.isContainer() {
			if child := editRandomly(t, r, l); child.node != nil {
				links = append(links, child)
			}
		}
	}
	top.settle()
	want := top.text("")
	if got := strings.Join(strings.Fields(must(root.Raw())), ""); got != want {
		t.Fatalf("seed %d:\n got %s\nwant %s", seed, got, want)
	}
	var generic any
	if must(0, json.Unmarshal([]byte(want), &generic)); !reflect.DeepEqual(must(root.Interface()), generic) {
		t.Fatalf("seed %d: Interface differs from %s", seed, want)
	}
}

func TestRandomEditsMatchModel(t *testing.T) {
	eachTier(t, func(t *testing.T) {
		for seed := range uint64(150) {
			checkRandomEdits(t, seed)
		}
	})
}

func FuzzEdits(f *testing.F) {
	f.Add(uint64(1000))
	f.Fuzz(checkRandomEdits)
}
