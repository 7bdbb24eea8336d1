// This file hands out executable memory, within a budget, and frees it again.

package jit

import (
	"errors"
	"fmt"
	"math"
	"os"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/machjson/machjson/internal/switches"
)

// A Symbol names the code from Offset up to the next symbol.
type Symbol struct {
	Name   string
	Offset int
}

// Code is machine code in executable pages. The pages are freed once the Code is
// unreachable, so whoever runs it must keep it alive meanwhile.
type Code struct {
	Base uintptr

	_ *byte // keeps it out of the tiny allocator, whose objects may never be cleaned up
}

// defaultBudget caps executable memory. The code for a type stays for as long as
// the type may be used, and a program can make types at run time without end.
const defaultBudget = 256 << 20

var (
	installed   atomic.Int64 // bytes in use
	installs    atomic.Int64
	budgetSpent atomic.Bool

	errBudget = errors.New("the limit on executable memory (MACHJSON_JIT_LIMIT) is reached; further types use the portable engine")
)

var budget = sync.OnceValue(func() int64 {
	bytes, _ := switches.JITLimit(defaultBudget) // obstacle reports a value that cannot be read
	return bytes
})

// Install copies code to fresh pages, and makes them executable. They are never
// written again. After an error the caller keeps to the portable engine, for as
// long as its [Refusal] holds. The name is a verb and a subject. It and
// the symbols go to the file that MACHJSON_JIT_MAP names.
func Install(name string, code []byte, symbols []Symbol) (*Code, error) {
	if err := probe(); err != nil {
		return nil, err
	}
	page := os.Getpagesize()
	size := (len(code) + page - 1) / page * page
	inUse := installed.Add(int64(size))
	if inUse > budget() {
		installed.Add(-int64(size))
		budgetSpent.Store(true)
		return nil, &Refusal{need: int64(size)}
	}
	base, free, err := place(code, size)
	if err != nil {
		err = refused(err)
		switchOff(err.Error())
		return nil, err
	}
	listSymbols(name, base, len(code), symbols)
	installs.Add(1)
	result := &Code{Base: base}
	countName(name, 1)
	runtime.AddCleanup(result, func(size int) {
		countName(name, -1)
		err := free()
		if err == nil {
			installed.Add(-int64(size))
			budgetSpent.Store(false)
		}
	}, size)
	return result, nil
}

// A Refusal is the error for code that has not fitted the limit on executable memory.
type Refusal struct{ need int64 }

func (*Refusal) Error() string { return errBudget.Error() }

// RefusalIn returns the refusal that err is. For any other error it returns one that holds for good.
func RefusalIn(err error) *Refusal {
	if r, ok := errors.AsType[*Refusal](err); ok {
		return r
	}
	return &Refusal{need: math.MaxInt64}
}

// Holds reports whether the same code would be refused again. A nil Refusal does not hold.
func (r *Refusal) Holds() bool { return r != nil && r.need > budget()-installed.Load() }

// Installed returns how many bytes of executable memory are in use.
func Installed() int64 { return installed.Load() }

// live counts the pieces of code for each name, without the name's first word.
var live = struct {
	sync.Mutex
	pieces map[string]int
}{pieces: map[string]int{}}

func countName(name string, change int) {
	_, subject, _ := strings.Cut(name, " ")
	live.Lock()
	defer live.Unlock()
	if live.pieces[subject] += change; live.pieces[subject] == 0 {
		delete(live.pieces, subject)
	}
}

// Subjects returns how many things have code at present.
func Subjects() int {
	live.Lock()
	defer live.Unlock()
	return len(live.pieces)
}

// Installs returns how often code has been installed.
func Installs() int64 { return installs.Load() }

func refused(err error) error { return fmt.Errorf("the system refuses executable memory: %w", err) }

// listSymbols appends to the debug map, in the format that perf reads.
func listSymbols(name string, base uintptr, size int, symbols []Symbol) {
	if !switches.JITMap.IsOn() {
		return
	}
	var text []byte
	for i, s := range symbols {
		end := size
		if i+1 < len(symbols) {
			end = symbols[i+1].Offset
		}
		text = fmt.Appendf(text, "%x %x %s: %s\n", base+uintptr(s.Offset), end-s.Offset, name, s.Name)
	}
	switches.JITMap.Append(text)
}
