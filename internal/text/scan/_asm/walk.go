package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// pieceSize bounds the work of one call, because assembly cannot be preempted.
const pieceSize = 64 << 10

// pageSize is the smallest unit of memory that can be unreadable.
const pageSize = 4096

// kernel starts a function. The frame is large enough for the assembler to add a stack check,
// which is where the scheduler can stop a goroutine between pieces.
func kernel(name, signature string) {
	TEXT(name, 0, signature)
	AllocLocal(128)
}

// wide is set while the AVX-512 form of a kernel is emitted.
var wide bool

// twoWidths emits a kernel in both forms, behind a test of the Go variable wideKernels.
func twoWidths(name, signature string, body func()) {
	twoForms(name, signature, "wideKernels", "wide", &wide, body)
}

// labelPrefix keeps the labels of a kernel's two forms apart.
var labelPrefix string

// twoForms emits body twice, the second time with isSecond set. A Go variable chooses the second form.
func twoForms(name, signature, variable, second string, isSecond *bool, body func()) {
	kernel(name, signature)
	CMPB(NewDataAddr(Symbol{Name: "·" + variable}, 0), U8(0))
	JNE(LabelRef(second))
	body()
	Label(second)
	*isSecond, labelPrefix = true, second+"_"
	body()
	*isSecond, labelPrefix = false, ""
}

func to(name string) LabelRef { return LabelRef(labelPrefix + name) }

func label(name string) { Label(string(to(name))) }

func leave() {
	VZEROUPPER()
	RET()
}

func zero() GPVirtual {
	r := GP64()
	XORL(r.As32(), r.As32())
	return r
}

func clone(src Op) GPVirtual {
	r := GP64()
	MOVQ(src, r)
	return r
}

func spill(r Register) Mem {
	m := AllocLocal(8)
	MOVQ(r, m)
	return m
}

// without returns a &^ b.
func without(a Op, b Register) GPVirtual {
	r := GP64()
	ANDNQ(a, b, r)
	return r
}

func union(first Op, rest ...Op) GPVirtual {
	r := clone(first)
	for _, m := range rest {
		ORQ(m, r)
	}
	return r
}

func both(a, b Op) GPVirtual {
	r := clone(a)
	ANDQ(b, r)
	return r
}

func count(m Op) GPVirtual {
	r := GP64()
	POPCNTQ(m, r)
	return r
}

func lowest(m Op) GPVirtual {
	r := GP64()
	TZCNTQ(m, r)
	return r
}

// upTo has the lowest bit of m and all below it; for zero, every bit.
func upTo(m Op) GPVirtual {
	r := GP64()
	BLSMSKQ(m, r)
	return r
}

func address(m Mem) GPVirtual {
	r := GP64()
	LEAQ(m, r)
	return r
}

// A walk visits the aligned blocks that hold one piece of b[i:]. An aligned block lies within
// one page, so it can be read even where it reaches outside b.
type walk struct {
	p         GPVirtual // the address of the current block
	b         block
	stop, end Mem
}

// startWalk emits the head of the loop. The bytes before b[i] are replaced by spaces.
func startWalk() walk {
	w := walk{p: GP64()}
	base, end, stop := GP64(), GP64(), GP64()
	Load(Param("b").Base(), base)
	Load(Param("b").Len(), end)
	Load(Param("i"), w.p)
	ADDQ(base, end)
	ADDQ(base, w.p)
	skew := clone(w.p)
	ANDQ(I8(-64), w.p)
	LEAQ(Mem{Base: w.p, Disp: pieceSize}, stop)
	CMPQ(end, stop)
	CMOVQCS(end, stop)
	w.stop, w.end = spill(stop), spill(end)

	w.b = loadFrom(w.p, skew)
	JMP(to("loaded"))
	label("block")
	w.load()
	label("loaded")
	return w
}

