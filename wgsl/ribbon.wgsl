// A ribbon has a quad from each particle to the next that it is joined to.

fn isRibbon(task: Task) -> bool { return (programInt(programOf(task) + programFlags) & FlagRibbon) != 0; }

// Knot is a located particle of a ribbon.
struct Knot { spot: vec4f, form: vec4f, index: i32, pose: i32 }

fn knotAt(task: Task, index: i32) -> Knot {
    let located = Locate(task.record, programOf(task), index);
    return Knot(located.spot, located.form, index, poseAt(SlotOf(task.record, index)));
}

// nextKnot is the one that is joined to a knot in a direction, or else that knot.
fn nextKnot(task: Task, knot: Knot, direction: i32) -> Knot {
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

struct RibbonEnd {
    // Where the ribbon's first edge passes, and then its second.
    edges: vec4f,
    color: vec4f,
    // Of the first edge.
    uv: vec2f,
    size: vec2f,
    z: f32,
    // If this is false, there is no quad.
    joined: bool,
}

// ribbonEnd is the end of a particle's quad at that particle, 0, or at the next, 1.
fn ribbonEnd(task: Task, end: i32) -> RibbonEnd {
    var knot = knotAt(task, task.index);
    var other = nextKnot(task, knot, 1);
    if other.index == knot.index {
        return RibbonEnd(vec4f(0.0), vec4f(0.0), vec2f(0.0), vec2f(1.0), 0.0, false);
    }
    if end == 1 {
        let older = knot;
        knot = other;
        other = older;
    }
    let beyond = nextKnot(task, knot, 2 * end - 1).spot.xy;
    let before = select(beyond, other.spot.xy, end == 1);
    let after = select(other.spot.xy, beyond, end == 1);
    let first = RibbonEdge(task.record, before, after, knot.spot, knot.form, 0);
    let second = RibbonEdge(task.record, before, after, knot.spot, knot.form, 1);
    var shaded = knot;
    if end == 1 && FlatRibbon(task.record, programOf(task)) {
        shaded = other;
    }
    let tint = tintAt(SlotOf(task.record, shaded.index));
    let color = Shade(task.record, programOf(task), Key(task.record, shaded.index), shaded.spot.w, tint, shaded.pose);
    return RibbonEnd(vec4f(first.at, second.at), color * first.light, first.uv, first.size, knot.spot.z, true);
}
