package report_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/encode"
	"github.com/machjson/machjson/internal/report"
	"github.com/machjson/machjson/internal/report/sonic"
	"github.com/machjson/machjson/internal/report/standard"
	"github.com/machjson/machjson/internal/schema"
	"github.com/machjson/machjson/internal/schema/dialect"
)

type order struct {
	ID    int `json:"id,required"` //nolint:staticcheck // a rule reads it
	Items []struct{ Count int8 }
	ByID  map[int]json.Number
	Data  []byte
}

func problemIn(t *testing.T, s *schema.Schema, text string) *decode.Problem {
	t.Helper()
	p := (&decode.Settings{Schema: s}).Document([]byte(text), new(order))
	if p == nil {
		t.Fatalf("%s has no problem", text)
	}
	return p
}

func TestEachCauseIsWordedAsTheStandardPackageDoes(t *testing.T) {
	for text, cause := range map[string]decode.Cause{
		`{"id":1,}`: decode.Syntax, `{"id":1`: decode.Syntax, `{"id":[]}`: decode.Mismatch, `{"id":1.5}`: decode.Fraction,
		`{"Items":[{},{"Count":300}]}`: decode.Range, `{"ByID":{"x":1}}`: decode.BadKey, `{"ByID":{"1":"x"}}`: decode.NotNumber,
		`{"Data":"*"}`: decode.Base64,
	} {
		p := problemIn(t, schema.Default, text)
		got, want := standard.Error(p, []byte(text)), json.Unmarshal([]byte(text), new(order))
		if p.Cause != cause || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: cause %d gives %#v, want %#v", text, p.Cause, got, want)
		}
	}
}

func TestSonicsErrorsHaveTheirPlaces(t *testing.T) {
	const broken, unfit = `{"id":1,}`, `{"id":"x"}`
	if e, ok := errors.AsType[sonic.SyntaxError](sonic.Error(problemIn(t, schema.Default, broken), broken, 0)); !ok || e.Pos != len(broken)-1 {
		t.Errorf("bad syntax gives %+v", e)
	}
	if e, ok := errors.AsType[*sonic.MismatchTypeError](sonic.Error(problemIn(t, schema.Default, unfit), unfit, 0)); !ok || e.Pos != len(`{"id":`) {
		t.Errorf("a mismatch gives %+v", e)
	}
}

func TestBrokenRulesAreNamed(t *testing.T) {
	s := &schema.Schema{Table: dialect.Linked, Rules: schema.Rules{Custom: true, RequireFields: true, UniqueKeys: true}}
	for text, want := range map[string]string{
		`{}`:                             `the required field "id" is missing`,
		`{"id":1,"id":2}`:                `duplicate key "id"`,
		`{"id":1,"ByID":{"1":1,"+1":2}}`: "duplicate key",
	} {
		if got := fmt.Sprint(report.Breach(problemIn(t, s, text), []byte(text))); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
	cause := errors.New("no")
	err := report.BrokenInOutput(&encode.Problem{Output: []byte(`{"items":[1,{"price":`), Offset: 21, Err: cause})
	if err.Error() != "machjson: items[1].price, at offset 21: no" || !errors.Is(err, cause) {
		t.Errorf("got %v", err)
	}
}
