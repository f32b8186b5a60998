// Code generated from internal/rules/contact.go by go generate. DO NOT EDIT.

// A contact is a Vec4: how far along the way it is, from 0 to 1 or missed; the
// normal's x and y; and how far the particle must be lifted to the skin.
const missed: f32 = 2.0;

// A particle meets a surface when it sinks this far into the skin, and can
// still meet it from this far behind. Both are shares of the skin. The second
// is the smaller, so that the far side of a line is never met.
const skinTouch: f32 = 0.9;
const skinBehind: f32 = 0.5;

fn liftTo(skin: f32, height: f32) -> f32 {
    if height < skin * skinTouch {
        return skin - height;
    }
    return 0.0;
}

// meetSide sweeps a way against a side, whose ends go from a0 and b0 to a1 and
// b1 meanwhile. It also returns where along the side they meet, from 0 to 1.
struct meetSideResult { contact: vec4f, along: f32 }
fn meetSide(start: vec2f, way: vec2f, a0: vec2f, b0: vec2f, a1: vec2f, b1: vec2f, skin: f32) -> meetSideResult {
    let normal0 = clockwise(unitOf(a0 - b0));
    let normal1 = clockwise(unitOf(a1 - b1));
    let before = start - a0;
    let after = start - a1 + way;
    let height0 = dot(before, normal0);
    let height1 = dot(after, normal1);
    if height0 < -skin * skinBehind || height1 >= skin * skinTouch || height1 >= height0 {
        return meetSideResult(vec4f(missed, 0.0, 0.0, 0.0), 0.0);
    }
    // A shallow way can enter the skin beyond the side's end and leave it within.
    let enters = clamp((height0 - skin) / (height0 - height1), 0.0, 1.0);
    let leaves = clamp(height0 / (height0 - height1), 0.0, 1.0);
    let side = mix(b0 - a0, b1 - a1, enters);
    let length_ = max(length(side), tiny);
    let first = dot(mix(before, after, enters), side) / length_;
    let last = dot(mix(before, after, leaves), side) / length_;
    if max(first, last) < -skin || min(first, last) > length_ + skin {
        return meetSideResult(vec4f(missed, 0.0, 0.0, 0.0), 0.0);
    }
    let normal = unitOf(mix(normal0, normal1, enters));
    return meetSideResult(vec4f(enters, normal.x, normal.y, liftTo(skin, min(height0, skin))), clamp(first / length_, 0.0, 1.0));
}

// meetCircle sweeps a way that starts at an offset from a circle's centre.
fn meetCircle(offset: vec2f, way: vec2f, radius: f32, skin: f32) -> vec4f {
    let closing = -dot(offset, way);
    let square = max(dot(way, way), 1e-12);
    let nearest = length(offset + way * min(closing / square, 1.0));
    if closing <= 0.0 || length(offset) < radius - skin * skinBehind || nearest >= radius + skin * skinTouch {
        return vec4f(missed, 0.0, 0.0, 0.0);
    }
    let miss = length(offset + way * (closing / square));
    let halfChord = sqrt(max((radius + skin - miss) * (radius + skin + miss), 0.0) / square);
    let enters = clamp(closing / square - halfChord, 0.0, 1.0);
    let touch = offset + way * enters;
    let normal = unitOf(touch);
    return vec4f(enters, normal.x, normal.y, liftTo(skin, length(touch) - radius));
}

fn gridCorner(pool: i32, w: i32) -> vec2f {
    return vec2f(f32(worldInt(w + worldGridX) - frameInt(pool + windowOriginX)), f32(worldInt(w + worldGridY) - frameInt(pool + windowOriginY)));
}

fn cellIndex(position: f32, cells: i32) -> i32 {
    // The integer limits hold even for NaN, which would otherwise set a loop's end.
    return min(max(i32(clamp(position, 0.0, 1e+06)), 0), cells - 1);
}

