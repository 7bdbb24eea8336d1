// Package machecho makes echo v5 read and write JSON with machjson. Responses and errors stay
// those of echo's default serializer. For echo v4, see the module contrib/echov4.
package machecho

import (
	"bytes"
	"io"
	"math"
	"sync"

	"github.com/labstack/echo/v5"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/json"
)

// Serializer is machjson as an [echo.JSONSerializer]. The zero value uses package json.
type Serializer struct {
	// API, if it is set, is used in place of package json, with its own options, rules and errors.
	API machjson.API
}

// Serialize writes v and a newline to the response.
func (s Serializer) Serialize(c *echo.Context, v any, indent string) error {
	encoder := s.newEncoder(c.Response())
	encoder.SetIndent("", indent)
	return encoder.Encode(v)
}

func (s Serializer) newEncoder(w io.Writer) machjson.Encoder {
	if s.API != nil {
		return s.API.NewEncoder(w)
	}
	return json.NewEncoder(w)
}

// Deserialize stores the request's body, which must be exactly one value, in what v points to.
// A failure is [echo.ErrBadRequest], unless reading fails with a status of its own.
func (s Serializer) Deserialize(c *echo.Context, v any) error {
	body := bodies.Get().(*bytes.Buffer)
	defer release(body)
	_, err := body.ReadFrom(s.bounded(c.Request().Body))
	if err == nil {
		err = s.unmarshal(body.Bytes(), v)
	} else if echo.StatusCode(err) != 0 {
		return err
	}
	if err != nil {
		return echo.ErrBadRequest.Wrap(err)
	}
	return nil
}

// bounded ends a body as soon as it is long enough for unmarshal to refuse it.
func (s Serializer) bounded(body io.Reader) io.Reader {
	if s.API == nil {
		return body
	}
	limit := machjson.Bounded{API: s.API}.Limit()
	return io.LimitReader(body, int64(min(limit, math.MaxInt-1))+1)
}

func (s Serializer) unmarshal(data []byte, v any) error {
	if s.API != nil {
		return machjson.Bounded{API: s.API}.Unmarshal(data, v)
	}
	return json.Unmarshal(data, v)
}

var bodies = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// release drops large buffers, so that one request cannot tie up memory.
func release(body *bytes.Buffer) {
	const largestKept = 256 << 10
	if body.Reset(); body.Cap() <= largestKept {
		bodies.Put(body)
	}
}
