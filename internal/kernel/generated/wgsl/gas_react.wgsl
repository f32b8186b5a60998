// Code generated from internal/kernel/gas/react.go by go generate. DO NOT EDIT.

// While amounts are being advected, a solid cell holds inSolid for each. A sample
// then knows to leave it out with no further read.
const inSolid: f32 = -1.0;

// sightSteps is the most cells that are looked at between a source and the gas that it
// acts on. Past that distance a thin wall can be missed.
const sightSteps: i32 = 64;

// inSight says that no wall parts an open position from a source's centre. A source
// that is itself in a solid, as on a floor, is in sight until the solid ends.
fn inSight(at: vec2f, toCentre: vec2f) -> bool {
    let steps = min(i32(max(abs(toCentre.x), abs(toCentre.y))) + 1, sightSteps);
    var metSolid = false;
    for (var i = 0; i < steps; i += 1) {
        let spot = at + toCentre * (f32(i + 1) / f32(steps));
        let solid = solidAt(floorInt(spot.x), floorInt(spot.y));
        if metSolid && !solid {
            return false;
        }
        metSolid = solid;
    }
    return true;
}

// weightOf is a source's weight at an open position. Its radius counts as at least
// leastRadius, so that it cannot fall between cells.
fn weightOf(source: i32, at: vec2f, leastRadius: f32) -> f32 {
    let radius = max(frameFloat(source + gasSourceRadius), leastRadius);
    let toStart = frameVec2(source + gasSourceFrom) - at;
    let segment = frameVec2(source + gasSourceTo) - frameVec2(source + gasSourceFrom);
    let toCentre = toStart + segment * clamp(-dot(toStart, segment) / max(dot(segment, segment), 1e-06), 0.0, 1.0);
    let inside = 1.0 - dot(toCentre, toCentre) / (radius * radius);
    if inside <= 0.0 {
        return 0.0;
    }
    if !inSight(at, toCentre) {
        return 0.0;
    }
    return inside * inside;
}

// sourcesNear is how many sources to look at from a position: all within a box, or none.
fn sourcesNear(s: i32, box: vec4f, at: vec2f) -> i32 {
    if at.x < box.x || at.y < box.y || at.x > box.z || at.y > box.w {
        return 0;
    }
    return frameInt(s + gasStepSourceCount);
}

// burning is the fuel that burns in a step.
fn burning(s: i32, fuel: f32, heat: f32) -> f32 {
    if heat < frameFloat(s + gasStepIgnition) {
        return 0.0;
    }
    return fuel * frameFloat(s + gasStepBurnt);
}

fn settled(amount: f32) -> f32 {
    if amount < Trace {
        return 0.0;
    }
    return min(amount, MaxAmount);
}

// React burns, fades and adds to the fuel, heat and smoke of a fine cell.
fn React(s: i32, x: i32, y: i32) -> vec3f {
    let fine = 1.0 / f32(frameInt(s + gasStepGrid + gasGridDetail));
    let at = vec2f(f32(x) + 0.5, f32(y) + 0.5) * fine;
    if solidAt(i32(at.x), i32(at.y)) {
        return vec3f(inSolid, inSolid, inSolid);
    }
    // The outermost cells stand for the clear air beyond, which is what flows in.
    let lastX = frameInt(s + gasStepGrid + gasGridColumns) * frameInt(s + gasStepGrid + gasGridDetail) - 1;
    let lastY = frameInt(s + gasStepGrid + gasGridRows) * frameInt(s + gasStepGrid + gasGridDetail) - 1;
    var amounts = vec3f(0.0, 0.0, 0.0);
    if x == 0 || y == 0 || x == lastX || y == lastY {
        return amounts;
    }
    let fromX = x + frameInt(s + gasStepShiftX) * frameInt(s + gasStepGrid + gasGridDetail);
    let fromY = y + frameInt(s + gasStepShiftY) * frameInt(s + gasStepGrid + gasGridDetail);
    if fromX >= 0 && fromY >= 0 && fromX <= lastX && fromY <= lastY {
        amounts = amountsAt(fromX, fromY);
    }
    let burnt = burning(s, amounts.x, amounts.y);
    // Advection keeps an amount the same as its gas expands. Fuel must thin out, or
    // burning would make more of it.
    let fuel = (amounts.x - burnt) / (1.0 + frameFloat(s + gasStepExpansion) * burnt);
    amounts = vec3f(fuel * frameFloat(s + gasStepKept), (amounts.y + burnt * frameFloat(s + gasStepBurnHeat)) * frameFloat(s + gasStepKept + 1), (amounts.z + burnt * frameFloat(s + gasStepBurnSmoke)) * frameFloat(s + gasStepKept + 2));
    let count = sourcesNear(s, frameVec4(s + gasStepAdding), at);
    for (var i = 0; i < count; i += 1) {
        let source = s + gasStepSources + i * gasSourceWords;
        if dot(at - frameVec2(source + gasSourceFrom), at - frameVec2(source + gasSourceFrom)) < frameFloat(source + gasSourceReach) {
            amounts = amounts + frameVec3(source + gasSourceAmount) * weightOf(source, at, fine);
        }
    }
    return vec3f(settled(amounts.x), settled(amounts.y), settled(amounts.z));
}
