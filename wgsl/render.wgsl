// The render pass: a quad for each particle, blended in order.

// A sorted pool's window indices, far to near, in each entry's y.
@group(2) @binding(0) var<storage, read> order: array<vec2u>;

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) color: vec4f,
    @location(1) uvAndSize: vec4f,
    // A sprite's mip level. A ribbon has its atlas's corner here, and zeros.
    @location(2) @interpolate(flat) level: vec4f,
    @location(3) frameAndZ: vec2f,
    @location(4) @interpolate(flat) style: i32,
}

fn varyings(task: Task, at: vec2f, color: vec4f, uv: vec2f, size: vec2f, level: vec4f, frame: f32, z: f32) -> Varyings {
    let clip = at / arguments.targetSize * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0);
    return Varyings(vec4f(clip, 0.0, 1.0), color, vec4f(uv, size), level, vec2f(frame, z), styleOf(task));
}

// hidden is off the target, and has no area.
fn hidden() -> Varyings {
    return Varyings(vec4f(2.0, 2.0, 0.0, 1.0), vec4f(0.0), vec4f(1.0), vec4f(1.0), vec2f(0.0), 0);
}

fn quadOf(index: u32, instance: u32) -> Task { return inOrder(taskOf(i32(instance * 65536u + index / 4u))); }

fn spriteVertex(task: Task, index: u32) -> Varyings {
    let look = lookOf(task);
    if all(look.color == vec4f(0.0)) {
        return hidden();
    }
    let corner = Corner(look.spot.xy, look.across, look.down, look.size, i32(index & 3u));
    return varyings(task, corner.at, look.color, corner.uv, look.size, look.level, look.frame, look.spot.z);
}

@vertex
fn spriteCorner(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Varyings {
    return spriteVertex(quadOf(index, instance), index);
}

@vertex
fn mixedCorner(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Varyings {
    let task = quadOf(index, instance);
    if !isRibbon(task) {
        return spriteVertex(task, index);
    }
    let end = ribbonEnd(task, i32(index & 1u));
    if !end.joined {
        return hidden();
    }
    let second = (index & 2u) != 0u;
    let uv = vec2f(end.uv.x, select(end.uv.y, 1.0 - end.uv.y, second));
    return varyings(task, select(end.edges.xy, end.edges.zw, second), end.color, uv, end.size, vec4f(originOf(task), 0.0, 0.0), 0.0, end.z);
}

@fragment
fn plainPixel(pixel: Varyings) -> @location(0) vec4f {
    return Ink(PaintPlain(pixel.level, pixel.uvAndSize.xy, pixel.uvAndSize.zw), pixel.color);
}

@fragment
fn fullPixel(pixel: Varyings) -> @location(0) vec4f {
    return RecoloredInk(paintFully(pixel.position.xy, pixel.level, pixel.uvAndSize.xy, pixel.uvAndSize.zw, pixel.frameAndZ.x, pixel.frameAndZ.y), pixel.color, arguments.recolor);
}

fn mixedInk(pixel: Varyings) -> vec4f {
    let style = styleAt(pixel.style);
    var level = pixel.level;
    if level.z == 0.0 {
        // A ribbon's width, and so its mip level, changes along a quad.
        level = levelOf(style, level.xy, pixel.uvAndSize.zw);
    }
    return inkMixed(style, pixel.color, pixel.position.xy, level, pixel.uvAndSize.xy, pixel.uvAndSize.zw, pixel.frameAndZ.x, pixel.frameAndZ.y);
}

@fragment
fn mixedPixel(pixel: Varyings) -> @location(0) vec4f {
    return mixedInk(pixel);
}

// This is for layers that screen, or if bins.x is 1, multiply. Those gather what they
// absorb, so that a pixel which they leave alone stays clear.
@fragment
fn screenedPixel(pixel: Varyings) -> @location(0) vec4f {
    let ink = mixedInk(pixel);
    if arguments.bins.x == 1 {
        return vec4f(max(vec3f(ink.w) - ink.xyz, vec3f(0.0)), 0.0);
    }
    return vec4f(ink.xyz, 0.0);
}
