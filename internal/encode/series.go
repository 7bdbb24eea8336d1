// This file encodes many values in a row, for less than a call each.

package encode

// A Series encodes what one pointer points to, again and again. It holds a state until [Series.Close].
type Series struct {
	state   *State
	root    *Root
	pointer any
}

// Series returns a series for the variable that pointer points to.
func (c Settings) Series(pointer any) Series {
	e, root := c.acquire(pointer)
	return Series{e, root, pointer}
}

// Append is [Settings.Append] for the variable's present value. It leaves stale text in dst's spare
// capacity, which nobody else may see. After an error the series must be dropped.
func (s *Series) Append(dst []byte) ([]byte, error) {
	b, err := s.state.encode(s.state.beginAfter(dst), s.root, s.pointer)
	if err != nil {
		return dst, err
	}
	return s.state.finishAfter(dst, b), nil
}

// Close ends a series that has had no error.
func (s *Series) Close() { pool.Put(s.state) }
