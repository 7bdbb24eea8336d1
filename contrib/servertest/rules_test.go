package servertest

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/gin-gonic/gin"
	ginjson "github.com/gin-gonic/gin/codec/json"
	echo4 "github.com/labstack/echo/v4"
	echo5 "github.com/labstack/echo/v5"

	"github.com/machjson/machjson"
	machecho5 "github.com/machjson/machjson/contrib/echo"
	machecho4 "github.com/machjson/machjson/contrib/echov4"
	machgin "github.com/machjson/machjson/contrib/gin"
	"github.com/machjson/machjson/rule"
)

//nolint:staticcheck // it does not know the option required
type booking struct {
	GuestID int64 `json:",required"`
	Arrival time.Time
}

// Each of these handlers binds a booking and sends it back: compact at /, and indented at /pretty.
// A refusal has the error's text in its body.

func ginWith(t *testing.T, api machjson.API) http.Handler {
	before := ginjson.API
	t.Cleanup(func() { ginjson.API = before })
	machgin.InstallAPI(api)
	gin.SetMode(gin.ReleaseMode)
	router := gin.New()
	for path, render := range map[string]func(*gin.Context, int, any){"/": (*gin.Context).PureJSON, "/pretty": (*gin.Context).IndentedJSON} {
		router.POST(path, func(c *gin.Context) {
			var b booking
			if err := c.BindJSON(&b); err != nil {
				_, _ = c.Writer.WriteString(err.Error())
				return
			}
			render(c, http.StatusOK, b)
		})
	}
	return router
}

var indents = map[string]string{"/": "", "/pretty": "    "}

func echo5With(_ *testing.T, api machjson.API) http.Handler {
	e := echo5.New()
	e.JSONSerializer = machecho5.Serializer{API: api}
	for path, indent := range indents {
		e.POST(path, func(c *echo5.Context) error {
			var b booking
			if err := c.Bind(&b); err != nil {
				return c.String(echo5.StatusCode(err), err.Error())
			}
			return c.JSONPretty(http.StatusOK, b, indent)
		})
	}
	return e
}

func echo4With(_ *testing.T, api machjson.API) http.Handler {
	e := echo4.New()
	e.JSONSerializer = machecho4.Serializer{API: api}
	for path, indent := range indents {
		e.POST(path, func(c echo4.Context) error {
			var b booking
			if err := c.Bind(&b); err != nil {
				return err
			}
			return c.JSONPretty(http.StatusOK, b, indent)
		})
	}
	return e
}

func TestHandlersGetEveryError(t *testing.T) {
	api := machjson.Config{Rules: rule.New(rule.AllErrors(), rule.RequiredFields())}.Froze()
	var bindErr error
	before := ginjson.API
	t.Cleanup(func() { ginjson.API = before })
	machgin.InstallAPI(api)
	gin.SetMode(gin.ReleaseMode)
	router, five, four := gin.New(), echo5.New(), echo4.New()
	five.JSONSerializer, four.JSONSerializer = machecho5.Serializer{API: api}, machecho4.Serializer{API: api}
	router.POST("/", func(c *gin.Context) { bindErr = c.ShouldBindJSON(new(booking)) })
	five.POST("/", func(c *echo5.Context) error { bindErr = c.Bind(new(booking)); return nil })
	four.POST("/", func(c echo4.Context) error { bindErr = c.Bind(new(booking)); return nil })
	for name, handler := range map[string]http.Handler{"gin": router, "echo5": five, "echo4": four} {
		request := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(`{"Arrival":"soon"}`))
		request.Header.Set("Content-Type", "application/json")
		bindErr = nil
		handler.ServeHTTP(httptest.NewRecorder(), request)
		if all, _ := errors.AsType[rule.Errors](bindErr); len(all) != 2 || all[0].Pointer != "/Arrival" || all[1].Pointer != "/GuestID" {
			t.Errorf("%s: got %v", name, bindErr)
		}
	}
}

func TestAdaptersFollowRules(t *testing.T) {
	api := machjson.Config{Rules: rule.New(
		rule.Names(rule.SnakeCase), rule.QuoteInt64(), rule.TimeLayout(time.DateOnly), rule.RequiredFields(), rule.RejectDuplicateKeys(),
	)}.Froze()
	const good = `{"guest_id":7,"arrival":"2027-03-14"}`
	cases := []struct {
		path, body string
		status     int
		want       string
	}{
		{"/", good, http.StatusOK, `{"guest_id":"7","arrival":"2027-03-14"}`},
		{"/pretty", good, http.StatusOK, "{\n    \"guest_id\": \"7\",\n    \"arrival\": \"2027-03-14\"\n}"},
		{"/", `{"arrival":"2027-03-14"}`, http.StatusBadRequest, "required field"},
		{"/", `{"guest_id":7,"guest_id":8}`, http.StatusBadRequest, "duplicate"},
		{"/", `{"guest_id":7,"arrival":"soon"}`, http.StatusBadRequest, "arrival"},
		{"/", `{"guest_id":7,}`, http.StatusBadRequest, "Syntax error"},
	}
	for name, handlerWith := range map[string]func(*testing.T, machjson.API) http.Handler{"gin": ginWith, "echo5": echo5With, "echo4": echo4With} {
		t.Run(name, func(t *testing.T) {
			handler := handlerWith(t, api)
			for _, c := range cases {
				request, reply := httptest.NewRequest(http.MethodPost, c.path, strings.NewReader(c.body)), httptest.NewRecorder()
				request.Header.Set("Content-Type", "application/json")
				handler.ServeHTTP(reply, request)
				if reply.Code != c.status || !strings.Contains(reply.Body.String(), c.want) {
					t.Errorf("%s: got %d %s, want %d with %s", c.body, reply.Code, reply.Body, c.status, c.want)
				}
			}
		})
	}
}
