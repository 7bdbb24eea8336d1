// This file says which packages are JSON libraries.

package reach

import (
	"slices"
	"strings"

	"github.com/machjson/machjson/cmd/machjson/internal/gowrap"
)

// A standing says whether a library runs on machjson.
type standing int

const (
	unreached standing = iota
	hooked             // it does under "machjson go"
	imported           // it is machjson
	leaning            // it hands much or all of its work to a hooked library
)

// A library is a tree of packages that reads or writes JSON.
type library struct {
	path     string // that of the tree's root, which also names the library
	also     string // the root of a second tree, if there is one
	standing standing
	note     string

	// forwardsWith names a file of the library's. A build that has it uses the standard packages instead.
	forwardsWith string

	// isCopy says that the library was told by a copied file, beside which there may be any other code.
	isCopy bool

	// serves, unless it is nil, tells the names whose use runs on machjson from the rest, such as types.
	serves func(name string) bool
}

const (
	machjsonPath = "github.com/machjson/machjson"

	logs   = "It writes JSON itself, and gives encoding/json only values of types that it does not know."
	jsonpb = "It parses through encoding/json, and does the rest itself."
)

// known is searched in order, so a tree comes before one that it lies in.
var known = []library{
	{path: machjsonPath, standing: imported, serves: func(name string) bool { return !strings.HasPrefix(name, "Backend") }},
	{path: "encoding/json/jsontext"},
	standard("encoding/json/v2"),
	standard("encoding/json"),
	{path: "sigs.k8s.io/json", standing: hooked},

	{path: "github.com/aws/aws-sdk-go", note: "The AWS SDK v1 codes requests and responses with its jsonutil.\nencoding/json does a small part of that work, so it gains next to nothing."},
	{path: "github.com/aws/aws-sdk-go-v2", also: "github.com/aws/smithy-go", note: "The AWS SDK v2 codes requests and responses with smithy, and gains nothing.\nOnly its older versions parse through encoding/json first, and gain a little."},

	{path: "google.golang.org/protobuf/encoding/protojson"},
	{path: "github.com/golang/protobuf/jsonpb", standing: leaning, note: jsonpb},
	{path: "github.com/gogo/protobuf/jsonpb", standing: leaning, note: jsonpb},

	{path: "github.com/bytedance/sonic", forwardsWith: "compat.go"},
	{path: "github.com/goccy/go-json"},
	{path: "github.com/json-iterator/go"},
	{path: "github.com/mailru/easyjson"},
	{path: "github.com/tidwall/gjson"},
	{path: "github.com/tidwall/sjson"},

	{path: "github.com/go-json-experiment/json/jsontext"},
	{path: "github.com/go-json-experiment/json", forwardsWith: "alias.go"},
	{path: "github.com/pquerna/ffjson", standing: leaning, note: "It gives encoding/json the types for which it has generated no code."},
	{path: "github.com/ugorji/go/codec", note: "It may be there only for MessagePack or CBOR."},
	{path: "github.com/buger/jsonparser"},
	{path: "github.com/francoispqt/gojay"},
	{path: "github.com/go-faster/jx"},
	{path: "github.com/minio/simdjson-go"},
	{path: "github.com/ohler55/ojg"},
	{path: "github.com/segmentio/encoding/json"},
	{path: "github.com/valyala/fastjson"},
	{path: "github.com/wI2L/jettison"},
	{path: "go.elastic.co/fastjson"},

	{path: "github.com/rs/zerolog", note: logs},
	{path: "go.uber.org/zap", note: logs},
}

func standard(path string) library {
	return library{path: path, standing: hooked, serves: func(name string) bool { return gowrap.IsHooked(path, name) }}
}

// callsInPassing reports whether a package is known to call encoding/json only for odd jobs. Nearly
// every service has some of these, so they would make every program seem to gain.
func callsInPassing(p *gowrap.Package) bool {
	return p.IsStandard && p.Path != "net/rpc/jsonrpc" ||
		within(p.Path, "google.golang.org/protobuf", "github.com/golang/protobuf/proto", "github.com/gogo/protobuf/proto")
}

func within(path string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return strings.HasPrefix(path+"/", root+"/") })
}

func (l library) has(p *gowrap.Package) bool { return within(p.Path, l.path, l.also) }

// signs tell the libraries that go by many paths: one of their files, and some text in it.
var signs = []struct {
	file, text string
	below      string // the way from the library's root to the package that has the file
	library
}{
	{"registry.go", "func RegisterUnion", "/internal/apijson", library{note: "An SDK made by Stainless codes requests and responses with its internal/apijson.\nencoding/json does a small part of that work, so it gains a little."}},
	{"scanner.go", "func stateBeginValue(", "", library{isCopy: true, note: "It has a copy of encoding/json's code."}},
	{"arshal_default.go", "func makeDefaultArshaler(", "", library{isCopy: true, note: "It has a copy of encoding/json/v2's code."}},
}

// recognise returns the libraries that their source gives away. SDKs come first, since they may hold a copy too.
func recognise(b *gowrap.Build, packages []*gowrap.Package) (found []library, err error) {
	for _, sign := range signs {
		for _, p := range packages {
			root, isInPlace := strings.CutSuffix(p.Path, sign.below)
			if !isInPlace || !slices.Contains(p.Files, sign.file) {
				continue
			}
			_, text, err := b.Source(p, sign.file)
			if err != nil {
				return nil, err
			}
			if strings.Contains(text, sign.text) {
				sign.path = root
				found = append(found, sign.library)
			}
		}
	}
	return found, nil
}
