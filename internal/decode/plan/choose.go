// This file chooses the operation for a type, from what the schema says of it.

package plan

import (
	"reflect"
	"time"

	"github.com/machjson/machjson/internal/schema"
)

var opsByMethod = map[schema.Method]Op{
	schema.OfTime: Time, schema.OfRaw: Raw, schema.OfBorrowedRaw: BorrowedRaw,
	schema.ByStream: Foreign, schema.ByJSON: JSONMethod, schema.ByText: TextMethod,
}

var opsByForm = map[schema.Form]Op{
	schema.Unsupported: Unsupported, schema.Bool: Bool, schema.Int: Int, schema.Uint: Uint, schema.Float: Float,
	schema.String: String, schema.Number: Number, schema.Any: Any, schema.Interface: Interface,
	schema.Pointer: Pointer, schema.Object: Struct, schema.Slice: Slice, schema.Array: Array, schema.Map: Map,
}

// opFor returns the operation for a value at the given position.
func opFor(t *schema.Type, at position) Op {
	switch {
	case t.Conversion != nil && !at.plain:
		return Converted
	case t.Union != nil && !at.plain:
		return Union
	case t.IsOptional:
		return Optional
	case t.Schema.HandsBackErrors && isHandedOver(t, 0):
		return Foreign
	case !at.methods:
		return formOp(t)
	case t.Reader.IsUsers() && t.Hidden().Err != nil:
		return Refused
	}
	return opsByMethod[t.Reader]
}

// formOp returns the operation for a type whose methods do not count.
func formOp(t *schema.Type) Op {
	switch {
	case t.Form == schema.Pointer && pointsToItself(t):
		return Unsupported
	case t.Form == schema.Object && t.Schema.RichTags && t.Struct().Exotic:
		return Foreign
	case t.Form == schema.Slice && t.HoldsBytes():
		return Bytes
	case t.Form == schema.Array && t.HoldsBytes(): // rare enough to be left to the standard package
		return Foreign
	case t.Form != schema.Map || keyOp(t.Key()) != Unsupported || t.HasIndirectKeys():
		return opsByForm[t.Form]
	case t.Schema.MoreKeys:
		return Foreign
	}
	return Unsupported
}

// pointsToItself finds types like "type P *P" and "type P *Optional[P]", which no value could ever fill.
func pointsToItself(t *schema.Type) bool {
	slow := t
	for step := 0; t != nil; step++ {
		t = t.Inner()
		if t == slow {
			return true
		}
		if step%2 == 1 {
			slow = slow.Inner()
		}
	}
	return false
}

// keyOp returns how a map key is made from a member's name.
func keyOp(t *schema.Type) Op {
	switch {
	case t.Conversion != nil && keyOp(t.Schema.Of(t.Conversion.Wire)) != Unsupported:
		return Converted
	case t.KeyReader != schema.NoMethod:
		return opsByMethod[t.KeyReader]
	case t.Form.IsText():
		return String
	case t.Form.IsScalar():
		return opsByForm[t.Form]
	}
	return Unsupported
}

// isHandedOver reports whether the standard package is to decode values of type t, in a dialect that
// hands errors back. Each handing over has a cost, so it gets a container whole if that is mostly
// made of such values.
func isHandedOver(t *schema.Type, depth int) bool {
	const maxDepth = 4
	if t.Reader != schema.NoMethod {
		return t.Reader == schema.ByStream || t.Reader == schema.OfBorrowedRaw
	}
	switch op := formOp(t); {
	case t.Form == schema.Array && t.HoldsBytes():
		return false // it costs little, since no method can run
	case t.Go == reflect.TypeFor[time.Duration](), op == Foreign, op == Unsupported, op == Map && !t.Key().IsPlainKey():
		return true
	case op == Any, op == Number:
		return t.Schema.QuoteNumbers
	case depth == maxDepth:
		return false
	case op == Map, op == Slice, op == Bytes, op == Array, op == Pointer:
		return isHandedOver(t.Elem(), depth+1)
	case op == Struct:
		fields, foreign := t.Struct().Fields, 0
		for i := range fields {
			if isHandedOver(t.Schema.Of(fields[i].Type), max(depth+1, maxDepth-1)) {
				foreign++
			}
		}
		return 3*foreign > len(fields)
	}
	return false
}
