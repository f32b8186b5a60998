package cookbook

import (
	"io/fs"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/formats"
	"github.com/hibana-go/hibana/particles"
)

// Once for each file: watch(fx, os.DirFS("assets"), "fountain.json"). Then fx.Play the effect as any other.
func watch(fx *emitters.System, files fs.FS, name string) (*particles.Effect, error) {
	return fx.Watch(formats.NewFile(files, name, nil))
}
