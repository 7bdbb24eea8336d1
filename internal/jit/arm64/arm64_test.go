package arm64

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// disassemble returns each instruction in GNU syntax, as Go's own disassembler reads it.
func disassemble(t *testing.T, code []byte) []string {
	t.Helper()
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("the go command is missing")
	}
	source := []byte("TEXT f(SB), 516, $0\n") // NOSPLIT|NOFRAME
	for i := 0; i < len(code); i += 4 {
		source = fmt.Appendf(source, "WORD $%#x\n", binary.LittleEndian.Uint32(code[i:]))
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "f.s"), source, 0o600); err != nil {
		t.Fatal(err)
	}
	run := func(arguments ...string) string {
		command := exec.CommandContext(t.Context(), "go", append([]string{"tool"}, arguments...)...)
		command.Dir, command.Env = dir, append(os.Environ(), "GOOS=linux", "GOARCH=arm64")
		out, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %v\n%s", arguments, err, out)
		}
		return string(out)
	}
	run("asm", "-p", "main", "f.s")
	var texts []string
	for line := range strings.Lines(run("objdump", "-gnu", "f.o")) {
		if _, text, ok := strings.Cut(line, "// "); ok {
			texts = append(texts, strings.TrimSpace(text))
		}
	}
	if len(texts) != len(code)/4 {
		t.Fatalf("only %d of %d instructions are known: %q", len(texts), len(code)/4, texts)
	}
	return texts
}

// samples collects instructions, and what each must read as.
type samples struct {
	*Assembler
	ends  []int
	wants []string
}

// is says how all that was emitted since the last call must read.
func (s *samples) is(format string, arguments ...any) {
	s.ends, s.wants = append(s.ends, s.Len()/4), append(s.wants, fmt.Sprintf(format, arguments...))
}

func (s *samples) check(t *testing.T) {
	t.Helper()
	end := s.Len()
	code, err := s.Link()
	if err != nil {
		t.Fatal(err)
	}
	texts, start := disassemble(t, code[:end]), 0
	toConstant := regexp.MustCompile(`, \.\+0x[0-9a-f]{3,}\b`)
	for i, end := range s.ends {
		if got := toConstant.ReplaceAllString(strings.Join(texts[start:end], "; "), ", constant"); got != s.wants[i] {
			t.Errorf("got  %s\nwant %s", got, s.wants[i])
		}
		start = end
	}
}

func TestAgainstTheDisassembler(t *testing.T) {
	s := samples{Assembler: New()}
	s.integers()
	s.constants()
	s.accesses()
	s.vectors()
	s.jumps()
	for range 64 { // so that constants are far enough to be told from labels
		s.Ret()
	}
	s.check(t)
}

