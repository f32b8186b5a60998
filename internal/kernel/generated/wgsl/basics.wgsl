// Code generated from internal/kernel/basics.go by go generate. DO NOT EDIT.

const turn: f32 = 6.2831855;
const tiny: f32 = 1e-06;
const untinted: i32 = -1;

// What a particle draws at random. A new attribute takes a new number, so that
// it changes no other.
const drawLife: i32 = 1;
const drawSpeed: i32 = 2;
const drawDirection: i32 = 3;
const drawShapeU: i32 = 4;
const drawShapeV: i32 = 5;
const drawPoint: i32 = 6;
const drawZ: i32 = 7;
const drawZSpeed: i32 = 8;
const drawEndRadius: i32 = 9;
const drawRadial: i32 = 10;
const drawTangential: i32 = 11;
const drawOrbit: i32 = 12;
const drawDirectionTo: i32 = 13;
const drawDriftX: i32 = 14;
const drawDriftY: i32 = 15;
const drawSize: i32 = 16;
const drawSizeTo: i32 = 17;
const drawRotation: i32 = 18;
const drawRotationTo: i32 = 19;
const drawSpin: i32 = 20;
const drawAltColor: i32 = 21;
const drawStartJitter: i32 = 22;
const drawEndJitter: i32 = 23;
const drawFrame: i32 = 24;
const drawSpecies: i32 = 25;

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

// pick draws from a range.
fn pick(span: vec2f, key: i32, attribute_: i32) -> f32 {
    if span.y == 0.0 {
        return span.x;
    }
    return span.x + span.y * random(key, attribute_);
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

// curveAt reads a curve at t, from 0 to 1.
fn curveAt(p: i32, curve: i32, t: f32) -> f32 {
    if curve == NoCurve {
        return 1.0;
    }
    let at = clamp(t, 0.0, 0.9999999) * 128.0;
    let sample_ = i32(at);
    return mix(word(p, curve + sample_), word(p, curve + sample_ + 1), at - f32(sample_));
}

fn colorWord(p: i32, at: i32) -> vec4f {
    return vec4f(word(p, at), word(p, at + 1), word(p, at + 2), word(p, at + 3));
}

fn gradientAt(p: i32, gradient: i32, t: f32) -> vec4f {
    let at = clamp(t, 0.0, 0.9999999) * 128.0;
    let sample_ = i32(at);
    return mix(colorWord(p, gradient + 4 * sample_), colorWord(p, gradient + 4 * sample_ + 4), at - f32(sample_));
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

// colorAt is a particle's own colour, not premultiplied.
fn colorAt(p: i32, key: i32, t: f32, tint: i32) -> vec4f {
    var color = gradientAt(p, programInt(p + programColors), t);
    if programInt(p + programAltColors) != NoCurve {
        color = mix(color, gradientAt(p, programInt(p + programAltColors), t), random(key, drawAltColor));
    }
    if (programInt(p + programFlags) & FlagJitter) != 0 {
        let centred = vec4f(-1.0, -1.0, -1.0, -1.0);
        let early = (UnpackColor(randomBits(key, drawStartJitter)) * 2.0 + centred) * programVec4(p + programStartJitter);
        let late = (UnpackColor(randomBits(key, drawEndJitter)) * 2.0 + centred) * programVec4(p + programEndJitter);
        color = color + mix(early, late, t);
    }
    if tint != untinted {
        color = color * UnpackColor(tint);
    }
    return color;
}

// A pose is 16 bits of angle, then 15 signed bits of scale, at 1024 to the
// octave, then a bit for mirroring. Ribbons and swarms have no angle, and keep
// their strand or species in its place.
const PoseLabel: i32 = 65535;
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

// PoseAngle is in radians.
fn PoseAngle(p: i32, pose: i32) -> f32 {
    if (programInt(p + programFlags) & 288) != 0 {
        return 0.0;
    }
    return f32(pose & PoseLabel) * 9.58738e-05;
}

// PoseScale multiplies the particle's size.
fn PoseScale(pose: i32) -> f32 {
    let code = (pose << 1u) >> 17u;
    if code == 0 {
        return 1.0;
    }
    return exp2(f32(code) / 1024.0);
}

// SpeciesOf reads a swarm particle's pose.
fn SpeciesOf(p: i32, pose: i32) -> i32 {
    return min(pose & PoseLabel, programInt(p + programSpecies) - 1);
}
