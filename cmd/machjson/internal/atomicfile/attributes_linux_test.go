package atomicfile

import (
	"encoding/binary"
	"maps"
	"path/filepath"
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

func TestAttributesAreNeitherLostNorGained(t *testing.T) {
	for _, hasOwnList := range []bool{true, false} {
		path := oldFile(t)
		check(t, syscall.Setxattr(path, "user.origin", []byte("somewhere"), 0))
		check(t, syscall.Setxattr(path, "user.empty", nil, 0))
		check(t, syscall.Setxattr(filepath.Dir(path), "system.posix_acl_default", accessList(1001), 0))
		if hasOwnList {
			check(t, syscall.Setxattr(path, "system.posix_acl_access", accessList(1002), 0))
		}
		before, err := attributesOf(path)
		check(t, err)
		check(t, Replace(path, MustKeepAll, writeNew))
		expectAlone(t, path, "new")
		after, err := attributesOf(path)
		check(t, err)
		if !maps.Equal(before, after) || after["user.origin"] != "somewhere" || (after["system.posix_acl_access"] != "") != hasOwnList {
			t.Errorf("the attributes were %q, and are %q", before, after)
		}
	}
}
