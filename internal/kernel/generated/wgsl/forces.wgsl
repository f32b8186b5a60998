// Code generated from internal/kernel/forces.go by go generate. DO NOT EDIT.

// A gust is 512 pixels across.
const gustShift: i32 = 9;
const gustMask: i32 = 511;
const gustSize: f32 = 512.0;

// toSpot goes from a position to a spot. Whole pixels are subtracted as
// integers, so that it is exact far from the world's origin.
fn toSpot(pool: i32, spot: i32, at: vec2f) -> vec2f {
    return vec2f(f32(worldInt(spot + spotX) - frameInt(pool + windowOriginX)), f32(worldInt(spot + spotY) - frameInt(pool + windowOriginY))) + worldVec2(spot + spotRemainder) - at;
}

// Air is the wind at a position, in px/s.
fn Air(pool: i32, w: i32, at: vec2f) -> vec2f {
    var air = worldVec2(w + worldWind);
    for (var i = 0; i < worldInt(w + worldZoneCount); i += 1) {
        let zone = w + worldZones + i * spotWords;
        let inside = clamp(2.0 - 2.0 * length(toSpot(pool, zone, at)) / worldFloat(zone + spotRadius), 0.0, 1.0);
        air = air + worldVec2(zone + spotPush) * smooth_(inside);
    }
    if worldFloat(w + worldGust) == 0.0 {
        return air;
    }
    let offset = (at + vec2f(f32(frameInt(pool + windowOriginX) & gustMask), f32(frameInt(pool + windowOriginY) & gustMask))) * 0.001953125;
    let gust = noise(frameInt(pool + windowOriginX) >> 9u, frameInt(pool + windowOriginY) >> 9u, worldInt(w + worldGustCell), withZ(offset, worldFloat(w + worldGustPhase)));
    return air * (1.0 + worldFloat(w + worldGust) * gust);
}

fn attraction(pool: i32, p: i32, w: i32, at: vec2f) -> vec2f {
    var sum = vec2f(0.0, 0.0);
    for (var i = 0; i < worldInt(w + worldAttractorCount); i += 1) {
        let attractor = w + worldAttractors + i * spotWords;
        if worldInt(attractor + spotGroup) != programInt(p + programAttractorGroup) {
            continue;
        }
        let toward = toSpot(pool, attractor, at);
        var share = 1.0;
        if worldFloat(attractor + spotRadius) > 0.0 {
            share = max(1.0 - length(toward) / worldFloat(attractor + spotRadius), 0.0);
        }
        sum = sum + rotate(unitOf(toward), vec2f(worldFloat(attractor + spotPush), -worldFloat(attractor + spotPush + 1))) * share;
    }
    return sum * programFloat(p + programAttraction);
}

// absorption is how far along its way an attractor takes a particle, from 0 to
// 1, or 2 if none does.
fn absorption(pool: i32, p: i32, w: i32, start: vec2f, way: vec2f) -> f32 {
    var first = 2.0;
    for (var i = 0; i < worldInt(w + worldAttractorCount); i += 1) {
        let attractor = w + worldAttractors + i * spotWords;
        let toward = toSpot(pool, attractor, start);
        let nearest = clamp(dot(toward, way) / max(dot(way, way), tiny), 0.0, 1.0);
        if worldInt(attractor + spotGroup) == programInt(p + programAttractorGroup) && length(toward - way * nearest) < worldFloat(attractor + spotAbsorb) {
            first = min(first, nearest);
        }
    }
    return first;
}

// acceleration is every force on a particle but damping, in px/s². It is held
// for the step. Add a new force here, and its greatest size to package reach.
fn acceleration(pool: i32, p: i32, w: i32, key: i32, at: vec2f) -> vec3f {
    let outward = unitOf(at - frameVec2(pool + windowCentre));
    var sum = rotate(outward, vec2f(pick(programVec2(p + programRadial), key, drawRadial), pick(programVec2(p + programTangential), key, drawTangential)));
    if programFloat(p + programWind) != 0.0 {
        sum = sum + Air(pool, w, at) * programFloat(p + programWind);
    }
    if programFloat(p + programAttraction) != 0.0 {
        sum = sum + attraction(pool, p, w, at);
    }
    return programVec3(p + programGravity) + withZ(sum, 0.0);
}

// coast solves dv/dt = a - damping × v over some seconds. Velocity becomes
// v×X + a×Y, and position gains v×Y + a×Z.
fn coast(damping: f32, seconds: f32) -> vec3f {
    let x = damping * seconds;
    if x < 0.25 {
        // The closed form cancels to nothing here, so use its series.
        let pushed = seconds * seconds * (0.5 - x * (0.16666667 - x * (0.041666668 - x * (0.008333334 - x * 0.0013888889))));
        let carried = seconds - damping * pushed;
        return vec3f(1.0 - damping * carried, carried, pushed);
    }
    let kept = exp(-x);
    let spent = (1.0 - kept) / damping;
    return vec3f(kept, spent, (seconds - spent) / damping);
}

fn limited(v: vec3f, longest: f32) -> vec3f {
    return v * min(longest / max(length(v), tiny), 1.0);
}

// travel flies a particle freely. It returns the way it goes, and its new velocity.
struct travelResult { way: vec3f, after: vec3f }
fn travel(p: i32, fromCentre: vec2f, velocity: vec3f, push: vec3f, gain: vec2f, drift: vec2f, orbit: f32, seconds: f32) -> travelResult {
    var way: vec3f = vec3f();
    var after: vec3f = vec3f();
    let factors = coast(programFloat(p + programDamping), seconds);
    way = velocity * factors.y + push * factors.z;
    after = velocity * factors.x + push * factors.y;
    if programFloat(p + programMaxSpeed) > 0.0 {
        way = limited(way, programFloat(p + programMaxSpeed) * seconds);
        after = limited(after, programFloat(p + programMaxSpeed));
    }
    if (programInt(p + programFlags) & FlagCarried) == 0 {
        return travelResult(way, after);
    }
    way = steer(way, gain) + withZ(drift * seconds, 0.0);
    if orbit != 0.0 {
        let swing = heading(orbit * seconds);
        way = withZ(rotate(fromCentre + way.xy, swing) - fromCentre, way.z);
        after = withZ(rotate(after.xy, swing), after.z);
    }
    return travelResult(way, after);
}
