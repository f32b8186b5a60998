//go:build !js

package saves

import (
	"io"
	"os"

	"github.com/hibana-go/hibana/snapshot"
)

func store(path string, state snapshot.State) error { return snapshot.WriteFile(path, state) }

// choose loads the file last saved, or else that of -load.
func (p *Panel) choose() {
	path := p.loadFrom
	go p.receive(path, func() (io.ReadCloser, error) { return os.Open(path) })
}

func (*Panel) takeFilesFromPage() {}
