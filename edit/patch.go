package edit

import (
	"fmt"

	"github.com/machjson/machjson/internal/text/locate"
	"github.com/machjson/machjson/internal/text/patch"
)

// MergePatch returns doc with a merge patch (RFC 7396) applied: objects are merged, null removes a
// member, and any other value takes the place of what was there. New members go last.
//
// Bad text gives an ast.SyntaxError, which is wrapped with [ErrBadPatch] if it lies in the patch.
func MergePatch(doc, mergePatch []byte) ([]byte, error) {
	if err := validate(doc, mergePatch); err != nil {
		return nil, err
	}
	return patch.Merge(doc, mergePatch)
}

// Patch returns doc with a JSON Patch (RFC 6902) applied. If an operation fails, the result is nil
// and an [*Error]. Bad text is reported as by [MergePatch].
//
// All that a patch copies or tests may add up to 16 MiB, plus eight times the length of both
// arguments. Past that it fails with [ErrLimit].
func Patch(doc, operations []byte) ([]byte, error) {
	if err := validate(doc, operations); err != nil {
		return nil, err
	}
	out, index, err := patch.Apply(doc, operations)
	if err != nil && index >= 0 {
		err = &Error{Index: index, Err: err}
	}
	return out, err
}

func validate(doc, patch []byte) error {
	if fault := locate.Confirm(patch, locate.Fault{}); fault.Kind != locate.None {
		return fmt.Errorf("%w: %w", ErrBadPatch, syntaxError(patch, fault))
	}
	if fault := locate.Confirm(doc, locate.Fault{}); fault.Kind != locate.None {
		return syntaxError(doc, fault)
	}
	return nil
}
