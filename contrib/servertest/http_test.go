package servertest

import (
	stdjson "encoding/json"
	"errors"
	"io"
	"net/http"
	"testing"

	"github.com/machjson/machjson/json"
)

type (
	decodeFunc func(io.Reader, any) error
	encodeFunc func(io.Writer, any) error
)

func streamCodec(with codec) (decodeFunc, encodeFunc) {
	switch with {
	case withMachjson:
		return func(body io.Reader, v any) error { return json.NewDecoder(body).Decode(v) },
			func(w io.Writer, v any) error { return json.NewEncoder(w).Encode(v) }
	case withSonic:
		return func(body io.Reader, v any) error { return sonicStd.NewDecoder(body).Decode(v) },
			func(w io.Writer, v any) error { return sonicStd.NewEncoder(w).Encode(v) }
	}
	return func(body io.Reader, v any) error { return stdjson.NewDecoder(body).Decode(v) },
		func(w io.Writer, v any) error { return stdjson.NewEncoder(w).Encode(v) }
}

func startHTTP(tb testing.TB, with codec, limit int) string {
	decode, encode := streamCodec(with)
	return serve(tb, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var o order
		err := decode(http.MaxBytesReader(w, r.Body, int64(limit)), &o)
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			http.Error(w, err.Error(), http.StatusRequestEntityTooLarge)
		} else if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
		} else if err := encode(w, &o); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
		}
	}))
}
