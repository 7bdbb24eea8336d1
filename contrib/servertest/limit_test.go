package servertest

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/gin-gonic/gin"
	"github.com/gofiber/fiber/v3"
	"github.com/gofiber/fiber/v3/middleware/adaptor"

	"github.com/machjson/machjson"
)

func fiberWith(_ *testing.T, api machjson.API) http.Handler {
	app := fiber.New(fiber.Config{JSONEncoder: api.Marshal, JSONDecoder: machjson.Bounded{API: api}.Unmarshal})
	app.Post("/", func(c fiber.Ctx) error {
		var b booking
		if err := c.Bind().JSON(&b); err != nil {
			return fiber.NewError(fiber.StatusBadRequest, err.Error())
		}
		return c.JSON(b)
	})
	return adaptor.FiberApp(app)
}

func bodyOfLength(n int) string {
	return `{"note":"` + strings.Repeat("x", n-len(`{"note":""}`)) + `"}`
}

func postTo(handler http.Handler, target string, body io.Reader) *httptest.ResponseRecorder {
	request, reply := httptest.NewRequest(http.MethodPost, target, body), httptest.NewRecorder()
	request.Header.Set("Content-Type", "application/json")
	handler.ServeHTTP(reply, request)
	return reply
}

func expectRefusal(t *testing.T, reply *httptest.ResponseRecorder, refused bool) {
	t.Helper()
	if refused != (reply.Code == http.StatusBadRequest) || refused != strings.Contains(reply.Body.String(), "MaxValueBytes (100)") {
		t.Errorf("got %d %s, but a refusal is due: %v", reply.Code, reply.Body, refused)
	}
}

func TestAdaptersKeepToMaxValueBytes(t *testing.T) {
	for name, handlerWith := range map[string]func(*testing.T, machjson.API) http.Handler{
		"gin": ginWith, "echo5": echo5With, "echo4": echo4With, "fiber": fiberWith,
	} {
		t.Run(name, func(t *testing.T) {
			handler := handlerWith(t, machjson.Config{MaxValueBytes: 100}.Froze())
			expectRefusal(t, postTo(handler, "/", strings.NewReader(bodyOfLength(100))), false)
			expectRefusal(t, postTo(handler, "/", strings.NewReader(bodyOfLength(101))), true)
			huge := strings.NewReader(bodyOfLength(2 << 20))
			expectRefusal(t, postTo(handler, "/", huge), true)
			if huge.Len() < 1<<20 && name != "fiber" { // which reads the body before any codec is asked
				t.Errorf("only %d bytes were left unread", huge.Len())
			}

			handler = handlerWith(t, machjson.Config{MaxValueBytes: -1}.Froze())
			expectRefusal(t, postTo(handler, "/", strings.NewReader(bodyOfLength(2<<20))), false)
		})
	}
}

func TestGinKeepsToMaxValueBytesOutsideStreams(t *testing.T) {
	router := ginWith(t, machjson.Config{MaxValueBytes: 100}.Froze()).(*gin.Engine)
	for path, bind := range map[string]func(*gin.Context, any) error{
		"/bytes": (*gin.Context).ShouldBindBodyWithJSON, "/query": (*gin.Context).ShouldBindQuery,
	} {
		router.POST(path, func(c *gin.Context) {
			if err := bind(c, new(struct{ Booking booking })); err != nil {
				c.String(http.StatusBadRequest, "%v", err)
			}
		})
		for _, length := range []int{100, 101} {
			text := bodyOfLength(length)
			expectRefusal(t, postTo(router, path+"?Booking="+url.QueryEscape(text), strings.NewReader(text)), length > 100)
		}
	}
}
