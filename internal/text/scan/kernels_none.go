//go:build !(amd64 || arm64) || purego || easyjson_nounsafe || appengine

package scan

import "runtime"

const haveKernels = false

type kernelState struct{}

func kernelSet() string { return "" }

func whyNoKernels() string {
	if runtime.GOARCH == "amd64" || runtime.GOARCH == "arm64" {
		return "a build tag leaves out the assembly"
	}
	return "no kernels for " + runtime.GOARCH
}

// useKernels is constantly false here, so the compiler drops every call to these.

func findHTMLKernel([]byte, int) (int, bool)                { panic(whyNoKernels()) }
func findStringStopKernel([]byte, int) (int, bool, uint64)  { panic(whyNoKernels()) }
func skipContainerKernel(*carried, []byte, int) (int, bool) { panic(whyNoKernels()) }
func skipElementsKernel(*carried, []byte, int) (int, bool)  { panic(whyNoKernels()) }
func skipMembersKernel(*carried, []byte, int, uint64, uint64, string) (int, bool) {
	panic(whyNoKernels())
}
func validateStringKernel(*carried, []byte, int) (int, bool)  { panic(whyNoKernels()) }
func splitKernel(*carried, []byte, int, []uint32) (int, bool) { panic(whyNoKernels()) }
func tryContainer([]byte, int, int) (int, bool)               { panic(whyNoKernels()) }
func checkUTF8Kernel(string) (bool, bool)                     { panic(whyNoKernels()) }
func escapeKernel([]byte, string, bool, bool) (int, int)      { panic(whyNoKernels()) }
func compactKernel(*carried, []byte, []byte) int              { panic(whyNoKernels()) }
func markLayoutKernel(*carried, []uint64, []byte)             { panic(whyNoKernels()) }
func unquoteKernel([]byte, []byte) (int, int)                 { panic(whyNoKernels()) }
func decodeBase64Kernel([]byte, []byte) int                   { panic(whyNoKernels()) }
