package schema

import "reflect"

// Generated is the pair of methods that "machjson gen" writes beside MarshalJSON and
// UnmarshalJSON, so that the engines need not check the same text a second time.
type Generated interface {
	// AppendMachJSON appends what MarshalJSON returns, and may scribble on b's spare capacity.
	// clean says that this is valid, compact and fully escaped.
	AppendMachJSON(b []byte) (out []byte, clean bool, err error)

	// UnmarshalMachJSON is UnmarshalJSON for input that may be invalid. It then fails, and has
	// called no method that a person wrote.
	UnmarshalMachJSON(data []byte) error
}

// IsGenerated reports whether a pointer to the type has the methods of Generated, and they cannot be
// an embedded field's, which its own MarshalJSON or UnmarshalJSON would overrule.
func (t *Type) IsGenerated() bool {
	if !implements[Generated](reflect.PointerTo(t.Go)) {
		return false
	}
	for i := 0; t.Form == Object && i < t.Go.NumField(); i++ {
		if f := t.Go.Field(i); f.Anonymous && (implements[Generated](f.Type) || implements[Generated](reflect.PointerTo(f.Type))) {
			return false
		}
	}
	return true
}
