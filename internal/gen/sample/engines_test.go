package sample

import (
	"fmt"
	"testing"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/easyjson"
	machstd "github.com/machjson/machjson/json"
)

func orderOf(lines int) *Order {
	o := &Order{ID: 90417733, Customer: "Marta Lindqvist", Paid: true}
	for i := range lines {
		o.Lines = append(o.Lines, Line{fmt.Sprint("Illustrated atlas, volume ", i), 58.5, [][]int16{{210, 148}}})
	}
	return o
}

// BenchmarkThroughTheEngines shows what it costs to pass a generated type to the other faces.
func BenchmarkThroughTheEngines(b *testing.B) {
	for _, lines := range []int{1, 1000} {
		order := orderOf(lines)
		text, _ := order.MarshalJSON()
		run := func(name string, f func() error) {
			b.Run(fmt.Sprintf("%s/%dB", name, len(text)), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				b.ReportAllocs()
				for b.Loop() {
					if err := f(); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
		run("encode/easyjson", func() error { _, err := easyjson.Marshal(order); return err })
		run("encode/machjson", func() error { _, err := machjson.Marshal(order); return err })
		run("encode/json", func() error { _, err := machstd.Marshal(order); return err })
		run("decode/easyjson", func() error { return easyjson.Unmarshal(text, new(Order)) })
		run("decode/machjson", func() error { return machjson.Unmarshal(text, new(Order)) })
		run("decode/json", func() error { return machstd.Unmarshal(text, new(Order)) })
	}
}
