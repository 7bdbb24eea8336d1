// Package machecho makes echo v4 read and write JSON with machjson. Responses and errors stay
// those of echo's default serializer. For echo v5, see the module contrib/echo.
package machecho

import (
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/machjson/machjson/json"
)

// Serializer is machjson's json package as an [echo.JSONSerializer].
type Serializer struct{}

// Serialize writes v and a newline to the response.
func (Serializer) Serialize(c echo.Context, v any, indent string) error {
	encoder := json.NewEncoder(c.Response())
	encoder.SetIndent("", indent)
	return encoder.Encode(v)
}

// Deserialize stores the first value of the request's body in what v points to. Bad syntax and
// mismatched types give an [echo.HTTPError] in echo's own words, because clients see them.
func (Serializer) Deserialize(c echo.Context, v any) error {
	err := json.NewDecoder(c.Request().Body).Decode(v)
	var message string
	switch e := err.(type) { //nolint:errorlint // echo leaves wrapped errors alone too
	case *json.SyntaxError:
		message = fmt.Sprintf("Syntax error: offset=%d, error=%s", e.Offset, e)
	case *json.UnmarshalTypeError:
		message = fmt.Sprintf("Unmarshal type error: expected=%v, got=%s, field=%s, offset=%d", e.Type, e.Value, e.Field, e.Offset)
	default:
		return err
	}
	return &echo.HTTPError{Code: http.StatusBadRequest, Message: message, Internal: err}
}
