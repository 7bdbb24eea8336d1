package machjson_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/rule"
)

func TestAHugeKeyIsNotListedAHundredTimes(t *testing.T) {
	api := machjson.Config{Rules: rule.New(rule.AllErrors())}.Froze()
	key := strings.Repeat("k", 3<<20)
	var got map[string][]int
	all, _ := errors.AsType[rule.Errors](api.UnmarshalFromString(`{"`+key+`":[`+strings.Repeat(`true,`, 200)+`7]}`, &got))
	if len(all) != 3 || all[2].Pointer != "/"+key+"/2" || got[key][200] != 7 {
		t.Errorf("got %d errors", len(all))
	}
}

func TestAllErrorsDoesNotBlameAStringWhereOneIsAllowed(t *testing.T) {
	for _, lenient := range []rule.Rule{rule.QuoteInt64(), rule.LenientNumbers()} {
		api := machjson.Config{Rules: rule.New(rule.AllErrors(), lenient)}.Froze()
		all, _ := errors.AsType[rule.Errors](api.UnmarshalFromString(`["1","x",true]`, new([]int64)))
		if len(all) != 2 || all[0].Message != "expected an integer, or a string that holds one" || all[1].Message != "expected an integer, but found a boolean" {
			t.Errorf("got %v", all)
		}
	}
}
