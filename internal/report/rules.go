package report

import (
	"fmt"

	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/encode"
	"github.com/machjson/machjson/internal/text/trail"
)

// RuleError reports a value that breaks a rule, or that a rule's function has refused.
type RuleError struct {
	Path   string // to the value, such as items[3].price; empty at the top, or if it is not known
	Offset int    // of the value, in the input or in the output
	Input  string // what was being decoded; empty when encoding
	Err    error
}

func (e *RuleError) Error() string {
	if e.Path == "" {
		return fmt.Sprintf("machjson: at offset %d: %v", e.Offset, e.Err)
	}
	return fmt.Sprintf("machjson: %s, at offset %d: %v", e.Path, e.Offset, e.Err)
}

// Unwrap returns the cause.
func (e *RuleError) Unwrap() error { return e.Err }

// BrokenInOutput returns the error for a problem of the encoder with a rule.
func BrokenInOutput(p *encode.Problem) error {
	return &RuleError{Path: trail.Text(trail.Path(p.Output, len(p.Output))), Offset: p.Offset, Err: p.Err}
}

// Breach says which rule a problem of the decoder is about, without its place. text is the input.
func Breach(p *decode.Problem, text []byte) error {
	var variants []string
	if p.Node != nil {
		for _, v := range p.Node.Variants {
			variants = append(variants, v.Name)
		}
	}
	switch p.Breach {
	case decode.RepeatedKey:
		return fmt.Errorf("duplicate key %.64q", p.Name)
	case decode.UnwantedNull:
		return fmt.Errorf("null is not allowed for the type %v", p.Type)
	case decode.EqualKeys:
		return fmt.Errorf("duplicate key: two spellings give the same %v", p.Type)
	case decode.MissingField:
		return fmt.Errorf("the required field %q is missing", p.Name)
	case decode.MissingVariant:
		return fmt.Errorf("the member %q is missing; for a %v it must be one of %q", p.Node.UnionKey, p.Node.Type, variants)
	case decode.UnknownVariant:
		return fmt.Errorf("unknown %s %.64s; for a %v it must be one of %q", p.Node.UnionKey, text[p.Start:p.End], p.Node.Type, variants)
	default:
		return p.Err
	}
}
