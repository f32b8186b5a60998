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
		gameScene{"glowing-campfires", func(p *playfield) { p.litCampfires(false) }},
		gameScene{"lit-campfires", func(p *playfield) { p.litCampfires(true) }},
	)
}

// litCampfires has flames and embers that glow, and flames that light the scene. With lit
// smoke, that also takes the place of the preset's painted halo, as in the fire example.
func (p *playfield) litCampfires(litSmoke bool) {
	fire := presets.Campfire()
	fire.Layer("flames").Glow, fire.Layer("flames").Light = 0.2, 0.1
	fire.Layer("core").Glow, fire.Layer("core").Light = 0.2, 0.1
	fire.Layer("embers").Glow = 6
	if litSmoke {
		fire.Layer("smoke").Lit = true
		fire.Layers = slices.DeleteFunc(fire.Layers, func(l particles.Layer) bool { return l.Name == "glow" })
	}
	p.campfires(fire)
	p.camera.Lighting = &emitters.Lighting{Ambient: particles.Hex(0x202838, 1)}
}
