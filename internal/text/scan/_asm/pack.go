// This file adds the tokens of a block to the window, in two forms. One packs their kinds with PEXT.
// The other is for the AMD processors before Zen 3, where PEXT takes up to 300 cycles in place of 3.

package main

import (
	"math/bits"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// slowPext is set while the form of a kernel for those processors is emitted.
var slowPext bool

// withAndWithoutPext emits a kernel in both forms, behind a test of the Go variable slowPext.
func withAndWithoutPext(name, signature string, body func()) {
	twoForms(name, signature, "slowPext", "no_pext", &slowPext, body)
}

// cpuid lets Go find out which form suits the processor.
func cpuid() {
	TEXT("cpuid", NOSPLIT, "func(leaf uint32) (eax, ebx uint32)")
	Load(Param("leaf"), EAX)
	XORL(ECX, ECX)
	CPUID()
	Store(EAX, Return("eax"))
	Store(EBX, Return("ebx"))
	RET()
}

// A packer emits the parts in which the two forms list tokens differently.
type packer interface {
	// list adds the bytes that have a bit in tokens to the window, and may use up the masks. It returns a
	// function that emits the detour for a full window, around which the registers in live are saved.
	list(kinds planes, tokens GPVirtual, live ...GPVirtual) (detour func())

	// settle makes sure that the window's planes have all the tokens that are listed.
	settle() (detour func())
}

func newPacker(v *validator, c classifier) packer {
	if slowPext {
		return newBytePacker(v, c)
	}
	return bitPacker{v}
}

// A bitPacker packs each plane with PEXT.
type bitPacker struct{ *validator }

func (bitPacker) settle() (detour func()) { return func() {} }

func (v bitPacker) list(kinds planes, tokens GPVirtual, live ...GPVirtual) (detour func()) {
	added := count(tokens)
	for _, plane := range kinds {
		PEXTQ(tokens, plane, plane)
	}
	label("list")
	for n, plane := range kinds {
		placed := GP64()
		SHLXQ(v.listed, plane, placed)
		ORQ(placed, v.c.window(n))
	}
	ADDQ(added, v.listed)
	CMPQ(v.listed, U8(64))
	JCC(to("window_full"))

	return func() {
		label("window_full")
		Comment("The tokens that did not fit are listed afterwards.")
		SUBQ(v.listed, added) // how many did fit, modulo 64
		for _, plane := range kinds {
			SHRXQ(added, plane, plane)
		}
		v.checkFullWindow("", append(live, kinds[:]...)...)
		LEAQ(Mem{Base: v.listed, Disp: -64}, added)
		MOVL(U32(64-stride), v.listed.As32())
		JMP(to("list"))
	}
}

// A bytePacker gathers the first byte of each token with shuffles, and finds the kinds of a whole
// window of them at once.
type bytePacker struct {
	*validator
	classifier classifier

	// firsts has a byte for each token of the window, and room for a block's tokens beyond it.
	// A zero stands for a token that the planes have already.
	firsts Mem

	waiting, waitingAt Mem // the tokens of the last block, which are not listed yet, and its address
}

func newBytePacker(v *validator, c classifier) bytePacker {
	p := bytePacker{validator: v, classifier: c, firsts: AllocLocal(2 * 64), waiting: spill(zero()), waitingAt: AllocLocal(8)}
	none := YMM()
	VPXOR(none, none, none)
	VMOVDQU(none, p.firsts)
	VMOVDQU(none, p.firsts.Offset(32))
	return p
}

// The parts of gatherTable. Each has an entry for every mask of eight bits.
const (
	gatherLow  = 0       // a shuffle that moves the marked bytes of a vector's first word together
	gatherHigh = 8 * 256 // the same for its second word
)

func gatherTable() Mem {
	table := make([]byte, 2*gatherHigh)
	for mask := range 256 {
		n := 0
		for rest := uint8(mask); rest != 0; rest &= rest - 1 {
			at := byte(bits.TrailingZeros8(rest))
			table[gatherLow+8*mask+n], table[gatherHigh+8*mask+n] = at, 8+at
			n++
		}
	}
	return constant("gather", table)
}

// list works one block behind, which is 40% faster. The addresses of its stores depend on the tokens,
// and a processor may hold back every later load until it knows them.
func (v bytePacker) list(_ planes, tokens GPVirtual, live ...GPVirtual) (detour func()) {
	waiting, text := clone(v.waiting), clone(v.waitingAt)
	MOVQ(tokens, v.waiting)
	MOVQ(v.p, v.waitingAt)
	return v.gather("", waiting, text, live...)
}

func (v bytePacker) settle() (detour func()) {
	detour = v.gather("rest_", clone(v.waiting), clone(v.waitingAt))
	v.addKinds()
	return detour
}

// fewTokens is how many tokens of a block are cheaper to copy one by one.
const fewTokens = 4

// gather is list for the block at text. Its labels start with prefix.
func (v bytePacker) gather(prefix string, tokens, text GPVirtual, live ...GPVirtual) (detour func()) {
	added := count(tokens)
	JEQ(to(prefix + "listed"))
	CMPQ(added, U8(fewTokens))
	JHI(to(prefix + "many_tokens"))
	v.copyFew(tokens, text)
	ADDQ(added, v.listed)
	label(prefix + "list")
	CMPQ(v.listed, U8(64))
	JCC(to(prefix + "window_full"))
	label(prefix + "listed")

	return func() {
		label(prefix + "many_tokens")
		v.shuffle(tokens, text)
		CMPQ(v.listed, U8(64))
		JCS(to(prefix + "listed"))

		label(prefix + "window_full")
		v.addKinds()
		beyond := block{inRegister(v.firsts.Offset(64)), inRegister(v.firsts.Offset(96))}
		MOVQ(I32(0), v.firsts)
		for half, firsts := range beyond {
			VMOVDQU(firsts, v.firsts.Offset(64-stride+32*half))
		}
		v.checkFullWindow(prefix, live...)
		SUBQ(U8(stride), v.listed)
		JMP(to(prefix + "list"))
	}
}

func (v bytePacker) copyFew(tokens, text GPVirtual) {
	for n := range fewTokens {
		first := lowest(tokens) // 64 when none is left, which is within reach
		MOVBLZX(Mem{Base: text, Index: first, Scale: 1}, first.As32())
		MOVB(first.As8(), v.firsts.Offset(n).Idx(v.listed, 1))
		if n+1 < fewTokens {
			BLSRQ(tokens, tokens)
		}
	}
}

// shuffle copies and counts the tokens of eight bytes at a time.
func (v bytePacker) shuffle(tokens, text GPVirtual) {
	table := address(gatherTable())
	for offset := 0; offset < 64; offset += 16 {
		words := XMM()
		VMOVDQU(Mem{Base: text, Disp: offset}, words)
		for _, shuffles := range []int{gatherLow, gatherHigh} {
			mask, gathered := GP64(), XMM()
			MOVBLZX(tokens.As8(), mask.As32())
			SHRQ(U8(8), tokens)
			VPSHUFB(Mem{Base: table, Index: mask, Scale: 8, Disp: shuffles}, words, gathered)
			VMOVQ(gathered, v.firsts.Idx(v.listed, 1))
			POPCNTL(mask.As32(), mask.As32())
			ADDQ(mask, v.listed)
		}
	}
}

// addKinds puts the gathered tokens into the window's planes.
func (v bytePacker) addKinds() {
	classes := block{YMM(), YMM()}
	v.classifier.classify(block{inRegister(v.firsts), inRegister(v.firsts.Offset(32))}, classes)
	specials := classBit(classes, special)
	add := func(plane int, marks, except GPVirtual) {
		kind := without(marks, except)
		BZHIQ(v.listed, kind, kind)
		ORQ(kind, v.c.window(plane))
	}
	add(0, classBit(classes, lead), specials)
	trails := classBit(classes, trail)
	add(1, trails, specials)
	numbers := both(trails, specials)
	add(2, classBit(classes, variant), numbers)
}
