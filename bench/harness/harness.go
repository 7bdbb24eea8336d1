// Package harness is what the programs of bench share: the race, its results, and the way to other
// modules' files. A measurement is of no use after any error, so each ends the program.
package harness

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// LiveHeap stands for a real program's heap; without it the collector runs almost constantly.
var LiveHeap = make([]byte, 16<<20)

func init() { log.SetFlags(0) }

// Check ends the program if there is an error.
func Check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// Must is Check for a call with a result.
func Must[T any](v T, err error) T {
	Check(err)
	return v
}

// Run runs a command line with some more environment variables, and returns its output.
func Run(env []string, line ...string) []byte {
	command := exec.Command(line[0], line[1:]...)
	command.Env, command.Stderr = append(os.Environ(), env...), os.Stderr
	output, err := command.Output()
	if err != nil {
		log.Fatalf("%s: %v", strings.Join(line, " "), err)
	}
	return output
}

// Parse returns the value of a JSON text.
func Parse[T any](text []byte) (v T) {
	Check(json.Unmarshal(text, &v))
	return v
}

// ModuleFile returns a file of another module, unpacked. Such documents belong to their authors, and are
// not copied into this project. A module that go.mod does not require must be given with its version.
func ModuleFile(module, name string) []byte {
	folder := "."
	if strings.Contains(module, "@") {
		folder = os.TempDir() // so that go.sum gains no line
	}
	found := Parse[struct{ Dir string }](Run(nil, "go", "-C", folder, "mod", "download", "-json", module))
	data := Must(os.ReadFile(filepath.Join(found.Dir, name)))
	if strings.HasSuffix(name, ".gz") {
		return Must(io.ReadAll(Must(gzip.NewReader(bytes.NewReader(data)))))
	}
	return data
}
