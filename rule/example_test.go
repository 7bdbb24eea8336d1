package rule_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"time"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/rule"
)

func ExampleNames() {
	type Server struct {
		HTTPPort int
		OwnerID  string
		Region   string `json:"zone"`
	}
	api := machjson.Config{Rules: rule.New(rule.Names(rule.SnakeCase))}.Froze()
	fmt.Println(api.MarshalToString(Server{8080, "u1", "north"}))
	// Output: {"http_port":8080,"owner_id":"u1","zone":"north"} <nil>
}

func ExampleTagKey() {
	type Settings struct {
		Retries int  `yaml:"max_retries"`
		Debug   bool `yaml:"debug" json:"verbose"`
	}
	api := machjson.Config{Rules: rule.New(rule.TagKey("json", "yaml"))}.Froze()
	fmt.Println(api.MarshalToString(Settings{3, true}))
	// Output: {"max_retries":3,"verbose":true} <nil>
}

func ExampleOmit() {
	type Login struct {
		User     string
		Password string `log:"secret"`
	}
	isSecret := func(f reflect.StructField) bool { return f.Tag.Get("log") == "secret" }
	forLogs := machjson.Config{Rules: rule.New(rule.Omit(isSecret))}.Froze()
	fmt.Println(forLogs.MarshalToString(Login{"ada", "hunter2"}))
	// Output: {"User":"ada"} <nil>
}

func ExampleTimeLayout() {
	api := machjson.Config{Rules: rule.New(rule.TimeLayout(time.DateOnly, time.RFC3339))}.Froze()
	var booking struct{ Arrival time.Time }
	err := api.UnmarshalFromString(`{"Arrival":"2027-03-14"}`, &booking)
	fmt.Println(booking.Arrival.Weekday(), err)
	// Output: Sunday <nil>
}

func ExampleAs() {
	asText := rule.As(func(d time.Duration) (string, error) { return d.String(), nil }, time.ParseDuration)
	api := machjson.Config{Rules: rule.New(asText)}.Froze()
	fmt.Println(api.MarshalToString([]time.Duration{90 * time.Second}))

	var limits map[string]time.Duration
	fmt.Println(api.UnmarshalFromString(`{"read":"5s","write":"soon"}`, &limits))
	// Output:
	// ["1m30s"] <nil>
	// machjson: write, at offset 21: time: invalid duration "soon"
}

type Shape interface{ Area() float64 }

type Circle struct{ Radius float64 }

type Group struct{ Members []Shape }

func (c Circle) Area() float64 { return 3.14 * c.Radius * c.Radius }
func (*Group) Area() float64   { return 0 }

func ExampleUnion() {
	shapes := rule.Union("type", map[string]Shape{"circle": Circle{}, "group": &Group{}})
	api := machjson.Config{Rules: rule.New(shapes)}.Froze()

	var drawing Shape
	err := api.UnmarshalFromString(`{"Members":[{"Radius":2,"type":"circle"}],"type":"group"}`, &drawing)
	fmt.Println(drawing.(*Group).Members[0].Area(), err)
	fmt.Println(api.MarshalToString(&drawing))
	// Output:
	// 12.56 <nil>
	// {"type":"group","Members":[{"type":"circle","Radius":2}]} <nil>
}

func ExampleQuoteInt64() {
	api := machjson.Config{Rules: rule.New(rule.QuoteInt64())}.Froze()
	fmt.Println(api.MarshalToString([]int64{9007199254740993}))
	// Output: ["9007199254740993"] <nil>
}

func ExampleLenientNumbers() {
	api := machjson.Config{Rules: rule.New(rule.LenientNumbers())}.Froze()
	var prices []float64
	err := api.UnmarshalFromString(`[9.5,"10"]`, &prices)
	fmt.Println(prices, err)
	// Output: [9.5 10] <nil>
}

//nolint:staticcheck // it does not know the option required
func ExampleRequiredFields() {
	type Item struct {
		SKU   string `json:"sku,required"`
		Count int    `json:"count"`
	}
	api := machjson.Config{Rules: rule.New(rule.RequiredFields())}.Froze()
	fmt.Println(api.UnmarshalFromString(`[{"sku":"a"},{"count":2}]`, new([]Item)))
	// Output: machjson: [1], at offset 13: the required field "sku" is missing
}

func ExampleRejectDuplicateKeys() {
	api := machjson.Config{Rules: rule.New(rule.RejectDuplicateKeys())}.Froze()
	var user struct{ Admin bool }
	fmt.Println(api.UnmarshalFromString(`{"admin":false,"ADMIN":true}`, &user))
	// Output: machjson: at offset 15: duplicate key "ADMIN"
}

//nolint:staticcheck // it does not know the option required
func ExampleAllErrors() {
	type Order struct {
		Email  string  `json:"email,required"`
		Counts []uint8 `json:"counts"`
	}
	api := machjson.Config{Rules: rule.New(rule.AllErrors(), rule.RequiredFields())}.Froze()
	err := api.UnmarshalFromString(`{"counts":[1,"two",300]}`, new(Order))
	if all, ok := errors.AsType[rule.Errors](err); ok {
		for _, e := range all {
			fmt.Println(e.Pointer, e.Kind+":", e.Message)
		}
	}
	// Output:
	// /counts/1 mismatch: expected an integer, but found a string
	// /counts/2 invalid: expected an integer from 0 to 255
	// /email missing: this field is required
}