func (s *samples) integers() {
	for name, op := range map[string]func(dst, x Reg, y Operand){
		"add": s.Add, "adds": s.Adds, "sub": s.Sub, "subs": s.Subs, "and": s.And, "orr": s.Orr, "eor": s.Eor,
	} {
		op(R1, R26, R15)
		s.is("%s x1, x26, x15", name)
		op(LR, R0, R19.Lsl(63))
		s.is("%s x30, x0, x19, lsl #63", name)
		op(R2, R3, R4.Lsr(1))
		s.is("%s x2, x3, x4, lsr #1", name)
		op(R2, R3, R4.Asr(16))
		s.is("%s x2, x3, x4, asr #16", name)
		op(R5, R6, Imm(0xFFF))
		s.is("%s x5, x6, #0xfff", name)
		op(R5, R6, Imm(0x12345))
		s.is("mov x17, #0x2345; movk x17, #0x1, lsl #16; %s x5, x6, x17", name)
	}
	for name, op := range map[string]func(dst, src Reg, n Operand){"lsl": s.Lsl, "lsr": s.Lsr, "asr": s.Asr} {
		op(R7, R8, R9)
		s.is("%s x7, x8, x9", name)
		for _, n := range []Imm{1, 32, 63} {
			op(R7, R20, n)
			s.is("%s x7, x20, #%d", name, n)
		}
	}
	for _, c := range []struct {
		emit func()
		want string
	}{
		{func() { s.Add(R1, R2, Imm(-8)) }, "sub x1, x2, #0x8"},
		{func() { s.Sub(R1, R2, Imm(0xD000)) }, "sub x1, x2, #0xd, lsl #12"},
		{func() { s.Cmp(R1, Imm(-1)) }, "cmn x1, #0x1"},
		{func() { s.Cmp(R1, R2.Lsl(2)) }, "cmp x1, x2, lsl #2"},
		{func() { s.Cmp(ZR, Imm(5)) }, "mov x17, #0x5; cmp xzr, x17"},
		{func() { s.CmpIfEqual(R3, R21) }, "ccmp x3, x21, #0x0, eq"},
		{func() { s.Neg(R1, R2) }, "neg x1, x2"},
		{func() { s.Mvn(R1, R2) }, "mvn x1, x2"},
		{func() { s.Mov(R1, LR) }, "mov x1, x30"},
		{func() { s.Tst(R1, Imm(0x1FE)) }, "tst x1, #0x1fe"},
		{func() { s.Ubfx(R1, R2, 52, 11) }, "ubfx x1, x2, #52, #11"},
		{func() { s.Extr(R1, R2, R3, 4) }, "extr x1, x2, x3, #4"},
		{func() { s.Mul(R1, R2, R3) }, "mul x1, x2, x3"},
		{func() { s.Madd(R1, R2, R3, R24) }, "madd x1, x2, x3, x24"},
		{func() { s.Msub(R1, R2, R3, R24) }, "msub x1, x2, x3, x24"},
		{func() { s.Umulh(R1, R2, R3) }, "umulh x1, x2, x3"},
		{func() { s.Ctz(R1, R2) }, "rbit x1, x2; clz x1, x1"},
		{func() { s.Csel(Below, R1, ZR, R3) }, "csel x1, xzr, x3, cc"},
		{func() { s.Cinc(AboveEq, R1, R2) }, "cinc x1, x2, cs"},
		{func() { s.Cneg(NotEqual, R1, R2) }, "cneg x1, x2, ne"},
	} {
		c.emit()
		s.is("%s", c.want)
	}
}

func (s *samples) constants() {
	for v, want := range map[Imm]string{
		0: "mov x3, #0x0", 0xFFFF: "mov x3, #0xffff", 0x7 << 48: "mov x3, #0x7000000000000",
		-1: "mov x3, #0xffffffffffffffff", -217706: "mov x3, #0xffffffffffffad96; movk x3, #0xfffc, lsl #16",
		-1 << 63: "orr x3, xzr, #0x8000000000000000", 0x2020202020202020: "mov x3, #0x2020202020202020",
		0x1234_5678 << 32: "mov x3, #0x567800000000; movk x3, #0x1234, lsl #48", 0x1234_5678_9ABC: "ldr x3, constant",
	} {
		s.Mov(R3, v)
		s.is("%s", want)
	}
	for size := 2; size <= 64; size *= 2 { // every pattern that there is
		for ones := 1; ones < size; ones++ {
			var v uint64
			for at := 0; at < 64; at += size {
				v |= (1<<ones - 1) << at
			}
			for rotation := range size {
				pattern := bits.RotateLeft64(v, rotation)
				s.And(R1, R2, Imm(pattern))
				s.is("and x1, x2, #%#x", pattern)
			}
		}
	}
}

