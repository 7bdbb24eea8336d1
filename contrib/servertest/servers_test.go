package servertest

import (
	"bufio"
	"bytes"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

type codec string

const (
	withDefault  codec = "default"
	withSonic    codec = "sonic"
	withMachjson codec = "machjson"
)

// errorHeader shows what a handler learns about an error where the body does not.
const errorHeader = "Bind-Error"

// start serves on loopback until the test ends, and refuses bodies of more than limit bytes.
// gin's codec is global, so only one server may run at a time.
var frameworks = []struct {
	name  string
	start func(tb testing.TB, with codec, limit int) (address string)
}{
	{"gin", startGin}, {"echo5", startEcho5}, {"echo4", startEcho4}, {"fiber", startFiber}, {"http", startHTTP},
}

func serve(tb testing.TB, handler http.Handler) (address string) {
	server := httptest.NewServer(handler)
	tb.Cleanup(server.Close)
	return server.Listener.Addr().String()
}

// post returns a request as bytes. Sent in one write, it cannot be cut off by an early refusal.
func post(tb testing.TB, path, body string, chunked bool) []byte {
	request := httptest.NewRequest(http.MethodPost, "http://localhost"+path, strings.NewReader(body))
	request.Header.Set("Content-Type", "application/json")
	if chunked {
		request.ContentLength = -1
	}
	var wire bytes.Buffer
	if err := request.Write(&wire); err != nil {
		tb.Fatal(err)
	}
	return wire.Bytes()
}

type client struct {
	net.Conn
	replies *bufio.Reader
}

func dial(address string) (*client, error) {
	conn, err := net.Dial("tcp", address)
	if err != nil {
		return nil, err
	}
	return &client{conn, bufio.NewReaderSize(conn, 64<<10)}, nil
}

func (c *client) exchange(request []byte, body io.Writer) (status int, header http.Header, err error) {
	if _, err := c.Write(request); err != nil {
		return 0, nil, err
	}
	response, err := http.ReadResponse(c.replies, nil)
	if err != nil {
		return 0, nil, err
	}
	defer func() { _ = response.Body.Close() }()
	_, err = io.Copy(body, response.Body)
	return response.StatusCode, response.Header, err
}