// sweep finds the first collider on a way, which takes the part of the tick in
// span. It also returns how far the surface moves in a whole tick.
struct sweepResult { first: vec4f, surface: vec2f, collider: i32 }
fn sweep(pool: i32, w: i32, start: vec2f, way: vec2f, span: vec2f) -> sweepResult {
    var first: vec4f;
    var surface: vec2f;
    var collider: i32;
    first = vec4f(missed, 0.0, 0.0, 0.0);
    let corner = gridCorner(pool, w);
    let begin = (start - corner) * worldFloat(w + worldCellsPerPixel);
    let end = begin + way * worldFloat(w + worldCellsPerPixel);
    let low = vec2f(min(begin.x, end.x), min(begin.y, end.y));
    let high = vec2f(max(begin.x, end.x), max(begin.y, end.y));
    if worldInt(w + worldColumns) == 0 || high.x < 0.0 || high.y < 0.0 || low.x >= f32(worldInt(w + worldColumns)) || low.y >= f32(worldInt(w + worldRows)) {
        return sweepResult(first, surface, collider);
    }
    let left = cellIndex(low.x, worldInt(w + worldColumns));
    let right = cellIndex(high.x, worldInt(w + worldColumns)) + 1;
    let bottom = cellIndex(high.y, worldInt(w + worldRows)) + 1;
    for (var row = cellIndex(low.y, worldInt(w + worldRows)); row < bottom; row += 1) {
        let last = gridWord(w, row * worldInt(w + worldColumns) + right);
        for (var entry = gridWord(w, row * worldInt(w + worldColumns) + left); entry < last; entry += 1) {
            let edge = edgeAt(w, gridWord(w, entry));
            let a0 = mix(worldVec2(edge + edgeFromA), worldVec2(edge + edgeToA), span.x) + corner;
            let a1 = mix(worldVec2(edge + edgeFromA), worldVec2(edge + edgeToA), span.y) + corner;
            var contact = vec4f(missed, 0.0, 0.0, 0.0);
            var along = 0.0;
            if worldFloat(edge + edgeRadius) > 0.0 {
                contact = meetCircle(start - a0, way - (a1 - a0), worldFloat(edge + edgeRadius), worldFloat(w + worldSkin));
            } else {
                let b0 = mix(worldVec2(edge + edgeFromB), worldVec2(edge + edgeToB), span.x) + corner;
                let b1 = mix(worldVec2(edge + edgeFromB), worldVec2(edge + edgeToB), span.y) + corner;
                let result1 = meetSide(start, way, a0, b0, a1, b1, worldFloat(w + worldSkin));
                contact = result1.contact;
                along = result1.along;
            }
            if contact.x < first.x {
                first = contact;
                surface = mix(worldVec2(edge + edgeToA) - worldVec2(edge + edgeFromA), worldVec2(edge + edgeToB) - worldVec2(edge + edgeFromB), along);
                collider = worldInt(edge + edgeCollider) + 1;
            }
        }
    }
    return sweepResult(first, surface, collider);
}

// ride finds a surface that a particle lay on as the tick began. It returns
// the way that keeps the particle there, and whether there is one.
struct rideResult { way: vec2f, held: bool }
fn ride(pool: i32, w: i32, at: vec2f) -> rideResult {
    var way: vec2f;
    var held: bool;
    if worldInt(w + worldColumns) == 0 {
        return rideResult(way, held);
    }
    let inGrid = at - gridCorner(pool, w);
    let cell = cellIndex(inGrid.y * worldFloat(w + worldCellsPerPixel), worldInt(w + worldRows)) * worldInt(w + worldColumns) + cellIndex(inGrid.x * worldFloat(w + worldCellsPerPixel), worldInt(w + worldColumns));
    let last = gridWord(w, cell + 1);
    for (var entry = gridWord(w, cell); entry < last; entry += 1) {
        let edge = edgeAt(w, gridWord(w, entry));
        let side = worldVec2(edge + edgeFromB) - worldVec2(edge + edgeFromA);
        let offset = inGrid - worldVec2(edge + edgeFromA);
        let square = max(dot(side, side), tiny);
        let along = clamp(dot(offset, side) / square, 0.0, 1.0);
        let gap = offset - side * along;
        if !held && abs(length(gap) - worldFloat(edge + edgeRadius)) < 2.0 * worldFloat(w + worldSkin) {
            held = true;
            way = mix(worldVec2(edge + edgeToA) - worldVec2(edge + edgeFromA), worldVec2(edge + edgeToB) - worldVec2(edge + edgeFromB), along);
            if worldFloat(edge + edgeRadius) == 0.0 {
                let swing = rotate(unitOf(worldVec2(edge + edgeToB) - worldVec2(edge + edgeToA)), unitOf(vec2f(side.x, -side.y)));
                way = way + (rotate(gap, swing) - gap);
            }
        }
    }
    return rideResult(way, held);
}

// contactTime is when a particle reaches a surface that its chord meets a share
// of the way along. Fitting a parabola makes rebounds the same at any tick
// rate. sinking is its speed into the surface, and sunk its whole way into it.
fn contactTime(share: f32, sinking: f32, sunk: f32, seconds: f32) -> f32 {
    let gap = share * sunk;
    let bend = (sunk - sinking * seconds) / (seconds * seconds);
    let root = sqrt(max(sinking * sinking + 4.0 * bend * gap, 0.0));
    if sinking < 0.0 && bend > 0.0 {
        return clamp((root - sinking) / (2.0 * bend), 0.0, seconds);
    }
    return clamp(2.0 * gap / max(sinking + root, tiny), 0.0, seconds);
}

// rub takes a speed off a sliding velocity, and never reverses it.
fn rub(sliding: vec3f, loss: f32) -> vec3f {
    return sliding * max(1.0 - loss / max(length(sliding), tiny), 0.0);
}

