package mesh

import "github.com/hibana-go/hibana/internal/kernel"

// userRandomSalt keeps a shader's random number apart from those that the kernel draws.
const userRandomSalt = 0x3c6ef372

// userSize is what a User vertex holds in place of a size: a fraction of life, and a
// random whole number below 65,536, which survives being interpolated.
func userSize(fraction float32, key int32) kernel.Vec2 {
	return kernel.Vec2{X: fraction, Y: float32(kernel.Scramble(key^userRandomSalt) & 0xffff)}
}
