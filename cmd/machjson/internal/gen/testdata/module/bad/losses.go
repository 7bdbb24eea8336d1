package bad

import (
	"io"

	"github.com/machjson/machjson/easyjson/opt"
)

//easyjson:skip
type Money struct{ Cents int }

func (Money) MarshalJSON() ([]byte, error) { return nil, nil }

type Losses struct {
	Money
	opt.Int
	io.Reader
	UserID int
	UserId int
}
