// How a gas's rules read a field. Its planes lie end to end in one buffer, each in rows
// of cells with their lanes together.

struct Arguments {
    // The offsets of the three planes that are read and of the one that is written, and
    // then their widths in cells.
    starts: vec4i,
    widths: vec4i,
    // The height of the plane that is written, and the width of the table of solids. For
    // carrying, the last two are the first slot and the number of slots.
    sizes: vec4i,
    passRecord: array<vec4i, 5>,
}

// A Step, a Look or a Ride, each of which starts with its Grid.
@group(0) @binding(0) var<storage, read> frames: array<i32>;
@group(0) @binding(1) var<storage, read> solidWords: array<i32>;
@group(0) @binding(2) var<storage, read_write> planes: array<f32>;
@group(0) @binding(3) var<uniform> arguments: Arguments;

fn frameInt(at: i32) -> i32 { return frames[at]; }
fn frameFloat(at: i32) -> f32 { return bitcast<f32>(frames[at]); }
fn passInt(at: i32) -> i32 { return arguments.passRecord[at >> 2u][at & 3]; }
fn passFloat(at: i32) -> f32 { return bitcast<f32>(passInt(at)); }

fn threeAt(at: i32) -> vec3f { return vec3f(planes[at], planes[at + 1], planes[at + 2]); }

fn amountsAt(x: i32, y: i32) -> vec3f { return threeAt(arguments.starts.x + 3 * (y * arguments.widths.x + x)); }
fn divergenceAt(x: i32, y: i32) -> f32 { return planes[arguments.starts.x + y * arguments.widths.x + x]; }
fn carriedAt(x: i32, y: i32) -> vec3f { return amountsAt(x, y); }
fn predictedAt(x: i32, y: i32) -> vec3f { return threeAt(arguments.starts.y + 3 * (y * arguments.widths.y + x)); }
fn predictedVelocityAt(x: i32, y: i32, axis: i32) -> f32 { return planes[arguments.starts.y + 2 * (y * arguments.widths.y + x) + axis]; }
fn scalarAt(x: i32, y: i32) -> f32 { return planes[arguments.starts.y + y * arguments.widths.y + x]; }
fn velocityAt(x: i32, y: i32, axis: i32) -> f32 { return planes[arguments.starts.z + 2 * (y * arguments.widths.z + x) + axis]; }
fn coarseAt(x: i32, y: i32) -> f32 { return planes[arguments.starts.z + y * arguments.widths.z + x]; }
fn wordAt(x: i32, y: i32) -> i32 { return solidWords[y * arguments.sizes.y + x]; }

fn amountAt(x: i32, y: i32, lane: i32) -> f32 {
    let rows = frameInt(gasGridRows) * frameInt(gasGridDetail);
    return planes[arguments.starts.x + 3 * (within(y, rows) * arguments.widths.x + within(x, arguments.widths.x)) + lane];
}

fn fuelAt(x: i32, y: i32) -> f32 { return amountAt(x, y, 0); }
fn heatAt(x: i32, y: i32) -> f32 { return amountAt(x, y, 1); }
fn smokeAt(x: i32, y: i32) -> f32 { return amountAt(x, y, 2); }
fn shadowAt(x: i32, y: i32) -> f32 { return scalarAt(within(x, frameInt(gasGridColumns)), within(y, frameInt(gasGridRows))); }

fn solidAt(x: i32, y: i32) -> bool {
    return (wordAt(within(x, frameInt(gasGridColumns)), within(y, frameInt(gasGridRows))) & solidBit) != 0;
}

fn isWritten(x: i32, y: i32) -> bool { return x < arguments.widths.w && y < arguments.sizes.x; }

fn writeLane(x: i32, y: i32, lanes: i32, lane: i32, value: f32) {
    planes[arguments.starts.w + lanes * (y * arguments.widths.w + x) + lane] = value;
}

fn writeAmounts(x: i32, y: i32, amounts: vec3f) {
    writeLane(x, y, 3, 0, amounts.x);
    writeLane(x, y, 3, 1, amounts.y);
    writeLane(x, y, 3, 2, amounts.z);
}
