package layout

import (
	"reflect"
	"strconv"
	"sync"
	"unsafe"
)

// A MapShape stands for all the maps whose values lie in memory alike, and whose keys are some kind of
// string, or else integers of eight bytes. The engines use such a map as if it had the type that the shape names, in plain Go,
// which is about three times as fast as reflection.
//
// That assumes that the runtime treats two map types alike if their keys hash alike, and their values
// have the same size and their pointers in the same places. [mapsAreAlike] tries that once. If it
// fails, every map has the shape OtherMap. Nothing is assumed about the inside of a map.
type MapShape uint8

// The shapes. With integers as keys, uint64 takes the place of string. A new one needs a case in the decoder's insert and in the encoder's gather.
const (
	OtherMap       MapShape = iota
	MapOfInterface          // map[string]any
	MapOfString             // map[string]string
	MapOfSlice              // map[string][]string
	MapOfPointer            // map[string]unsafe.Pointer, also for values that are maps
	MapOf8Bits              // map[string]uint8
	MapOf32Bits             // map[string]uint32
	MapOf64Bits             // map[string]uint64
	MapOfNothing            // map[string]struct{}
)

// ShapeOf returns the shape of the map type t.
func ShapeOf(t reflect.Type) MapShape {
	key := reflect.Zero(t.Key())
	if isWord := (key.CanInt() || key.CanUint()) && t.Key().Size() == 8; !isWord && key.Kind() != reflect.String || !mapsAreAlike() {
		return OtherMap
	}
	return shapeFor(t.Elem())
}

func shapeFor(elem reflect.Type) MapShape {
	switch elem.Kind() {
	case reflect.Interface:
		return MapOfInterface
	case reflect.String:
		return MapOfString
	case reflect.Slice:
		return MapOfSlice
	case reflect.Pointer, reflect.Map:
		return MapOfPointer
	case reflect.Struct:
		if elem.NumField() == 0 {
			return MapOfNothing
		}
		if elem.NumField() == 1 && elem.Size() > 0 && elem.Field(0).Type.Size() == elem.Size() {
			return shapeFor(elem.Field(0).Type)
		}
		return OtherMap
	default:
	}
	isScalar := elem.Kind() <= reflect.Float64
	switch {
	case isScalar && elem.Size() == 1:
		return MapOf8Bits
	case isScalar && elem.Size() == 4:
		return MapOf32Bits
	case isScalar && elem.Size() == 8:
		return MapOf64Bits
	}
	return OtherMap
}

var mapsAreAlike = sync.OnceValue(func() bool {
	type name string
	return areAlike(func(i int) (name, string) { return name(strconv.Itoa(i)), strconv.Itoa(i) }) &&
		areAlike(func(i int) (int64, uint64) { return int64(-i), uint64(int64(-i)) })
})

// areAlike fills one map through two types in turn, far enough for it to grow, and reads each
// entry through the type that did not write it. keys gives one key in both types.
func areAlike[Named, Plain comparable](keys func(int) (Named, Plain)) bool {
	const entries = 40
	var named map[Named]*int
	plain := (*map[Plain]unsafe.Pointer)(unsafe.Pointer(&named)) // a map is one pointer, whatever its type
	*plain = map[Plain]unsafe.Pointer{}
	var values [entries]*int
	for i := range values {
		values[i] = new(i)
		if a, b := keys(i); i%2 == 0 {
			named[a] = values[i]
		} else {
			(*plain)[b] = unsafe.Pointer(values[i])
		}
	}
	for i, value := range values {
		if a, b := keys(i); named[a] != value || (*plain)[b] != unsafe.Pointer(value) {
			return false
		}
	}
	return len(named) == entries
}
