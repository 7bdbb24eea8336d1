package servertest

import (
	"net/http"
	"strconv"
	"testing"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	machecho "github.com/machjson/machjson/contrib/echov4"
)

func startEcho4(tb testing.TB, with codec, limit int) string {
	e := echo.New()
	switch with {
	case withMachjson:
		e.JSONSerializer = machecho.Serializer{}
	case withSonic:
		e.JSONSerializer = sonicEcho4{}
	}
	e.Use(middleware.BodyLimit(strconv.Itoa(limit)))
	for path, indent := range map[string]string{"/": "", "/pretty": "  "} {
		e.POST(path, func(c echo.Context) error {
			var o order
			if err := c.Bind(&o); err != nil {
				c.Response().Header().Set(errorHeader, err.Error())
				return err
			}
			return c.JSONPretty(http.StatusOK, &o, indent)
		})
	}
	return serve(tb, e)
}

type sonicEcho4 struct{}

func (sonicEcho4) Serialize(c echo.Context, v any, _ string) error {
	return sonicStd.NewEncoder(c.Response()).Encode(v)
}

func (sonicEcho4) Deserialize(c echo.Context, v any) error {
	return sonicStd.NewDecoder(c.Request().Body).Decode(v)
}
