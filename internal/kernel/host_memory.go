package kernel

import (
	"image"
	"unsafe"
)

// Memory is what the kernel reads besides the tables. The translator drops it,
// and each backend's shaders define its methods as plain functions.
type Memory struct {
	Slots  []Slot
	Traits []Traits
	Staged []Staged
	Parent *Program
	// World is for drawing. It is that of the latest step, or nil.
	World *World

	// A swarm's particles in order of cell, as x, y, z and species.
	Members    []Vec4
	CellStarts []int32

	Atlas, Depth *image.RGBA
	Palette      []Vec4
	Gas          *GasColors
}

func (m *Memory) positionAgeAt(slot int32) Vec4     { return m.Slots[slot].PositionAge }
func (m *Memory) velocityLifeAt(slot int32) Vec4    { return m.Slots[slot].VelocityLife }
func (m *Memory) tintAt(slot int32) int32           { return m.Traits[slot].Tint }
func (m *Memory) poseAt(slot int32) int32           { return m.Traits[slot].Pose }
func (m *Memory) paletteAt(index int32) Vec4        { return m.Palette[index] }
func (m *Memory) stagedAt(index int32) *Staged      { return &m.Staged[index] }
func (m *Memory) parentProgram(_ int32) *Program    { return m.Parent }
func (m *Memory) member(_ *Step, index int32) Vec4  { return m.Members[index] }
func (m *Memory) cellStart(_ *Step, at int32) int32 { return m.CellStarts[at] }

// atlasAt filters the atlas at a position in its pixels.
func (m *Memory) atlasAt(at Vec2) Vec4 {
	left, top := floor(at.X-0.5), floor(at.Y-0.5)
	x, y, across := int(left), int(top), at.X-0.5-left
	upper := texel(m.Atlas, x, y).Mix(texel(m.Atlas, x+1, y), across)
	lower := texel(m.Atlas, x, y+1).Mix(texel(m.Atlas, x+1, y+1), across)
	return upper.Mix(lower, at.Y-0.5-top)
}

// depthAt is the depth image's pixel at a position, and clear outside it.
func (m *Memory) depthAt(at Vec2) Vec4 {
	if m.Depth == nil {
		return Vec4{}
	}
	return texel(m.Depth, int(floor(at.X)), int(floor(at.Y)))
}

func texel(img *image.RGBA, x, y int) Vec4 {
	if uint(x) >= uint(img.Rect.Max.X) || uint(y) >= uint(img.Rect.Max.Y) {
		return Vec4{}
	}
	p := img.Pix[y*img.Stride+4*x:][:4]
	return Vec4{float32(p[0]), float32(p[1]), float32(p[2]), float32(p[3])}.Scale(1.0 / 255)
}

// Sizes of the tables' records, in 32-bit words. A table's variable part
// follows the last fixed field, without the padding that Go puts before a slice.
const (
	ProgramWords = int(unsafe.Offsetof(Program{}.PullUnits)/4) + 1
	WorldWords   = int((unsafe.Offsetof(World{}.Attractors) + unsafe.Sizeof(World{}.Attractors)) / 4)
	StepWords    = int(unsafe.Sizeof(Step{}) / 4)
	ViewWords    = int(unsafe.Sizeof(View{}) / 4)
)

// word reads the program's tail: curves, points and matrices.
func (p *Program) word(index int32) float32 { return p.Tail[index] }

// emptyWorld has no collider and no ground.
var emptyWorld = World{Ground: NoGround}

// worldRecord is the world for drawing, which is that of the latest step.
func (m *Memory) worldRecord() *World {
	if m.World == nil {
		return &emptyWorld
	}
	return m.World
}

// gridWord reads the collision grid: cell starts, then edge numbers.
func (w *World) gridWord(index int32) int32 { return w.Grid[index] }

func (w *World) edgeAt(index int32) *Edge { return &w.Edges[index] }
