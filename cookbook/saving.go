package cookbook

import (
	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/snapshot"
)

// When the player saves. Save the game's own state beside it.
func save(fx *emitters.System, path string) error {
	scene, err := fx.Save()
	if err != nil {
		return err
	}
	return snapshot.WriteFile(path, scene)
}

// When the player loads, with each emitter that the game keeps: load(fx, path, &g.sparks, &g.coins).
func load(fx *emitters.System, path string, kept ...*emitters.Emitter) error {
	scene, err := snapshot.ReadFile(path)
	if err != nil {
		return err
	}
	names := make([]string, len(kept))
	for i, e := range kept {
		names[i] = e.Name()
	}
	if err := fx.Load(scene); err != nil {
		return err // nothing has changed
	}
	for i, e := range kept {
		*e, _ = fx.Emitter(names[i])
	}
	return nil
}
