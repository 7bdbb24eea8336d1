package frozen

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/machjson/machjson/easyjson"
	"github.com/machjson/machjson/easyjson/opt"
)

func TestFrozenCodeStillWorks(t *testing.T) {
	const text = `{"bool":true,"Int":-1,"Uint":2,"Float32":0.1,"Float64":1e+06,"Quoted":"3","Number":"4",` +
		`"Interned":"a","Borrowed":"b","Bytes":"AQ==","Digest":"Ag==","Array":["\u003c",""],"Map":{"10":[null],"9":{}},` +
		`"Time":"2026-01-02T03:04:05Z","Address":"192.0.2.1","Optional":false,"Interface":5,` +
		`"Box":{"Map":{"k":6},"Value":7},"Next":[null],"other":[8]}`
	v := Everything{Interface: new(opt.Int)}
	for _, unmarshal := range []func([]byte) error{v.UnmarshalMachJSON, v.UnmarshalJSON} {
		if err := unmarshal([]byte(text)); err != nil {
			t.Fatal(err)
		}
		if got, err := v.MarshalJSON(); string(got) != text || err != nil {
			t.Errorf("got %s, %v", got, err)
		}
	}
	if err := v.UnmarshalJSON([]byte(`{}`)); err == nil {
		t.Error("a required key may be missing")
	}

	var p Plain
	if err := p.UnmarshalJSON([]byte(`{"text":"a"}`)); err != nil {
		t.Fatal(err)
	}
	if got, clean, err := p.AppendMachJSON([]byte("=")); string(got) != `={"Text":"a"}` || !clean || err != nil {
		t.Errorf("got %s, %v, %v", got, clean, err)
	}
	if err := p.UnmarshalJSON([]byte(`{"\u0054ext":"a"}`)); err == nil {
		t.Error("an escaped key is known")
	}
}

func TestFrozenCodeGetsTheRuntimesChecks(t *testing.T) {
	for _, v := range []interface{ MarshalJSON() ([]byte, error) }{
		Everything{Interface: new(easyjson.RawMessage(`{"a":`))}, Everything{Interface: unfinished{}}, Checked{unfinished{}},
	} {
		if got, err := v.MarshalJSON(); err == nil {
			t.Errorf("got %s", got)
		}
	}
	v := Everything{Array: [2]string{"old", "old"}}
	if err := v.UnmarshalJSON([]byte("{\"bool\":true,\"Array\":[\"\xff\"]}")); err != nil || v.Array != [2]string{"\ufffd", ""} {
		t.Errorf("got %q, %v", v.Array, err)
	}
	if v.UnmarshalJSON([]byte(`{"bool":true,"Digest":"AQI="}`)) == nil {
		t.Error("two bytes fit an array of one")
	}
}

func TestFrozenOptionalKeepsNull(t *testing.T) {
	var p Partial
	if err := p.UnmarshalJSON([]byte(`{"Field":null}`)); !p.Field.Present || !p.Field.Null || err != nil {
		t.Errorf("got %+v, %v", p, err)
	}
}

// A function that is added to the runtime needs a further frozen file that calls it.
func TestEveryRuntimeFunctionIsFrozen(t *testing.T) {
	var frozen string
	outputs, _ := filepath.Glob("*_easyjson*.go")
	for _, path := range outputs {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		frozen += strings.ReplaceAll(string(text), ")", "(")
	}
	sources, _ := filepath.Glob("../../../../../easyjson/j*/*.go")
	if len(sources) == 0 {
		t.Fatal("the runtime's source is missing")
	}
	for _, path := range sources {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, decl := range file.Decls {
			fn, ok := decl.(*ast.FuncDecl)
			if !ok || fn.Recv != nil || !fn.Name.IsExported() || strings.HasSuffix(path, "_test.go") {
				continue
			}
			if name := file.Name.Name + "." + fn.Name.Name; !strings.Contains(frozen, name+"(") && !strings.Contains(frozen, name+",") {
				t.Errorf("no frozen file uses %s", name)
			}
		}
	}
}
