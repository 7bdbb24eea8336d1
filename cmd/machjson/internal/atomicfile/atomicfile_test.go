//go:build unix

package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func oldFile(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	check(t, os.WriteFile(path, []byte("old"), 0o600))
	return path
}

// expectAlone checks that the file holds want, and that its folder holds nothing else.
func expectAlone(t *testing.T, path, want string) {
	t.Helper()
	text, err := os.ReadFile(path)
	check(t, err)
	all, err := os.ReadDir(filepath.Dir(path))
	check(t, err)
	if string(text) != want || len(all) != 1 {
		t.Errorf("the file holds %q, want %q; the folder holds %v", text, want, all)
	}
}

func writeNew(w io.Writer) error {
	_, err := io.WriteString(w, "new")
	return err
}

func TestOwnerAndModeStayBehindALink(t *testing.T) {
	path, link := oldFile(t), filepath.Join(t.TempDir(), "link")
	user, group := os.Getuid(), os.Getgid()
	if user == 0 { // only root can give a file away
		user, group = 4321, 4322
	}
	const mode = fs.ModeSetuid | 0o750
	check(t, errors.Join(os.Chown(path, user, group), os.Chmod(path, mode), os.Symlink(path, link)))
	check(t, Replace(link, MustKeepAll, writeNew))
	expectAlone(t, path, "new")
	info, err := os.Stat(path)
	check(t, err)
	if owner := info.Sys().(*syscall.Stat_t); int(owner.Uid) != user || int(owner.Gid) != group || info.Mode() != mode {
		t.Errorf("got %d:%d %v, want %d:%d %v", owner.Uid, owner.Gid, info.Mode(), user, group, mode)
	}
}

func TestHardLinksShowTheNewContent(t *testing.T) {
	path, link := oldFile(t), filepath.Join(t.TempDir(), "link")
	check(t, os.Link(path, link))
	for _, text := range []string{strings.Repeat("longer ", 20_000), "short", "equal", ""} {
		check(t, Replace(path, MustKeepAll, func(w io.Writer) error {
			_, err := io.WriteString(w, text)
			return err
		}))
		if Replace(path, MustKeepAll, func(w io.Writer) error { return errors.Join(writeNew(w), io.ErrClosedPipe) }) == nil {
			t.Error("an error is lost")
		}
		expectAlone(t, path, text)
		expectAlone(t, link, text)
	}
}

func TestAFailureLeavesTheOldFile(t *testing.T) {
	path := oldFile(t)
	err := Replace(path, MustKeepAll, func(w io.Writer) error { return errors.Join(writeNew(w), io.ErrClosedPipe) })
	if !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
	expectAlone(t, path, "old")
}

// TestMain lets the test binary act as a program that gets a signal in the middle of Replace.
func TestMain(m *testing.M) {
	if path := os.Getenv("ATOMICFILE_PATH"); path != "" {
		number, _ := strconv.Atoi(os.Getenv("ATOMICFILE_SIGNAL"))
		_ = Replace(path, MustKeepAll, func(io.Writer) error {
			err := syscall.Kill(os.Getpid(), syscall.Signal(number))
			if !signal.Ignored(syscall.Signal(number)) {
				select {} // until the signal ends the process
			}
			return errors.Join(err, io.EOF)
		})
		os.Exit(3)
	}
	os.Exit(m.Run())
}

func TestASignalLeavesNoFile(t *testing.T) {
	for _, s := range endingSignals {
		path := oldFile(t)
		command := append(strings.Fields(os.Getenv("MACHJSON_TEST_RUNNER")), os.Args[0]) // an emulator, if any
		child := exec.CommandContext(t.Context(), command[0], command[1:]...)
		child.Env = append(os.Environ(), "ATOMICFILE_PATH="+path, "ATOMICFILE_SIGNAL="+strconv.Itoa(int(s.(syscall.Signal))))
		err := child.Run()
		if child.ProcessState == nil {
			t.Fatal(err)
		}
		status := child.ProcessState.Sys().(syscall.WaitStatus)
		if err == nil || s == syscall.SIGTERM && status.Signal() != s {
			t.Errorf("%v: the program ended with %v", s, err)
		}
		expectAlone(t, path, "old")
	}
}
