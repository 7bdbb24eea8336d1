//go:build !purego && !easyjson_nounsafe && !appengine

package scan

import (
	"golang.org/x/sys/cpu"

	"github.com/machjson/machjson/internal/switches"
)

// kernelState is laid out in _asm/walk.go, and its last word in _asm/validate.go.
type kernelState [5]uint64

// wideKernels makes the kernels that skip and split take their AVX-512 form. VBMI2 is not used,
// but rules out the early CPUs that slow down for wide vectors.
var wideKernels = cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VBMI2 && switches.SIMD().State != switches.AVX2

func kernelSet() string {
	if wideKernels {
		return "AVX-512"
	}
	return "AVX2"
}

func whyNoKernels() string {
	if x := &cpu.X86; x.HasAVX2 && x.HasBMI1 && x.HasBMI2 && x.HasPOPCNT && x.HasPCLMULQDQ {
		return ""
	}
	return "the CPU lacks AVX2 or BMI2"
}

// skipContainerKernel finds the bracket that brings c.nesting, a positive depth, to zero.
//
//go:noescape
func skipContainerKernel(c *carried, b []byte, i int) (at int, found bool)

// skipElementsKernel finds comma number c.commas at depth zero, or else an unmatched closer.
//
//go:noescape
func skipElementsKernel(c *carried, b []byte, i int) (at int, found bool)

// skipMembersKernel is skipElementsKernel for the first comma at depth zero after which it cannot
// rule out a key whose first eight bytes, under mask, are prefix, and that starts with plain.
// plain has no byte that needs an escape.
//
//go:noescape
func skipMembersKernel(c *carried, b []byte, i int, prefix, mask uint64, plain string) (at int, found bool)

// splitKernel stores the offsets of the commas and colons at depth zero, and counts them in
// c.commas. It finds the one that fills offsets, or else an unmatched closer.
//
//go:noescape
func splitKernel(c *carried, b []byte, i int, offsets []uint32) (at int, found bool)

// compactKernel copies whole blocks without the space outside strings. dst is as long as src,
// and may overlap it if it does not start later.
//
//go:noescape
func compactKernel(c *carried, dst, src []byte) (written int)

// markLayoutKernel writes one word for each whole block of src, with a bit for each bracket,
// comma and colon outside strings, and for the first byte of each run of space there.
//
//go:noescape
func markLayoutKernel(c *carried, dst []uint64, src []byte)

// indentKernel lays out src up to the last of the marks in words, the first of which are those of
// src[base:]. It returns how many words it has finished, and leaves the rest to Go at anything
// unusual, or when dst or margin is nearly full. Both must have shortRun bytes to spare at the start.
//
//go:noescape
func indentKernel(p *indentProgress, dst, src, margin []byte, words []uint64, base int) (finished int)
