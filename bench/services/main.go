// Services does the JSON work of real services with one library, and times it when asked to. The
// program one folder up builds it twice, with "go build" and with "machjson go build", and has one
// process for each library take turns.
//
// It reads a harness.Request from each line of its input, and answers with a harness.Reply.
package main

import (
	"crypto/sha256"
	std "encoding/json"
	"fmt"
	"log"
	"os"
	"runtime"
	"time"

	"github.com/bytedance/sonic"
	goccy "github.com/goccy/go-json"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/bench/harness"
	"github.com/machjson/machjson/json"
)

// A library is what the service's own code calls. Its dependencies call encoding/json regardless.
type library struct {
	marshal   func(any) ([]byte, error)
	unmarshal func([]byte, any) error
}

var libraries = map[string]library{
	"std":      {std.Marshal, std.Unmarshal},
	"machjson": {json.Marshal, json.Unmarshal},
	"sonic":    {sonic.ConfigStd.Marshal, sonic.ConfigStd.Unmarshal},
	"goccy":    {goccy.Marshal, goccy.Unmarshal},
}

// A document is some JSON, and the type that its readers decode it into.
type document struct {
	name      string
	data      []byte
	newTarget func() any
}

// documents is filled in by the file that has the build tag "services". The tag keeps its many
// large dependencies out of ordinary builds of this module.
var documents []document

func main() {
	if len(os.Args) != 2 || libraries[os.Args[1]].marshal == nil || len(documents) == 0 {
		log.Fatal("run this through: go -C bench run . services")
	}
	l := libraries[os.Args[1]]
	replies := std.NewEncoder(os.Stdout)
	for requests := std.NewDecoder(os.Stdin); requests.More(); {
		var request harness.Request
		harness.Check(requests.Decode(&request))
		if request.Runs == 0 {
			harness.Check(replies.Encode(l.describe()))
		} else {
			harness.Check(replies.Encode(harness.Reply{Time: l.time(request)}))
		}
	}
	runtime.KeepAlive(harness.LiveHeap)
}

func (l library) describe() harness.Reply {
	backend := machjson.Backend()
	reply := harness.Reply{Backend: backend.String(), Everywhere: backend.Everywhere}
	for _, d := range documents {
		reply.Documents = append(reply.Documents, harness.Document{Name: d.name, Size: len(d.data), Outcome: l.roundTrip(d)})
	}
	return reply
}

// roundTrip returns a sum of what the library writes of what it has read, or the error.
func (l library) roundTrip(d document) string {
	target := d.newTarget()
	err := l.unmarshal(d.data, target)
	if err != nil {
		return err.Error()
	}
	text, err := l.marshal(target)
	if err != nil {
		return err.Error()
	}
	return fmt.Sprintf("%x", sha256.Sum256(text))
}

func (l library) time(request harness.Request) time.Duration {
	d := documents[request.Document]
	value := d.newTarget()
	harness.Check(l.unmarshal(d.data, value))
	start := time.Now()
	for range request.Runs {
		if request.Job == "Encode" {
			harness.Must(l.marshal(value))
		} else {
			harness.Check(l.unmarshal(d.data, d.newTarget()))
		}
	}
	return time.Since(start)
}
