// Code generated from internal/kernel/forces.go by go generate. DO NOT EDIT.

// A gust is 512 pixels across.
const gustShift: i32 = 9;
const gustMask: i32 = 511;
const gustSize: f32 = 512.0;

// toCentre goes from a position to a field's centre. Whole pixels are subtracted as
// integers, so that it is exact far from the world's origin.
fn toCentre(pool: i32, field: i32, at: vec2f) -> vec2f {
    return vec2f(f32(worldInt(field + forcefieldX) - frameInt(pool + windowOriginX)), f32(worldInt(field + forcefieldY) - frameInt(pool + windowOriginY))) + worldVec2(field + forcefieldRemainder) - at;
}

// Air is the wind at a position, in px/s.
fn Air(pool: i32, w: i32, at: vec2f) -> vec2f {
    var air = worldVec2(w + worldWind);
    for (var i = 0; i < worldInt(w + worldZoneCount); i += 1) {
        let zone = w + worldZones + i * forcefieldWords;
        let inside = clamp(2.0 - 2.0 * length(toCentre(pool, zone, at)) / worldFloat(zone + forcefieldRadius), 0.0, 1.0);
        air = air + worldVec2(zone + forcefieldPush) * smooth_(inside);
    }
    if worldFloat(w + worldGust) == 0.0 {
        return air;
    }
    let offset = (at + vec2f(f32(frameInt(pool + windowOriginX) & gustMask), f32(frameInt(pool + windowOriginY) & gustMask))) * 0.001953125;
    let gust = noise(frameInt(pool + windowOriginX) >> 9u, frameInt(pool + windowOriginY) >> 9u, worldInt(w + worldGustCell), withZ(offset, worldFloat(w + worldGustPhase)));
    return air * (1.0 + worldFloat(w + worldGust) * gust);
}
//when Forces

// pullToward is an attractor's acceleration. push is its strength and swirl.
fn pullToward(toward: vec2f, push: vec2f, radius: f32) -> vec2f {
    var fraction = 1.0;
    if radius > 0.0 {
        fraction = max(1.0 - length(toward) / radius, 0.0);
    }
    return rotate(unitOf(toward), vec2f(push.x, -push.y)) * fraction;
}

fn attraction(pool: i32, p: i32, w: i32, at: vec2f) -> vec2f {
    var sum = vec2f(0.0, 0.0);
    for (var i = 0; i < worldInt(w + worldAttractorCount); i += 1) {
        let attractor = w + worldAttractors + i * forcefieldWords;
        if worldInt(attractor + forcefieldGroup) != programInt(p + programAttractorGroup) {
            continue;
        }
        sum = sum + pullToward(toCentre(pool, attractor, at), worldVec2(attractor + forcefieldPush), worldFloat(attractor + forcefieldRadius));
    }
    return sum * programFloat(p + programAttraction);
}

// absorbedAt is how far along its displacement a particle is nearest an attractor, from
// 0 to 1, or 2 if it is not then within a radius.
fn absorbedAt(toward: vec2f, displacement: vec2f, radius: f32) -> f32 {
    let nearest = clamp(dot(toward, displacement) / max(dot(displacement, displacement), tiny), 0.0, 1.0);
    if length(toward - displacement * nearest) < radius {
        return nearest;
    }
    return 2.0;
}

// absorption is the least absorbedAt of all the attractors, and the emitter's target.
fn absorption(s: i32, p: i32, w: i32, start: vec2f, displacement: vec2f) -> f32 {
    var first = 2.0;
    if frameFloat(s + stepOwnAbsorb) > 0.0 {
        first = absorbedAt(frameVec2(s + stepOwnAttractor) - start, displacement, frameFloat(s + stepOwnAbsorb));
    }
    for (var i = 0; i < worldInt(w + worldAttractorCount); i += 1) {
        let attractor = w + worldAttractors + i * forcefieldWords;
        if worldInt(attractor + forcefieldGroup) == programInt(p + programAttractorGroup) {
            first = min(first, absorbedAt(toCentre(s + stepWindow, attractor, start), displacement, worldFloat(attractor + forcefieldAbsorb)));
        }
    }
    return first;
}

