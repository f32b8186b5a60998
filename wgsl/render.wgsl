// The render pass: a quad for each particle, blended in order.

// A sorted pool's window indices, far to near, in each entry's y.
@group(2) @binding(0) var<storage, read> order: array<vec2u>;

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) color: vec4f,
    @location(1) uvAndSize: vec4f,
    @location(2) @interpolate(flat) level: vec4f,
    @location(3) frameAndZ: vec2f,
}

fn varyings(at: vec2f, color: vec4f, uv: vec2f, size: vec2f, level: vec4f, frame: f32, z: f32) -> Varyings {
    let clip = at / arguments.targetSize * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0);
    return Varyings(vec4f(clip, 0.0, 1.0), color, vec4f(uv, size), level, vec2f(frame, z));
}

// hidden is off the target, and has no area.
fn hidden() -> Varyings {
    return Varyings(vec4f(2.0, 2.0, 0.0, 1.0), vec4f(0.0), vec4f(1.0), vec4f(1.0), vec2f(0.0));
}

fn quadOf(vertex: u32, instance: u32) -> Task { return inOrder(taskOf(i32(instance * 65536u + vertex / 4u))); }

@vertex
fn spriteCorner(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Varyings {
    let look = lookOf(quadOf(vertex, instance));
    if all(look.color == vec4f(0.0)) {
        return hidden();
    }
    let corner = Corner(look.spot.xy, look.across, look.down, look.size, i32(vertex & 3u));
    return varyings(corner.at, look.color, corner.uv, look.size, look.level, look.frame, look.spot.z);
}

struct Knot { spot: vec4f, form: vec4f, index: i32, pose: i32 }

fn knotAt(task: Task, index: i32) -> Knot {
    let located = Locate(task.record, programOf(task), index);
    return Knot(located.spot, located.form, index, poseAt(SlotOf(task.record, index)));
}

// along is the knot that is joined to another in a direction, or else that one.
fn along(task: Task, knot: Knot, direction: i32) -> Knot {
    let index = Neighbour(task.record, programOf(task), knot.index, direction);
    if index < 0 {
        return knot;
    }
    let next = knotAt(task, index);
    if direction > 0 && Joined(knot.spot, knot.form, knot.pose, next.spot, next.form, next.pose) {
        return next;
    }
    if direction < 0 && Joined(next.spot, next.form, next.pose, knot.spot, knot.form, knot.pose) {
        return next;
    }
    return knot;
}

@vertex
fn ribbonCorner(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Varyings {
    let task = quadOf(vertex, instance);
    var knot = knotAt(task, task.index);
    var other = along(task, knot, 1);
    if other.index == knot.index {
        return hidden();
    }
    var direction = -1;
    if (vertex & 1u) == 1u {
        let older = knot;
        knot = other;
        other = older;
        direction = 1;
    }
    let beyond = along(task, knot, direction).spot.xy;
    let before = select(other.spot.xy, beyond, direction < 0);
    let after = select(beyond, other.spot.xy, direction < 0);
    let edge = RibbonEdge(task.record, before, after, knot.spot, knot.form, i32((vertex >> 1u) & 1u));
    let tint = tintAt(SlotOf(task.record, knot.index));
    let color = Shade(task.record, programOf(task), Key(task.record, knot.index), knot.spot.w, tint, knot.pose);
    return varyings(edge.at, color * edge.light, edge.uv, edge.size, vec4f(0.0), 0.0, knot.spot.z);
}

@fragment
fn plainPixel(pixel: Varyings) -> @location(0) vec4f {
    return Ink(PaintPlain(pixel.level, pixel.uvAndSize.xy, pixel.uvAndSize.zw), pixel.color);
}

@fragment
fn fullPixel(pixel: Varyings) -> @location(0) vec4f {
    return Ink(paintFully(pixel.position.xy, pixel.level, pixel.uvAndSize.xy, pixel.uvAndSize.zw, pixel.frameAndZ.x, pixel.frameAndZ.y), pixel.color);
}

// A ribbon's width, and so its level, changes along a quad.
@fragment
fn ribbonPixel(pixel: Varyings) -> @location(0) vec4f {
    let level = Level(arguments.cell, arguments.book, pixel.uvAndSize.zw);
    return Ink(paintFully(pixel.position.xy, level, pixel.uvAndSize.xy, pixel.uvAndSize.zw, 0.0, pixel.frameAndZ.y), pixel.color);
}
