package main

import (
	"errors"
	"fmt"
	"image"
	"time"

	"github.com/hibana-go/hibana/emitters"
)

// settlingTicks is how long a game scene runs before it is timed, so that its
// one-shots overlap and the automatic choice has been made.
const settlingTicks = 150

// timeGame times a game scene on every backend asked for, by turns. A backend
// that fails is reported, and the others are still timed.
func (s *settings) timeGame(g *game, sc gameScene) (failures error) {
	var asked []emitters.Backend
	var fields []*playfield
	var subjects []subject
	for _, backend := range s.backends {
		var field *playfield
		fx, err := s.newSystem(&emitters.Options{Backend: backend, Seed: 1}, func(fx *emitters.System) error {
			field = sc.start(fx, g.size.X, g.size.Y)
			return s.settle(g, field, fmt.Sprintf("%s-%s", sc.name, backend))
		})
		if err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s on %s: %w", sc.name, backend, err))
			continue
		}
		defer func() { failures = errors.Join(failures, fx.Close()) }()
		asked, fields, subjects = append(asked, backend), append(fields, field), append(subjects, field)
	}
	timings, err := s.time(g, subjects...)
	if err != nil {
		return errors.Join(failures, fmt.Errorf("%s: %w", sc.name, err))
	}
	for i, t := range timings {
		stats := fields[i].fx.Stats()
		fmt.Printf("scene=%s size=%dx%d asked=%s backend=%s pools=%d cpu_pools=%d live=%d median_ms=%.2f p99_ms=%.2f %s\n",
			sc.name, g.size.X, g.size.Y, asked[i], stats.Backend, stats.Pools, stats.CPUPools, stats.Live, t.median, t.p99, frameCosts(stats))
		if s.screenshot != "" {
			failures = errors.Join(failures, savePNG(s.screenshot, t.picture))
		}
	}
	return failures
}

// settle runs a scene for settlingTicks, and saves the last frame. That is the
// same moment on every backend, so their pictures can be compared.
func (s *settings) settle(g *game, field *playfield, name string) error {
	const drawn = 5
	for range settlingTicks - drawn - 1 {
		if err := field.Update(); err != nil {
			return err
		}
	}
	picture := image.NewRGBA(image.Rectangle{Max: g.size})
	return errors.Join(
		g.show(&request{subject: field, frames: drawn, budget: time.Hour}),
		g.show(&request{subject: field, frames: 1, picture: picture}),
		s.savePicture(name, picture))
}
