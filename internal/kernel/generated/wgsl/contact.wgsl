// Code generated from internal/kernel/contact.go by go generate. DO NOT EDIT.
//when Collisions

// edgeAtTime is an edge's A, and its side from A to B, at some fraction of the tick.
struct edgeAtTimeResult { a: vec2f, side: vec2f }
fn edgeAtTime(edge: i32, corner: vec2f, moment: f32) -> edgeAtTimeResult {
    return edgeAtTimeResult(mix(worldVec2(edge + edgeFromA), worldVec2(edge + edgeToA), moment) + corner, mix(worldVec2(edge + edgeFromB) - worldVec2(edge + edgeFromA), worldVec2(edge + edgeToB) - worldVec2(edge + edgeToA), moment));
}
//when always

// tileSurface is the number of a surface that is a tile's face, and no edge.
const tileSurface: i32 = -1;
//when Collisions

// surfaceNear is a surface's normal where it is nearest a point, at some fraction of the
// tick, and the point's height above it, which is the world's skin where a particle rests.
// For an edge, plane.Z is the particle's reach. For a tile, plane is from sweepTiles.
struct surfaceNearResult { normal: vec2f, height: f32 }
fn surfaceNear(w: i32, number: i32, plane: vec3f, corner: vec2f, at: vec2f, moment: f32) -> surfaceNearResult {
    if number == tileSurface {
        return surfaceNearResult(plane.xy, dot(at, plane.xy) - plane.z + worldFloat(w + worldSkin));
    }
    let edge = edgeAt(w, number);
    let result1 = edgeAtTime(edge, corner, moment);
    let a = result1.a;
    let side = result1.side;
    var offset = at - a;
    if worldFloat(edge + edgeRadius) > 0.0 {
        return surfaceNearResult(unitOf(offset), length(offset) - side.x - plane.z);
    }
    let axis = unitOf(side);
    let local = inSideFrame(offset, axis);
    if plane.z > 0.0 && (local.x < 0.0 || local.x > length(side) || local.y < 0.0) {
        // The particle rolls round a corner.
        offset = fromSide(offset, side);
        return surfaceNearResult(unitOf(offset), length(offset) - plane.z);
    }
    return surfaceNearResult(vec2f(axis.y, -axis.x), local.y - plane.z);
}

// contactPoint is where a displacement that sweep has stopped meets its edge, and
// how far the surface there goes in a whole tick.
struct contactPointResult { at: vec2f, surface: vec2f }
fn contactPoint(edge: i32, corner: vec2f, start: vec2f, displacement: vec2f, span: vec2f, fraction: f32) -> contactPointResult {
    var at: vec2f = vec2f();
    var surface: vec2f = vec2f();
    at = start + displacement * fraction;
    surface = worldVec2(edge + edgeToA) - worldVec2(edge + edgeFromA);
    let change = worldVec2(edge + edgeToB) - worldVec2(edge + edgeFromB) - surface;
    if dot(change, change) == 0.0 {
        return contactPointResult(at, surface);
    }
    let result1 = edgeAtTime(edge, corner, mix(span.x, span.y, fraction));
    let a = result1.a;
    let side = result1.side;
    if worldFloat(edge + edgeRadius) > 0.0 {
        return contactPointResult(at, surface + unitOf(at - a) * change.x);
    }
    // The path is straight in the side's frame, as hitSide took it. The straight
    // path in the world may have gone through the side next to it.
    let result2 = edgeAtTime(edge, corner, span.x);
    let a0 = result2.a;
    let side0 = result2.side;
    let result3 = edgeAtTime(edge, corner, span.y);
    let a1 = result3.a;
    let side1 = result3.side;
    let local = mix(inSideFrame(start - a0, unitOf(side0)), inSideFrame(start + displacement - a1, unitOf(side1)), fraction);
    let along = local.x / max(mix(length(side0), length(side1), fraction), tiny);
    at = a + side * along - clockwise(unitOf(side)) * local.y;
    return contactPointResult(at, surface + change * along);
}

