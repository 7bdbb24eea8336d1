package machjson_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/machjson/machjson"
)

func ExampleBounded() {
	api := machjson.Bounded{API: machjson.Config{MaxValueBytes: 7}.Froze()}
	var list []int
	fmt.Println(api.Unmarshal([]byte("[1,2,3]"), &list))
	fmt.Println(api.Unmarshal([]byte("[4,5,67]"), &list))
	fmt.Println(api.UnmarshalFromString("[4,5,67]", &list), list)
	// Output:
	// <nil>
	// machjson: the value at offset 0 is longer than MaxValueBytes (7)
	// machjson: the value at offset 0 is longer than MaxValueBytes (7) [1 2 3]
}

func TestBoundedFindsTheLimitBehindAWrapper(t *testing.T) {
	type wrapper struct{ machjson.API }
	for setting, want := range map[int]int{0: 1 << 30, 5: 5, -1: math.MaxInt} {
		api := machjson.Bounded{API: wrapper{machjson.Config{MaxValueBytes: setting}.Froze()}}
		if got := api.Limit(); got != want {
			t.Errorf("MaxValueBytes %d gives the limit %d, want %d", setting, got, want)
		}
	}
}
