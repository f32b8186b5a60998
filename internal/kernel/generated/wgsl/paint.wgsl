// Code generated from internal/kernel/paint.go by go generate. DO NOT EDIT.

// MipBias picks the smaller level a little early, and keeps whole ratios off the boundary.
const MipBias: f32 = 1.62;

// mipLevel is how often a frame's side is halved before it fits some pixels.
fn mipLevel(side: i32, pixels: f32) -> i32 {
    let ratio = i32(min(f32(side) * MipBias / pixels, f32(side)));
    var count = 0;
    if ratio >= 256 {
        count = count + 8;
    }
    if (ratio >> u32(count)) >= 16 {
        count = count + 4;
    }
    if (ratio >> u32(count)) >= 4 {
        count = count + 2;
    }
    if (ratio >> u32(count)) >= 2 {
        count += 1;
    }
    return count;
}

// LevelStart is where a level begins along one axis of an atlas, in pixels for
// each column or row.
fn LevelStart(side: i32, level: i32) -> i32 {
    return 2 * side - ((2 * side) >> u32(level));
}

// MipLevels is the pair of mip levels for a frame of the size cell that is drawn
// at another size, as 16 times that in x, plus that in y.
fn MipLevels(cell: vec2f, size: vec2f) -> i32 {
    return 16 * mipLevel(i32(cell.x), size.x) + mipLevel(i32(cell.y), size.y);
}

// PaintLevels is MipLevels for a layer with some flags. Hard pixels are never averaged.
fn PaintLevels(flags: i32, cell: vec2f, size: vec2f) -> i32 {
    if (flags & FlagNearest) != 0 {
        return 0;
    }
    return MipLevels(cell, size);
}

// Level is the corner of a pair of mip levels, then the size of one frame there.
// origin is the corner of the atlas in its texture.
fn Level(origin: vec2f, cell: vec2f, book: vec4f, levels: i32) -> vec4f {
    let width = i32(cell.x);
    let height = i32(cell.y);
    let x = levels >> 4u;
    let y = levels & 15;
    return vec4f(origin.x + f32(LevelStart(width, x)) * book.x, origin.y + f32(LevelStart(height, y)) * book.y, f32(width >> u32(x)), f32(height >> u32(y)));
}

// inFrame is the position of a point in a frame, in its pixels. It keeps half a
// pixel inside the frame, so that filtering never reaches the next.
fn inFrame(level: vec4f, uv: vec2f) -> vec2f {
    return vec2f(clamp(uv.x * level.z, 0.5, level.z - 0.5), clamp(uv.y * level.w, 0.5, level.w - 0.5));
}

fn frameCorner(level: vec4f, book: vec4f, frame: f32) -> vec2f {
    let row = floor((frame + 0.5) / book.x);
    return vec2f(level.x + (frame - row * book.x) * level.z, level.y + row * level.w);
}

// Coverage is the fraction of a pixel that is inside the sprite's edges.
fn Coverage(uv: vec2f, size: vec2f) -> f32 {
    return clamp((0.5 - abs(uv.x - 0.5)) * size.x + 0.5, 0.0, 1.0) * clamp((0.5 - abs(uv.y - 0.5)) * size.y + 0.5, 0.0, 1.0);
}

// PaintPlain is Paint for one smooth frame.
fn PaintPlain(level: vec4f, uv: vec2f, size: vec2f) -> vec4f {
    return frameAt(level.xy, inFrame(level, uv)) * Coverage(uv, size);
}

// HardCoverage is Coverage for hard pixels, and is 0 or 1. It also nudges the position in
// the sprite, to settle pixel centres that fall exactly on an edge.
struct HardCoverageResult { nudged: vec2f, coverage: f32 }
fn HardCoverage(uv: vec2f, size: vec2f) -> HardCoverageResult {
    var nudged: vec2f = vec2f();
    nudged = uv + vec2f(0.004 / size.x, 0.004 / size.y);
    if min(nudged.x, nudged.y) >= 0.0 && max(nudged.x, nudged.y) < 1.0 {
        return HardCoverageResult(nudged, 1.0);
    }
    return HardCoverageResult(nudged, 0.0);
}

// onTexel moves a position in a frame to the centre of the frame's pixel there.
fn onTexel(level: vec4f, uv: vec2f) -> vec2f {
    return vec2f((floor(uv.x * level.z) + 0.5) / level.z, (floor(uv.y * level.w) + 0.5) / level.w);
}

