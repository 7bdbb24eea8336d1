//go:build !go1.27 || !goexperiment.jsonv2

package explain

// IsV2Syntax reports false, because this build has no encoding/json/v2.
func IsV2Syntax(error) (syntax, afterValue bool) { return false, false }

// FindV2 returns -1, because this build has no encoding/json/v2.
func FindV2([]byte, error) (pos int, cause string) { return -1, "" }