// loadFrom loads the block at p, with spaces in place of the bytes before the address start.
func loadFrom(p, start GPVirtual) block {
	spaces := inRegister(splat(' '))
	if wide {
		keep, k := GP64(), K()
		MOVQ(I32(-1), keep)
		SHLXQ(start, keep, keep)
		KMOVQ(keep, k)
		VMOVDQU8(Mem{Base: p}, k, spaces)
		return block{spaces}
	}
	ANDL(U8(63), start.As32())
	keep := address(ramp().Offset(64))
	SUBQ(start, keep)
	b := loadBlock(keep)
	for half, v := range b {
		VPBLENDVB(v, Mem{Base: p, Disp: 32 * half}, spaces, v)
	}
	return b
}

func (w walk) load() {
	for half, v := range w.b {
		move(Mem{Base: w.p, Disp: 32 * half}, v)
	}
}

// advance goes on to the next block, or falls through at the end of the piece.
func (w walk) advance() {
	ADDQ(U8(64), w.p)
	CMPQ(w.p, w.stop)
	JCS(to("block"))
}

// loadNext loads the next block, or goes to the label "paused" at the end of the piece.
func (w walk) loadNext() {
	ADDQ(U8(64), w.p)
	CMPQ(w.p, w.stop)
	JCC(to("paused"))
	w.load()
}

// glide advances in a short loop over the blocks in which no byte passes stops, and calls passed,
// if not nil, for each. It goes to the label "loaded", or to "paused" at the end of the piece.
func (w walk) glide(stops test, passed func()) {
	label("glide")
	w.loadNext()
	some := w.b.each(stops).some()
	TESTQ(some, some)
	JNE(to("loaded"))
	if passed != nil {
		passed()
	}
	JMP(to("glide"))
}

// finish returns the offset of the current block plus extra, which may be nil.
func (w walk) finish(extra Op, found bool) {
	base, flag := GP64(), GP32()
	Load(Param("b").Base(), base)
	SUBQ(base, w.p)
	if extra != nil {
		ADDQ(extra, w.p)
	}
	Store(w.p, Return("at"))
	if found {
		MOVL(U32(1), flag)
	} else {
		XORL(flag, flag)
	}
	Store(flag.As8(), Return("found"))
	leave()
}

// carried is the layout of the Go type of that name: what one block hands to the next.
type carried struct{ base Register }

func loadCarried() carried { return carried{Load(Param("c"), GP64())} }

func (c carried) word(n int) Mem { return Mem{Base: c.base, Disp: 8 * n} }
func (c carried) nesting() Mem   { return c.word(0) }
func (c carried) commas() Mem    { return c.word(1) }
func (c carried) inString() Mem  { return c.word(2) } // all ones or zero
func (c carried) escaped() Mem   { return c.word(3) } // 1 if the next block starts with an escaped byte
func (c carried) hexDue() Mem    { return c.word(4) } // the bytes of the next block that belong to a \u
func (c carried) bit(n int) Mem  { return c.word(5).Offset(n) }

// escapedBytes returns the bytes that follow an odd run of backslashes, and updates carry.
// Subtracting a run from alternating bits leaves a pattern that depends on where the run starts.
func escapedBytes(backslashes Register, carry Op) GPVirtual {
	odd, first := GP64(), clone(carry)
	MOVQ(U64(0xaaaaaaaaaaaaaaaa), odd)
	starts := without(backslashes, first)
	code := address(Mem{Base: starts, Index: starts, Scale: 1})
	ORQ(odd, code)
	SUBQ(starts, code)
	XORQ(odd, code)
	ORQ(backslashes, first)
	XORQ(code, first)
	ANDQ(backslashes, code)
	SHRQ(U8(63), code)
	MOVQ(code, carry)
	return first
}

// stringBytes returns the bytes from each opening quote up to, but without, its closing quote,
// and updates carry.
func stringBytes(quotes Register, carry Op) GPVirtual {
	inside := GP64()
	runningXOR(quotes, inside)
	XORQ(carry, inside)
	if r, ok := carry.(Register); ok {
		MOVQ(inside, r)
		SARQ(U8(63), r)
	} else {
		last := clone(inside)
		SARQ(U8(63), last)
		MOVQ(last, carry)
	}
	return inside
}

