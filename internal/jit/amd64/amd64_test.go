package amd64

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// A sample is one instruction, as we emit it and as the Go assembler spells it.
type sample struct {
	emit func(*Assembler)
	text string
}

var registerNames = strings.Fields("AX CX DX BX SP BP SI DI R8 R9 R10 R11 R12 R13 R14 R15")

func spell(o Operand) string {
	switch o := o.(type) {
	case Reg:
		return registerNames[o]
	case Vec:
		return fmt.Sprint("XY"[o>>4:][:1], o.number())
	case Imm:
		return fmt.Sprint("$", int64(o))
	}
	m := o.(Mem)
	text := fmt.Sprintf("%d(%s)", m.disp, registerNames[m.base])
	if m.scale != 0 {
		text += fmt.Sprintf("(%s*%d)", registerNames[m.index], m.scale)
	}
	return text
}

type samples []sample

// add takes the operands in our order, which is the reverse of Go's.
func (s *samples) add(mnemonic string, emit func(*Assembler), operands ...Operand) {
	words := make([]string, len(operands))
	for i, o := range operands {
		words[len(words)-1-i] = spell(o)
	}
	if strings.HasPrefix(mnemonic, "CMP") {
		words[0], words[1] = words[1], words[0]
	}
	*s = append(*s, sample{emit, mnemonic + " " + strings.Join(words, ", ")})
}

// addresses has each special case of the encoding.
var addresses = []Mem{
	At(CX, 0), At(SP, 0), At(R12, 8), At(BP, 0), At(R13, 0), At(DI, 127), At(R9, 128), At(BX, -128), At(SI, -129),
	Indexed(DX, CX, 1, 0), Indexed(R13, R12, 8, 0), Indexed(BX, R15, 4, 1<<20), Indexed(R8, BP, 2, -1),
}

func (s *samples) integers(r Reg, rm Operand) {
	type binary = func(*Assembler, Operand, Operand)
	for name, op := range map[string]binary{
		"MOVQ": (*Assembler).Mov, "MOVL": (*Assembler).Mov32, "MOVW": func(a *Assembler, dst, src Operand) { a.MovSized(2, dst, src) }, "MOVB": (*Assembler).Mov8,
		"ADDQ": (*Assembler).Add, "ADDL": (*Assembler).Add32, "ADCQ": (*Assembler).Adc, "SBBQ": (*Assembler).Sbb,
		"SUBQ": (*Assembler).Sub, "SUBL": (*Assembler).Sub32, "ANDQ": (*Assembler).And, "ANDL": (*Assembler).And32,
		"ORQ": (*Assembler).Or, "ORL": (*Assembler).Or32,
		"XORL": (*Assembler).Xor32,
		"CMPQ": (*Assembler).Cmp, "CMPL": (*Assembler).Cmp32, "CMPW": (*Assembler).Cmp16, "CMPB": (*Assembler).Cmp8,
	} {
		s.add(name, func(a *Assembler) { op(a, rm, r) }, rm, r)
		if _, inMemory := rm.(Mem); inMemory {
			s.add(name, func(a *Assembler) { op(a, r, rm) }, r, rm)
			for _, v := range []Imm{-3, 127, 200} {
				s.add(name, func(a *Assembler) { op(a, rm, v) }, rm, v)
			}
		}
	}
	for name, op := range map[string]binary{"TESTQ": (*Assembler).Test, "TESTL": (*Assembler).Test32, "TESTB": (*Assembler).Test8} {
		s.add(name, func(a *Assembler) { op(a, rm, r) }, rm, r)
	}
	for name, op := range map[string]func(*Assembler, Reg, Operand){
		"MOVBQZX": (*Assembler).Movzx8, "MOVWLZX": (*Assembler).Movzx16, "MOVBQSX": (*Assembler).Movsx8,
		"MOVWQSX": (*Assembler).Movsx16, "MOVLQSX": (*Assembler).Movsx32, "IMULQ": (*Assembler).Imul,
		"POPCNTQ": (*Assembler).Popcnt, "TZCNTQ": (*Assembler).Tzcnt, "TZCNTL": (*Assembler).Tzcnt32, "LZCNTQ": (*Assembler).Lzcnt,
		"BLSRQ": (*Assembler).Blsr, "BLSMSKQ": (*Assembler).Blsmsk,
	} {
		s.add(name, func(a *Assembler) { op(a, r, rm) }, r, rm)
	}
	for name, op := range map[string]func(*Assembler, Operand, uint8){
		"SHLQ": (*Assembler).Shl, "SHLL": (*Assembler).Shl32, "SHRQ": (*Assembler).Shr, "SHRL": (*Assembler).Shr32,
		"SARQ": (*Assembler).Sar, "ROLQ": (*Assembler).Rol,
	} {
		s.add(name, func(a *Assembler) { op(a, rm, 7) }, rm, Imm(7))
	}
	for name, op := range map[string]func(*Assembler, Operand){
		"NOTQ": (*Assembler).Not, "NOTL": (*Assembler).Not32, "NEGQ": (*Assembler).Neg,
	} {
		s.add(name, func(a *Assembler) { op(a, rm) }, rm)
	}
	for name, op := range map[string]func(*Assembler, Reg, Operand, Reg){
		"SHLXQ": (*Assembler).Shlx, "SHRXQ": (*Assembler).Shrx, "BZHIQ": (*Assembler).Bzhi,
	} {
		s.add(name, func(a *Assembler) { op(a, r, rm, R10) }, r, rm, R10)
	}
	s.add("MULXQ", func(a *Assembler) { a.Mulx(r, CX, rm) }, r, CX, rm)
	s.add("IMUL3Q", func(a *Assembler) { a.ImulImm(r, rm, 1e8) }, r, rm, Imm(1e8))
	s.add("CMOVQHI", func(a *Assembler) { a.Cmov(Above, r, rm) }, r, rm)
	s.add("SETLT", func(a *Assembler) { a.Set(Less, rm) }, rm)
}

