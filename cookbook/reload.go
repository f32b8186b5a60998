package cookbook

import (
	"os"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/formats"
	"github.com/hibana-go/hibana/particles"
)

// Once for each file: watch(fx, "assets", "fountain.json"). Then fx.Play the effect as any other.
func watch(fx *emitters.System, folder, name string) (*particles.Effect, error) {
	return fx.Watch(formats.NewFile(os.DirFS(folder), name, nil))
}
