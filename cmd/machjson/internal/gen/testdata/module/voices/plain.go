package voices

import (
	"encoding/json"

	"github.com/machjson/machjson/easyjson"
)

// Cents has nothing to show but through its methods.
type Cents struct{ n int }

func (c Cents) MarshalJSON() ([]byte, error)     { return json.Marshal(c.n) }
func (c *Cents) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &c.n) }

// Caller's method calls the generated one, which must not call back.
type Caller struct{ N int }

func (c Caller) MarshalJSON() ([]byte, error) { return easyjson.Marshal(c) }

type Callers struct {
	Caller
	Price Cents
}
