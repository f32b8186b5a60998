//go:build unix

package snapshot_test

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/hibana-go/hibana/snapshot"
)

func TestWriteFileKeepsTheOldFileWhenTheDiskFills(t *testing.T) {
	const child = "HIBANA_TEST_FULL_DISK"
	if os.Getenv(child) == "" {
		runAgain(t, child+"=1") // the limit is the whole process's
		return
	}
	folder := t.TempDir()
	path := filepath.Join(folder, "save")
	check(t, snapshot.WriteFile(path, pair()))
	var limit syscall.Rlimit
	check(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit), syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 4096, Max: limit.Max}))
	err := snapshot.WriteFile(path, soup(1000, 2))
	check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
	if !errors.Is(err, syscall.EFBIG) || !strings.Contains(err.Error(), path) {
		t.Errorf("a full disk gives %v", err)
	}
	if !bytes.Equal(must(os.ReadFile(path)), encoded(t, pair())) || len(must(os.ReadDir(folder))) != 1 {
		t.Error("the old file has changed, or a temporary one is left")
	}
}

func TestWriteFileKeepsLinksAndPermissions(t *testing.T) {
	folder := t.TempDir()
	path, link := filepath.Join(folder, strings.Repeat("n", 250)), filepath.Join(folder, "link")
	check(t, os.WriteFile(path, []byte("old"), 0o600), os.Symlink(path, link), snapshot.WriteFile(link, pair()))
	if must(os.Lstat(link)).Mode().Type() != fs.ModeSymlink || must(os.Stat(path)).Mode().Perm() != 0o600 || !bytes.Equal(must(os.ReadFile(path)), encoded(t, pair())) {
		t.Error("the link or the permissions are lost, or the file is not written")
	}
	if err := snapshot.WriteFile(folder, pair()); !errors.Is(err, fs.ErrExist) {
		t.Errorf("writing over a folder gives %v", err)
	}
	if err := snapshot.WriteFile(path, &snapshot.Life{}); !errors.Is(err, snapshot.ErrHeader) || len(must(os.ReadFile(path))) == 0 {
		t.Errorf("an empty world gives %v, or wipes the file", err)
	}
	if _, err := snapshot.ReadFile(filepath.Join(folder, "missing")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gives %v", err)
	}
}
