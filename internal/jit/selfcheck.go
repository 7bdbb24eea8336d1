// This file tries the system before any real code is installed.

package jit

import (
	"errors"
	"os"
	"sync"
	"sync/atomic"
	"unsafe"
)

// probe switches the JIT off unless the system grants executable pages and runs them correctly.
var probe = sync.OnceValue(func() error { return probeWith(sampleCode) })

// A sampler returns the program that selfCheck describes.
type sampler func(wanted byte, addend uint32) ([]byte, error)

func probeWith(generate sampler) error {
	err := selfCheck(generate)
	if err != nil {
		switchOff(err.Error())
	}
	return err
}

var (
	errSelfCheck = errors.New("generated code failed its self-check")

	sampleText = [16]byte([]byte("0123456789abcdef")) // a global, so it does not move
)

// selfCheck runs two small programs. Each calls a routine that finds the wanted byte in its state
// with a vector, and returns the index plus the word on its stack plus a constant.
//
// The second is mapped after the first is freed, and so usually at its address. If the processor
// then runs stale instructions, the result shows it.
func selfCheck(generate sampler) error {
	defer atomic.StoreUint64(&entries, Entries()) // these entries do not count, and no other code runs yet
	for round, index := range [...]int{3, 12} {
		onStack, addend := uint64(1)<<40, uint32(100*(round+1))
		code, err := generate(sampleText[index], addend)
		if err != nil {
			return err
		}
		base, free, err := place(code, os.Getpagesize())
		if err != nil {
			return refused(err)
		}
		got := enter(base, unsafe.Pointer(&sampleText), unsafe.Pointer(&onStack))
		if err := free(); err != nil {
			return refused(err)
		}
		if got != onStack+uint64(addend)+uint64(index) {
			return errSelfCheck
		}
	}
	return nil
}
