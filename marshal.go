package machjson

// Marshal returns the JSON for v under [ConfigDefault]: map keys are not sorted and HTML is not
// escaped. Use [ConfigStd], or the json package, for the bytes that encoding/json gives.
func Marshal(v any) ([]byte, error) { return defaults.encoder.Marshal(v) }

// MarshalString is [Marshal] with a string as its result, at no extra cost.
func MarshalString(v any) (string, error) { return defaults.MarshalToString(v) }

// MarshalIndent is [Marshal] with each element on a line of its own, which starts with prefix and
// one indent for each level of nesting.
func MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	return defaults.MarshalIndent(v, prefix, indent)
}

// Append is [Marshal] onto the end of dst. It allocates nothing if dst has room, and may
// overwrite dst's spare capacity with zeros or parts of v's JSON. After an error it returns dst.
func Append(dst []byte, v any) ([]byte, error) { return defaults.encoder.Append(dst, v) }
