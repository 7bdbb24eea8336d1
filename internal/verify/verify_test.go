package verify_test

import (
	"bytes"
	"context"
	std "encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math/big"
	"strings"
	"sync"
	"testing"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/internal/testkit/engines"
	"github.com/machjson/machjson/json"
)

// fickle comes out differently each time, and so stands in for a fault of ours.
type fickle int

var runs int

func (fickle) MarshalJSON() ([]byte, error) {
	runs++
	return fmt.Appendf(nil, `"secret %d"`, runs), nil
}

func (f *fickle) UnmarshalJSON(text []byte) error {
	runs++
	if *f = fickle(runs); string(text) == `"fails"` && runs%2 == 1 {
		return errors.New("a secret")
	}
	return nil
}

type account struct {
	ByMail map[string][]struct {
		Plain int    `json:"plain"`
		Odd   fickle `json:"odd"`
	} `json:"accounts"`
}

const accountText = `{"accounts":{"secret@example.com":[{"plain":1,"odd":0}]}}`

func captureLog() *bytes.Buffer {
	var log bytes.Buffer
	slog.SetDefault(slog.New(slog.NewTextHandler(&log, nil)))
	return &log
}

func TestDifferencesAreLoggedWithoutData(t *testing.T) {
	if !engines.InChild(t, "MACHJSON_VERIFY=1") {
		return
	}
	log := captureLog()
	var v account
	var written strings.Builder
	for _, c := range []struct {
		want string
		call func() (isStandards bool)
	}{
		{"call=Unmarshal type=*verify_test.account in=value", func() bool {
			return json.Unmarshal([]byte(accountText), &v) == nil && v.ByMail["secret@example.com"][0].Odd == 2
		}},
		{"call=Decode type=*verify_test.account in=value", func() bool {
			return json.NewDecoder(strings.NewReader(accountText)).Decode(&v) == nil && v.ByMail["secret@example.com"][0].Odd == 2
		}},
		{"call=Marshal type=verify_test.account in=bytes", func() bool { text, _ := json.Marshal(v); return bytes.Contains(text, []byte("secret 2")) }},
		{"call=MarshalIndent", func() bool {
			text, _ := json.MarshalIndent(v, "", " ")
			return bytes.Contains(text, []byte("secret 2"))
		}},
		{"call=Encode", func() bool {
			return json.NewEncoder(&written).Encode(&v) == nil && strings.Contains(written.String(), "secret 2")
		}},
		{`in=error path="" differences=6 ours=*errors.errorString standard=<nil>`, func() bool { return json.Unmarshal([]byte(`"fails"`), new(fickle)) == nil }},
	} {
		log.Reset()
		if runs = 0; !c.call() || runs != 2 {
			t.Errorf("%s: the caller did not get the standard result, after %d runs", c.want, runs)
		}
		hasPath := strings.Contains(log.String(), `accounts[\"*\"][0].odd`)
		if got := log.String(); !strings.Contains(got, c.want) || strings.Contains(got, "secret") || hasPath == strings.Contains(c.want, "error") {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
	for range 100 {
		_, _ = json.Marshal(v)
	}
	if b := machjson.Backend(); strings.Count(log.String(), "\n") != 5 || b.Differences != 106 || !strings.Contains(b.String(), "verifying 1 call in 1") {
		t.Errorf("%#v, after\n%s", b, log)
	}
}

func TestOneCallInNIsRepeated(t *testing.T) {
	if !engines.InChild(t, "MACHJSON_VERIFY=10") {
		return
	}
	captureLog()
	for range 100 {
		_, _ = json.Marshal(fickle(0))
	}
	if b := machjson.Backend(); runs != 110 || b.Verified != 10 {
		t.Errorf("%d runs, %#v", runs, b)
	}
}

func TestASettingThatCannotBeReadIsLoggedOnce(t *testing.T) {
	if !engines.InChild(t, "MACHJSON_VERIFY=1%") {
		return
	}
	log := captureLog()
	_, _ = json.Marshal(1)
	_, _ = json.Marshal(2)
	if strings.Count(log.String(), "MACHJSON_VERIFY=1% cannot be read") != 1 || !strings.Contains(machjson.Backend().String(), "not verifying") {
		t.Errorf("%v, after\n%s", machjson.Backend(), log)
	}
}

// Both sides must start from what the target held, or every reused target would look like a fault.
func TestEqualResultsAreNeverLogged(t *testing.T) {
	if !engines.InChild(t, "MACHJSON_VERIFY=on") {
		return
	}
	log := captureLog()
	for seed := range engines.Rounds(uint64(600)) {
		g := engines.NewGenerator(seed)
		typ := g.Struct(3)
		text, err := json.Marshal(g.Value(typ).Interface())
		if err != nil {
			continue
		}
		if text = g.Drift(text); g.OneIn(5) {
			text = g.Damage(text)
		}
		filled := func() any { return engines.NewGenerator(seed).Value(typ).Interface() }
		got := fmt.Sprint(json.Unmarshal(text, filled()), json.NewDecoder(bytes.NewReader(text)).Decode(filled()))
		want := fmt.Sprint(std.Unmarshal(text, filled()), std.NewDecoder(bytes.NewReader(text)).Decode(filled()))
		if got != want || log.Len() > 0 {
			t.Fatalf("seed %d: got %s, want %s\n%s", seed, got, want, log)
		}
	}
	if b := machjson.Backend(); b.Verified < engines.Rounds(1000) {
		t.Errorf("%#v", b)
	}
}

type guarded struct {
	mu sync.Mutex
	N  int
}

type nesting []nesting

func (n *nesting) UnmarshalJSON(text []byte) error {
	runs++
	return json.Unmarshal(text, (*[]nesting)(n))
}

// lockingHandler encodes while it holds its lock, as many do.
type lockingHandler struct {
	slog.Handler
	mu sync.Mutex
}

func (h *lockingHandler) Handle(context.Context, slog.Record) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	_, err := json.Marshal(fickle(0))
	return err
}

func TestAwkwardCallsStayHarmless(t *testing.T) {
	if !engines.InChild(t, "MACHJSON_VERIFY=1") {
		return
	}
	log := captureLog()
	locked, opaque := new(guarded), big.NewInt(1<<40)
	locked.mu.Lock()
	var cycle struct{ Self any }
	cycle.Self = &cycle
	err := errors.Join(json.Unmarshal([]byte(`{"N":1}`), locked), json.Unmarshal([]byte(`7`), opaque), json.Unmarshal([]byte(`{"Self":{}}`), &cycle),
		json.Unmarshal([]byte(strings.Repeat("[", 50)+strings.Repeat("]", 50)), new(nesting)))
	if err != nil || locked.N != 1 || locked.mu.TryLock() || opaque.Int64() != 7 || runs != 100 || json.Unmarshal([]byte(`1`), nil) == nil || log.Len() > 0 {
		t.Errorf("%v after %d runs\n%s", err, runs, log)
	}
	slog.SetDefault(slog.New(&lockingHandler{Handler: slog.NewTextHandler(io.Discard, nil)}))
	slog.Info("this must not wait for itself")
}
