// Code generated from internal/kernel/gasink.go by go generate. DO NOT EDIT.

// The steps in a gas's tables of colours.
const GasFlameSteps: i32 = 47;
const GasSmokeSteps: i32 = 7;

// cubicWeights weighs four cells in a row, for a point some fraction of the way from
// the second to the third. It is Mitchell and Netravali's filter, with B and C a third.
fn cubicWeights(t: f32) -> vec4f {
    let u = 1.0 - t;
    return vec4f(((-7.0 * t + 15.0) * t - 9.0) * t + 1.0, (21.0 * t - 36.0) * t * t + 16.0, (21.0 * u - 36.0) * u * u + 16.0, ((-7.0 * u + 15.0) * u - 9.0) * u + 1.0) * 0.055555556;
}

fn gasRow(first: vec2f, weights: vec4f) -> vec4f {
    let left = gasCell(first) * weights.x + gasCell(first + vec2f(1.0, 0.0)) * weights.y;
    return left + gasCell(first + vec2f(2.0, 0.0)) * weights.z + gasCell(first + vec2f(3.0, 0.0)) * weights.w;
}

// GasAt filters a gas's picture at a position in its pixels.
fn GasAt(at: vec2f) -> vec4f {
    let first = vec2f(floor(at.x - 0.5) - 1.0, floor(at.y - 0.5) - 1.0);
    let across = cubicWeights(at.x - 1.5 - first.x);
    let down = cubicWeights(at.y - 1.5 - first.y);
    let upper = gasRow(first, across) * down.x + gasRow(first + vec2f(0.0, 1.0), across) * down.y;
    return upper + gasRow(first + vec2f(0.0, 2.0), across) * down.z + gasRow(first + vec2f(0.0, 3.0), across) * down.w;
}

fn flameAt(heat: f32) -> vec4f {
    let place = clamp(heat, 0.0, 1.0) * 47.0;
    let below = min(floor(place), 46.0);
    return mix(flameColor(i32(below)), flameColor(i32(below) + 1), place - below);
}

fn smokeAt(opacity: f32) -> vec4f {
    let place = (1.0 - opacity) * 7.0;
    let below = min(floor(place), 6.0);
    return mix(smokeColor(i32(below)), smokeColor(i32(below) + 1), place - below) * opacity;
}

// flameCover is how much of what is behind it a flame hides, so that it shows by day.
const flameCover: f32 = 0.75;

// GasInk is the premultiplied colour of what GasAt gave. parts scales the smoke, the
// flame's light, and what the flame hides.
fn GasInk(cell: vec4f, parts: vec3f) -> vec4f {
    let flame = flameAt(cell.x);
    let opacity = clamp(cell.y, 0.0, 1.0);
    var smoke = smokeAt(opacity);
    // Firelight has the colour of a middling flame. Even soot gives some of it back.
    let firelight = flameAt(0.36) * max(cell.w, 0.0);
    let warmth = firelight * (smoke + vec4f(smoke.w, smoke.w, smoke.w, 0.0) * 0.35) * 0.9;
    let light = max(cell.z, 0.0);
    let hidden = flame.w * flameCover;
    smoke = vec4f(smoke.x * light + warmth.x, smoke.y * light + warmth.y, smoke.z * light + warmth.z, smoke.w) * ((1.0 - flame.w) * parts.x);
    let shine = (flame + firelight * (0.3 * cell.w * (1.0 - flame.w))) * parts.y;
    return smoke + vec4f(shine.x, shine.y, shine.z, hidden * parts.z + opacity * (flame.w - hidden) * parts.x);
}