// A particle that meets more surfaces than this in a step waits for the next.
const maxContacts: i32 = 4;

// restSeconds of the push into a surface is the least speed that rebounds.
const restSeconds: f32 = 0.02;

// collide flies a particle among the colliders. It starts with remaining
// seconds of the step to go, and lives for the first lasts of them. It returns
// where the particle ends, with the seconds it lived, its velocity, and its
// last impact as an event record.
struct collideResult { end: vec4f, after: vec3f, waypoint: vec4f, impact: vec4f }
fn collide(s: i32, p: i32, w: i32, atIn: vec3f, velocityIn: vec3f, pushIn: vec3f, gain: vec2f, driftIn: vec2f, orbitIn: f32, remaining: f32, lasts: f32) -> collideResult {
    var at = atIn;
    var velocity = velocityIn;
    var push = pushIn;
    var drift = driftIn;
    var orbit = orbitIn;
    var waypoint: vec4f;
    var impact: vec4f;
    let pool = s + stepWindow;
    waypoint = withW(at, remaining);
    var left = lasts;
    if programInt(p + programResponse) == Stick && dot(velocity, velocity) == 0.0 {
        let result1 = ride(pool, w, at.xy);
        let carried = result1.way;
        let held = result1.held;
        if held || at.z == worldFloat(w + worldGround) {
            return collideResult(withW(at + withZ(carried, 0.0), lasts), velocity, waypoint, impact);
        }
    }
    for (var i = 0; i < maxContacts; i += 1) {
        if left < tiny {
            break;
        }
        let result2 = travel(p, at.xy - frameVec2(pool + windowCentre), velocity, push, gain, drift, orbit, left);
        let way = result2.way;
        let flown = result2.after;
        let begun = 1.0 - (remaining - lasts + left) / frameFloat(s + stepDt);
        let result3 = sweep(pool, w, at.xy, way.xy, vec2f(begun, begun + left / frameFloat(s + stepDt)));
        var contact = result3.first;
        var surface = result3.surface;
        var collider = result3.collider;
        var normal = vec3f(contact.y, contact.z, 0.0);
        if at.z >= worldFloat(w + worldGround) && at.z + way.z < worldFloat(w + worldGround) && (worldFloat(w + worldGround) - at.z) / way.z < contact.x {
            contact = vec4f((worldFloat(w + worldGround) - at.z) / way.z, 0.0, 0.0, 0.0);
            normal = vec3f(0.0, 0.0, 1.0);
            surface = vec2f(0.0, 0.0);
            collider = 0;
        }
        if contact.x > 1.0 {
            at = at + way;
            velocity = flown;
            break;
        }
        let moving = withZ(surface * (1.0 / frameFloat(s + stepDt)), 0.0);
        let spent = contactTime(contact.x, dot(moving - velocity, normal), dot(moving * left - way, normal), left);
        at = at + way * contact.x + normal * (contact.w + dot(moving, normal) * (spent - contact.x * left));
        if collider == 0 {
            at.z = worldFloat(w + worldGround);
        }
        velocity = velocity + (flown - velocity) * (spent / left);
        left = left - spent;
        let relative = velocity - moving;
        let sinking = max(-dot(relative, normal), 0.0);
        let pressing = max(-dot(push, normal), 0.0);
        let resting = pressing * restSeconds + 0.5;
        if sinking > resting || programInt(p + programResponse) != Bounce {
            waypoint = withW(at, remaining - lasts + left);
            impact = vec4f(velocity.x, velocity.y, angleOf(normal.xy), f32(EventImpact + EventCollider * collider));
            if collider == 0 {
                impact.z = velocity.z;
            }
        }
        if programInt(p + programResponse) == Die {
            return collideResult(withW(at, lasts - left), velocity, waypoint, impact);
        }
        if programInt(p + programResponse) == Stick {
            return collideResult(withW(at + moving * left, lasts), vec3f(0.0, 0.0, 0.0), waypoint, impact);
        }
        var sliding = relative - normal * dot(relative, normal);
        sliding = rub(sliding, programFloat(p + programFriction) * (1.0 + programFloat(p + programRestitution)) * sinking);
        var rebound = sinking * programFloat(p + programRestitution);
        if rebound <= resting {
            // It slides for the rest of the step, with the push spent at once.
            rebound = max(dot(relative, normal), 0.0);
            sliding = rub(sliding + (push + normal * pressing) * left, programFloat(p + programFriction) * pressing * left);
            push = vec3f(0.0, 0.0, 0.0);
            drift = vec2f(0.0, 0.0);
            orbit = 0.0;
        }
        velocity = moving + sliding + normal * rebound;
    }
    return collideResult(withW(at, lasts), velocity, waypoint, impact);
}
