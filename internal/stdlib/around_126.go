//go:build !go1.27 || !goexperiment.jsonv2

package stdlib

// MarshalAround is [Marshal]: before Go 1.27 no value that is handed over holds others.
func MarshalAround(v any, _ Habits, _ func(any) ([]byte, bool, error)) ([]byte, error) {
	return Marshal(v)
}

// UnmarshalAround is [Unmarshal], for the same reason.
func UnmarshalAround(text []byte, target any, _ Habits, _ func(any) func([]byte, int) error) error {
	return Unmarshal(text, target)
}
