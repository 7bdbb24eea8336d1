//go:build !purego && !easyjson_nounsafe && !appengine

package scan

// slowPext makes the validating kernels do without the instructions PEXT and PDEP. AMD's processors
// before Zen 3, and Hygon's copies of them, run those in microcode.
var slowPext = hasSlowPext()

func hasSlowPext() bool {
	const (
		amd, hygon = 'A' | 'u'<<8 | 't'<<16 | 'h'<<24, 'H' | 'y'<<8 | 'g'<<16 | 'o'<<24 // how the makers' names start
		zen3Family = 0x19
	)
	_, maker := cpuid(0)
	version, _ := cpuid(1)
	family := version>>8&0xf + version>>20&0xff
	return (maker == amd || maker == hygon) && family < zen3Family
}

func cpuid(leaf uint32) (eax, ebx uint32)

// validatorState is laid out in _asm/validate.go.
type validatorState struct {
	listed, outermost uint64
	_                 [4]uint64
}

// start prepares a zero validation. The kernel's list of tokens begins with a dummy, so the value's
// first bracket will be its second bit.
func (v *validation) start() { v.listed, v.outermost = 1, 1<<1 }

// validateDocumentKernel is validateKernel for a container that must end with the last byte of b.
// It leaves c.commas at zero only if there is no space outside the strings.
//
//go:noescape
func validateDocumentKernel(c *validation, b []byte, i int, contexts []byte) (at int, found bool)

// tryDocument is tryContainer for a container that only space may follow. It is faster, because it
// need not look for the end. tight says that b has no space outside its strings.
func tryDocument(b []byte, i int) (ok, tight bool) {
	end := TextEnd(b)
	text := b[:end:len(b)]
	var v validation
	var contexts [commonContexts]byte
	v.start()
	at, found := validateDocumentKernel(&v, text, i, contexts[:])
	if !found {
		v.isDocument = true
		_, found = v.finish(text, i, at, 0, contexts[:])
	}
	return found, v.commas == 0 && end-i == len(b)
}

func (v *validation) step(b []byte, i int, contexts []byte) (at int, found bool) {
	if v.isDocument {
		return validateDocumentKernel(v, b, i, contexts)
	}
	return validateKernel(v, b, i, contexts)
}
