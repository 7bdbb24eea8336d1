// Package atomicfile gives a file new content, so that no error or signal leaves it half written.
package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// A Keeping says how much it matters that a file keeps what it has beside its content and permissions:
// its owner, group, access list, extended attributes and other names.
type Keeping bool

// The values of Keeping.
const (
	MustKeepAll    Keeping = true  // if that cannot be done, the old file stays
	KeepIfPossible Keeping = false // a new file takes the old one's place in any case
)

// Replace puts what write produces in place of the file at path, or creates it. If anything
// fails, or a signal ends the program, the old file stays and no other is left behind.
// A symbolic link is followed.
//
// As a rule a new file takes the old one's place in one step. But no new file can take over hard
// links, or an access list that we cannot read. Under [MustKeepAll] the finished content is then
// copied into the old file; see overwrite.
func Replace(path string, keeping Keeping, write func(io.Writer) error) error {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		old = nil
	case err != nil:
		return err
	case !old.Mode().IsRegular():
		return fmt.Errorf("%s is not a regular file", path)
	default:
		path, err = filepath.EvalSymlinks(path)
		if err != nil {
			return err
		}
	}
	var busy sync.Mutex
	temp, release, err := createGuarded(filepath.Dir(path), &busy)
	if err != nil {
		return err
	}
	defer release()
	if err := write(temp); err != nil {
		return errors.Join(err, discard(temp))
	}
	if old != nil && keeping == MustKeepAll && !canBeImitated(old) {
		busy.Lock()
		defer busy.Unlock()
		return overwrite(path, old, temp)
	}
	err = errors.Join(imitate(temp, path, old, keeping), temp.Sync(), temp.Close())
	if err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(temp.Name()))
	}
	return nil
}

func discard(temp *os.File) error { return errors.Join(temp.Close(), os.Remove(temp.Name())) }

// imitate makes temp ready to take the place of old, which is nil if there is no file at path.
// The order matters: writing and a change of owner clear the set-ID bits and some attributes.
func imitate(temp *os.File, path string, old fs.FileInfo, keeping Keeping) error {
	if old == nil {
		return os.Chmod(temp.Name(), 0o644)
	}
	if err := copyOwner(temp, old); err != nil && keeping == MustKeepAll {
		return fmt.Errorf("%s is left as it was, because a new file could not be given its owner and group: %w", old.Name(), err)
	}
	if err := copyAttributes(temp.Name(), path); err != nil && keeping == MustKeepAll {
		return fmt.Errorf("%s is left as it was, because a new file could not be given its access list and extended attributes: %w", old.Name(), err)
	}
	return os.Chmod(temp.Name(), old.Mode())
}