// Paint is the premultiplied sprite at one pixel.
fn Paint(flags: i32, cell: vec2f, book: vec4f, level: vec4f, uvIn: vec2f, size: vec2f, frame: f32) -> vec4f {
    var uv = uvIn;
    var coverage = Coverage(uv, size);
    if (flags & FlagNearest) != 0 {
        let result1 = HardCoverage(uv, size);
        uv = result1.nudged;
        coverage = result1.coverage;
        // A line of single pixels shows the middle of its sprite. Pixel centres fall anywhere
        // across it, so a soft sprite would otherwise break it into dashes.
        if size.x < 1.01 {
            uv.x = 0.5;
        }
        if size.y < 1.01 {
            uv.y = 0.5;
        }
        uv = onTexel(level, uv);
    }
    let current = clamp(floor(frame), 0.0, book.z - 1.0);
    let corner = frameCorner(level, book, current);
    if (flags & FlagCrossFade) == 0 {
        return frameAt(corner, inFrame(level, uv)) * coverage;
    }
    var progress = clamp(frame - current, 0.0, 1.0);
    var next = current + 1.0;
    if next == book.z {
        next = 0.0;
        if (flags & FlagLoopFrames) == 0 {
            next = current;
            progress = 0.0;
        }
    }
    let nextCorner = frameCorner(level, book, next);
    var nextUV = uv;
    if book.w != 0.0 {
        let below = vec2f(0.0, 2.0 * cell.y * book.y);
        let still = vec2f(0.5019608, 0.5019608);
        let farthest = book.w * 2.007874;
        let at = inFrame(level, uv);
        let leaving = frameAt(corner + below, at).xy - still;
        let arriving = frameAt(nextCorner + below, at).xy - still;
        nextUV = uv + arriving * (farthest * (1.0 - progress));
        uv = uv - leaving * (farthest * progress);
        if (flags & FlagNearest) != 0 {
            uv = onTexel(level, uv);
            nextUV = onTexel(level, nextUV);
        }
    }
    return mix(frameAt(corner, inFrame(level, uv)), frameAt(nextCorner, inFrame(level, nextUV)), progress) * coverage;
}

// Clearance fades a particle at z toward the surface behind a position in the
// depth image. surface is as in View.
fn Clearance(surface: vec3f, inDepth: vec2f, z: f32, softness: f32) -> f32 {
    var behind = surface.x;
    let depth = depthAt(inDepth);
    if depth.w >= 0.5 {
        behind = max(behind, surface.y + surface.z * depth.x / depth.w);
    }
    return clamp((z - behind) / softness, 0.0, 1.0);
}

// Ink is what a pixel of a sprite adds to the target. It is cut off at 1, as
// an 8-bit target would cut it.
fn Ink(sprite: vec4f, color: vec4f) -> vec4f {
    let ink = sprite * color;
    return vec4f(min(ink.x, 1.0), min(ink.y, 1.0), min(ink.z, 1.0), ink.w);
}

// bias bends a fraction toward 1, or toward 0 if the odds are below 1. It keeps both ends.
fn bias(fraction: f32, odds: f32) -> f32 {
    return fraction * odds / (fraction * odds + 1.0 - fraction);
}

// Recolor gives a colour the hue of another, by the fraction in that one's alpha. It keeps
// the greatest channel, and the least unless the other colour is paler. Where the middle
// channel lies between those two is the colour's shade, as from red through orange to
// yellow. Half way gives just the other colour, less a deeper one, and more a lighter.
fn Recolor(color: vec4f, to: vec4f) -> vec4f {
    if to.w == 0.0 {
        return color;
    }
    let most = max(color.x, max(color.y, color.z));
    let least = min(color.x, min(color.y, color.z));
    let shade = clamp((color.x + color.y + color.z - most - 2.0 * least) / max(most - least, 1e-06), 0.0, 1.0);
    let odds = (0.7 + 0.1 * shade) / (1.4 - 1.3 * shade);
    // from a half, through 1, to 8
    let top = max(to.x, max(to.y, to.z));
    let bottom = min(to.x, min(to.y, to.z));
    let hue = vec3f(to.x - bottom, to.y - bottom, to.z - bottom) * (1.0 / max(top - bottom, 1e-06));
    var white = max(least, most * bias(bottom / max(top, 1e-06), min(odds, 1.0)));
    // A primary hue has no middle channel to raise, so its lighter shades are paler.
    let primary = clamp(2.0 - hue.x - hue.y - hue.z, 0.0, 1.0);
    white = white + (most - white) * primary * primary * primary * 0.8 * max(shade - 0.5, 0.0);
    let base = least + top * (white - least);
    let pure = top * (most - white);
    return mix(color, vec4f(base + pure * bias(hue.x, odds), base + pure * bias(hue.y, odds), base + pure * bias(hue.z, odds), color.w), to.w);
}

// RecoloredInk is Ink for a pool that may be recoloured.
fn RecoloredInk(sprite: vec4f, color: vec4f, to: vec4f) -> vec4f {
    return Ink(Recolor(sprite * color, to), vec4f(1.0, 1.0, 1.0, 1.0));
}

// Refract is what shows at a pixel through heat haze. The atlas is a copy of
// the picture behind, of the given size, and haze is the layer's own pixel. Unless
// pixel is 0, the shift is in whole art pixels of that side.
fn Refract(at: vec2f, size: vec2f, haze: vec4f, strength: f32, pixel: f32) -> vec4f {
    let still = haze.w * 0.5019608;
    var shift = vec2f(haze.x - still, haze.y - still) * (strength * 2.007874);
    if pixel != 0.0 {
        shift = vec2f(floor(floor(shift.x / pixel + 0.5) * pixel + 0.5), floor(floor(shift.y / pixel + 0.5) * pixel + 0.5));
    }
    let source = at - shift;
    return atlasAt(vec2f(clamp(source.x, 0.5, size.x - 0.5), clamp(source.y, 0.5, size.y - 0.5)));
}
