// Package option holds the settings of Pretouch and the sizes of pooled buffers. Nothing here
// affects the json package.
package option

// Buffer sizes in bytes. Set them before the first call into the library, not while it runs.
var (
	// DefaultDecoderBufferSize is the first size of a stream decoder's buffer.
	DefaultDecoderBufferSize uint = 4 << 10

	// DefaultEncoderBufferSize is the first size of an encoder's buffer.
	DefaultEncoderBufferSize uint = 4 << 10

	// DefaultAstBufferSize is the first size of the buffer in which a tree is marshalled.
	DefaultAstBufferSize uint = 4 << 10

	// LimitBufferSize is the size of the largest buffer that is kept for reuse.
	LimitBufferSize uint = 1 << 20
)

// The values with which [DefaultCompileOptions] starts.
var (
	DefaultMaxInlineDepth = 3
	DefaultRecursiveDepth = 1
)

// CompileOptions are the settings of one call of Pretouch.
type CompileOptions struct {
	// MaxInlineDepth is accepted for compatibility with sonic. The compiler decides what to
	// inline by size.
	MaxInlineDepth int

	// RecursiveDepth is accepted for compatibility with sonic. Pretouch always covers the types
	// that its argument reaches.
	RecursiveDepth int

	// EncOnlyOmitNull makes omitempty drop only nil pointers, interfaces, slices and maps.
	EncOnlyOmitNull bool
}

// A CompileOption changes one of the [CompileOptions].
type CompileOption func(*CompileOptions)

// DefaultCompileOptions returns the settings that apply when Pretouch is given none.
func DefaultCompileOptions() CompileOptions {
	return CompileOptions{MaxInlineDepth: DefaultMaxInlineDepth, RecursiveDepth: DefaultRecursiveDepth}
}

// WithCompileMaxInlineDepth sets [CompileOptions.MaxInlineDepth]. Applying it panics if depth is
// below 1.
func WithCompileMaxInlineDepth(depth int) CompileOption {
	return func(o *CompileOptions) {
		if depth < 1 {
			panic("option: the inline depth must be at least 1")
		}
		o.MaxInlineDepth = depth
	}
}

// WithCompileRecursiveDepth sets [CompileOptions.RecursiveDepth]. Applying it panics if rounds is
// negative.
func WithCompileRecursiveDepth(rounds int) CompileOption {
	return func(o *CompileOptions) {
		if rounds < 0 {
			panic("option: the recursive depth must not be negative")
		}
		o.RecursiveDepth = rounds
	}
}

// WithCompileEncOnlyOmitNull sets [CompileOptions.EncOnlyOmitNull]. It changes the output of every
// later call in the process that encodes the pretouched type, except through the json package.
func WithCompileEncOnlyOmitNull(on bool) CompileOption {
	return func(o *CompileOptions) { o.EncOnlyOmitNull = on }
}
