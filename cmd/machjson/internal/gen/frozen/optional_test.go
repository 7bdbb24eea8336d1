package frozen

import "github.com/machjson/machjson"

// Partial is from a later release of the generator, which codes a machjson.Optional itself.
// It stands in a test file, because importing that type links the engines, which this package must not.
//
//easyjson:json
type Partial struct{ Field machjson.Optional[int] }
