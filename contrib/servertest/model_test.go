package servertest

import (
	stdjson "encoding/json"
	"fmt"
	"io"
	"time"

	"github.com/bytedance/sonic"
	ginjson "github.com/gin-gonic/gin/codec/json"
)

// Every server binds an order and sends it back.
type order struct {
	ID       int64              `json:"id"`
	Customer string             `json:"customer"`
	Placed   time.Time          `json:"placed,omitzero"`
	Items    []item             `json:"items"`
	Labels   map[string]string  `json:"labels,omitempty"`
	Extra    any                `json:"extra,omitempty"`
	Raw      stdjson.RawMessage `json:"raw,omitempty"`
	Poison   *poison            `json:"poison,omitempty"`
}

type item struct {
	SKU      string   `json:"sku"`
	Title    string   `json:"title"`
	Quantity uint8    `json:"quantity"`
	Price    float64  `json:"price"`
	InStock  bool     `json:"in_stock"`
	Tags     []string `json:"tags"`
}

// poison can be bound but not sent.
type poison struct{}

func (poison) MarshalJSON() ([]byte, error) { return nil, io.ErrNoProgress }

func sampleOrder(items int) string {
	o := order{ID: 7_340_032, Customer: "Zoë Müller", Placed: time.Date(2026, 3, 14, 9, 26, 53, 0, time.UTC)}
	for i := range items {
		o.Items = append(o.Items, item{
			SKU: fmt.Sprintf("SKU-%06d", i*7919), Title: fmt.Sprintf("Stainless steel bolt M%d, pack of 50", 3+i%12),
			Quantity: uint8(1 + i%9), Price: float64(199+i*37) / 100, InStock: i%3 != 0, Tags: []string{"hardware", "metric"},
		})
	}
	text, err := stdjson.Marshal(o)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// sonicCodec is what gin's sonic build tag selects: ConfigStd, which behaves most like the default.
type sonicCodec struct{ sonic.API }

var sonicStd = sonicCodec{sonic.ConfigStd}

func (c sonicCodec) NewEncoder(w io.Writer) ginjson.Encoder { return c.API.NewEncoder(w) }
func (c sonicCodec) NewDecoder(r io.Reader) ginjson.Decoder { return c.API.NewDecoder(r) }
