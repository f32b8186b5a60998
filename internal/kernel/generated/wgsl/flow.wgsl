// Code generated from internal/kernel/flow.go by go generate. DO NOT EDIT.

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

// noiseCell is the lattice cell at an offset from a lattice point: the values at
// its top left, top right, bottom left and bottom right, and the position in it.
struct noiseCellResult { corners: vec4f, part: vec2f }
fn noiseCell(cellX: i32, cellY: i32, cellT: i32, offset: vec3f) -> noiseCellResult {
    var corners: vec4f = vec4f();
    let whole = vec3f(floor(offset.x), floor(offset.y), floor(offset.z));
    let x = cellX + i32(whole.x);
    let y = cellY + i32(whole.y);
    let t = cellT + i32(whole.z);
    let progress = smooth_(offset.z - whole.z);
    corners = vec4f(latticeValue(x, y, t, progress), latticeValue(x + 1, y, t, progress), latticeValue(x, y + 1, t, progress), latticeValue(x + 1, y + 1, t, progress));
    return noiseCellResult(corners, (offset - whole).xy);
}

// noise is a smooth value from -1 to 1.
fn noise(cellX: i32, cellY: i32, cellT: i32, offset: vec3f) -> f32 {
    let result1 = noiseCell(cellX, cellY, cellT, offset);
    let corners = result1.corners;
    let part = result1.part;
    let row = mix(corners.xy, corners.zw, smooth_(part.y));
    return mix(row.x, row.y, smooth_(part.x));
}
//when Kinematics | SubEmitter ParentKinematics

// noiseSlope is noise's slopes in x and y, and its second derivatives: in x
// twice, in x and y, and in y twice.
struct noiseSlopeResult { slope: vec2f, bend: vec3f }
fn noiseSlope(cellX: i32, cellY: i32, cellT: i32, offset: vec3f) -> noiseSlopeResult {
    let result1 = noiseCell(cellX, cellY, cellT, offset);
    let corners = result1.corners;
    let part = result1.part;
    let twist = corners.w - corners.z - corners.y + corners.x;
    let rise = vec2f(corners.y - corners.x + twist * smooth_(part.y), corners.z - corners.x + twist * smooth_(part.x));
    let steepness = vec2f(6.0 * part.x * (1.0 - part.x), 6.0 * part.y * (1.0 - part.y));
    return noiseSlopeResult(rise * steepness, vec3f(rise.x * (6.0 - 12.0 * part.x), twist * steepness.x * steepness.y, rise.y * (6.0 - 12.0 * part.y)));
}

// slopeChange is how much a slope changes over a displacement, given the second derivatives.
fn slopeChange(bend: vec3f, displacement: vec2f) -> vec2f {
    return vec2f(bend.x * displacement.x + bend.y * displacement.y, bend.y * displacement.x + bend.z * displacement.y);
}
//when always

// The turbulence's slope at full speed. Steeper ones are cut, so that bounds can
// stay tight. They must be rare, because a cut field gathers particles.
const fullSlope: f32 = 2.2;
//when Kinematics | SubEmitter ParentKinematics

// turbulenceAt is the turbulence, no longer than 1, where a particle will be when
// the field has carried it on from a position; at full speed that would be distance
// pixels. Looking ahead keeps the eddies from flinging particles outward.
//
// The field is the curl of two octaves of noise. The second lattice is the first
// times the complex number 2+i, which hides the grid and still maps whole cells
// to whole cells.
fn turbulenceAt(pool: i32, p: i32, at: vec2f, distance_: f32) -> vec2f {
    let offset = at * programFloat(p + programEddiesPerPixel) + frameVec3(pool + windowEddyPhase).xy;
    let result1 = noiseSlope(frameInt(pool + windowEddyX), frameInt(pool + windowEddyY), frameInt(pool + windowEddyT), withZ(offset, frameFloat(pool + windowEddyPhase + 2)));
    let coarse = result1.slope;
    let coarseBend = result1.bend;
    let turned = rotate(offset, vec2f(2.0, 1.0)) + vec2f(0.37, 0.61);
    let result2 = noiseSlope(2 * frameInt(pool + windowEddyX) - frameInt(pool + windowEddyY) + 7919, frameInt(pool + windowEddyX) + 2 * frameInt(pool + windowEddyY), 2 * frameInt(pool + windowEddyT), withZ(turned, 2.0 * frameFloat(pool + windowEddyPhase + 2) + 0.5));
    let fine = result2.slope;
    let fineBend = result2.bend;
    let fineWeight = vec2f(0.6, -0.3);
    var slope = coarse + rotate(fine, fineWeight);
    // Second derivatives say little of what is more than a small part of a cell away.
    let displacement = clockwise(slope) * (clamp(distance_ * programFloat(p + programEddiesPerPixel), -0.1, 0.1) / max(length(slope), fullSlope));
    slope = slope + slopeChange(coarseBend, displacement) + rotate(slopeChange(fineBend, rotate(displacement, vec2f(2.0, 1.0))), fineWeight);
    return clockwise(slope) * (1.0 / max(length(slope), fullSlope));
}

