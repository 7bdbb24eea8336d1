package block

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"runtime"
	"testing"
	"unsafe"
	"weak"
)

func TestClonesNeverOverlap(t *testing.T) {
	for _, shared := range []bool{false, true} {
		r, a := rand.New(rand.NewPCG(1, 2)), Arena{Bytes: Bytes{Shared: shared}}
		var clones [][]byte
		for range 200 {
			a.Begin(1000)
			a.Prepare(1000)
			for range r.IntN(20) {
				text := bytes.Repeat([]byte{byte(len(clones))}, 1+r.IntN(1<<r.IntN(14)))
				clones = append(clones, a.Bytes.Clone(text, r.IntN(20000)))
				if p := a.Bytes.Scalar(1000); uintptr(p)%8 != 0 || *(*uint64)(p) != 0 {
					t.Fatalf("a scalar at %p holds %x", p, *(*uint64)(p))
				}
				if size := a.Bytes.inBlock() + a.Bytes.Room(); size > a.Bytes.Largest() {
					t.Fatalf("a block of %d bytes, with shared %v", size, shared)
				}
			}
			a.Release()
		}
		for i, clone := range clones {
			if bytes.Count(clone, []byte{byte(i)}) != len(clone) || cap(clone) != len(clone) {
				t.Fatalf("clone %d was overwritten, or reaches its neighbour", i)
			}
		}
	}
}

func TestCountIsADivision(t *testing.T) {
	for _, size := range []int{1, 3, 7, 24, 255, 1000, 4099} {
		s := NewStore(0, Elements, reflect.ArrayOf(size, reflect.TypeFor[byte]()))
		for n := 0; n < 1<<16 && (n+1)*size < 1<<24; n++ {
			if s.Count(uintptr(n*size)) != n || s.Count(uintptr((n+1)*size-1)) != n {
				t.Fatalf("%d elements of %d bytes are miscounted", n, size)
			}
		}
	}
}

func TestTakenObjectsAreZeroAndLetGo(t *testing.T) {
	type object struct{ Text [4]string }
	var a Arena
	store := NewStore(0, Objects, reflect.TypeFor[object]())
	var taken []weak.Pointer[object]
	for range 50 {
		a.Begin(1000)
		for range 3 {
			span := a.Pool(store).Free()
			if span.Room() == 0 {
				span = a.Refill(store, 1, 1000)
			}
			o := (*object)(span.TakeObject())
			if *o != (object{}) {
				t.Fatalf("object %d holds %q", len(taken), o.Text)
			}
			o.Text[0], taken = "taken", append(taken, weak.Make(o))
		}
		a.Release()
	}
	runtime.GC()
	for i, link := range taken {
		if link.Value() != nil {
			t.Errorf("the arena still holds object %d", i)
		}
	}
	runtime.KeepAlive(&a)
}

// However large earlier calls were, a small one allocates little on their account.
func TestGuessesKeepToTheCredit(t *testing.T) {
	var a Arena
	stores := make([]*Store, 40)
	for i := range stores {
		stores[i] = NewStore(i, Elements, reflect.TypeFor[string]())
	}
	for range 3 {
		a.Begin(1 << 20)
		for _, s := range stores {
			span := a.Refill(s, 500, 1<<20)
			span.Take(span.Room())
		}
		a.Release()
	}
	const input = 500
	a.Begin(input)
	a.Prepare(input)
	var total uintptr
	for _, s := range stores {
		total += a.Pool(s).Free().Room()
	}
	if total == 0 || total > minCredit+2*input {
		t.Errorf("%d bytes were allocated on a guess", total)
	}
}

func TestTypedCopiesAndClearsEveryKindOfElement(t *testing.T) {
	type mixed struct {
		N int
		P *int
	}
	for _, v := range []any{"text", []int{1}, new(1), map[int]int{1: 2}, mixed{1, new(2)}, int16(3)} {
		const n = 5000
		elem := reflect.TypeOf(v)
		typed, view := newTyped(elem), func(p unsafe.Pointer) reflect.Value { return reflect.SliceAt(elem, p, n) }
		from, _ := typed.New(n)
		to, length := typed.New(n)
		view(from).Index(n - 1).Set(reflect.ValueOf(v))
		typed.Copy(to, from, n)
		typed.Clear(from, n)
		runtime.GC()
		if length < n || !view(from).Index(n-1).IsZero() || !reflect.DeepEqual(view(to).Index(n-1).Interface(), v) {
			t.Errorf("%T was not moved", v)
		}
	}
}

func TestArraysGrowOnlyIfManySlicesOutgrowThem(t *testing.T) {
	store := NewStore(0, Arrays, reflect.TypeFor[any]())
	roomWhenOutgrownEvery := func(n int) uintptr {
		var a Arena
		a.Begin(1 << 20)
		for i := range 1000 {
			if a.Pool(store).Free().Room() == 0 {
				a.Refill(store, 1, 1<<20)
			}
			p := a.Pool(store)
			p.Free().TakeObject()
			for room := p.ArraySize; i%n == 0 && room < 4*SmallSize; room *= 2 {
				p.NoteFull(room)
			}
			p.NoteUsed(2 * store.Size)
		}
		return a.Pool(store).ArraySize
	}
	if rarely, often := roomWhenOutgrownEvery(30), roomWhenOutgrownEvery(2); rarely > 3*store.Size || often < SmallSize {
		t.Errorf("arrays have %d bytes if few slices outgrow them, and %d if many do", rarely, often)
	}
}
