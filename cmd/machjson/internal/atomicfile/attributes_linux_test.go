package atomicfile

import (
	"encoding/binary"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
)

// accessList lets the owner and one more user read, in the form that the kernel stores.
func accessList(user uint32) []byte {
	const version, owner, namedUser, group, mask, others, mayRead = 2, 1, 2, 4, 16, 32, 4
	list := binary.LittleEndian.AppendUint32(nil, version)
	for _, entry := range []uint32{owner | mayRead<<16, namedUser | mayRead<<16, group, mask | mayRead<<16, others} {
		list = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(list, entry), user)
	}
	return list
}

// set reports false if the file system has no such attributes, which must not stop Replace either.
func set(t *testing.T, path, name string, value []byte) bool {
	t.Helper()
	err := syscall.Setxattr(path, name, value, 0)
	if !errors.Is(err, errors.ErrUnsupported) {
		check(t, err)
	}
	return err == nil
}

func TestAttributesAreNeitherLostNorGained(t *testing.T) {
	common := map[string][]byte{"user.origin": []byte("somewhere"), "user.empty": nil}
	withList := maps.Clone(common)
	withList["system.posix_acl_access"] = accessList(1002)
	for _, attributes := range []map[string][]byte{common, withList} {
		path := oldFile(t)
		set(t, filepath.Dir(path), "system.posix_acl_default", accessList(1001))
		var names []string
		for _, name := range slices.Backward(slices.Sorted(maps.Keys(attributes))) { // the list takes away the right to write
			if set(t, path, name, attributes[name]) {
				names = append(names, name)
			}
		}
		before, err := attributesOf(path)
		check(t, err)
		check(t, Replace(path, MustKeepAll, writeNew))
		expectAlone(t, path, "new")
		after, err := attributesOf(path)
		check(t, err)
		if !maps.Equal(before, after) || len(after) < len(names) {
			t.Errorf("after setting %q the attributes were %q, and are now %q", names, before, after)
		}
	}
}