func (s *samples) registersOnly(r Reg) {
	for _, v := range []Imm{-1, 1 << 40} {
		s.add("MOVQ", func(a *Assembler) { a.Mov(r, v) }, r, v)
	}
	s.add("MOVL", func(a *Assembler) { a.Mov(r, Imm(1<<31)) }, r, Imm(1<<31))
	s.add("BTQ", func(a *Assembler) { a.Bt(r, R9) }, r, R9)
	s.add("POPQ", func(a *Assembler) { a.Pop(r) }, r)
	s.add("VPMOVMSKB", func(a *Assembler) { a.VMask(r, Y9) }, r, Y9)
	s.add("VMOVQ", func(a *Assembler) { a.VTo64(r, Y9.Low()) }, r, Y9.Low())
	s.add("VMOVQ", func(a *Assembler) { a.VFrom64(X1, r) }, X1, r)
	s.add("VMOVD", func(a *Assembler) { a.VTo32(r, X2) }, r, X2)
	s.add("VCVTSI2SDQ", func(a *Assembler) { a.V(VCVTSI2SD, X0, Y15.Low(), r) }, X0, Y15.Low(), r)
}

func (s *samples) vectors(v Vec, rm Operand) {
	for name, op := range map[string]VexOp{
		"VPADDB": VPADDB, "VPADDUSB": VPADDUSB,
		"VPSUBB": VPSUBB, "VPSUBW": VPSUBW, "VPSUBUSB": VPSUBUSB,
		"VPAND": VPAND, "VPOR": VPOR, "VPXOR": VPXOR, "VPCMPEQB": VPCMPEQB, "VPCMPEQD": VPCMPEQD,
		"VPCMPGTB": VPCMPGTB, "VPMINUB": VPMINUB, "VPMULLW": VPMULLW, "VPMULHUW": VPMULHUW,
		"VPMULUDQ": VPMULUDQ, "VPMADDWD": VPMADDWD, "VPUNPCKLQDQ": VPUNPCKLQ, "VPUNPCKHQDQ": VPUNPCKHQ,
		"VPSHUFB": VPSHUFB, "VPMADDUBSW": VPMADDUBSW, "VPACKUSDW": VPACKUSDW,
	} {
		s.add(name, func(a *Assembler) { a.V(op, v, v^3, rm) }, v, v^3, rm)
	}
	s.add("VPTEST", func(a *Assembler) { a.V2(VPTEST, v, rm) }, v, rm)
	m, inMemory := rm.(Mem)
	if !inMemory {
		for name, op := range map[string]VecShift{
			"VPSRLW": VPSRLW, "VPSLLD": VPSLLD,
			"VPSRLQ": VPSRLQ,
		} {
			s.add(name, func(a *Assembler) { a.VShift(op, v, rm.(Vec), 4) }, v, rm, Imm(4))
		}
		return
	}
	s.add("VMOVDQU", func(a *Assembler) { a.VLoad(v, m) }, v, m)
	s.add("VMOVDQU", func(a *Assembler) { a.VStore(m, v) }, m, v)
	x := v.Low()
	s.add("VCVTSD2SS", func(a *Assembler) { a.V(VCVTSD2SS, x, X3, m) }, x, X3, m)
}

