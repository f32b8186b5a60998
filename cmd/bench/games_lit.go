package main

import (
	"slices"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
)

// These are campfires with real glow and light. They are apart from the other scenes,
// which need only the first release's API.
func init() {
	gameScenes = append(gameScenes,
		// Glow and light are all that this adds to campfires. Its smoke is not lit.
		gameScene{"glowing-campfires", func(p *playfield) {
			fire := glowingCampfire()
			fire.Layer("smoke").Lit = false
			p.campfiresAtNight(fire)
		}},
		// As in the fire example, the smoke is lit, and the painted halo is gone.
		gameScene{"lit-campfires", func(p *playfield) {
			fire := glowingCampfire()
			fire.Layers = slices.DeleteFunc(fire.Layers, func(l particles.Layer) bool { return l.Name == "glow" })
			p.campfiresAtNight(fire)
		}},
	)
}

// glowingCampfire adds glow to the preset, whose flames give light and whose smoke is lit.
func glowingCampfire() *particles.Effect {
	fire := presets.Campfire()
	fire.Layer("flames").Glow, fire.Layer("core").Glow, fire.Layer("embers").Glow = 0.2, 0.2, 6
	return fire
}

func (p *playfield) campfiresAtNight(fire *particles.Effect) {
	p.campfires(fire)
	p.camera.Lighting = &emitters.Lighting{Ambient: particles.Hex(0x202838, 1)}
}
