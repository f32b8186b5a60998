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

// A style is one word that leads to all that painting a pool's pixels needs. It is the
// address of the program or, if the View changes how they are painted, this plus the View's.
const styledByView: i32 = 0x40000000;

fn styleOf(task: Task) -> i32 {
    if frameFloat(task.record + viewPixel) != 0.0 || frameFloat(task.record + viewRecolor + 3) != 0.0 {
        return styledByView + task.record;
    }
    return programOf(task);
}

struct Style { program: i32, flags: i32, recolor: vec4f }

fn programStyle(p: i32) -> Style { return Style(p, programInt(p + programFlags), vec4f(0.0)); }

fn styleAt(style: i32) -> Style {
    if style < styledByView {
        return programStyle(style);
    }
    let view = style - styledByView;
    let p = frameInt(view + windowProgram);
    return Style(p, programInt(p + programFlags) | select(0, FlagNearest, frameFloat(view + viewPixel) != 0.0), frameVec4(view + viewRecolor));
}

fn levelOf(style: Style, origin: vec2f, size: vec2f) -> vec4f {
    let cell = programVec2(style.program + programCell);
    return Level(origin, cell, programVec4(style.program + programBook), PaintLevels(style.flags, cell, size));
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
    let style = styleAt(styleOf(task));
    var outline = Outline(task.record, located.form);
    var centre = located.spot.xy;
    if (style.flags & FlagNearest) != 0 {
        let hard = Harden(task.record, centre, outline.across, outline.down, outline.size, outline.light);
        centre = hard.newCentre;
        outline.across = hard.newAcross;
        outline.down = hard.newDown;
        outline.size = hard.newSize;
        outline.light = hard.newLight;
    }
    let color = Shade(task.record, p, key, located.spot.w, tintAt(slot), poseAt(slot)) * outline.light;
    let level = levelOf(style, originOf(task), outline.size);
    return Look(vec4f(centre, located.spot.zw), color, level, outline.across, outline.down, outline.size, Frame(p, key, poseAt(slot), located.spot.w, located.form.w));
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

// inkMixed is the ink of paintFully, in any style.
fn inkMixed(style: Style, color: vec4f, pixel: vec2f, level: vec4f, uv: vec2f, size: vec2f, frame: f32, z: f32) -> vec4f {
    let p = style.program;
    let sprite = Paint(style.flags, programVec2(p + programCell), programVec4(p + programBook), level, uv, size, frame);
    return RecoloredInk(softened(sprite, pixel, z, programFloat(p + programSoftness)), color, style.recolor);
}
