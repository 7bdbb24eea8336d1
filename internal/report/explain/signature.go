// This file recognises files in other formats by their first bytes.

package explain

import (
	"bytes"

	"github.com/machjson/machjson/internal/text/textfile"
)

const (
	decompress = " data, not JSON; decompress it first"
	unpack     = " archive, not JSON; unpack it first"
)

// signatures are the bytes by which common formats identify themselves. JSON starts with none of them.
var signatures = []struct{ start, what string }{
	{"\x1f\x8b", "gzip" + decompress},
	{"\x28\xb5\x2f\xfd", "zstd" + decompress},
	{"\xfd7zXZ", "xz" + decompress},
	{"\x04\x22\x4d\x18", "LZ4" + decompress},
	{"\xff\x06\x00\x00", "Snappy" + decompress},
	{"BZh", "bzip2" + decompress},
	{"\x78\x01", "zlib" + decompress},
	{"\x78\x9c", "zlib" + decompress},
	{"\x78\xda", "zlib" + decompress},
	{"PK\x03\x04", "a zip" + unpack},
	{"7z\xbc\xaf", "a 7z" + unpack},
	{"PAR1", "a Parquet file, not JSON"},
	{"Obj\x01", "an Avro file, not JSON"},
	{"SQLite format 3", "an SQLite database, not JSON"},
	{"%PDF-", "a PDF document, not JSON"},
}

// Signature returns what is wrong with a file that starts with head, if that names its format, or else "".
func Signature(head []byte) string {
	for _, s := range signatures {
		if bytes.HasPrefix(head, []byte(s.start)) {
			return "this is " + s.what
		}
	}
	const tarMagicAt = 257
	if len(head) > tarMagicAt && head[tarMagicAt-1] == 0 && bytes.HasPrefix(head[tarMagicAt:], []byte("ustar")) {
		return "this is a tar" + unpack
	}
	if name := textfile.EncodingOf(head).Name; name != "" {
		return "the text is in " + name + ", and JSON must be in UTF-8"
	}
	return ""
}
