// Code generated from internal/kernel/basics.go by go generate. DO NOT EDIT.

const turn: f32 = 6.2831855;
const tiny: f32 = 1e-06;
const untinted: i32 = -1;

// The attributes that a particle picks at random, each by hashing its key with
// one of these. A new attribute takes a new number, so that it changes no other.
const randomLife: i32 = 1;
const randomSpeed: i32 = 2;
const randomDirection: i32 = 3;
const randomShapeU: i32 = 4;
const randomShapeV: i32 = 5;
const randomPoint: i32 = 6;
const randomZ: i32 = 7;
const randomZSpeed: i32 = 8;
const randomEndRadius: i32 = 9;
const randomRadial: i32 = 10;
const randomTangential: i32 = 11;
const randomOrbit: i32 = 12;
const randomDirectionTo: i32 = 13;
const randomDriftX: i32 = 14;
const randomDriftY: i32 = 15;
const randomSize: i32 = 16;
const randomSizeTo: i32 = 17;
const randomRotation: i32 = 18;
const randomRotationTo: i32 = 19;
const randomSpin: i32 = 20;
const randomAltColor: i32 = 21;
const randomStartJitter: i32 = 22;
const randomEndJitter: i32 = 23;
const randomFrame: i32 = 24;
const randomSpecies: i32 = 25;
const randomAge: i32 = 26;
const randomScatterX: i32 = 27;
const randomScatterY: i32 = 28;

// Scramble is an integer hash. The masks make the shifts logical, because Kage
// has no unsigned type.
fn Scramble(xIn: i32) -> i32 {
    var x = xIn;
    x = (x ^ ((x >> 16u) & 65535)) * 2146121005;
    x = (x ^ ((x >> 15u) & 131071)) * -2073254261;
    return x ^ ((x >> 16u) & 65535);
}

// Key is the source of all randomness for the particle at a window index.
fn Key(pool: i32, index: i32) -> i32 {
    return Scramble((frameInt(pool + windowBirth) + index) ^ frameInt(pool + windowSeed));
}

fn randomBits(key: i32, attribute_: i32) -> i32 {
    return Scramble(key + attribute_ * -1640531527);
}

// random is from 0 up to, but not including, 1.
fn random(key: i32, attribute_: i32) -> f32 {
    return f32(randomBits(key, attribute_) & 16777215) * 5.9604645e-08;
}

// pick is a random value from a range, which is its least value and its span.
fn pick(span: vec2f, key: i32, attribute_: i32) -> f32 {
    if span.y == 0.0 {
        return span.x;
    }
    return span.x + span.y * random(key, attribute_);
}

// orOne reads a multiplier whose zero means 1.
fn orOne(multiplier: f32) -> f32 {
    if multiplier == 0.0 {
        return 1.0;
    }
    return multiplier;
}

// SlotOf is where the particle at a window index is stored.
fn SlotOf(pool: i32, index: i32) -> i32 {
    var slot = frameInt(pool + windowFirst) + index;
    if slot >= frameInt(pool + windowCapacity) {
        slot = slot - frameInt(pool + windowCapacity);
    }
    return frameInt(pool + windowBase) + slot;
}

// heading is the cosine and sine of an angle. GPUs promise only 11 bits for
// their own, and Go's are slow, so all backends share these polynomials.
fn heading(angle: f32) -> vec2f {
    let quarters = floor(angle * 0.63661975 + 0.5);
    var x = angle - quarters * 1.5703125 - quarters * 0.0004838268;
    x = clamp(x, -0.8, 0.8);
    // past 2^24 radians the reduction fails
    let square = x * x;
    let sine = x + x * square * (-0.16666667 + square * (0.008333334 - square * 0.0001953125));
    let cosine = 1.0 + square * (-0.5 + square * (0.041666668 + square * (-0.0013888889 + square * 2.4509804e-05)));
    // Random angles would make branches here mispredict half the time.
    let odd = f32(i32(quarters) & 1);
    return vec2f(cosine * (1.0 - odd) - sine * odd, sine * (1.0 - odd) + cosine * odd) * f32(1 - (i32(quarters) & 2));
}

// angleOf is 0 for a vector too short to have a direction.
fn angleOf(vIn: vec2f) -> f32 {
    var v = vIn;
    if abs(v.x) + abs(v.y) < tiny {
        return 0.0;
    }
    // Shaders leave atan2 undefined on the y axis.
    if v.x == 0.0 {
        v.x = 1e-12;
    }
    return atan2(v.y, v.x);
}

// unitOf is zero for a vector too short to have a direction.
fn unitOf(v: vec2f) -> vec2f {
    return v * (1.0 / max(length(v), tiny));
}

