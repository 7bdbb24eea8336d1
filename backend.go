package machjson

import (
	"reflect"
	"strconv"

	"github.com/machjson/machjson/decoder"
	"github.com/machjson/machjson/encoder"
	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/stdlib"
	"github.com/machjson/machjson/internal/text/scan"
	"github.com/machjson/machjson/internal/verify"
	"github.com/machjson/machjson/option"
)

// These are for code that asks sonic whether it has fallen back to
// encoding/json. machjson never does; see [Backend] for what it runs on.
const (
	UseStdJSON   = 0
	UseSonicJSON = 1
	APIKind      = UseSonicJSON
)

// BackendInfo says which tiers of the engine are in use. Results are the same on all.
//
// A MACHJSON_ variable whose value cannot be read switches its tier off, and is given as the reason.
type BackendInfo struct {
	// JIT reports whether types are compiled to machine code. If not, WhyNoJIT gives the reason.
	JIT      bool
	WhyNoJIT string

	// CompiledTypes and CodeBytes say how much machine code there is now. Types of one name count as one.
	CompiledTypes, CodeBytes int

	// NamedCode reports whether all that code has a name and callers in profiles, traces and dumps.
	// If not, WhyUnnamed gives the reason.
	NamedCode  bool
	WhyUnnamed string

	// SIMD names the vector instructions: "AVX2", "AVX2+AVX-512" or "NEON". If it is empty,
	// WhyNoSIMD gives the reason.
	SIMD      string
	WhyNoSIMD string

	// Everywhere reports whether encoding/json itself runs on machjson, as it does in a program
	// built by "machjson go". If not, WhyNotEverywhere gives the reason.
	Everywhere       bool
	WhyNotEverywhere string

	// VerifyEvery is the N of MACHJSON_VERIFY, or 0. Verified counts the calls that have been repeated
	// on the standard package so far, and Differences those of them whose results differed.
	VerifyEvery, Verified, Differences int
}

// Backend returns what this process runs on.
func Backend() BackendInfo {
	var b BackendInfo
	b.JIT, b.WhyNoJIT = jit.Status()
	b.CompiledTypes, b.CodeBytes, b.WhyUnnamed = jit.Subjects(), int(jit.Installed()), jit.WhyUnnamed()
	b.NamedCode = b.WhyUnnamed == ""
	if b.SIMD, b.WhyNoSIMD = scan.SIMD(); b.SIMD == "AVX-512" { // only some kernels have a wide form
		b.SIMD = "AVX2+AVX-512"
	}
	b.Everywhere, b.WhyNotEverywhere = stdlib.HookStatus()
	b.VerifyEvery = verify.Every
	b.Verified, b.Differences = verify.Counts()
	return b
}

// String returns a line such as "JIT, AVX2", with the reason for each tier that is off, and for
// unnamed code on Linux. In a
// program built by "machjson go" it ends with "everywhere", or with the reason why that is off.
func (b BackendInfo) String() string {
	engine, simd := "JIT", b.SIMD
	if !b.JIT {
		engine = "portable engine (" + b.WhyNoJIT + ")"
	} else if b.WhyUnnamed != "" && b.WhyUnnamed != jit.NoRoom {
		engine = "JIT (" + b.WhyUnnamed + ")"
	}
	if simd == "" {
		simd = "no SIMD (" + b.WhyNoSIMD + ")"
	}
	line := engine + ", " + simd
	if b.VerifyEvery > 0 {
		line += ", verifying 1 call in " + strconv.Itoa(b.VerifyEvery)
	} else if verify.WhyOff != "" {
		line += ", not verifying (" + verify.WhyOff + ")"
	}
	switch {
	case b.Everywhere:
		line += ", everywhere"
	case b.WhyNotEverywhere != "" && b.WhyNotEverywhere != stdlib.PlainBuild:
		line += ", not everywhere (" + b.WhyNotEverywhere + ")"
	}
	return line
}

// Pretouch prepares both directions for t and for its pointer or element type,
// so that no later call pays for that. It is optional: types are otherwise
// compiled once they have done enough work to repay it. A type that JSON cannot
// represent is no error until it is used.
func Pretouch(t reflect.Type, opts ...option.CompileOption) error {
	return PretouchMany([]reflect.Type{t}, opts...)
}

// PretouchMany is [Pretouch] for several types.
func PretouchMany(types []reflect.Type, opts ...option.CompileOption) error {
	both := make([]reflect.Type, 0, 2*len(types))
	for _, t := range types {
		switch {
		case t == nil:
		case t.Kind() == reflect.Pointer:
			both = append(both, t, t.Elem())
		default:
			both = append(both, t, reflect.PointerTo(t))
		}
	}
	if err := encoder.PretouchMany(both, opts...); err != nil {
		return err
	}
	return decoder.PretouchMany(types, opts...)
}
