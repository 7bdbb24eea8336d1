// Package calls puts the layers together for the public packages. It says which options, dialect and
// words for errors each API has, and gives the engines their accelerators.
//
// This is the top layer. It may import any other, and no public package.
package calls
