package snapshot

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// ReadFile is [Read] from a path. It fails in a browser, which has no files.
func ReadFile(path string) (State, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	state, err := Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return state, nil
}

// WriteFile is [Write] to a path. The new file takes the old one's place, and
// its permissions, only once it is whole and on the disk: a crash or a full disk
// keeps the old one. A symbolic link to a file is followed. It fails in a
// browser, which has no files.
func WriteFile(path string, state State) error {
	if err := replace(path, state); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func replace(path string, state State) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := os.Stat(path)
	permissions := fs.FileMode(0o666)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case !old.Mode().IsRegular():
		return fmt.Errorf("%w, and is not a plain file", fs.ErrExist)
	default:
		permissions = old.Mode().Perm()
	}
	folder := filepath.Dir(path)
	file, err := os.OpenFile(filepath.Join(folder, ".hibana-"+rand.Text()[:8]+".tmp"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, permissions)
	if err != nil {
		return err
	}
	if old != nil {
		_ = file.Chmod(permissions) // undoes the umask, where the file system has permissions
	}
	if err = cmp.Or(Write(file, state), file.Sync(), file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name())
		return err
	}
	// This hurries the new name to the disk. Not every system can sync a folder.
	if opened, err := os.Open(folder); err == nil {
		_, _ = opened.Sync(), opened.Close()
	}
	return nil
}
