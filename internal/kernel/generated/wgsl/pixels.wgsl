// Code generated from internal/kernel/pixels.go by go generate. DO NOT EDIT.

// edgeNudge settles a position that is exactly on the edge between two pixels, as
// whole coordinates are. It is far less than the gap that particles keep from a surface.
const edgeNudge: f32 = 0.0009765625;

// onHalfPixel moves a position, from the pool's origin on the target, to the middle of
// the half of an art pixel that it is in. That decides where a sprite of any size
// snaps to, and does so before the camera's offset is added, whose rounding would
// make a particle near an edge jump back and forth as the camera scrolls.
fn onHalfPixel(v: i32, at: vec2f) -> vec2f {
    let halves = (at + frameVec2(v + viewGridPhase) + vec2f(edgeNudge, edgeNudge)) * (2.0 / frameFloat(v + viewPixel));
    return vec2f(floor(halves.x) + 0.5, floor(halves.y) + 0.5) * (0.5 * frameFloat(v + viewPixel)) - frameVec2(v + viewGridPhase);
}

// wholePixels rounds a length in art pixels. A half goes up, even when the length has
// lost a little on its way from a GPU.
fn wholePixels(length_: f32) -> f32 {
    return max(floor(length_ + 0.52), 1.0);
}

// pixelLine shears a sprite that is one pixel thick, so that it covers exactly one in
// each row or column, as a line drawn by hand does. along and beside are unit vectors.
struct pixelLineResult { newAlong: vec2f, newBeside: vec2f, pixels: f32 }
fn pixelLine(along: vec2f, beside: vec2f, length_: f32) -> pixelLineResult {
    var newBeside: vec2f = vec2f();
    let major = max(abs(along.x), abs(along.y));
    newBeside = vec2f(0.0, 1.0);
    if abs(along.y) > abs(along.x) {
        newBeside = vec2f(1.0, 0.0);
    }
    if dot(newBeside, beside) < 0.0 {
        newBeside = newBeside * -1.0;
    }
    return pixelLineResult(along * (1.0 / major), newBeside, wholePixels(length_ * major));
}

// Harden follows Outline, for a sprite with hard pixels. One that is a pixel or less
// across is put on exactly one. In pixel art every sprite gets whole sides, its
// corners on the grid, and its full light. A side of one art pixel is given the size 1,
// which is how Paint knows it.
struct HardenResult { newCentre: vec2f, newAcross: vec2f, newDown: vec2f, newSize: vec2f, newLight: f32 }
fn Harden(v: i32, centre: vec2f, across: vec2f, down: vec2f, size: vec2f, lightIn: f32) -> HardenResult {
    var light = lightIn;
    var newCentre: vec2f = vec2f();
    var newAcross: vec2f = vec2f();
    var newDown: vec2f = vec2f();
    var newSize: vec2f = vec2f();
    if frameFloat(v + viewPixel) == 0.0 {
        if max(size.x, size.y) > 1.01 {
            return HardenResult(centre, across, down, size, light);
        }
        if light > 0.99 {
            light = 1.0;
        }
        return HardenResult(vec2f(floor(centre.x + edgeNudge) + 0.5, floor(centre.y + edgeNudge) + 0.5), vec2f(1.0, 0.0), vec2f(0.0, 1.0), vec2f(1.0, 1.0), light);
    }
    if light < 1e-12 {
        return HardenResult(centre, across, down, size, 0.0);
    }
    var along = across * (1.0 / size.x);
    var beside = down * (1.0 / size.y);
    var width = wholePixels(size.x / frameFloat(v + viewPixel));
    var height = wholePixels(size.y / frameFloat(v + viewPixel));
    if max(width, height) == 1.0 {
        along = vec2f(1.0, 0.0);
        beside = vec2f(0.0, 1.0);
    }
    if height == 1.0 && width > 1.0 {
        let result1 = pixelLine(along, beside, size.x / frameFloat(v + viewPixel));
        along = result1.newAlong;
        beside = result1.newBeside;
        width = result1.pixels;
    }
    if width == 1.0 && height > 1.0 {
        let result2 = pixelLine(beside, along, size.y / frameFloat(v + viewPixel));
        beside = result2.newAlong;
        along = result2.newBeside;
        height = result2.pixels;
    }
    var halfSize = vec2f(width, height) * 0.5;
    if abs(along.y) > abs(along.x) {
        halfSize = vec2f(halfSize.y, halfSize.x);
    }
    let origin = frameVec2(v + viewOffset) - frameVec2(v + viewGridPhase);
    let corner = (centre - origin) * (1.0 / frameFloat(v + viewPixel)) - halfSize;
    newCentre = (vec2f(floor(corner.x + 0.5), floor(corner.y + 0.5)) + halfSize) * frameFloat(v + viewPixel) + origin;
    newSize = vec2f(width, height) * frameFloat(v + viewPixel);
    newAcross = along * newSize.x;
    newDown = beside * newSize.y;
    if width == 1.0 {
        newSize.x = 1.0;
    }
    if height == 1.0 {
        newSize.y = 1.0;
    }
    return HardenResult(newCentre, newAcross, newDown, newSize, 1.0);
}

// pixelRibbon is a ribbon's width in pixel art, where across is the unit vector over
// it. One that is a pixel wide is thinner on a slope, as pixelLine makes a sprite.
fn pixelRibbon(v: i32, across: vec2f, width: f32) -> f32 {
    let pixels = wholePixels(width / frameFloat(v + viewPixel));
    if pixels == 1.0 {
        return frameFloat(v + viewPixel) * max(max(abs(across.x), abs(across.y)), 0.70710677);
    }
    return frameFloat(v + viewPixel) * pixels;
}

// FlatRibbon says that each quad of a ribbon has the colour of its older end throughout.
fn FlatRibbon(v: i32, p: i32) -> bool {
    return frameFloat(v + viewPixel) != 0.0 || (programInt(p + programColors) & CurveJumps) != 0;
}
