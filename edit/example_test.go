package edit_test

import (
	"errors"
	"fmt"

	"github.com/machjson/machjson/edit"
)

func Example() {
	edits := edit.New(
		edit.At("model").Set("small"),
		edit.At("limit").Default(512),
		edit.At("messages", edit.Each, "name").Delete(),
		edit.At(edit.Deep, "api_key").Replace("***"),
		edit.At("user").Rename("owner"),
	)
	out, err := edits.Apply([]byte(`{"model": "large", "user": {"api_key": "k-1"}, "messages": [{"name": "ada", "text": "hi"}]}`))
	fmt.Println(string(out), err)
	// Output: {"model": "small", "owner": {"api_key": "***"}, "messages": [{"text": "hi"}],"limit":512} <nil>
}

func ExampleMergePatch() {
	out, err := edit.MergePatch([]byte(`{"size": 1.50, "draft": true}`), []byte(`{"draft":null,"tags":["new"]}`))
	fmt.Println(string(out), err)
	// Output: {"size": 1.50, "tags":["new"]} <nil>
}

func ExamplePatch() {
	_, err := edit.Patch([]byte(`{"version": 4, "tags": []}`), []byte(`[
		{"op": "add", "path": "/tags/-", "value": "new"},
		{"op": "test", "path": "/version", "value": 3}
	]`))
	fmt.Println(err, errors.Is(err, edit.ErrTestFailed))
	// Output: operation 1: test "/version": the document has a different value true
}
