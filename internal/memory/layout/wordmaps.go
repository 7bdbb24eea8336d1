package layout

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
	"sync"
	"unsafe"
)

// MaxValueWords is the size, in words, of the largest values for which a map [ReadsAsWords].
const MaxValueWords = 16

// ReadsAsWords reports whether a map of type t can be read as a map[string][n]uintptr, with values
// of the same size.
//
// That assumes more than a [MapShape] does: that looking a key up and ranging do not depend on where
// the values have their pointers. [wordMapsAreAlike] tries that once. A map must never be written
// through such a type, because the garbage collector would not see the pointers.
func ReadsAsWords(t reflect.Type) bool {
	size := t.Elem().Size()
	return t.Key().Kind() == reflect.String && size%Word == 0 && size <= MaxValueWords*Word && wordMapsAreAlike()
}

// wordMapsAreAlike reads a map of empty values as words, and then one of the largest such values,
// at each length until it has grown.
var wordMapsAreAlike = sync.OnceValue(func() bool {
	type value struct {
		pointer *int
		numbers [MaxValueWords - 1]uintptr
	}
	type name string
	set := map[name]struct{}{"a": {}, "b": {}}
	empty := *(*map[string][0]uintptr)(unsafe.Pointer(&set)) // a map is one pointer, whatever its type
	if !slices.Equal(slices.Sorted(maps.Keys(empty)), []string{"a", "b"}) {
		return false
	}
	const entries, last = 20, MaxValueWords - 1
	typed := map[string]value{}
	words := *(*map[string][MaxValueWords]uintptr)(unsafe.Pointer(&typed))
	for i := range entries {
		v := value{pointer: new(i)}
		v.numbers[len(v.numbers)-1] = uintptr(i)
		typed[strconv.Itoa(i)] = v
		found := 0
		for key, got := range words {
			if key == strconv.Itoa(int(got[last])) && words[key] == got {
				found++
			}
		}
		if found != i+1 {
			return false
		}
	}
	return true
})
