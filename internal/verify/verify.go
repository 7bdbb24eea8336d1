// This file chooses the calls to repeat, and runs both sides.

package verify

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"sync/atomic"

	"github.com/machjson/machjson/internal/switches"
)

// Every is the N of "one call in N", or 0. If the switch cannot be read, WhyOff says so.
var Every, WhyOff = switches.Verify() //nolint:revive // one call gives both

var (
	calls, verified, differences atomic.Int64

	// busy says that a call is being verified. No other is meanwhile: a method that makes a call of
	// its own would otherwise run twice for each level above it.
	busy atomic.Bool

	// isOn is also true until a bad setting has been logged, which cannot be done before main has set up its logger.
	isOn = Every > 0 || WhyOff != ""
)

// Due reports whether to verify this call. Unless the switch is set, it costs one test.
func Due() bool { return isOn && count() }

func count() bool {
	if Every == 0 {
		if calls.Load() == 0 && calls.Add(1) == 1 {
			warn("machjson: no call is verified", "reason", WhyOff)
		}
		return false
	}
	return !busy.Load() && calls.Add(1)%int64(Every) == 0
}

// Counts returns how many calls have been verified, and how many of them differed.
func Counts() (all, differing int) { return int(verified.Load()), int(differences.Load()) }

// errPanicked stands for a panic on our side. If the standard package has the same, the caller gets that.
var errPanicked = errors.New("panicked")

func catching(call func() error) (err error) {
	defer func() {
		if recover() != nil {
			err = errPanicked
		}
	}()
	return call()
}

// An Encoding is one call that encodes Value.
type Encoding struct {
	Call           string
	Value          any
	Ours, Standard func() ([]byte, error)
	// Normal, if set, brings text into a form that does not depend on the order of a map.
	Normal func([]byte) []byte
}

// Run makes the call on both sides, and returns the standard result.
func (e Encoding) Run() ([]byte, error) {
	if !busy.CompareAndSwap(false, true) {
		return e.Ours()
	}
	defer busy.Store(false)
	var ours []byte
	ourErr := catching(func() (err error) { ours, err = e.Ours(); return err })
	text, err := e.Standard()
	verified.Add(1)
	theirs := text
	if e.Normal != nil && err == nil && !bytes.Equal(ours, theirs) {
		ours, theirs = e.Normal(ours), e.Normal(theirs)
	}
	switch {
	case e.Normal != nil && err != nil && reflect.TypeOf(ourErr) == reflect.TypeOf(err): // the order also decides which error comes first
	case !isSameError(ourErr, err, true):
		logErrors(e.Call, e.Value, ourErr, err)
	case err == nil && !bytes.Equal(ours, theirs):
		logDifference(e.Call, e.Value, "bytes", pathInText(e.Value, ours, theirs))
	}
	return text, err
}

// A Decoding is one call that decodes into Target. Both functions get the target to fill.
type Decoding struct {
	Call           string
	Target         any
	Ours, Standard func(target any) error
	// InStream says that Standard sees only one value of a stream, and so cannot give an error its offset.
	InStream bool
}

// Run has our side fill a twin of the target, and the standard package the target itself.
func (d Decoding) Run() error {
	if !busy.CompareAndSwap(false, true) {
		return d.Ours(d.Target)
	}
	defer busy.Store(false)
	twin, ok := twinOf(d.Target)
	if !ok {
		return d.Ours(d.Target)
	}
	ourErr := catching(func() error { return d.Ours(twin) })
	err := d.Standard(d.Target)
	verified.Add(1)
	if !isSameError(ourErr, err, !d.InStream) {
		logErrors(d.Call, d.Target, ourErr, err)
		return err
	}
	if path, differs := pathInValues(twin, d.Target); differs {
		logDifference(d.Call, d.Target, "value", path)
	}
	if d.InStream {
		return ourErr
	}
	return err
}

func isSameError(ours, theirs error, withOffsets bool) bool {
	if ours == nil || theirs == nil {
		return ours == nil && theirs == nil
	}
	return fmt.Sprintf("%T %[1]v", ours) == fmt.Sprintf("%T %[1]v", theirs) && (!withOffsets || offsetOf(ours) == offsetOf(theirs))
}

func offsetOf(err error) int64 {
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		return e.Offset
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return e.Offset
	}
	return 0
}