// acceleration is every force on a particle but damping, in px/s². It is held
// for the step. Add a new force here, and its greatest size to package bounds.
fn acceleration(s: i32, p: i32, w: i32, key: i32, pose: i32, at: vec2f) -> vec3f {
    let pool = s + stepWindow;
    let outward = unitOf(at - frameVec2(pool + windowCentre)) * orOne(frameFloat(pool + windowScale));
    var sum = rotate(outward, vec2f(pick(programVec2(p + programRadial), key, randomRadial), handedness(pose) * pick(programVec2(p + programTangential), key, randomTangential)));
    if programFloat(p + programWind) != 0.0 {
        sum = sum + Air(pool, w, at) * programFloat(p + programWind);
    }
    if programFloat(p + programAttraction) != 0.0 {
        sum = sum + attraction(pool, p, w, at);
        if taxicab(frameVec2(s + stepOwnPush)) > 0.0 {
            sum = sum + pullToward(frameVec2(s + stepOwnAttractor) - at, frameVec2(s + stepOwnPush), frameFloat(s + stepOwnRadius)) * programFloat(p + programAttraction);
        }
    }
    return programVec3(p + programGravity) * orOne(frameFloat(pool + windowScale)) + withZ(sum, 0.0);
}
//when always

// dampingFactors solves dv/dt = a - damping × v over some seconds. Velocity becomes
// v×X + a×Y, and position gains v×Y + a×Z.
fn dampingFactors(damping: f32, seconds: f32) -> vec3f {
    let x = damping * seconds;
    if x < 0.25 {
        // The closed form cancels to nothing here, so use its series.
        let pushed = seconds * seconds * (0.5 - x * (0.16666667 - x * (0.041666668 - x * (0.008333334 - x * 0.0013888889))));
        let coasted = seconds - damping * pushed;
        return vec3f(1.0 - damping * coasted, coasted, pushed);
    }
    let kept = exp(-x);
    let spent = (1.0 - kept) / damping;
    return vec3f(kept, spent, (seconds - spent) / damping);
}

fn limited(v: vec3f, longest: f32) -> vec3f {
    return v * min(longest / max(length(v), tiny), 1.0);
}

// fly moves a particle that meets nothing. It returns its displacement, and its new
// velocity. scale is its Window's.
struct flyResult { displacement: vec3f, after: vec3f }
fn fly(p: i32, scale: f32, fromCentre: vec2f, velocity: vec3f, accel: vec3f, gain: vec2f, drift: vec2f, orbit: f32, seconds: f32) -> flyResult {
    var displacement: vec3f = vec3f();
    var after: vec3f = vec3f();
    let factors = dampingFactors(programFloat(p + programDamping), seconds);
    displacement = velocity * factors.y + accel * factors.z;
    after = velocity * factors.x + accel * factors.y;
    if programFloat(p + programMaxSpeed) > 0.0 {
        let fastest = programFloat(p + programMaxSpeed) * orOne(scale);
        displacement = limited(displacement, fastest * seconds);
        after = limited(after, fastest);
    }
//when Kinematics
    if (programInt(p + programFlags) & FlagKinematics) == 0 {
//when !Kinematics
    {
//when always
        return flyResult(displacement, after);
    }
//when Kinematics
    displacement = steer(displacement, gain) + withZ(drift * seconds, 0.0);
    if orbit != 0.0 {
        let swing = heading(orbit * seconds);
        displacement = withZ(rotate(fromCentre + displacement.xy, swing) - fromCentre, displacement.z);
        after = withZ(rotate(after.xy, swing), after.z);
    }
    return flyResult(displacement, after);
//when always
}
