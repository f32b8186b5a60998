// Code generated from internal/rules/flow.go by go generate. DO NOT EDIT.

// latticeValue is from -1 to 1, and changes smoothly from one whole time to the next.
fn latticeValue(x: i32, y: i32, t: i32, progress: f32) -> f32 {
    let corner = x * 461845907 + y * 739982445;
    let now = Scramble(corner + t * 695872825) >> 16u;
    let next = Scramble(corner + (t + 1) * 695872825) >> 16u;
    return mix(f32(now), f32(next), progress) * 3.0517578e-05;
}

fn smooth_(t: f32) -> f32 {
    return t * t * (3.0 - 2.0 * t);
}

// noise is a value from -1 to 1 and its slopes in x and y, at an offset from a
// lattice point.
fn noise(cellX: i32, cellY: i32, cellT: i32, offset: vec3f) -> vec3f {
    let whole = vec3f(floor(offset.x), floor(offset.y), floor(offset.z));
    let part = offset - whole;
    let x = cellX + i32(whole.x);
    let y = cellY + i32(whole.y);
    let t = cellT + i32(whole.z);
    let progress = smooth_(part.z);
    let topLeft = latticeValue(x, y, t, progress);
    let topRight = latticeValue(x + 1, y, t, progress);
    let bottomLeft = latticeValue(x, y + 1, t, progress);
    let bottomRight = latticeValue(x + 1, y + 1, t, progress);
    let across = smooth_(part.x);
    let down = smooth_(part.y);
    let top = mix(topLeft, topRight, across);
    let bottom = mix(bottomLeft, bottomRight, across);
    let slopeX = mix(topRight - topLeft, bottomRight - bottomLeft, down) * 6.0 * part.x * (1.0 - part.x);
    let slopeY = (bottom - top) * 6.0 * part.y * (1.0 - part.y);
    return vec3f(mix(top, bottom, down), slopeX, slopeY);
}

// Eddy is the turbulence at a position, no longer than 1: the curl of two
// octaves of noise. The second lattice is the first times the complex number
// 2+i, which hides the grid and still maps whole cells to whole cells.
fn Eddy(pool: i32, p: i32, at: vec2f) -> vec2f {
    let offset = at * programFloat(p + programEddiesPerPixel) + frameVec3(pool + windowEddyPhase).xy;
    let coarse = noise(frameInt(pool + windowEddyX), frameInt(pool + windowEddyY), frameInt(pool + windowEddyT), withZ(offset, frameFloat(pool + windowEddyPhase + 2)));
    let turned = rotate(offset, vec2f(2.0, 1.0)) + vec2f(0.37, 0.61);
    let fine = noise(2 * frameInt(pool + windowEddyX) - frameInt(pool + windowEddyY) + 7919, frameInt(pool + windowEddyX) + 2 * frameInt(pool + windowEddyY), 2 * frameInt(pool + windowEddyT), withZ(turned, 2.0 * frameFloat(pool + windowEddyPhase + 2) + 0.5));
    let slope = vec2f(coarse.y, coarse.z) + rotate(vec2f(fine.y, fine.z), vec2f(2.0, -1.0)) * 0.3;
    // The rare peaks are cut, so that bounds can stay tight.
    return clockwise(slope) * (1.0 / max(length(slope), 1.6));
}

// carry is a particle's motion apart from its velocity's own. gain is a complex
// number that scales and steers the velocity; drift is in px/s, and orbit in rad/s.
struct carryResult { gain: vec2f, drift: vec2f, orbit: f32 }
fn carry(pool: i32, p: i32, key: i32, at: vec2f, t: f32) -> carryResult {
    var gain: vec2f;
    var drift: vec2f;
    gain = vec2f(curveAt(p, programInt(p + programSpeedCurve), t), 0.0);
    if programInt(p + programDirectionEase) != NoCurve {
        let steering = pick(programVec2(p + programDirectionTo), key, drawDirectionTo) - pick(programVec2(p + programDirection), key, drawDirection);
        gain = heading(steering * curveAt(p, programInt(p + programDirectionEase), t)) * gain.x;
    }
    drift = vec2f(pick(programVec2(p + programDriftX), key, drawDriftX) * curveAt(p, programInt(p + programDriftXCurve), t), pick(programVec2(p + programDriftY), key, drawDriftY) * curveAt(p, programInt(p + programDriftYCurve), t));
    if programFloat(p + programEddyStrength) != 0.0 {
        drift = drift + Eddy(pool, p, at) * (programFloat(p + programEddyStrength) * curveAt(p, programInt(p + programEddyCurve), t));
    }
    return carryResult(gain, drift, pick(programVec2(p + programOrbit), key, drawOrbit));
}

// steer applies carry's gain. z is scaled, and not turned.
fn steer(v: vec3f, gain: vec2f) -> vec3f {
    return withZ(rotate(v.xy, gain), v.z * length(gain));
}
