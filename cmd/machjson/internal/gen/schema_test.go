package gen

import (
	"fmt"
	"go/token"
	"go/types"
	"math/rand/v2"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/machjson/machjson/cmd/machjson/internal/gen/testdata/shapes"
	"github.com/machjson/machjson/internal/schema"
)

const memberFormat = "%q is %s; omitempty %t, omitzero %t, string %t, required %t"

// generatedMembers and schemaMembers sort their lists, because the generator keeps easyjson's order.
func generatedMembers(f *file, t types.Type) (list []string) {
	for _, m := range f.layoutOf(t).fields {
		var path []string
		for _, v := range m.path {
			path = append(path, v.Name())
		}
		list = append(list, fmt.Sprintf(memberFormat, m.Name, path, m.omitEmpty, m.omitZero, m.quoted, m.required))
	}
	return slices.Sorted(slices.Values(list))
}

func schemaMembers(t reflect.Type) (list []string) {
	for _, m := range schema.Default.Of(t).Struct().Fields {
		var path []string
		for n := range m.Index {
			path = append(path, t.FieldByIndex(m.Index[:n+1]).Name)
		}
		list = append(list, fmt.Sprintf(memberFormat, m.Name, path, m.OmitEmpty, m.OmitZero, m.Quoted, m.Required))
	}
	return slices.Sorted(slices.Values(list))
}

func (d direction) nameOf(m schema.Method) string {
	return map[schema.Method]string{
		schema.OfTime: d.json, schema.OfRaw: d.json, schema.ByJSON: d.json, schema.ByText: d.text, schema.ByAppendText: d.text,
	}[m]
}

func TestDeclaredTypesAgreeWithTheSchema(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("the generator needs the go command")
	}
	loaded, err := packages.Load(&packages.Config{Mode: typesFromSource}, "./testdata/shapes")
	check(t, err)
	f := &file{source: &source{Package: loaded[0]}}
	declared := f.Types.Scope().Lookup("All").Type().Underlying().(*types.Struct)
	for i := range declared.NumFields() {
		ours, theirs := declared.Field(i).Type(), schema.Default.Of(reflect.TypeFor[shapes.All]().Field(i).Type)
		for d, method := range map[direction]schema.Method{encoding: theirs.AddressWriter, decoding: theirs.Reader} {
			got, want := f.ownMethod(ours, d), d.nameOf(method)
			if got == "" && f.has(ours, d.stream) || method == schema.ByStream { // generated code leaves these to encoding/json
				continue
			}
			if got != want {
				t.Errorf("%v is coded by %q, but in the schema by %q", ours, got, want)
			}
		}
		if theirs.Form == schema.Object && !slices.Equal(generatedMembers(f, ours), schemaMembers(theirs.Go)) {
			t.Errorf("%v has the members\n%q, but in the schema\n%q", ours, generatedMembers(f, ours), schemaMembers(theirs.Go))
		}
	}
}

// twinStructs returns one random struct in both forms. Its few names often clash, at any depth.
func twinStructs(random *rand.Rand, depth int) (types.Type, reflect.Type) {
	pick := func(words ...string) string { return words[random.IntN(len(words))] }
	var vars []*types.Var
	var tags []string
	var fields []reflect.StructField
	for _, n := range random.Perm(5)[:1+random.IntN(4)] {
		name, embedded := "ABCDE"[n:n+1], depth < 3 && random.IntN(3) == 0
		tag := pick("", "", "", "A", "B", "a", "x y", "-")
		ours, theirs := types.Type(types.Typ[types.Int]), reflect.TypeFor[int]()
		if embedded {
			ours, theirs = twinStructs(random, depth+1)
		} else if tag != "-" {
			tag += pick("", ",omitempty", ",omitzero") + pick("", ",string", ",required", ",other")
		}
		tag = fmt.Sprintf("json:%q", tag)
		vars, tags = append(vars, types.NewField(token.NoPos, nil, name, ours, embedded)), append(tags, tag)
		fields = append(fields, reflect.StructField{Name: name, Type: theirs, Tag: reflect.StructTag(tag), Anonymous: embedded})
	}
	return types.NewStruct(vars, tags), reflect.StructOf(fields)
}

func TestRandomStructsAgreeWithTheSchema(t *testing.T) {
	f, random, compared := &file{source: &source{Package: new(packages.Package)}}, rand.New(rand.NewPCG(1, 2)), 0
	for range 1000 {
		ours, theirs := twinStructs(random, 0)
		got, want := generatedMembers(f, ours), schemaMembers(theirs)
		if compared += len(want); !slices.Equal(got, want) {
			t.Fatalf("%v has the members\n%s\nbut in the schema\n%s", ours, strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
	}
	if compared < 1000 {
		t.Errorf("only %d members were compared", compared)
	}
}
