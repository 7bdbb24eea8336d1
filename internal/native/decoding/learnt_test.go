package decoding

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"
	"unsafe"

	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/native/decoding/compile"
	"github.com/machjson/machjson/internal/native/decoding/orders"
	"github.com/machjson/machjson/internal/schema"
	"github.com/machjson/machjson/internal/testkit/engines"
	"github.com/machjson/machjson/internal/testkit/guardpage"
	"github.com/machjson/machjson/rule"
)

// varied has a field for most of the ways in which machine code treats one.
type varied struct {
	*Embeddable[[]string]
	A     int `json:"a,required"` //nolint:staticcheck // rule.RequiredFields reads it
	Twin  string
	TWIN  *string
	Kids  []varied
	By    map[string]*varied
	Raw   json.RawMessage
	When  *time.Time
	Data  []byte
	Own   *engines.Wrapped
	Shape shape
	Long  []*float64 `json:"a_name_that_is_nearly_as_long_as_machine_code_can_predict_it"`
}

type shape interface{ isShape() }

func (*varied) isShape() {}

// variedMembers lists the spellings of keys, and a value for each. % stands for another object.
var variedMembers = [][2]string{
	{`"a"`, `1`}, {`"a"`, `"x"`}, {`"A"`, `23`}, {`"\u0061"`, `4`}, {`"V"`, `["v","w"]`}, {`"v"`, `null`},
	{`"Twin"`, `"t"`}, {`"TWIN"`, `"T"`}, {`"twin"`, `"u"`}, {`"Kids"`, `[%,%]`}, {`"\u212aids"`, `[%]`}, {`"by"`, `{"k":%}`},
	{`"Raw"`, `[[1e3]]`}, {`"When"`, `"2020-01-02T03:04:05Z"`}, {`"Data"`, `"AQID"`}, {`"own"`, `["o"]`}, {`"Shape"`, `{"kind":"v","Kids":[%]}`},
	{`"a_name_that_is_nearly_as_long_as_machine_code_can_predict_it"`, `[1.5,null]`},
	{`"A_NAME_THAT_IS_NEARLY_AS_LONG_AS_MACHINE_CODE_CAN_PREDICT_IT"`, `[]`},
	{`""`, `0`}, {`"x"`, `{"r":1,"r":2}`}, {`"\u0078"`, `true`}, {`"é"`, `"\ud800"`}, {`"\ud800"`, `1`}, {"\"\xff\"", `1`}, {`"\""`, `[]`},
}

// A producer writes objects whose keys mostly keep one order and spelling.
type producer struct {
	engines.Generator
	order        []int
	colon, comma string
}

func newProducer(g engines.Generator) producer {
	order := g.Perm(len(variedMembers))[:g.IntN(12)]
	return producer{g, order, engines.Pick(g, ":", ": ", " :  "), engines.Pick(g, ",", ",\n  ", ","+strings.Repeat(" ", 32))}
}

func (p producer) object(depth int) string {
	var members []string
	for _, i := range p.order {
		if p.OneIn(20) {
			i = p.IntN(len(variedMembers))
		}
		key, value := variedMembers[i][0], variedMembers[i][1]
		if p.OneIn(12) || depth == 0 && strings.Contains(value, "%") {
			continue
		}
		for strings.Contains(value, "%") {
			value = strings.Replace(value, "%", p.object(depth-1), 1)
		}
		members = append(members, key+p.colon+value)
	}
	return "{" + p.comma[1:] + strings.Join(members, p.comma) + "}"
}

// outcome describes what decoding has come to.
func outcome(c decode.Settings, src []byte) string {
	var v varied
	p := c.Document(src, &v)
	text, _ := json.Marshal(v)
	if p == nil {
		return string(text)
	}
	return fmt.Sprint(p.Cause, p.Start, p.End, p.Type, p.Err, string(text))
}

func TestLearntOrdersChangeNoResult(t *testing.T) {
	engines.UseJIT(t, jit.Eager)
	union, region := rule.Union("kind", map[string]shape{"v": &varied{}}), guardpage.New(t, 1<<20)
	for seed := range engines.Rounds(uint64(150)) {
		g := engines.NewGenerator(seed)
		c := decode.Settings{
			Options: decode.Options(g.IntN(int(decode.LooseNames))) & (decode.Borrow | decode.CaseSensitive | decode.ShareMemory),
			Schema:  (*schema.Set)(rule.New(union, engines.Pick(g, rule.QuoteInt64(), rule.RequiredFields(), rule.RejectDuplicateKeys()))).Schema(),
		}
		d := watchWith(t, &c, reflect.TypeFor[*varied]())
		d.plan.Expand(100)
		p := newProducer(g)
		for _, variant := range []compile.Variant{variantFor(c.Options), variantFor(c.Options) | compile.Pretty} {
			sample := &orderSample{variant: variant}
			sample.ExactKeys = c.Options&decode.CaseSensitive != 0
			sample.Add(d.plan.Root, []byte(p.object(2)), 0)
			d.reorder(sample)
		}
		for range 20 {
			doc, call := []byte(p.object(3)), c
			if g.OneIn(4) {
				doc = g.Damage(doc)
			}
			if g.OneIn(2) {
				call.Options |= decode.Options(g.IntN(int(decode.LooseNames))) & (decode.FixUTF8 | decode.RejectSurrogate | decode.RejectUnknown | decode.StopAtUnknown)
			}
			d.run = func(r *runner, target unsafe.Pointer, i int) int { return r.State.Run(target, i) }
			want := outcome(call, bytes.Clone(doc))
			d.run = nil
			region.Each(doc, func(placed []byte) {
				if got := outcome(call, placed); got != want {
					t.Fatalf("seed %d, options %b: %s\n got %s\nwant %s", seed, call.Options, doc, got, want)
				}
			})
		}
	}
}

// An unknown member and the key after it can have the most that the code reads between two checks of the limit.
func TestLongestStretchFitsTheMargin(t *testing.T) {
	engines.UseJIT(t, jit.Eager)
	type target struct {
		Next int `json:"a_name_that_is_just_as_long_as_any_that_the_code_can_predict"`
	}
	digits := strings.Repeat("1", 31)
	doc := []byte(`{ "x": ` + strings.Repeat("[", 63) + strings.Repeat(" ", 900) + "-" + digits + "." + digits + "e-" + digits +
		strings.Repeat("]", 63) + "," + strings.Repeat(" ", 32) + `"a_name_that_is_just_as_long_as_any_that_the_code_can_predict":1}`)
	c, d := watch(t, reflect.TypeFor[*target](), 0)
	region := guardpage.New(t, 8192)
	d.plan.Expand(1)
	d.learnt[compile.Pretty] = orders.Orders{d.plan.Root: {
		{Text: `"x": `, Field: -1}, {Text: d.plan.Root.Object().Fields[0].Label + " "},
	}}
	for end := len(doc) - 100; end <= len(doc); end++ {
		region.Each(doc[:end], func(placed []byte) {
			var got target
			if p := c.Document(placed, &got); (p == nil) != (end == len(doc)) || (got.Next == 1) != (p == nil) {
				t.Fatalf("%d bytes: %+v", end, p)
			}
		})
	}
}
