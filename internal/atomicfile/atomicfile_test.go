//go:build unix

package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"testing"
)

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func TestAFailedWriteLeavesOnlyTheOldFile(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, WriteBytes("a", []byte("old")))
	err := Write("a", func(w io.Writer) error {
		_, _ = w.Write([]byte("half"))
		return io.ErrShortWrite
	})
	kept, _ := os.ReadFile("a")
	if left, _ := os.ReadDir("."); !errors.Is(err, io.ErrShortWrite) || string(kept) != "old" || len(left) != 1 {
		t.Errorf("got %v, and left %q and %v", err, kept, left)
	}
}

func TestLinksAreFollowedEvenToNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.MkdirAll("deep/er", 0o777), os.Symlink("deep/er", "short"), os.Symlink("../new", "deep/er/link"), os.Symlink("short/link", "first"))
	check(t, WriteBytes("first", []byte("1")), os.Chmod("deep/new", 0o600), WriteBytes("first", []byte("2")))
	written, err := os.ReadFile("deep/new")
	check(t, err)
	file, _ := os.Stat("deep/new")
	if link, _ := os.Lstat("first"); string(written) != "2" || file.Mode().Perm() != 0o600 || link.Mode().Type() != fs.ModeSymlink {
		t.Errorf("the file holds %q with mode %v, and the link is %v", written, file.Mode(), link.Mode())
	}
	check(t, os.Symlink("loop", "loop"))
	if WriteBytes("loop", nil) == nil || !errors.Is(WriteBytes("short", nil), fs.ErrExist) || !errors.Is(WriteBytes("absent/a", nil), fs.ErrNotExist) {
		t.Error("a loop of links, a folder or a missing folder is not refused")
	}
}
