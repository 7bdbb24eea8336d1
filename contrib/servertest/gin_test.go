package servertest

import (
	"net/http"
	"testing"

	"github.com/gin-gonic/gin"
	ginjson "github.com/gin-gonic/gin/codec/json"

	machgin "github.com/machjson/machjson/contrib/gin"
)

func startGin(tb testing.TB, with codec, limit int) string {
	before := ginjson.API
	tb.Cleanup(func() { ginjson.API = before })
	switch with {
	case withMachjson:
		machgin.Install()
	case withSonic:
		ginjson.API = sonicStd
	}

	gin.SetMode(gin.ReleaseMode)
	router := gin.New()
	route := func(path string, render func(*gin.Context, int, any)) {
		router.POST(path, func(c *gin.Context) {
			c.Request.Body = http.MaxBytesReader(c.Writer, c.Request.Body, int64(limit))
			var o order
			if err := c.BindJSON(&o); err != nil { // which also sets the status
				_, _ = c.Writer.WriteString(err.Error())
				return
			}
			render(c, http.StatusOK, &o)
		})
	}
	route("/", (*gin.Context).JSON)
	route("/pretty", (*gin.Context).IndentedJSON)
	route("/pure", (*gin.Context).PureJSON)
	router.POST("/form", func(c *gin.Context) {
		var form struct {
			Item item `form:"item"`
		}
		if c.BindQuery(&form) == nil {
			c.JSON(http.StatusOK, form)
		}
	})
	return serve(tb, router)
}
