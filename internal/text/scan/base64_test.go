package scan

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/machjson/machjson/internal/testkit/guardpage"
)

func compareBase64(t *testing.T, dst, text []byte) {
	t.Helper()
	got, gotErr := DecodeBase64(dst, text)
	want, wantErr := base64.StdEncoding.AppendDecode(nil, text)
	if fmt.Sprint(gotErr) != fmt.Sprint(wantErr) || !bytes.Equal(got, want) {
		t.Fatalf("%q: got %x, %v; want %x, %v", text, got, gotErr, want, wantErr)
	}
}

func TestDecodeBase64(t *testing.T) {
	data := make([]byte, 2*pieceSize)
	for i := range data {
		data[i] = byte(i*i>>3 + i)
	}
	in, out := guardpage.New(t, 4096), guardpage.New(t, 4096)
	for n := range 200 {
		compareBase64(t, out.AtEnd(make([]byte, n))[:0], in.AtEnd(base64.StdEncoding.AppendEncode(nil, data[:n])))
	}
	compareBase64(t, nil, base64.StdEncoding.AppendEncode(nil, data))
	for at := range 72 {
		for c := range 256 {
			text := base64.StdEncoding.AppendEncode(nil, data[:54])
			text[at] = byte(c)
			compareBase64(t, nil, text)
		}
	}
}

// Each length ends in another mix of blocks, overlap, groups and padding.
func TestDecodeBase64WithAnOddByteAnywhere(t *testing.T) {
	data := make([]byte, 110)
	for i := range data {
		data[i] = byte(i*i>>1 + 251)
	}
	in := guardpage.New(t, 4096)
	eachTier(t, func(t *testing.T) {
		for n := range data {
			text := base64.StdEncoding.AppendEncode(nil, data[:n])
			for at, letter := range text {
				compareBase64(t, nil, in.AtEnd(text[:at]))
				for _, odd := range []byte("=\n-\xc1") {
					text[at] = odd
					compareBase64(t, nil, in.AtStart(text))
					text[at] = letter
					compareBase64(t, nil, slices.Insert(slices.Clone(text), at+1, odd))
				}
			}
		}
	})
}

func TestDecodeBase64AppendsInPlace(t *testing.T) {
	eachTier(t, func(t *testing.T) {
		for n := range 150 {
			data, room := bytes.Repeat([]byte{0xfb}, n), bytes.Repeat([]byte("x"), n+8)
			got, err := DecodeBase64(room[:2], base64.StdEncoding.AppendEncode(nil, data))
			if want := "xx" + string(data) + "xxxxxx"; err != nil || len(got) != 2+n || string(room) != want {
				t.Fatalf("%d bytes: got %d, %v, in %q", n, len(got), err, room)
			}
		}
	})
}

// The standard package would grow a result that is too small for it by one long copy, which holds up
// the garbage collector.
func TestDecodeBase64MakesRoomOnce(t *testing.T) {
	eachTier(t, func(t *testing.T) {
		for _, tail := range []string{"", "\n", "\r\n", "\n\n\n", "QQ==\r\n", "\r\nQQ==", "\r\nQUI="} {
			for groups := pieceSize - 1; groups <= pieceSize; groups++ {
				text := []byte(strings.Repeat("QUJD", groups) + tail)
				compareBase64(t, nil, text)
				if got, _ := DecodeBase64(nil, text); cap(got) > len(got)+2*base64Group {
					t.Errorf("with the tail %q, %d bytes have a capacity of %d", tail, len(got), cap(got))
				}
			}
		}
	})
}

func FuzzDecodeBase64(f *testing.F) {
	for _, seed := range []string{"", "QQ==", "QUI=\r\n", strings.Repeat("QUJD", 12) + "QQ=="} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) { compareBase64(t, nil, text) })
}
