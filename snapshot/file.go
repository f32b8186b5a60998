package snapshot

import (
	"fmt"
	"io"
	"os"

	"github.com/hibana-go/hibana/internal/atomicfile"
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
// keeps the old one. A symbolic link is followed. It fails in a
// browser, which has no files.
func WriteFile(path string, state State) error {
	if err := atomicfile.Write(path, func(w io.Writer) error { return Write(w, state) }); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}
