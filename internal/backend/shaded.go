package backend

import "github.com/hibana-go/hibana/internal/effect"

// MaxShaded is the most particles that a drawing fetches from a Painter for the sake of
// layers' own shaders. With those that it fetches by choice, they fit the smallest
// binding that WebGPU allows.
const MaxShaded = 1 << 20

// shadedOnCPU says that an effect must not be on WebGPU, because a layer with its own
// shader can only be drawn as quads. A browser cannot fetch particles in time, and a
// large pool would leave no room to fetch others.
func shadedOnCPU(e *effect.Compiled) bool {
	return e.HasShader && (!CanWait || e.Slots > MaxShaded/4)
}
