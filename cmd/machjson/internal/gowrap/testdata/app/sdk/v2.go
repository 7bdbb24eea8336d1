//go:build go1.27 && goexperiment.jsonv2

package sdk

import (
	"encoding/json/v2"
	"strings"
)

func init() {
	behaveInV2 = func() {
		var list []int
		var out strings.Builder
		show("read", json.UnmarshalRead(strings.NewReader("[1,2]"), &list), list)
		show("write", json.MarshalWrite(&out, list), out.String())
	}
}
