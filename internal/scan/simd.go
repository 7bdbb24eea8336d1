package scan

// SIMD returns the name of the vector instruction set in use, or "" and the reason for none.
func SIMD() (name, whyOff string) { return "", "no kernels for this platform" }

// SetSIMD switches the kernels on, where they can run, or off. It is for tests, and must not
// run beside other calls into the package.
func SetSIMD(bool) (restore func()) { return func() {} }
