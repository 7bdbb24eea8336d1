package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// overwrite copies temp into the file at path, and then removes temp.
//
// What lies past the old end is written first, so that a full disk is noticed while the old content
// is still whole. Should the copy fail after that, temp is kept and the error names it.
func overwrite(path string, old fs.FileInfo, temp *os.File) error {
	size, err := temp.Seek(0, io.SeekCurrent)
	if err = errors.Join(err, temp.Sync()); err != nil {
		return errors.Join(err, discard(temp))
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return errors.Join(err, discard(temp))
	}
	common := min(size, old.Size())
	if err := copyRange(file, temp, common, size); err != nil {
		return errors.Join(err, file.Truncate(old.Size()), file.Close(), discard(temp))
	}
	err = errors.Join(copyRange(file, temp, 0, common), file.Truncate(size), file.Sync(), file.Close())
	if err != nil {
		saved := temp.Name() + "-saved" // a signal that is waiting removes only the first name
		err = errors.Join(err, temp.Close(), os.Rename(temp.Name(), saved))
		return fmt.Errorf("%s may be damaged, but its new content is whole in %s: %w", path, saved, err)
	}
	if old.Mode()&(fs.ModeSetuid|fs.ModeSetgid) != 0 { // writing clears these
		err = os.Chmod(path, old.Mode())
	}
	return errors.Join(err, discard(temp))
}

func copyRange(to, from *os.File, start, end int64) error {
	_, err := io.Copy(io.NewOffsetWriter(to, start), io.NewSectionReader(from, start, end-start))
	return err
}
