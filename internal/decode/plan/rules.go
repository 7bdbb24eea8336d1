// This file changes a node as a user's rules, or the dialect of encoding/json/v2, demand.

package plan

import (
	"reflect"
	"time"

	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/rules"
)

func (p *Plan) applyRules(n *Node) {
	profile, kind := p.Profile, n.Type.Kind()
	switch {
	case profile.Conversions[n.Type] != nil:
		n.Op = Converted
		n.setConversion(profile.Conversions[n.Type])
	case profile.Unions[n.Type] != nil:
		n.Op = Union
	case n.Op == JSONMethod || n.Op == TextMethod || n.Op == Foreign:
		if n.Err = profile.Hidden(n.Type).Err; n.Err != nil {
			n.Op = Refused
		}
	case n.IsScalar() && n.Op != Bool:
		n.Lenient = profile.LenientNumbers || profile.QuoteInt64 && (kind == reflect.Int64 || kind == reflect.Uint64)
	}
}

func (n *Node) setConversion(c *rules.Conversion) {
	n.Conversion = c
	n.PointerWord, n.WireWord = layout.TypeWord(reflect.PointerTo(n.Type)), layout.TypeWord(reflect.PointerTo(c.Wire))
}

func (p *Plan) linkVariants(n *Node) {
	union := p.Profile.Unions[n.Type]
	n.UnionKey = union.Key
	for _, v := range union.Variants {
		n.Variants = append(n.Variants, Variant{
			Name:   v.Name,
			Node:   p.nodeAt(position{typ: v.Struct(), methods: true, unionKey: union.Key}),
			Word:   layout.InterfaceWord(n.Type, v.Type),
			Direct: v.Type == v.Struct() && layout.IsDirect(v.Type),
		})
	}
}

// applySecondDialect hands to encoding/json/v2 what the engines do not decode as it does.
func (p *Plan) applySecondDialect(n *Node) {
	switch t := n.Type; {
	case p.isForeignToSecond(t, 0):
		n.Op = Foreign
	case n.Op == Bytes && t.Elem().PkgPath() != "": // only plain bytes are base64
		n.Op = Slice
	case n.Op == Array && t.Elem() == reflect.TypeFor[byte]():
		n.Op, n.Inert = Foreign, true
	case p.Profile.QuoteNumbers && n.IsScalar() && n.Op != Bool:
		n.Op, n.Elem = Quoted, &Node{Op: n.Op, Type: t, Size: n.Size, Inert: true}
	}
}

// isForeignToSecond reports whether encoding/json/v2 is to decode values of type t. Each
// handing over has a cost, so it gets a container whole if that is mostly made of such values.
func (p *Plan) isForeignToSecond(t reflect.Type, depth int) bool {
	const maxDepth = 4
	if op, ok := methodOp(t); ok {
		return op == Foreign || op == BorrowedRaw
	}
	switch op := p.kindOp(t); {
	case t == reflect.TypeFor[time.Duration](), op == Foreign, op == Unsupported:
		return true
	case op == Any, op == Number:
		return p.Profile.QuoteNumbers
	case op == Map && p.keyOp(t.Key()) != String && p.keyOp(t.Key()) != Int && p.keyOp(t.Key()) != Uint:
		return true
	case op == Map && (p.isForeignToSecond(t.Key(), maxDepth) || hasMethods(t.Key())):
		return true
	case depth == maxDepth:
		return false
	case op == Map, op == Slice, op == Bytes, op == Array, op == Pointer:
		return p.isForeignToSecond(t.Elem(), depth+1)
	case op == Struct:
		list, foreign := p.Profile.Of(t).Fields, 0
		for i := range list {
			if p.isForeignToSecond(list[i].Type, max(depth+1, maxDepth-1)) {
				foreign++
			}
		}
		return 3*foreign > len(list)
	}
	return false
}

func hasMethods(t reflect.Type) bool {
	_, ok := methodOp(t)
	return ok || t == numberType
}