func ExampleAllErrors_reply() {
	api := machjson.Config{Rules: rule.New(rule.AllErrors()), MaxValueBytes: 1 << 20}.Froze()
	handler := func(w http.ResponseWriter, r *http.Request) {
		var order struct{ Count int }
		err := api.NewDecoder(r.Body).Decode(&order)
		if all, ok := errors.AsType[rule.Errors](err); ok {
			w.Header().Set("Content-Type", "application/json")
			w.WriteHeader(http.StatusUnprocessableEntity)
			_ = api.NewEncoder(w).Encode(map[string]rule.Errors{"errors": all})
		} else if err != nil {
			http.Error(w, "the body is too long, or is not JSON", http.StatusBadRequest)
		}
	}

	reply := httptest.NewRecorder()
	handler(reply, httptest.NewRequest(http.MethodPost, "/", strings.NewReader(`{"count":true}`)))
	fmt.Println(reply.Code, reply.Body)
	// Output: 422 {"errors":[{"pointer":"/count","kind":"mismatch","message":"expected an integer, but found a boolean"}]}
}

func ExampleRejectNull() {
	api := machjson.Config{Rules: rule.New(rule.RejectNull())}.Froze()
	var account struct {
		Note    *string
		Balance int
	}
	fmt.Println(api.UnmarshalFromString(`{"Note":null,"Balance":null}`, &account))
	// Output: machjson: Balance, at offset 23: null is not allowed for the type int
}

func Example_optional() {
	var patch struct {
		Name  machjson.Optional[string] `json:"name,omitzero"`
		Phone machjson.Optional[string] `json:"phone,omitzero"`
		Age   machjson.Optional[int]    `json:"age,omitzero"`
	}
	err := machjson.UnmarshalString(`{"name":"Ada","phone":null}`, &patch)
	fmt.Println(patch.Name.Value, patch.Phone.Null, patch.Age.Present, err)
	fmt.Println(machjson.MarshalString(patch))
	// Output:
	// Ada true false <nil>
	// {"name":"Ada","phone":null} <nil>
}

func ExampleDefaults() {
	type Server struct {
		Host string
		Port int
	}
	api := machjson.Config{Rules: rule.New(rule.Defaults(func() Server { return Server{"localhost", 80} }))}.Froze()
	var servers []Server
	err := api.UnmarshalFromString(`[{"Port":8080},{"Host":"db"}]`, &servers)
	fmt.Println(servers, err)
	// Output: [{localhost 8080} {db 80}] <nil>
}

//nolint:staticcheck // it does not know the option embed
func ExampleKeepUnknown() {
	var user struct {
		Name string                     `json:"name"`
		Rest map[string]json.RawMessage `json:",embed"`
	}
	api := machjson.Config{Rules: rule.New(rule.KeepUnknown())}.Froze()
	err := api.UnmarshalFromString(`{"id":9007199254740993,"name":"ada"}`, &user)
	user.Name = "Ada"
	text, _ := api.MarshalToString(user)
	fmt.Println(text, err)
	// Output: {"name":"Ada","id":9007199254740993} <nil>
}

func ExampleOtherwise() {
	type Event any
	type Push struct {
		Type   string `json:"type"`
		Branch string `json:"branch"`
	}
	events := rule.Union("type", map[string]Event{"push": Push{}, "force_push": Push{}},
		rule.Otherwise(func(_ string, text []byte) (Event, error) { return json.RawMessage(text), nil }))
	api := machjson.Config{Rules: rule.New(events)}.Froze()

	var feed []Event
	err := api.UnmarshalFromString(`[{"branch":"main","type":"force_push"},{"type":"star","count":1}]`, &feed)
	fmt.Println(feed[0], err)
	fmt.Println(api.MarshalToString(feed))
	// Output:
	// {force_push main} <nil>
	// [{"type":"force_push","branch":"main"},{"type":"star","count":1}] <nil>
}

func ExampleSet_Err() {
	rules := rule.New(rule.TimeLayout(time.DateOnly), rule.TimeLayout(time.Kitchen))
	fmt.Println(rules.Err())
	// Output: machjson: bad rules: there are two rules for the type time.Time
}

func Example_lines() {
	type Job struct{ TimeLimit time.Duration }
	asText := rule.As(func(d time.Duration) (string, error) { return d.String(), nil }, time.ParseDuration)
	config := machjson.Config{Rules: rule.New(asText, rule.Names(rule.SnakeCase))}

	input := strings.NewReader(`{"time_limit":"soon"}` + "\n" + `{"time_limit":"90s"}`)
	for job, err := range machjson.Lines[Job](input, machjson.WithConfig(config)) {
		if bad, ok := errors.AsType[*machjson.LineError](err); ok {
			fmt.Println(bad)
			continue
		}
		fmt.Println(job.TimeLimit, err)
	}
	// Output:
	// line 1, column 15: time: invalid duration "soon" (at time_limit)
	// 1m30s <nil>
}
