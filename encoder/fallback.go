package encoder

// EnableFallback reports whether encoding is handed to encoding/json, which it never is.
const EnableFallback = false
