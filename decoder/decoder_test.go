package decoder_test

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/machjson/machjson/decoder"
	"github.com/machjson/machjson/internal/testkit/engines"
)

func TestDecoderGoesFromValueToValue(t *testing.T) {
	engines.Each(t, func(t *testing.T) {
		d := decoder.NewDecoder(` [1] ["x",2] [3`)
		var got []int
		if err := d.Decode(&got); err != nil || d.Pos() != 4 || d.CheckTrailings() == nil {
			t.Errorf("first: %v at %d", err, d.Pos())
		}
		if e, _ := errors.AsType[*decoder.MismatchTypeError](d.Decode(&got)); e == nil || e.Pos != 6 || d.Pos() != 12 || got[1] != 2 {
			t.Errorf("second: %v at %d", e, d.Pos())
		}
		if e, _ := errors.AsType[decoder.SyntaxError](d.Decode(&got)); e.Pos != 15 || len(got) != 2 {
			t.Errorf("third: %v, leaving %v", e, got)
		}
		d.Reset("7 ")
		d.UseInt64()
		var number any
		if err := errors.Join(d.Decode(&number), d.CheckTrailings()); err != nil || number != int64(7) {
			t.Errorf("after Reset: %#v, %v", number, err)
		}
	})
}

func TestSkip(t *testing.T) {
	if start, end := decoder.Skip([]byte(` [1] x`)); start != 1 || end != 4 {
		t.Errorf("got %d, %d", start, end)
	}
	if start, end := decoder.Skip([]byte(`[1,]`)); start >= 0 || end != 3 {
		t.Errorf("got %d, %d", start, end)
	}
}

func TestStreams(t *testing.T) {
	broken := errors.New("broken pipe")
	cases := []struct {
		text string
		end  error
		want []string
	}{
		{`[123] "x" [4]` + "\n", io.EOF, []string{"[123]", "Mismatch", "[4]", "EOF", "EOF"}},
		{`[1] [2`, io.EOF, []string{"[1]", "unexpected EOF", "unexpected EOF"}},
		{`[1] ]`, io.EOF, []string{"[1]", `"Syntax`, `"Syntax`}},
		{`[1] [2`, broken, []string{"[1]", "broken pipe"}},
		{`[1,2,3,4] [1,2,3,45] [1]`, io.EOF, []string{"[1 2 3 4]", "machjson: the value at offset 10 is longer than MaxValueBytes (9)", "machjson: the value"}},
	}
	engines.Each(t, func(t *testing.T) {
		for _, c := range cases {
			for _, split := range []func(io.Reader) io.Reader{iotest.OneByteReader, iotest.HalfReader, iotest.DataErrReader} {
				d := decoder.NewStreamDecoder(split(io.MultiReader(strings.NewReader(c.text), iotest.ErrReader(c.end))))
				d.SetMaxValueBytes(9)
				var got []string
				for range c.want {
					got = append(got, nextList(d))
				}
				if !slices.EqualFunc(got, c.want, strings.HasPrefix) {
					t.Errorf("%s: got %q", c.text, got)
				}
			}
		}
	})
}

// nextList returns the next value as a list of numbers, or the error.
func nextList(d *decoder.StreamDecoder) string {
	var list []int
	if err := d.Decode(&list); err != nil {
		return err.Error()
	}
	return fmt.Sprint(list)
}

func TestStreamNumberSplitAcrossReads(t *testing.T) {
	d := decoder.NewStreamDecoder(iotest.OneByteReader(strings.NewReader("123 rest")))
	var n int
	err := d.Decode(&n)
	rest, _ := io.ReadAll(d.Buffered())
	if err != nil || n != 123 || d.InputOffset() != 3 || string(rest) != " " || !d.More() {
		t.Errorf("got %d, %v at %d, with %q buffered", n, err, d.InputOffset(), rest)
	}
}

// A script gives one step for each read, and then its last for ever. A step is a string or an error.
type script []any

func (s *script) Read(p []byte) (int, error) {
	step := (*s)[0]
	if len(*s) > 1 {
		*s = (*s)[1:]
	}
	if err, failed := step.(error); failed {
		return 0, err
	}
	return copy(p, fmt.Sprint(step)), nil
}

func TestALoopOverMoreSeesEachErrorOnce(t *testing.T) {
	lost, late := errors.New("lost"), os.ErrDeadlineExceeded
	for _, c := range []struct {
		steps script
		want  []string
	}{
		{script{"[1] ", io.EOF}, []string{"[1]"}},
		{script{"[1] ", lost}, []string{"[1]", "lost"}},
		{script{"[1] [", lost, "2]", io.EOF}, []string{"[1]", "lost"}},
		{script{"[1] [", io.EOF}, []string{"[1]", "unexpected EOF"}},
		{script{"[1] ] [2]", io.EOF}, []string{"[1]", `"Syntax error`}},
		{script{"[1]", late}, []string{"[1]", "i/o timeout"}},
		{script{"[1]", late, "[2", late, "3]", io.EOF}, []string{"[1]", "i/o timeout", "i/o timeout", "[23]"}},
		{script{late, lost}, []string{"i/o timeout", "lost"}},
	} {
		var got []string
		for d := decoder.NewStreamDecoder(&c.steps); d.More() && len(got) < 9; {
			got = append(got, nextList(d))
		}
		if !slices.EqualFunc(got, c.want, strings.HasPrefix) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestReaderThatNeverProgresses(t *testing.T) {
	if err := decoder.NewStreamDecoder(idle{}).Decode(new(any)); !errors.Is(err, io.ErrNoProgress) {
		t.Errorf("got %v", err)
	}
}

type idle struct{}

func (idle) Read([]byte) (int, error) { return 0, nil }

func TestPretouchTakesAnyType(t *testing.T) {
	if err := decoder.PretouchMany([]reflect.Type{nil, reflect.TypeFor[chan int](), reflect.TypeFor[*engines.Tree]()}); err != nil {
		t.Error(err)
	}
}

func ExampleDecoder() {
	d := decoder.NewDecoder(`{"id": 9007199254740993} {"id": 2}`)
	d.UseInt64()
	for range 2 {
		var record map[string]any
		if err := d.Decode(&record); err != nil {
			fmt.Println(err)
		}
		fmt.Println(record["id"], "ends at", d.Pos())
	}
	// Output:
	// 9007199254740993 ends at 24
	// 2 ends at 34
}

func TestASyntaxErrorDoesNotDependOnTheReads(t *testing.T) {
	for _, text := range []string{
		`[1] [1, 2 x, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12] [1]`, `[1] ["é", é]  `, `[1] ] [2]`, `[1] [tru] 1`,
		`[1] ["a\x", 1]`, `[1] ["\ud800 and more"]`, `[1] [` + strings.Repeat("1,", 50) + `]` + strings.Repeat(" 1", 50),
	} {
		var first error
		for size := 1; size <= len(text); size++ {
			var steps script
			for piece := range slices.Chunk([]byte(text), size) {
				steps = append(steps, string(piece))
			}
			d := decoder.NewStreamDecoder(new(append(steps, io.EOF)))
			d.UseUnicodeErrors()
			err := cmp.Or(d.Decode(new(any)), d.Decode(new(any)))
			first = cmp.Or(first, err)
			if e, ok := errors.AsType[decoder.SyntaxError](err); !ok || e.Pos != len(e.Src)-1 || e.Error() != first.Error() {
				t.Fatalf("%s in reads of %d gives %v, but in reads of 1 %v", text, size, err, first)
			}
		}
	}
}
