package machgin

import (
	"io"

	ginjson "github.com/gin-gonic/gin/codec/json"

	"github.com/machjson/machjson"
)

// InstallAPI is [Install] for a frozen [machjson.Config], with its own options, rules and errors.
// It changes only gin's codec: other users of JSON in the process never see those rules.
func InstallAPI(api machjson.API) { ginjson.API = frozenCodec{machjson.Bounded{API: api}} }

// A frozenCodec gives the encoders and decoders of an API the types that gin asks for.
type frozenCodec struct{ machjson.API }

func (c frozenCodec) NewEncoder(w io.Writer) ginjson.Encoder { return c.API.NewEncoder(w) }
func (c frozenCodec) NewDecoder(r io.Reader) ginjson.Decoder { return c.API.NewDecoder(r) }
