package frozen

import "github.com/machjson/machjson"

// Partial is from a later release of the generator, which codes a machjson.Optional itself.
//
//easyjson:json
type Partial struct{ Field machjson.Optional[int] }
