package layout

import (
	"reflect"
	"strconv"
	"sync"
	"unsafe"
)

// MaxValueWords is the most that [ValueWords] returns.
const MaxValueWords = 16

// ValueWords returns n if a map of type t can be read as a map[string][n]uintptr, or else zero.
//
// That assumes more than a [MapShape] does: that looking a key up and ranging do not depend on where
// the values have their pointers. [wordMapsAreAlike] tries that once. A map must never be written
// through such a type, because the garbage collector would not see the pointers.
func ValueWords(t reflect.Type) int {
	size := t.Elem().Size()
	if t.Key().Kind() != reflect.String || size%Word != 0 || size > MaxValueWords*Word || !wordMapsAreAlike() {
		return 0
	}
	return int(size / Word)
}

// wordMapsAreAlike fills a map of the largest such values, far enough for it to grow, and reads it
// as words at each size.
var wordMapsAreAlike = sync.OnceValue(func() bool {
	type value struct {
		pointer *int
		numbers [MaxValueWords - 1]uintptr
	}
	const entries, last = 20, MaxValueWords - 1
	typed := map[string]value{}
	words := *(*map[string][MaxValueWords]uintptr)(unsafe.Pointer(&typed)) // a map is one pointer, whatever its type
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