func (s *samples) accesses() {
	for _, c := range []struct {
		emit func(Mem)
		name string // with a % where the unscaled form has a u
		size int
	}{
		{func(m Mem) { s.Load(1, R1, m) }, "ld%rb w1", 1}, {func(m Mem) { s.Store(1, m, R1) }, "st%rb w1", 1},
		{func(m Mem) { s.Load(2, R1, m) }, "ld%rh w1", 2}, {func(m Mem) { s.Store(2, m, R1) }, "st%rh w1", 2},
		{func(m Mem) { s.Load(4, R1, m) }, "ld%r w1", 4}, {func(m Mem) { s.Store(4, m, ZR) }, "st%r wzr", 4},
		{func(m Mem) { s.Load(8, R1, m) }, "ld%r x1", 8}, {func(m Mem) { s.Store(8, m, R1) }, "st%r x1", 8},
		{func(m Mem) { s.LoadSigned(1, R1, m) }, "ld%rsb x1", 1}, {func(m Mem) { s.LoadSigned(2, R1, m) }, "ld%rsh x1", 2},
		{func(m Mem) { s.LoadSigned(4, R1, m) }, "ld%rsw x1", 4},
		{func(m Mem) { s.VLoad(8, V9, m) }, "ld%r d9", 8}, {func(m Mem) { s.VStore(8, m, V9) }, "st%r d9", 8},
		{func(m Mem) { s.VLoad(16, V31, m) }, "ld%r q31", 16}, {func(m Mem) { s.VStore(16, m, V31) }, "st%r q31", 16},
	} {
		name, unscaled := strings.Replace(c.name, "%", "", 1), strings.Replace(c.name, "%", "u", 1)
		c.emit(At(R20, 4095*c.size))
		s.is("%s, [x20,#%d]", name, 4095*c.size)
		c.emit(At(R20, -256))
		s.is("%s, [x20,#-256]", unscaled)
		c.emit(At(R20, -257))
		s.is("mov x17, #0xfffffffffffffeff; %s, [x20,x17]", name)
		c.emit(At(R20, 4096*c.size))
		s.is("mov x17, #%#x; %s, [x20,x17]", 4096*c.size, name)
		c.emit(ThenAdvance(R20, 255))
		s.is("%s, [x20],#255", name)
		c.emit(Advanced(R20, -3))
		s.is("%s, [x20,#-3]!", name)
		c.emit(Indexed(R20, R2, 4, -1))
		s.is("add x17, x20, x2, lsl #2; %s, [x17,#-1]", unscaled)
		c.emit(Indexed(R20, R2, 2, 1<<24))
		s.is("mov x17, #0x1000000; add x17, x20, x17; add x17, x17, x2, lsl #1; %s, [x17]", name)
		if c.size > 1 {
			c.emit(Indexed(R20, R2, c.size, 0))
			s.is("%s, [x20,x2,lsl #%d]", name, bits.TrailingZeros(uint(c.size)))
		}
	}
	s.LoadPair(R1, R22, At(R3, -512))
	s.StorePair(ThenAdvance(R3, 16), R1, ZR)
	s.LoadPair(R1, R2, At(R3, 512))
	s.is("ldp x1, x22, [x3,#-512]; stp x1, xzr, [x3],#16; add x17, x3, #0x200; ldp x1, x2, [x17]")
	s.VLoadPair(V0, V17, At(R3, 1008))
	s.VStorePair(At(R3, -32), V0, V1)
	s.is("ldp q0, q17, [x3,#1008]; stp q0, q1, [x3,#-32]")
	s.VLoadFour(V28, R13)
	s.VLoadTriples(B8, V1, R24)
	s.VStoreQuads(B16, R20, V4)
	s.is("ld1 {v28.16b-v31.16b}, [x13],#64; ld3 {v1.8b-v3.8b}, [x24],#24; st4 {v4.16b-v7.16b}, [x20],#64")
	s.VLoad(16, V2, s.Const(Splat(1)))
	s.Load(1, R2, s.Const(Splat(1)))
	s.is("ldr q2, constant; adr x17, constant; ldrb w2, [x17]")
}

func (s *samples) vectors() {
	shapes := map[Shape]string{B8: "8b", B16: "16b", H4: "4h", H8: "8h", S2: "2s", S4: "4s"}
	for shape, lanes := range shapes {
		for op, name := range map[VecOp]string{
			ADD: "add", SUB: "sub", MUL: "mul", MLS: "mls", SQDMULH: "sqdmulh", UQADD: "uqadd", UQSUB: "uqsub",
			CMEQ: "cmeq", CMTST: "cmtst", CMGT: "cmgt", CMGE: "cmge", CMHI: "cmhi", ADDP: "addp", UMAXP: "umaxp", ZIP1: "zip1",
		} {
			if op != SQDMULH || shape&^whole != B8 {
				s.V(op, shape, V1, V30, V16)
				s.is("%s v1.%s, v30.%[2]s, v16.%[2]s", name, lanes)
			}
		}
		for op, name := range map[VecShift]string{USHR: "ushr", SLI: "sli"} {
			s.VShift(op, shape, V17, V2, 7)
			s.is("%s v17.%s, v2.%[2]s, #7", name, lanes)
		}
	}
	for op, name := range map[VecOp]string{AND: "and", ORR: "orr", EOR: "eor", BIT: "bit", BIF: "bif"} {
		s.V(op, B16, V1, V2, V3)
		s.is("%s v1.16b, v2.16b, v3.16b", name)
	}
	s.VAddPairs(B16, V1, V2)
	s.VAddPairs(S4, V1, V2)
	s.is("uaddlp v1.8h, v2.16b; uaddlp v1.2d, v2.4s")
	s.VLookUp(V1, V16, 1, V3)
	s.VLookUp(V1, V16, 4, V3)
	s.is("tbl v1.16b, {v16.16b}, v3.16b; tbl v1.16b, {v16.16b-v19.16b}, v3.16b")
	s.VExtract(V1, V2, V3, 13)
	s.VFill(V4, 0xA7)
	s.is("ext v1.16b, v2.16b, v3.16b, #13; movi v4.16b, #0xa7")
	s.NibbleMask(R1, V2)
	s.VHigh64(R1, V22)
	s.VFrom64(V3, R4)
	s.is("shrn v2.8b, v2.8h, #4; fmov x1, d2; mov x1, v22.d[1]; fmov d3, x4")
	s.Ucvtf(V1, R2)
	s.Fmul(V1, V2, V3)
	s.Fdiv(V1, V2, V3)
	s.Fnarrow(V1, V2)
	s.is("ucvtf d1, x2; fmul d1, d2, d3; fdiv d1, d2, d3; fcvt s1, d2")
}

