package cookbook

import (
	"errors"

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
		if names[i] = e.Name(); names[i] == "" {
			return errors.New("an emitter that is kept has no name")
		}
	}
	if err := fx.Load(scene); err != nil {
		return err // nothing has changed
	}
	for i, e := range kept {
		*e, _ = fx.Emitter(names[i]) // it stays stale if it was made after the save
	}
	return nil
}
