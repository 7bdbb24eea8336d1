package main

import (
	"io"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/ast"
	"github.com/machjson/machjson/bench/model"
	"github.com/machjson/machjson/json"
)

func addOurs() {
	std, fast := machjson.ConfigStd, machjson.ConfigFastest
	standard := codec{product, "std", model.New, std.Marshal, fromBytes(std.Unmarshal)}
	stream := streamer{product,
		func(r io.Reader) decoder { return std.NewDecoder(r) },
		func(w io.Writer) encoder { return std.NewEncoder(w) }}
	if *dropIn {
		standard.marshal, standard.unmarshal = json.Marshal, fromBytes(json.Unmarshal)
		stream.newDecoder = func(r io.Reader) decoder { return json.NewDecoder(r) }
		stream.newEncoder = func(w io.Writer) encoder { return json.NewEncoder(w) }
	}
	codecs = append(codecs, standard, codec{product, "fast", model.New, fast.Marshal, fromString(fast.UnmarshalFromString)})
	streamers = append(streamers, stream)
	tools = append(tools, tool{name: product,
		valid: func(p payload) bool { return machjson.Valid(p.data) },
		get: func(p payload, at path) (string, error) {
			node, err := machjson.GetFromString(p.text, at.steps...)
			if err != nil {
				return "", err
			}
			return node.Raw()
		},
		set: func(p payload, at path) ([]byte, error) {
			return machjson.SetRaw(p.data, []byte("42"), at.steps...)
		},
		load: func(p payload) (int, error) {
			root := ast.NewRaw(p.text)
			if err := walkOurs(&root); err != nil {
				return 0, err
			}
			return root.Len()
		}})
}

// walkOurs is walkSonic for our tree. One generic function would make both allocate a closure for each node.
func walkOurs(n *ast.Node) (err error) {
	if t := n.TypeSafe(); t != ast.V_OBJECT && t != ast.V_ARRAY {
		return n.Check()
	}
	if failed := n.ForEach(func(_ ast.Sequence, child *ast.Node) bool {
		err = walkOurs(child)
		return err == nil
	}); failed != nil {
		return failed
	}
	return err
}
