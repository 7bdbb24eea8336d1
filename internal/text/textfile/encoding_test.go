package textfile

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/machjson/machjson/internal/testkit/engines"
)

func TestEveryEncodingGivesTheSameText(t *testing.T) {
	for _, want := range []string{"1", "12", `"語"`, `"🙂é` + strings.Repeat("🙂\uFFFD", 2000) + `"`} {
		for name, file := range engines.SavedAs(want) {
			e := EncodingOf(file)
			if got := e.Decode(file); string(got) != want || e.OffsetAfter(got) != len(file) {
				t.Errorf("%s: Decode gives %.20q, which ends at %d of %d", name, got, e.OffsetAfter(got), len(file))
			}
			for _, r := range []io.Reader{iotest.DataErrReader(bytes.NewReader(file)), iotest.OneByteReader(bytes.NewReader(file))} {
				if got, err := io.ReadAll(NewReader(r)); string(got) != want || err != nil {
					t.Errorf("%s: the reader gives %.20q, %v", name, got, err)
				}
			}
		}
	}
}

func TestOtherBytesPassUnchanged(t *testing.T) {
	for _, file := range []string{"", "\xe9", "\"\xe9\"", "\x00\x00\x00\x00{}", "\x00\x9a\x01\x02", "\xef\xbb"} {
		if got, err := io.ReadAll(NewReader(strings.NewReader(file))); string(got) != file || err != nil {
			t.Errorf("%q gives %q, %v", file, got, err)
		}
	}
}

// A TimeoutReader fails once, in its second read.
func TestAnErrorAtTheStartIsNotLost(t *testing.T) {
	r := iotest.TimeoutReader(iotest.OneByteReader(strings.NewReader("123")))
	if got, err := io.ReadAll(NewReader(r)); string(got) != "1" || !errors.Is(err, iotest.ErrTimeout) {
		t.Errorf("got %q, %v", got, err)
	}
}
