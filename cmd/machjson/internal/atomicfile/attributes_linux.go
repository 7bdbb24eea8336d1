package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"syscall"
)

// canBeImitated reports whether a new file can be given all that old has.
func canBeImitated(old fs.FileInfo) bool { return old.Sys().(*syscall.Stat_t).Nlink <= 1 }

// copyAttributes makes the extended attributes of one file those of another. On Linux the access
// list is among them. A new file may have got one from its folder that the old file lacks.
func copyAttributes(to, from string) error {
	have, err := attributesOf(to)
	if err != nil {
		return err
	}
	want, err := attributesOf(from)
	if err != nil {
		return err
	}
	for name := range have {
		if _, isWanted := want[name]; !isWanted {
			err = errors.Join(err, named(name, syscall.Removexattr(to, name)))
		}
	}
	// The names user.* need the right to write, so they come before the access list, system.*.
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(want))) {
		if value, isThere := have[name]; !isThere || value != want[name] {
			err = errors.Join(err, named(name, syscall.Setxattr(to, name, []byte(want[name]), 0)))
		}
	}
	return err
}

func attributesOf(path string) (map[string]string, error) {
	buffer := make([]byte, 64<<10) // the kernel allows no longer value, and no longer list of names
	n, err := syscall.Listxattr(path, buffer)
	if errors.Is(err, errors.ErrUnsupported) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	values := map[string]string{}
	for name := range strings.FieldsFuncSeq(string(buffer[:n]), func(r rune) bool { return r == 0 }) {
		if name == "security.ima" || name == "security.evm" { // the kernel's checksums of one file
			continue
		}
		n, err := syscall.Getxattr(path, name, buffer)
		if err != nil {
			return nil, named(name, err)
		}
		values[name] = string(buffer[:n])
	}
	return values, nil
}

func named(attribute string, err error) error {
	if err != nil {
		return fmt.Errorf("%s: %w", attribute, err)
	}
	return nil
}
