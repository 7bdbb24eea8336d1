// This file handles memory whose type is known only at run time.

package block

import (
	"reflect"
	"unsafe"

	"github.com/machjson/machjson/internal/memory/bulk"
	"github.com/machjson/machjson/internal/memory/layout"
)

// Typed allocates, copies and clears arrays of one element type in ways that the garbage collector sees.
type Typed interface {
	// New returns a zero array of at least n elements, and its length.
	New(n int) (unsafe.Pointer, int)

	// Copy copies n elements, in pieces between which the goroutine can yield.
	Copy(dst, src unsafe.Pointer, n int)

	// Clear zeroes the n elements at p.
	Clear(p unsafe.Pointer, n int)

	// fill stores the address of a new zero array of n elements in each place of the list.
	fill(list []unsafe.Pointer, n int)
}

// newTyped avoids reflection for the common kinds of element. The collector asks only for the size of
// a type and the places of its pointers, and all the types of such a kind have the same.
func newTyped(elem reflect.Type) Typed {
	switch elem.Kind() {
	case reflect.String:
		return static[string]{}
	case reflect.Interface:
		return static[any]{}
	case reflect.Slice:
		return static[[]any]{}
	case reflect.Pointer, reflect.Map:
		return static[unsafe.Pointer]{}
	default:
		return newReflected(elem)
	}
}

// static is Typed for elements that are laid out as T.
type static[T any] struct{}

func (static[T]) New(n int) (unsafe.Pointer, int) { return unsafe.Pointer(&make([]T, n)[0]), n }

func (static[T]) Copy(dst, src unsafe.Pointer, n int) {
	const step = bulk.Piece / 32
	to, from := unsafe.Slice((*T)(dst), n), unsafe.Slice((*T)(src), n) // the caller vouches for n
	for ; len(from) > step; to, from = to[step:], from[step:] {
		copy(to, from[:step])
		bulk.Yield()
	}
	copy(to, from)
}

func (static[T]) Clear(p unsafe.Pointer, n int) { clear(unsafe.Slice((*T)(p), n)) }

func (s static[T]) fill(list []unsafe.Pointer, n int) {
	if n == 1 { // which is common, and quicker in this way
		for i := range list {
			list[i] = unsafe.Pointer(new(T))
		}
		return
	}
	for i := range list {
		list[i], _ = s.New(n)
	}
}

// reflected is Typed for any element. It aims two reusable slice values at the memory, because
// reflect would otherwise allocate a header each time.
type reflected struct {
	elem    reflect.Type
	size    uintptr
	values  [2]reflect.Value
	headers [2]*layout.Slice
}

func newReflected(elem reflect.Type) *reflected {
	r, slice := &reflected{elem: elem, size: elem.Size()}, reflect.SliceOf(elem)
	for i := range r.values {
		p := reflect.New(slice)
		r.values[i], r.headers[i] = p.Elem(), (*layout.Slice)(p.UnsafePointer()) // p points to a slice
	}
	return r
}

func (r *reflected) New(n int) (unsafe.Pointer, int) {
	if n == 1 { // which is common, and quicker in this way
		return reflect.New(r.elem).UnsafePointer(), 1
	}
	h := r.headers[0]
	r.values[0].Grow(n)
	data, length := h.Data, h.Cap
	*h = layout.Slice{}
	return data, length
}

func (r *reflected) Copy(dst, src unsafe.Pointer, n int) {
	step := max(1, bulk.Piece/int(r.size))
	for done := 0; done < n; done += step {
		count, offset := min(step, n-done), uintptr(done)*r.size // inside both arrays
		*r.headers[0] = layout.Slice{Data: unsafe.Add(dst, offset), Len: count, Cap: count}
		*r.headers[1] = layout.Slice{Data: unsafe.Add(src, offset), Len: count, Cap: count}
		reflect.Copy(r.values[0], r.values[1])
	}
	*r.headers[0], *r.headers[1] = layout.Slice{}, layout.Slice{}
}

func (r *reflected) Clear(p unsafe.Pointer, n int) {
	*r.headers[0] = layout.Slice{Data: p, Len: n, Cap: n}
	r.values[0].Clear()
	*r.headers[0] = layout.Slice{}
}

func (r *reflected) fill(list []unsafe.Pointer, n int) {
	for i := range list {
		list[i], _ = r.New(n)
	}
}
