//go:build amd64 || arm64

package macro_test

import (
	"os"
	"regexp"
	"runtime"
	"testing"
	"unsafe"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/jit/macro"
	"github.com/machjson/machjson/internal/testkit/engines"
)

const result, other = macro.Result, macro.Stack

// memory is a global, so that it does not move.
var memory [1<<22 + 8]uint64

func word(index int) macro.Mem { return macro.At(macro.State, 8*index) }

// run returns what the operations of write leave in result.
func run(t *testing.T, write func(a *macro.Assembler)) uint64 {
	t.Helper()
	a := macro.New()
	a.EnterFromGo()
	write(a)
	a.ReturnToGo()
	code, err := a.Install(t.Name())
	if err != nil {
		t.Fatal(err)
	}
	defer runtime.KeepAlive(code)
	return jit.Enter(code.Base, unsafe.Pointer(&memory), nil)
}

func TestOperandsAtEveryDistance(t *testing.T) {
	engines.UseJIT(t, jit.Lazy)
	for _, i := range []int{0, 31, 62, 63, 64, 511, 512, 4095, 4096, 1<<13 + 1, 1 << 22} {
		memory[i], memory[i+1], memory[i+2] = 0xFFFF_FFFF_8000_0081, 1000, 0
		got := run(t, func(a *macro.Assembler) {
			a.Move(other, word(i+1))
			a.Move(result, word(i))
			a.Move(word(i), other)
			a.Move(word(i+1), result)
			a.Add(word(i), macro.Imm(0x123456))
			a.Store(macro.Bits16, word(i+2), macro.Imm(0x7788))
			a.SetBits32(word(i+2).Plus(4), -1<<31)
			a.LoadSigned(macro.Bits8, other, word(i+1))
			a.Multiply(result, word(i), macro.Imm(3))
			a.Add(result, other)
			a.Move(other, macro.Imm(2))
			a.Sub(result, macro.Indexed(macro.State, other, 8, 8*(i-2)))
		})
		const sum = 1000 + 0x123456
		if want := [3]uint64{sum, 0xFFFF_FFFF_8000_0081, 1<<63 | 0x7788}; got != 2*sum-127 || [3]uint64(memory[i:]) != want {
			t.Errorf("word %d: the result is %d and the memory %x", i, got, memory[i:i+3])
		}
	}
}

func TestJumpsAtEveryDistance(t *testing.T) {
	engines.UseJIT(t, jit.Lazy)
	memory[0] = 4
	for _, gap := range []int{0, 1<<15 - 8, 1 << 15, 1<<20 - 8, 1 << 20, 3 << 20} {
		got := run(t, func(a *macro.Assembler) {
			first, second, third, last := a.NewLabel(), a.NewLabel(), a.NewLabel(), a.NewLabel()
			a.Move(result, a.Const64(1<<40))
			a.JumpIfBits(macro.Bits8, word(0), 2, last)
			a.JumpIfBits(macro.Bits8, word(0), 4, first)
			a.Clear(result)
			a.Bind(second)
			a.Add(result, macro.Imm(20))
			a.Address(other, macro.AtLabel(third))
			a.Move(word(1), other)
			a.JumpIfZero(result, last)
			a.JumpTo(word(1))
			a.Bytes(make([]byte, gap)...)
			a.EndData()
			a.Bind(first)
			a.Add(result, macro.Imm(1))
			a.JumpIf(result, macro.Above, word(0), second)
			a.Clear(result)
			a.Bind(third)
			a.Add(result, macro.Imm(300))
			a.Bind(last)
		})
		if got != 1<<40+321 {
			t.Errorf("across %d bytes the result is %#x", gap, got)
		}
	}
}

// An operation may build on the flags or the load of the one before, but not after a label.
func TestNothingIsAssumedAtALabel(t *testing.T) {
	engines.UseJIT(t, jit.Lazy)
	memory[0], memory[1], memory[2] = 5, 6, 0
	got := run(t, func(a *macro.Assembler) {
		paired, compared, tested, wrong, right := a.NewLabel(), a.NewLabel(), a.NewLabel(), a.NewLabel(), a.NewLabel()
		a.Move(result, macro.Imm(70))
		a.Jump(paired)
		a.Move(result, word(0))
		a.Bind(paired)
		a.Move(other, word(1))
		a.JumpIfZero(word(2), compared)
		a.JumpIf(word(0), macro.Equal, macro.Imm(9), wrong)
		a.Bind(compared)
		a.JumpIf(word(0), macro.NotEqual, macro.Imm(5), wrong)
		a.Jump(tested)
		a.Sub(other, macro.Imm(6))
		a.Bind(tested)
		a.JumpIfNotZero(other, right)
		a.Bind(wrong)
		a.Clear(result)
		a.Bind(right)
		a.Add(result, other)
	})
	if got != 76 {
		t.Errorf("the result is %d", got)
	}
}

func TestListingNamesFieldsAndExits(t *testing.T) {
	engines.UseJIT(t, jit.Eager)
	file := t.TempDir() + "/listing"
	if !engines.IsChild(t) { // a type is compiled only once in a process
		engines.InChild(t, "MACHJSON_JIT=eager")
		return
	}
	t.Setenv("MACHJSON_JIT_LISTING", file)
	type point struct{ X, Y int }
	var p point
	if err := machjson.UnmarshalString(`{"X":1,"Y":-2}`, &p); err != nil {
		t.Fatal(err)
	}
	if text, err := machjson.MarshalString(&p); text != `{"X":1,"Y":-2}` {
		t.Fatal(text, err)
	}
	listing, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		`== decode macro_test.point\n`, `== encode macro_test.point\n`, `; field Y\n`, `; exit: Value\n`,
		`\(compare with ,"Y":\) +[0-9a-f]+\n`, ` call -> signed integer +[0-9a-f]+\n`, ` store \[dst\+8\], t0 `,
		` load signed length, \[value\+8\] `, `\(write ,"Y":\)`,
	} {
		if !regexp.MustCompile(want).Match(listing) {
			t.Errorf("the listing lacks %s", want)
		}
	}
}