// rideEdge is how far a particle was from resting on an edge as the tick began, and the
// displacement that would keep it there.
struct rideEdgeResult { gap: f32, displacement: vec2f }
fn rideEdge(edge: i32, inGrid: vec2f, radius: f32, skin: f32) -> rideEdgeResult {
    var gap: f32 = f32();
    var displacement: vec2f = vec2f();
    let before = worldVec2(edge + edgeFromB) - worldVec2(edge + edgeFromA);
    let after = worldVec2(edge + edgeToB) - worldVec2(edge + edgeToA);
    let offset = inGrid - worldVec2(edge + edgeFromA);
    let reach = reachOf(offset, before, worldFloat(edge + edgeRadius), radius, skin);
    // The height is set afresh, so that rounding cannot add up and sink it.
    gap = length(offset) - before.x;
    var kept = unitOf(offset) * (after.x + reach + skin);
    if worldFloat(edge + edgeRadius) <= 0.0 {
        let along = clamp(dot(offset, before) / max(dot(before, before), tiny), 0.0, 1.0);
        let away = offset - before * along;
        gap = length(away);
        var outward = clockwise(unitOf(after)) * -1.0;
        if reach > 0.0 {
            let local = inSideFrame(unitOf(away), unitOf(before));
            outward = unitOf(after) * local.x + outward * local.y;
        }
        if reach == 0.0 && worldFloat(edge + edgeRadius) == ThinSide && inSideFrame(offset, before).y < 0.0 {
            outward = outward * -1.0;
        }
        kept = after * along + outward * (reach + skin);
    }
    if length(worldVec2(edge + edgeToA) - worldVec2(edge + edgeFromA)) + length(after - before) > 0.0 {
        displacement = worldVec2(edge + edgeToA) - inGrid + kept;
    }
    return rideEdgeResult(abs(gap - reach), displacement);
}

// rideSurface finds a shape that a particle lay on as the tick began. It returns
// the displacement that keeps the particle there, and whether there is one.
struct rideSurfaceResult { displacement: vec2f, held: bool }
fn rideSurface(w: i32, inGrid: vec2f, radius: f32, mask: i32) -> rideSurfaceResult {
    var displacement: vec2f = vec2f();
    var held: bool = bool();
    var nearest = 2.0 * worldFloat(w + worldSkin);
    var number = 0;
    for (var grid = 0; grid < worldInt(w + worldGrids); grid += 1) {
        let result1 = cellsUnder(w, grid, inGrid - vec2f(radius, radius), inGrid + vec2f(radius, radius));
        let cell = result1.first;
        let stride = result1.stride;
        let columns = result1.columns;
        let rows = result1.rows;
        for (var row = 0; row < rows; row += 1) {
            let last = gridWord(w, cell + row * stride + columns);
            for (var entry = gridWord(w, cell + row * stride); entry < last; entry += 1) {
                let candidate = gridWord(w, entry);
                let edge = edgeAt(w, candidate);
                let result2 = rideEdge(edge, inGrid, radius, worldFloat(w + worldSkin));
                let gap = result2.gap;
                let carried = result2.displacement;
                if gap > nearest || (worldInt(edge + edgeTags) & mask) == 0 {
                    continue;
                }
                if gap < nearest || (held && precedes(w, candidate, number)) {
                    nearest = gap;
                    number = candidate;
                    displacement = carried;
                    held = true;
                }
            }
        }
    }
    return rideSurfaceResult(displacement, held);
}

// contactTime is when a particle reaches a surface that its chord meets at a
// fraction of its length. Fitting a parabola makes rebounds the same at any tick
// rate. sinking is its speed into the surface, and sunk its whole displacement into it.
fn contactTime(fraction: f32, sinking: f32, sunk: f32, seconds: f32) -> f32 {
    let gap = fraction * sunk;
    let bend = (sunk - sinking * seconds) / (seconds * seconds);
    let root = sqrt(max(sinking * sinking + 4.0 * bend * gap, 0.0));
    if sinking < 0.0 && bend > 0.0 {
        return clamp((root - sinking) / (2.0 * bend), 0.0, seconds);
    }
    return clamp(2.0 * gap / max(sinking + root, tiny), 0.0, seconds);
}

// deflect turns a velocity, or a displacement, off a surface. moving is the
// surface's own.
// Friction takes from the sliding part in proportion to what the surface takes
// from the sinking part, and never reverses it.
fn deflect(v: vec3f, moving: vec3f, normal: vec3f, restitution: f32, friction: f32) -> vec3f {
    let relative = v - moving;
    let rising = dot(relative, normal);
    let impulse = max(-rising, 0.0) * (1.0 + restitution);
    let sliding = relative - normal * rising;
    let kept = max(1.0 - friction * impulse / max(length(sliding), tiny), 0.0);
    return moving + sliding * kept + normal * (rising + impulse);
}
//when always

