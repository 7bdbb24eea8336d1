package machecho_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/labstack/echo/v4"

	machecho "github.com/machjson/machjson/contrib/echov4"
)

func Example() {
	e := echo.New()
	e.JSONSerializer = machecho.Serializer{}
	e.GET("/", func(c echo.Context) error { return c.JSON(http.StatusOK, []string{"echo", "v4"}) })

	response := httptest.NewRecorder()
	e.ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/", nil))
	fmt.Println(response.Body)
	// Output: ["echo","v4"]
}
