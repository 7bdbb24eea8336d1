//go:build amd64 || arm64

// This file turns finished code into executable pages.

package macro

import (
	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/switches"
)

type symbol struct {
	name  string
	start Label
}

// Symbol names the code from here to the next symbol, for profilers and in a listing.
func (a *Assembler) Symbol(name string) {
	a.symbols = append(a.symbols, symbol{name, a.Mark()})
}

// Install links the code and hands it to [jit.Install]. No operation may follow.
func (a *Assembler) Install(name string) (*jit.Code, error) {
	end := a.Mark()
	code, err := a.link()
	if err != nil {
		return nil, err
	}
	symbols := make([]jit.Symbol, len(a.symbols))
	for i, s := range a.symbols {
		symbols[i] = jit.Symbol{Name: s.name, Offset: a.Offset(s.start)}
	}
	if a.listing != nil {
		switches.JITListing.Append(a.listingText(name, code[:a.Offset(end)], symbols))
	}
	return jit.Install(name, code, symbols)
}