// leastCrease is the sine of the least angle between two surfaces that makes a corner.
const leastCrease: f32 = 0.02;

// A particle that meets more surfaces than this in a step waits for the next.
const maxContacts: i32 = 6;

// The least speed that rebounds is restSpeed, in px/s, plus restSeconds of the
// acceleration into the surface.
const restSpeed: f32 = 0.5;
const restSeconds: f32 = 0.02;
//when Collisions

// collide moves a particle of some radius among the shapes and tiles. It starts with remaining
// seconds of the step to go, and is alive for the first lived of them. It returns
// where the particle ends, with the seconds it lived, its velocity, its last
// impact as an event record, and whether it touched any surface. gain only scales
// the velocity.
//
// Once a particle fails to rebound it slides: its forces for the step are spent,
// and surfaces turn what is left of its displacement and its final velocity.
struct collideResult { end: vec4f, after: vec3f, waypoint: vec4f, impact: vec4f, touched: bool }
fn collide(s: i32, p: i32, w: i32, atIn: vec3f, velocityIn: vec3f, accel: vec3f, gain: f32, drift: vec2f, orbit: f32, radius: f32, remaining: f32, lived: f32) -> collideResult {
    var at = atIn;
    var velocity = velocityIn;
    var waypoint: vec4f = vec4f();
    var impact: vec4f = vec4f();
    var touched: bool = bool();
    let pool = s + stepWindow;
    let corner = gridCorner(pool, w);
    waypoint = withW(at, remaining);
    if programInt(p + programResponse) == Stick && isHeld(velocity) {
        let result1 = rideSurface(w, at.xy - corner, radius, programInt(p + programMask));
        let displacement = result1.displacement;
        var held = result1.held;
        if !held && (worldInt(w + worldTileTags) & programInt(p + programMask)) != 0 {
            held = touchesTiles(pool, w, at.xy, radius + 2.0 * tileSkin(w, at.xy));
        }
        if held || at.z == worldFloat(w + worldGround) {
            return collideResult(withW(at + withZ(displacement, 0.0), lived), velocity, waypoint, impact, true);
        }
    }
    // Where shapes were before the step is not known, so for a particle with an age at birth,
    // the step's motion is spread over all of its time.
    let tick = max(frameFloat(s + stepDt), remaining);
    var left = lived;
    var slides = false;
    var displacement = vec3f(0.0, 0.0, 0.0);
    // The surface that it last slid on, if it has, apart from the ground.
    var walled = false;
    var wall = 0;
    var wallPlane = vec3f(0.0, 0.0, 0.0);
    var wallMoving = vec2f(0.0, 0.0);
    for (var i = 0; i < maxContacts; i += 1) {
        if left < tiny {
            break;
        }
        var flown = velocity;
        if !slides {
            let result2 = fly(p, frameFloat(pool + windowScale), at.xy - frameVec2(pool + windowCentre), velocity, accel, vec2f(gain, 0.0), drift, orbit, left);
            displacement = result2.displacement;
            flown = result2.after;
        }
        let ends = 1.0 - (remaining - lived) / tick;
        let begins = ends - left / tick;
        let result3 = sweep(w, corner, at.xy, displacement.xy, vec2f(begins, ends), radius, programInt(p + programMask));
        var fraction = result3.first;
        var number = result3.number;
        let reach = result3.reach;
        let result4 = sweepTiles(pool, w, at.xy, displacement.xy, radius, programInt(p + programMask));
        let tileFraction = result4.first;
        let tile = result4.tile;
        var plane = result4.plane;
        if tileFraction <= fraction {
            fraction = tileFraction;
            number = tileSurface;
        } else {
            plane = vec3f(0.0, 0.0, reach);
        }
        let grounded = at.z >= worldFloat(w + worldGround) && at.z + displacement.z < worldFloat(w + worldGround) && (worldFloat(w + worldGround) - at.z) / displacement.z < fraction;
        if !grounded && fraction > 1.0 {
            at = at + displacement;
            velocity = flown;
            break;
        }
        touched = true;
        var normal = vec3f(0.0, 0.0, 1.0);
        var moving = vec3f(0.0, 0.0, 0.0);
        var collider = 0;
        if grounded {
            fraction = clamp((worldFloat(w + worldGround) - at.z) / displacement.z, 0.0, 1.0);
            at = withZ(at.xy + displacement.xy * fraction, worldFloat(w + worldGround));
        } else {
            var contact = at.xy + displacement.xy * fraction;
            var surface = vec2f(0.0, 0.0);
            collider = FirstTileFace + tileFace(plane.xy);
            if number != tileSurface {
                let edge = edgeAt(w, number);
                let result5 = contactPoint(edge, corner, at.xy, displacement.xy, vec2f(begins, ends), fraction);
                contact = result5.at;
                surface = result5.surface;
                collider = worldInt(edge + edgeCollider) + 1;
            }
            let result6 = surfaceNear(w, number, plane, corner, contact, mix(begins, ends, fraction));
            let outward = result6.normal;
            let height = result6.height;
            at = withZ(contact, at.z + displacement.z * fraction);
            normal = withZ(outward, 0.0);
            moving = withZ(surface * (1.0 / tick), 0.0);
            if abs(worldFloat(w + worldSkin) - height) > max(worldFloat(w + worldSkin), leastSkin) * skinSlack {
                at = at + normal * (worldFloat(w + worldSkin) - height);
            }
        }
        let still = dot(moving, moving) == 0.0;
        var spent = fraction * left;
        if still && !slides {
            spent = contactTime(fraction, -dot(velocity * gain + withZ(drift, 0.0), normal), -dot(displacement, normal), left);
        }
        velocity = velocity + (flown - velocity) * (spent / left);
        left = left - spent;
        let sinking = dot(moving - velocity, normal);
        var resting = restSpeed + max(-dot(accel, normal), 0.0) * restSeconds;
        if slides {
            resting = resting + length(accel) * frameFloat(s + stepDt);
        }
        if sinking > resting || programInt(p + programResponse) != Bounce {
            let visible = velocity * gain + withZ(drift + clockwise(at.xy - frameVec2(pool + windowCentre)) * orbit, 0.0);
            waypoint = withW(at, remaining - lived + left);
            impact = vec4f(visible.x, visible.y, angleOf(normal.xy), f32(EventImpact + EventCollider * collider));
            if grounded {
                impact.z = visible.z;
            }
            if collider >= FirstTileFace {
                impact.z = f32(tile);
            }
        }
        if programInt(p + programResponse) == Die {
            return collideResult(withW(at, lived - left), velocity, waypoint, impact, true);
        }
        var restitution = programFloat(p + programRestitution);
        if sinking * restitution <= resting {
            restitution = 0.0;
        }
        if programInt(p + programResponse) == Bounce && restitution > 0.0 && !slides {
            velocity = deflect(velocity, moving, normal, restitution, programFloat(p + programFriction));
            continue;
        }
        velocity = deflect(flown, moving, normal, restitution, programFloat(p + programFriction));
        displacement = deflect(displacement * (1.0 - fraction), moving * left, normal, restitution, programFloat(p + programFriction));
        if programInt(p + programResponse) == Stick {
            displacement = moving * left;
        }
        if !still {
            // A surface that turns is not where its velocity alone would put it.
            let result7 = surfaceNear(w, number, plane, corner, (at + displacement).xy, ends);
            let outward = result7.normal;
            let height = result7.height;
            normal = withZ(outward, 0.0);
            if height < worldFloat(w + worldSkin) || programInt(p + programResponse) == Stick {
                displacement = displacement + normal * (worldFloat(w + worldSkin) - height);
            }
        }
        if programInt(p + programResponse) == Stick {
            return collideResult(withW(at + displacement, lived), vec3f(0.0, 0.0, 0.0), waypoint, impact, true);
        }
        slides = true;
        if grounded {
            continue;
        }
        if walled && restitution == 0.0 {
            // It stays in a corner that turns it back, or that it is too slow to climb out of.
            let result8 = surfaceNear(w, wall, wallPlane, corner, (at + displacement).xy, ends);
            let outward = result8.normal;
            let height = result8.height;
            let along = clockwise(normal.xy);
            let spread = dot(along, outward);
            let slip = (velocity - moving).xy;
            let slow = dot(slip, accel.xy) < 0.0 && length(slip) < length(accel) * frameFloat(s + stepDt);
            if abs(spread) > leastCrease && (height < worldFloat(w + worldSkin) || slow) {
                displacement = displacement + withZ(along * ((worldFloat(w + worldSkin) - height) / spread), 0.0);
                velocity = withZ(moving.xy + along * (dot(wallMoving - moving.xy, outward) / spread), velocity.z);
            }
        }
        walled = true;
        wall = number;
        wallPlane = plane;
        wallMoving = moving.xy;
    }
    return collideResult(withW(at, lived), velocity, waypoint, impact, touched);
}
