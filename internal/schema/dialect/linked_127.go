//go:build go1.27 && goexperiment.jsonv2

package dialect

// Linked is the dialect of the encoding/json in this build.
var Linked = Go127