// kinematics is the motion that a layer prescribes, which forces do not act on.
// gain is a complex number that scales and steers the stored velocity; drift is in
// px/s, and orbit in rad/s.
// The turbulence is that which the particle will feel some seconds ahead.
struct kinematicsResult { gain: vec2f, drift: vec2f, orbit: f32 }
fn kinematics(pool: i32, p: i32, key: i32, pose: i32, at: vec2f, velocity: vec2f, t: f32, ahead: f32) -> kinematicsResult {
    var gain: vec2f = vec2f();
    var drift: vec2f = vec2f();
    gain = vec2f(curveAt(p, programInt(p + programSpeedCurve), t), 0.0);
    if programInt(p + programDirectionEase) != NoCurve {
        let steering = pick(programVec2(p + programDirectionTo), key, randomDirectionTo) - pick(programVec2(p + programDirection), key, randomDirection);
        gain = heading(handedness(pose) * steering * curveAt(p, programInt(p + programDirectionEase), t)) * gain.x;
    }
    drift = vec2f(pick(programVec2(p + programDriftX), key, randomDriftX) * curveAt(p, programInt(p + programDriftXCurve), t), pick(programVec2(p + programDriftY), key, randomDriftY) * curveAt(p, programInt(p + programDriftYCurve), t));
    if programFloat(p + programEddyStrength) != 0.0 {
        let strength = programFloat(p + programEddyStrength) * curveAt(p, programInt(p + programEddyCurve), t);
        // The field is that of the layer at its own scale.
        let unscaled = 1.0 / orOne(frameFloat(pool + windowScale));
        drift = drift + turbulenceAt(pool, p, at * unscaled + (rotate(velocity * unscaled, gain) + drift) * ahead, strength * ahead) * strength;
    }
    return kinematicsResult(gain, drift * orOne(frameFloat(pool + windowScale)), handedness(pose) * pick(programVec2(p + programOrbit), key, randomOrbit));
}
//when Collisions | Kinematics | SubEmitter ParentKinematics

// steer applies the gain from kinematics. z is scaled, and not turned.
fn steer(v: vec3f, gain: vec2f) -> vec3f {
    return withZ(rotate(v.xy, gain), v.z * length(gain));
}
//when always

// visibleVelocity is how a particle is seen to move, in px/s: its stored velocity
// with its layer's kinematics. t is its fraction of life.
fn visibleVelocity(pool: i32, p: i32, key: i32, pose: i32, at: vec2f, velocity: vec3f, t: f32) -> vec3f {
//when Collisions Kinematics | SubEmitter ParentKinematics
    if (programInt(p + programFlags) & FlagKinematics) == 0 || ((programInt(p + programResponse) == Bounce || programInt(p + programResponse) == Stick) && isHeld(velocity)) {
//when !Collisions !SubEmitter Kinematics | !Collisions Kinematics !ParentKinematics
    if (programInt(p + programFlags) & FlagKinematics) == 0 {
//when !SubEmitter !Kinematics | !Kinematics !ParentKinematics
    {
//when always
        return velocity;
    }
//when Kinematics | SubEmitter ParentKinematics
    let result1 = kinematics(pool, p, key, pose, at, velocity.xy, t, 0.0);
    let gain = result1.gain;
    let drift = result1.drift;
    let orbit = result1.orbit;
    let swing = clockwise(at - frameVec2(pool + windowCentre)) * orbit;
    return steer(velocity, gain) + withZ(drift + swing, 0.0);
//when always
}