func allSamples() (s samples) {
	for _, r := range []Reg{CX, SI, R8, R15} {
		s.registersOnly(r)
		for _, other := range []Reg{DX, DI, R12} {
			s.integers(r, other)
		}
		for _, m := range addresses {
			s.integers(r, m)
			s.add("LEAQ", func(a *Assembler) { a.Lea(r, m) }, r, m)
			s.add("LEAL", func(a *Assembler) { a.Lea32(r, m) }, r, m)
		}
	}
	for _, v := range []Vec{X1, Y12.Low(), Y2, Y15} {
		s.vectors(v, v^1)
		s.vectors(v, v^8)
		for _, m := range addresses {
			s.vectors(v, m)
		}
	}
	return s
}

// goAssembles returns the bytes that the Go toolchain's assembler makes of the samples.
func goAssembles(t *testing.T, all samples) (code []byte) {
	t.Helper()
	source := []byte("TEXT ·f(SB), 516, $0\n") // NOSPLIT|NOFRAME
	for _, s := range all {
		source = fmt.Appendf(source, "\t%s\n", s.text)
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "f.s"), source, 0o600); err != nil {
		t.Fatal(err)
	}
	asm := exec.CommandContext(t.Context(), "go", "tool", "asm", "-p", "f", "-S", "f.s")
	asm.Dir, asm.Env = dir, append(os.Environ(), "GOARCH=amd64", "GOOS=linux")
	listing, err := asm.CombinedOutput()
	if asm.ProcessState == nil {
		t.Skipf("the go command cannot be started here: %v", err)
	} else if err != nil {
		t.Fatalf("%v\n%.2000s", err, listing)
	}
	for line := range strings.Lines(string(listing)) {
		// The dump has an address, 16 bytes in hexadecimal, two spaces, and those bytes as text.
		dump, _, _ := strings.Cut(line, "  ")
		if words := strings.Fields(dump); len(words) > 1 && strings.HasPrefix(words[0], "0x") && len(words[1]) == 2 {
			for _, word := range words[1:] {
				var b byte
				if _, err := fmt.Sscanf(word, "%x", &b); err != nil {
					t.Fatalf("%q: %v", line, err)
				}
				code = append(code, b)
			}
		}
	}
	return code
}

func TestEncodingsMatchTheGoAssembler(t *testing.T) {
	all := allSamples()
	want := goAssembles(t, all)
	for _, s := range all {
		a := New()
		s.emit(a)
		rest, ok := bytes.CutPrefix(want, a.Code)
		if !ok || a.Len() == 0 {
			t.Fatalf("%s: got % x, want the start of % x", s.text, a.Code, want[:min(len(want), 15)])
		}
		want = rest
	}
	if len(want) != 0 {
		t.Errorf("%d bytes are left over", len(want))
	}
}

func TestLabelsAndConstants(t *testing.T) {
	a := New()
	start, end := a.Here(), a.NewLabel()
	a.J(Equal, end)
	a.Cmp32(a.Const("abcd"), Imm(1000)) // the distance counts from after the immediate
	a.Jmp(start)
	a.Call(end)
	a.Bind(end)
	a.Ret()
	code := a.Link()
	want := "0f 84 11 00 00 00 81 3d 30 00 00 00 e8 03 00 00 eb ee e8 00 00 00 00 c3"
	if got := fmt.Sprintf("% x", code[:24]); got != want || string(code[64:]) != "abcd" {
		t.Errorf("got %s and %q\nwant %s", got, code[64:], want)
	}
}
