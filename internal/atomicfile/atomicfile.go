// Package atomicfile replaces a file whole, or not at all.
package atomicfile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write makes the file at path hold what encode writes. The new file takes the
// old one's place, and its permissions, only once it is whole and on the disk:
// an error, a crash or a full disk keeps the old one. A symbolic link is
// followed, and anything else that is not a plain file is refused with
// [fs.ErrExist].
func Write(path string, encode func(io.Writer) error) error {
	path, old, err := Resolve(path)
	if err != nil {
		return err
	}
	permissions := fs.FileMode(0o666)
	if old != nil {
		permissions = old.Mode().Perm()
	}
	folder := filepath.Dir(path)
	file, err := os.OpenFile(filepath.Join(folder, ".hibana-"+rand.Text()[:8]+".tmp"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, permissions)
	if err != nil {
		return withoutPath(err)
	}
	if old != nil {
		_ = file.Chmod(permissions) // undoes the umask, where the file system has permissions
	}
	if err = cmp.Or(encode(file), file.Sync(), file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name())
		return withoutPath(err)
	}
	// This gets the new name to the disk sooner. Not every system can sync a folder.
	if opened, err := os.Open(folder); err == nil {
		_, _ = opened.Sync(), opened.Close()
	}
	return nil
}

// WriteBytes is [Write] for contents that are ready.
func WriteBytes(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// withoutPath drops the temporary file's name, which means nothing to a user.
func withoutPath(err error) error {
	var located *fs.PathError
	if errors.As(err, &located) {
		return located.Err
	}
	return err
}

// Resolve returns the path that [Write] would replace, which is at the end of
// any symbolic links, and the file that is there, or nil.
func Resolve(path string) (target string, old fs.FileInfo, err error) {
	const mostLinks = 40
	for range mostLinks {
		// The folder is resolved first, since a ".." in a link starts from there.
		folder, name := filepath.Split(path)
		if folder, err = filepath.EvalSymlinks(cmp.Or(folder, ".")); err != nil {
			return "", nil, err
		}
		path = filepath.Join(folder, name)
		switch old, err = os.Lstat(path); {
		case errors.Is(err, fs.ErrNotExist):
			return path, nil, nil
		case err != nil, old.Mode().IsRegular():
			return path, old, err
		case old.Mode().Type() != fs.ModeSymlink:
			return "", nil, fmt.Errorf("%w, and is not a plain file", fs.ErrExist)
		}
		if path, err = os.Readlink(path); err != nil {
			return "", nil, err
		}
		if !filepath.IsAbs(path) {
			path = folder + string(filepath.Separator) + path
		}
	}
	return "", nil, errors.New("too many levels of symbolic links")
}
