package servertest

import (
	"errors"
	"net"
	"testing"

	"github.com/gofiber/fiber/v3"

	"github.com/machjson/machjson/json"
)

func startFiber(tb testing.TB, with codec, limit int) string {
	var config fiber.Config
	switch with {
	case withMachjson:
		config.JSONEncoder, config.JSONDecoder = json.Marshal, json.Unmarshal
	case withSonic:
		config.JSONEncoder, config.JSONDecoder = sonicStd.Marshal, sonicStd.Unmarshal
	}
	config.BodyLimit = limit
	app := fiber.New(config)
	app.Post("/*", func(c fiber.Ctx) error {
		var o order
		if err := c.Bind().JSON(&o); err != nil {
			if failure, ok := errors.AsType[*fiber.BindError](err); ok {
				c.Set(errorHeader, failure.Field)
			}
			return fiber.NewError(fiber.StatusBadRequest, err.Error())
		}
		if c.Path() == "/pretty" {
			clear(c.BodyRaw()) // fiber reuses the buffer, so nothing may point into it
		}
		return c.JSON(&o)
	})

	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		tb.Fatal(err)
	}
	stopped := make(chan error)
	go func() { stopped <- app.Listener(listener, fiber.ListenConfig{DisableStartupMessage: true}) }()
	tb.Cleanup(func() {
		if err := errors.Join(listener.Close(), <-stopped); err != nil {
			tb.Error(err)
		}
	})
	return listener.Addr().String()
}
