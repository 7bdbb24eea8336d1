package machecho_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/labstack/echo/v5"

	machecho "github.com/machjson/machjson/contrib/echo"
)

func Example() {
	e := echo.New()
	e.JSONSerializer = machecho.Serializer{}
	e.GET("/", func(c *echo.Context) error { return c.JSON(http.StatusOK, []string{"echo", "v5"}) })

	response := httptest.NewRecorder()
	e.ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/", nil))
	fmt.Println(response.Body)
	// Output: ["echo","v5"]
}