func (s *samples) jumps() {
	for c, name := range strings.Fields("eq ne cs cc mi pl vs vc hi ls ge lt gt le") {
		s.BIf(Cond(c), s.Here())
		s.is("b.%s .+0x0", name)
	}
	back, ahead := s.Here(), s.NewLabel()
	s.Cbz(R1, ahead)
	s.Cbnz(R2, ahead)
	s.Tbz(R3, 63, ahead)
	s.Tbnz(R4, 7, ahead)
	s.Bl(ahead)
	s.Lea(R5, AtLabel(ahead).Plus(1))
	s.Bind(ahead)
	s.is("cbz x1, .+0x18; cbnz x2, .+0x14; tbz x3, #63, .+0x10; tbnz w4, #7, .+0xc; bl .+0x8; adr x5, .+0x5")
	s.B(back)
	s.Br(R16)
	s.RetTo(R26)
	s.Ret()
	s.is("b .+0xffffffffffffffe8; br x16; ret x26; ret")
}

// The first test of a bit is within reach, until the references after it have grown.
func TestFarReferences(t *testing.T) {
	a := New()
	near, far := a.NewLabel(), a.NewLabel()
	a.Tbz(R1, 3, near)
	a.BIf(Above, far)
	a.Cbnz(R2, far)
	a.Lea(R3, AtLabel(far))
	a.Load(8, R4, a.Const64(0x1122334455667788))
	a.VLoad(16, V5, a.Const(Splat(9)))
	a.B(far)
	a.Distance(far)
	a.Bytes(make([]byte, 1<<15-4-a.Len())...)
	a.Bind(near)
	a.Bytes(make([]byte, 1<<20)...)
	a.Bind(far)
	a.Ret()
	code, err := a.Link()
	if err != nil {
		t.Fatal(err)
	}
	const grown = 6 * 4
	const nearAt, farAt, constantsAt = 1<<15 - 4 + grown, 1<<15 - 4 + grown + 1<<20, 0x108040
	if a.Offset(near) != nearAt || a.Offset(far) != farAt || code[constantsAt] != 0x88 || code[constantsAt+16] != 9 {
		t.Errorf("the labels are at %#x and %#x, and the constants are %x", a.Offset(near), a.Offset(far), code[constantsAt:])
	}
	want := fmt.Sprintf("tbnz w1, #3, .+0x8; b .+%#x; b.ls .+0x8; b .+%#x; cbz x2, .+0x8; b .+%#x; "+
		"adrp x3, .+0x108000; add x3, x3, #0x14; adrp x27, .+0x108000; ldr x4, [x27,#64]; adrp x27, .+0x108000; ldr q5, [x27,#80]; b .+%#x",
		nearAt-4, farAt-12, farAt-20, farAt-48)
	if got := strings.Join(disassemble(t, code[:52]), "; "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if got := binary.LittleEndian.Uint32(code[52:]); got != farAt-56 {
		t.Errorf("the distance is %#x", got)
	}
}

func TestCodeBeyondEveryJumpIsRefused(t *testing.T) {
	a := New()
	a.Code = make([]byte, maxCode)
	if _, err := a.Link(); err == nil {
		t.Error("no error")
	}
}
