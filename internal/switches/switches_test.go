package switches

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAllSwitchesReadTheSameWords(t *testing.T) {
	for variable, read := range map[string]func() Setting{"MACHJSON_JIT": JIT, "MACHJSON_SIMD": SIMD, "MACHJSON_EVERYWHERE": Everywhere} {
		for want, values := range map[State][]string{
			Unset: {"", " "},
			Off:   {"0", "false", "False", "off", "OFF", "no", "No", "off "},
			On:    {"1", "true", "TRUE", "on", "On", "yes", "YES"},
		} {
			for _, value := range values {
				t.Setenv(variable, value)
				if got := read(); got.State != want || (got.WhyOff == variable+"="+value) != (want == Off) {
					t.Errorf("%s=%s gives %+v, want the state %d", variable, value, got, want)
				}
			}
		}
		t.Setenv(variable, "of")
		if got := read(); got.State != Off || !strings.HasPrefix(got.WhyOff, variable+"=of cannot be read; it must be off or on") {
			t.Errorf("a mistyped %s gives %+v", variable, got)
		}
	}
}

func TestAWordOfOneSwitchMeansNothingToAnother(t *testing.T) {
	for value, want := range map[string][2]State{"Eager": {Eager, Off}, "AVX2": {Off, AVX2}} {
		t.Setenv("MACHJSON_JIT", value)
		t.Setenv("MACHJSON_SIMD", value)
		if got := [2]State{JIT().State, SIMD().State}; got != want {
			t.Errorf("%s gives %v, want %v", value, got, want)
		}
	}
}

func TestLimit(t *testing.T) {
	for value, want := range map[string]int64{"": 7, "0": 0, "4096": 4096, "64MB": -1, "-1": -1, "off": -1} {
		t.Setenv("MACHJSON_JIT_LIMIT", value)
		if got, whyOff := JITLimit(7); got != max(want, 0) || strings.Contains(whyOff, "="+value+" cannot be read") != (want < 0) {
			t.Errorf("%q gives %d, %q", value, got, whyOff)
		}
	}
}

func TestNoWordIsTakenForTheNameOfALog(t *testing.T) {
	t.Chdir(t.TempDir())
	stderr, err := os.Create("stderr")
	if err != nil {
		t.Fatal(err)
	}
	defer func(real *os.File) { os.Stderr, _ = real, stderr.Close() }(os.Stderr)
	os.Stderr = stderr
	for _, value := range []string{"", "0", "Off", "1", "TRUE", "log", "log"} {
		t.Setenv("MACHJSON_JIT_MAP", value)
		if JITMap.IsOn() {
			JITMap.Append([]byte(value))
		}
	}
	var got string
	names, _ := filepath.Glob("*")
	for _, name := range names {
		text, _ := os.ReadFile(name)
		got += name + ": " + string(text) + "; "
	}
	if want := "log: loglog; stderr: 1TRUE; "; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
