//go:build generated

package main

import (
	peer "github.com/mailru/easyjson"

	"github.com/machjson/machjson/bench/easymodel"
	"github.com/machjson/machjson/bench/genmodel"
	"github.com/machjson/machjson/easyjson"
)

func init() {
	codecs = append(codecs,
		codec{"easyjson", "gen", easymodel.New,
			func(v any) ([]byte, error) { return peer.Marshal(v.(peer.Marshaler)) },
			func(p payload, v any) error { return peer.Unmarshal(p.data, v.(peer.Unmarshaler)) }},
		codec{product, "gen", genmodel.New,
			func(v any) ([]byte, error) { return easyjson.Marshal(v.(easyjson.Marshaler)) },
			func(p payload, v any) error { return easyjson.Unmarshal(p.data, v.(easyjson.Unmarshaler)) }},
	)
}