// runningXOR sets each bit of dst to the parity of m up to there. That is a carry-less product with all ones.
func runningXOR(m, dst Register) {
	x := XMM()
	VMOVQ(m, x)
	VPCLMULQDQ(U8(0), splat(0xff), x, x)
	VMOVQ(x, dst)
}

// A quoteFinder finds the quotes that are not escaped. Blocks with backslashes take a detour.
type quoteFinder struct {
	quote, backslash    test
	quotes, backslashes Register // the byte in every place
	escaped             Op
	detour              func() // emits the detour; call it where control does not fall through
}

func newQuoteFinder(escaped Op) *quoteFinder {
	f := &quoteFinder{quotes: inRegister(splat('"')), backslashes: inRegister(splat('\\')), escaped: escaped}
	f.quote, f.backslash = equals(f.quotes), equals(f.backslashes)
	return f
}

func (f *quoteFinder) find(b block) GPVirtual {
	return f.findWith(b, f.dropEscaped)
}

// findWith returns the mask of the quotes. If any could be escaped, detour gets it and that of the backslashes.
func (f *quoteFinder) findWith(b block, detour func(quotes, slashes GPVirtual)) GPVirtual {
	quotes, slashes := b.mask(f.quote), b.each(f.backslash)
	ORQ(f.escaped, slashes.some())
	JNE(to("backslashes"))
	label("quotes_known")
	f.detour = func() {
		label("backslashes")
		detour(quotes, slashes.mask(itself))
	}
	return quotes
}

// dropEscaped is the detour for runs of backslashes of any length.
func (f *quoteFinder) dropEscaped(quotes, slashes GPVirtual) {
	ANDNQ(quotes, escapedBytes(slashes, f.escaped), quotes)
	JMP(to("quotes_known"))
}

// noteEscape sets carry if the next block starts escaped. The last byte must not be an escaped backslash.
func noteEscape(last Mem, carry Op) {
	escaped := GP64()
	XORL(escaped.As32(), escaped.As32())
	CMPB(last, U8('\\'))
	SETEQ(escaped.As8())
	MOVQ(escaped, carry)
}

// glideInString passes the blocks without a quote. Their last two bytes show whether the next
// block starts escaped, unless both are backslashes.
func (f *quoteFinder) glideInString(w walk) {
	if !wide {
		f.glideAndLookBack(w)
		return
	}
	w.glide(f.quote, func() {
		last, escaped := GP32(), GP64()
		MOVWLZX(Mem{Base: w.p, Disp: 62}, last)
		CMPL(last, U32('\\'<<8|'\\'))
		JEQ(to("loaded"))
		SHRL(U8(8), last)
		XORL(escaped.As32(), escaped.As32())
		CMPL(last, U8('\\'))
		SETEQ(escaped.As8())
		MOVQ(escaped, f.escaped)
	})
}

// glideAndLookBack is glideInString that asks only once whether a block starts escaped. That is so if
// an odd run of backslashes comes before it.
func (f *quoteFinder) glideAndLookBack(w walk) {
	first := address(Mem{Base: w.p, Disp: 64})
	label("glide")
	ADDQ(U8(64), w.p)
	CMPQ(w.p, w.stop)
	JCC(to("glided"))
	w.load()
	some := w.b.each(f.quote).some()
	TESTQ(some, some)
	JEQ(to("glide"))

	label("glided")
	run := clone(w.p)
	label("look_back")
	CMPQ(run, first)
	JEQ(to("looked_back")) // the run is whole blocks, so the carry from before it stands
	DECQ(run)
	CMPB(Mem{Base: run}, U8('\\'))
	JEQ(to("look_back"))
	NOTQ(run) // blocks are aligned, so the run is odd if the byte before it has an even address
	ANDL(U8(1), run.As32())
	MOVQ(run, f.escaped)
	label("looked_back")
	CMPQ(w.p, w.stop)
	JCS(to("loaded"))
	JMP(to("paused"))
}