// taxicab is a cheap measure of length, which does not underflow as a square would.
fn taxicab(v: vec2f) -> f32 {
    return abs(v.x) + abs(v.y);
}

// A particle that stops must not lose the direction that its sprite points in. It
// keeps that as a velocity too small to move it. All these are in px/s.
const LeastSpeed: f32 = 1e-10;
const heldSpeed: f32 = 1e-15;
const maxHeldSpeed: f32 = 1e-14;
const noSpeed: f32 = 1e-30;
//when Collisions | SubEmitter ParentKinematics

// isHeld says whether a velocity is that of a particle at rest on a surface.
fn isHeld(velocity: vec3f) -> bool {
    return taxicab(velocity.xy) + abs(velocity.z) <= maxHeldSpeed;
}
//when always

// keepDirection is the velocity after a step, unless that has all but vanished in
// the plane. Then it is LeastSpeed in the direction from before the step.
fn keepDirection(before: vec3f, after: vec3f) -> vec3f {
    if taxicab(after.xy) >= LeastSpeed {
        return after;
    }
    if abs(after.z) >= LeastSpeed {
        return withZ(before.xy * (LeastSpeed / max(taxicab(before.xy), noSpeed)), after.z);
    }
    return before * (LeastSpeed / max(taxicab(before.xy) + abs(before.z), noSpeed));
}

// rotate turns and scales v by the complex number by.
fn rotate(v: vec2f, by: vec2f) -> vec2f {
    return vec2f(v.x * by.x - v.y * by.y, v.x * by.y + v.y * by.x);
}

// clockwise is v turned a quarter turn on screen.
fn clockwise(v: vec2f) -> vec2f {
    return vec2f(-v.y, v.x);
}

// Transform applies a pair of axes to v.
fn Transform(axes: vec4f, v: vec2f) -> vec2f {
    return vec2f(axes.x * v.x + axes.z * v.y, axes.y * v.x + axes.w * v.y);
}

fn withZ(v: vec2f, z: f32) -> vec3f {
    return vec3f(v.x, v.y, z);
}

fn withW(v: vec3f, w: f32) -> vec4f {
    return vec4f(v.x, v.y, v.z, w);
}

// UnpackColor reads four bytes, lowest first, as 0 to 1.
fn UnpackColor(bits: i32) -> vec4f {
    return vec4f(f32(bits & 255), f32((bits >> 8u) & 255), f32((bits >> 16u) & 255), f32((bits >> 24u) & 255)) * 0.003921569;
}

fn byteOf(channel: f32) -> i32 {
    return i32(clamp(channel, 0.0, 1.0) * 255.0 + 0.5);
}

// PackColor is the reverse of UnpackColor.
fn PackColor(color: vec4f) -> i32 {
    return ((byteOf(color.x) | (byteOf(color.y) << 8u)) | (byteOf(color.z) << 16u)) | (byteOf(color.w) << 24u);
}

// A pose is the rotation, scale and mirroring that a particle takes from its
// emitter at birth. It is 16 bits of angle, then 15 signed bits of scale, at 1024
// to the octave, then a bit for mirroring. Ribbons and swarms have no angle, and
// keep their strand or species in those bits. A mirrored ribbon keeps there too
// whether it is turned half round, which tells a mirrored x from a mirrored y.
const PoseLabel: i32 = 65535;
const PoseStrand: i32 = 32767;
const poseHalfTurn: i32 = 32768;
const PoseMirror: i32 = -2147483648;

// PackPose keeps an emitter's rotation and scale at a particle's birth.
fn PackPose(angle: f32, scale: f32) -> i32 {
    var pose = i32(floor(angle * 10430.378 + 0.5)) & PoseLabel;
    if scale != 1.0 {
        let octaves = clamp(log2(max(scale, tiny)), -15.9, 15.9);
        pose = pose | ((i32(floor(octaves * 1024.0 + 0.5)) & 32767) << 16u);
    }
    return pose;
}

// WithFrame puts a chosen frame in a pose, whose angle it rounds to the bits that are left.
fn WithFrame(pose: i32, mask: i32, frame: i32) -> i32 {
    return ((pose & -65536) | (((pose & PoseLabel) + (mask >> 1u)) & (PoseLabel - mask))) | frame;
}
//when SubEmitter | Forces | Kinematics

// handedness is -1 for a mirrored pose, and otherwise 1.
fn handedness(pose: i32) -> f32 {
    return f32(1 | (pose >> 31u));
}
//when always

// PoseScale multiplies the particle's size.
fn PoseScale(pose: i32) -> f32 {
    let code = (pose << 1u) >> 17u;
    if code == 0 {
        return 1.0;
    }
    return exp2(f32(code) / 1024.0);
}
