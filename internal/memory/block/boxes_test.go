package block

import (
	"encoding/json"
	"runtime"
	"strings"
	"testing"
)

func TestBoxesOutliveTheirMakerAndTheirNeighbours(t *testing.T) {
	var got, want []any
	for i := range 3000 {
		var b Boxes
		for range i % 5 {
			b.Text("", []byte("a neighbour that nobody keeps"))
		}
		text := strings.Repeat(string(rune('a'+i%26)), i%300)
		got = append(got, b.Text("", []byte(text)), b.Float(float64(i)), b.Text(json.Number(""), []byte(text)))
		want = append(want, text, float64(i), json.Number(text))
		if i%500 == 0 {
			runtime.GC()
		}
	}
	for i := range want {
		if got[i] != want[i] {
			t.Fatalf("box %d holds %v, want %v", i, got[i], want[i])
		}
	}
}
