// Code generated from internal/kernel/gas/basics.go by go generate. DO NOT EDIT.

// within is the nearest index from 0 to count-1.
fn within(index: i32, count: i32) -> i32 {
    return min(max(index, 0), count - 1);
}

fn floorInt(x: f32) -> i32 {
    return i32(floor(x));
}

fn bilinear(topLeft: f32, topRight: f32, bottomLeft: f32, bottomRight: f32, across: f32, down: f32) -> f32 {
    return mix(mix(topLeft, topRight, across), mix(bottomLeft, bottomRight, across), down);
}

// along is a vector's x for axis 0, and its y for axis 1.
fn along(v: vec2f, axis: i32) -> f32 {
    if axis == 0 {
        return v.x;
    }
    return v.y;
}

// faceCentre is where a cell's velocity along an axis is kept.
fn faceCentre(x: i32, y: i32, axis: i32) -> vec2f {
    return vec2f(f32(x) + 0.5 * f32(axis), f32(y) + 0.5 * f32(1 - axis));
}

// faceCorner finds the four faces of an axis round a position, in a grid of some
// columns and rows. It returns the top left one, and the fractions across and down.
struct faceCornerResult { x: i32, y: i32, across: f32, down: f32 }
fn faceCorner(columns: i32, rows: i32, at: vec2f, axis: i32) -> faceCornerResult {
    var x: i32 = i32();
    var y: i32 = i32();
    var across: f32 = f32();
    var down: f32 = f32();
    across = clamp(at.x - 0.5 * f32(axis), 0.0, f32(columns - axis));
    down = clamp(at.y - 0.5 * f32(1 - axis), 0.0, f32(rows - 1 + axis));
    x = min(i32(across), columns - axis - 1);
    y = min(i32(down), rows - 2 + axis);
    return faceCornerResult(x, y, across - f32(x), down - f32(y));
}

// speedAlong is the velocity along an axis at any position.
fn speedAlong(columns: i32, rows: i32, at: vec2f, axis: i32) -> f32 {
    let result1 = faceCorner(columns, rows, at, axis);
    let x = result1.x;
    let y = result1.y;
    let across = result1.across;
    let down = result1.down;
    return bilinear(velocityAt(x, y, axis), velocityAt(x + 1, y, axis), velocityAt(x, y + 1, axis), velocityAt(x + 1, y + 1, axis), across, down);
}

fn flowAt(columns: i32, rows: i32, at: vec2f) -> vec2f {
    return vec2f(speedAlong(columns, rows, at, 0), speedAlong(columns, rows, at, 1));
}

// solidSpeed is a solid's velocity along an axis, from its word.
fn solidSpeed(word: i32, axis: i32) -> f32 {
    return f32((word << u32(12 - 12 * axis)) >> 20u) * solidSpeedUnit;
}

// corner is a random number from -1 to 1 for a point of a lattice.
fn corner(seed: i32, x: i32, y: i32, z: i32) -> f32 {
    var bits = seed + x * 1663821227 + y * -2048144789 + (z & 255) * -1640531527;
    bits = (bits ^ ((bits >> 16u) & 65535)) * 2146121005;
    bits = (bits ^ ((bits >> 15u) & 131071)) * -2073254261;
    return f32(bits >> 16u) * 3.0517578e-05;
}

fn ease(t: f32) -> f32 {
    return t * t * (3.0 - 2.0 * t);
}

// noise is smooth, from -1 to 1, with one random value at each whole position. It
// repeats after 256 in z.
fn noise(seed: i32, at: vec3f) -> f32 {
    let x = floorInt(at.x);
    let y = floorInt(at.y);
    let z = floorInt(at.z);
    let across = ease(at.x - f32(x));
    let down = ease(at.y - f32(y));
    let near = bilinear(corner(seed, x, y, z), corner(seed, x + 1, y, z), corner(seed, x, y + 1, z), corner(seed, x + 1, y + 1, z), across, down);
    let far = bilinear(corner(seed, x, y, z + 1), corner(seed, x + 1, y, z + 1), corner(seed, x, y + 1, z + 1), corner(seed, x + 1, y + 1, z + 1), across, down);
    return mix(near, far, ease(at.z - f32(z)));
}
