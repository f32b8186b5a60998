package editor

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"sync"

	"github.com/hibana-go/hibana/formats"
)

// namedFiles remembers which images and shaders an effect file names. The page asks
// for a version every second, and finding them takes loading the effect.
type namedFiles struct {
	mutex sync.Mutex
	name  string
	hash  [sha256.Size]byte // of that file's contents
	paths []string
}

// version returns a hash of an effect file's contents, and of the sizes and times of
// the files that it names.
func (n *namedFiles) version(fsys fs.FS, name string, data []byte) string {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if hash := sha256.Sum256(data); hash != n.hash || name != n.name {
		n.name, n.hash, n.paths = name, hash, nil
		if formats.IsNative(data) {
			_, _, _ = formats.Load(recordingFS{fsys, &n.paths}, name, nil) // opening the file reports its faults
		}
	}
	state := n.hash[:]
	for _, path := range n.paths {
		if info, err := fs.Stat(fsys, path); err == nil && path != name && !info.IsDir() {
			state = fmt.Appendln(state, path, info.Size(), info.ModTime().UnixNano())
		}
	}
	return fmt.Sprintf("%.16x", sha256.Sum256(state))
}

// A recordingFS notes what is opened.
type recordingFS struct {
	fs.FS
	opened *[]string
}

func (r recordingFS) Open(name string) (fs.File, error) {
	*r.opened = append(*r.opened, name)
	return r.FS.Open(name)
}

// Stat does not open the file, which would wait for ever on a named pipe.
func (r recordingFS) Stat(name string) (fs.FileInfo, error) { return fs.Stat(r.FS, name) }
