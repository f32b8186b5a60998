// What the rasterisers share: a particle's looks, and its ink at a pixel.

@group(3) @binding(0) var atlases: texture_2d<f32>;
@group(3) @binding(1) var depths: texture_2d<f32>;
@group(3) @binding(2) var bilinear: sampler;

// depths is one clear pixel if there is no depth image.
fn depthAt(at: vec2f) -> vec4f {
    if min(at.x, at.y) < 0.0 || any(at >= vec2f(textureDimensions(depths))) {
        return vec4f(0.0);
    }
    return textureLoad(depths, vec2i(at), 0);
}

fn atlasAt(at: vec2f) -> vec4f {
    return textureSampleLevel(atlases, bilinear, at * arguments.atlasPixel, 0.0);
}

// Rounding to 1/256 of a pixel, as the filter would, makes the sum exact.
fn frameAt(corner: vec2f, at: vec2f) -> vec4f { return atlasAt(corner + floor(at * 256.0 + 0.5) * (1.0 / 256.0)); }

// The corner of a pool's atlas in the page follows its View.
fn originOf(task: Task) -> vec2f { return frameVec2(task.record + viewWords); }

fn levelOf(p: i32, origin: vec2f, size: vec2f) -> vec4f {
    let cell = programVec2(p + programCell);
    return Level(origin, cell, programVec4(p + programBook), MipLevels(cell, size));
}

struct Look {
    spot: vec4f,
    color: vec4f,
    level: vec4f,
    across: vec2f,
    down: vec2f,
    size: vec2f,
    frame: f32,
}

// lookOf has no colour for a particle that is not drawn.
fn lookOf(task: Task) -> Look {
    let p = programOf(task);
    let located = Locate(task.record, p, task.index);
    if located.spot.w < 0.0 {
        return Look(located.spot, vec4f(0.0), vec4f(0.0), vec2f(0.0), vec2f(0.0), vec2f(1.0), 0.0);
    }
    let slot = SlotOf(task.record, task.index);
    let key = Key(task.record, task.index);
    let outline = Outline(task.record, located.form);
    let color = Shade(task.record, p, key, located.spot.w, tintAt(slot), poseAt(slot)) * outline.light;
    let level = levelOf(p, originOf(task), outline.size);
    return Look(located.spot, color, level, outline.across, outline.down, outline.size, Frame(p, key, located.spot.w, located.form.w));
}

// inverted is 1/x, but finite.
fn inverted(x: f32) -> f32 { return 1.0 / select(x, 1e-9, abs(x) < 1e-9); }

// uvAxes maps the target's pixels to the sprite.
fn uvAxes(look: Look) -> vec4f {
    return vec4f(look.down.y, -look.across.y, -look.down.x, look.across.x) * inverted(look.across.x * look.down.y - look.across.y * look.down.x);
}

fn softened(sprite: vec4f, pixel: vec2f, z: f32, softness: f32) -> vec4f {
    if softness == 0.0 {
        return sprite;
    }
    return sprite * Clearance(arguments.surface.xyz, Transform(arguments.depthAxes, pixel) + arguments.depthOffset, z, softness);
}

// paintFully is for sprites with flipbooks, hard pixels or soft edges, when all the
// pools have one look.
fn paintFully(pixel: vec2f, level: vec4f, uv: vec2f, size: vec2f, frame: f32, z: f32) -> vec4f {
    return softened(Paint(arguments.flags, arguments.cell, arguments.book, level, uv, size, frame), pixel, z, arguments.softness);
}

// paintMixed is paintFully with the look of the program at p.
fn paintMixed(p: i32, pixel: vec2f, level: vec4f, uv: vec2f, size: vec2f, frame: f32, z: f32) -> vec4f {
    let sprite = Paint(programInt(p + programFlags), programVec2(p + programCell), programVec4(p + programBook), level, uv, size, frame);
    return softened(sprite, pixel, z, programFloat(p + programSoftness));
}
