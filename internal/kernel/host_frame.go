package kernel

// frameAt filters the atlas at a position in a frame, which has a corner there.
// Each backend keeps the two apart until it has rounded, so that pixels do not
// depend on where in its texture an atlas happens to be.
func (m *Memory) frameAt(corner, at Vec2) Vec4 { return m.atlasAt(corner.Add(at)) }
