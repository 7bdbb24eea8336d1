package main

import (
	std "encoding/json"

	"github.com/machjson/machjson/bench/model"
	"github.com/machjson/machjson/json"
)

// indenters race MarshalIndent, which sonic leaves to encoding/json.
func indenters(p payload) (size int, ks []contender) {
	var v any
	for name, marshal := range map[string]func(any, string, string) ([]byte, error){product: json.MarshalIndent, "std": std.MarshalIndent} {
		ks = append(ks, contender{name,
			func() error { _, err := marshal(v, "", "  "); return err },
			func() error {
				v = decoded(p.data, model.New[p.name]())
				got, err := marshal(v, "", "  ")
				return same(got, must(std.MarshalIndent(v, "", "  ")), err)
			}})
	}
	return len(compact(p)), ks
}
