// This file lets a type with generated methods decode a whole document in one pass.

package decode

import (
	"reflect"
	"unsafe"

	"github.com/machjson/machjson/internal/schema"
	"github.com/machjson/machjson/internal/text/scan"
)

// generated decodes a whole document into a zero target with generated methods, which validate as
// they go. The outcome is that of validating first and calling UnmarshalJSON.
func (s *State) generated(target unsafe.Pointer, start int) int {
	root, end := s.decoder.Plan.Root, max(start, scan.TextEnd(s.src))
	err := receiver(root, target).(schema.Generated).UnmarshalMachJSON(s.argument(s.src[start:end:end], start))
	if err != nil && !s.validate() {
		reflect.NewAt(root.Type, target).Elem().SetZero()
		return Stop
	}
	return s.returned(root, err, start, end)
}

// isFreshDocument reports whether the target is zero and is to get all of the input, unvalidated so far.
func (s *State) isFreshDocument(target unsafe.Pointer) bool {
	return !s.schema.HandsBackErrors && s.Whole && !s.Validated && s.opts&(LooseSkip|RejectSurrogate) == 0 &&
		allZero(target, s.decoder.Plan.Root.Size)
}
