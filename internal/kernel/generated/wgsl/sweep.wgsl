// Code generated from internal/kernel/sweep.go by go generate. DO NOT EDIT.

// A hit is at a fraction of a displacement, from 0 to 1. missed stands for no hit.
const missed: f32 = 2.0;

// Particles keep a skin's distance from every surface. These are fractions of it.
const skinTouch: f32 = 0.9;
const skinSlack: f32 = 0.05;
const skinBehind: f32 = 0.5;
const skinOverhang: f32 = 0.25;

// ThinSide is the Radius of an edge with nothing solid behind it. A particle
// that is born on one may leave it on either side.
const ThinSide: f32 = -1.0;
//when Collisions

// inSideFrame turns an offset from a side's first end into the pixels along the
// side, and the height above it.
fn inSideFrame(offset: vec2f, axis: vec2f) -> vec2f {
    return vec2f(dot(offset, axis), offset.x * axis.y - offset.y * axis.x);
}

// hitSide is the fraction of its displacement at which a particle meets a side. It
// is given the particle's offset from the first end, and the side itself, at the
// start and at the end, and the lowest height that it can be met from. Heights are
// from reach pixels above the side. The path is taken as straight in the side's own
// frame, which all of a turning shape's sides share, so that nothing slips in between two.
fn hitSide(offset0: vec2f, offset1: vec2f, side0: vec2f, side1: vec2f, lowest: f32, reach: f32, skin: f32) -> f32 {
    let before = inSideFrame(offset0, unitOf(side0)) - vec2f(0.0, reach);
    if before.y < lowest {
        return missed;
    }
    let after = inSideFrame(offset1, unitOf(side1)) - vec2f(0.0, reach);
    if after.y >= min(before.y, skin * skinTouch) {
        return missed;
    }
    let enters = clamp((before.y - skin) / (before.y - after.y), 0.0, 1.0);
    let leaves = clamp(before.y / (before.y - after.y), 0.0, 1.0);
    // How far the particle is past each end, as it enters and leaves the skin.
    let overhang = vec2f(skin * skinOverhang, skin * skinOverhang);
    let past0 = vec2f(-before.x, before.x - length(side0)) - overhang;
    let past1 = vec2f(-after.x, after.x - length(side1)) - overhang;
    let entering = mix(past0, past1, enters);
    let leaving = mix(past0, past1, leaves);
    var past = vec2f(entering.x, leaving.x);
    if entering.y > entering.x {
        past = vec2f(entering.y, leaving.y);
    }
    if past.x <= 0.0 {
        return enters;
    }
    if past.y > 0.0 {
        return missed;
    }
    return mix(enters, leaves, past.x / (past.x - past.y));
}

// hitCircle is hitSide for a circle, whose radius may change meanwhile.
fn hitCircle(offset0: vec2f, offset1: vec2f, radius0: f32, radius1: f32, skin: f32) -> f32 {
    let displacement = offset1 * ((radius0 + skin) / (radius1 + skin)) - offset0;
    let closing = -dot(offset0, displacement);
    let square = max(dot(displacement, displacement), 1e-12);
    let nearest = length(offset0 + displacement * min(closing / square, 1.0));
    if closing <= 0.0 || length(offset0) < radius0 - skin * skinBehind || nearest >= radius0 + skin * skinTouch {
        return missed;
    }
    let miss = length(offset0 + displacement * (closing / square));
    let halfChord = sqrt(max((radius0 + skin - miss) * (radius0 + skin + miss), 0.0) / square);
    return clamp(closing / square - halfChord, 0.0, 1.0);
}

// fromSide goes to a point from the nearest point of a side. offset is from its first end.
fn fromSide(offset: vec2f, side: vec2f) -> vec2f {
    return offset - side * clamp(dot(offset, side) / max(dot(side, side), tiny), 0.0, 1.0);
}

// reachOf is how far from an edge a particle with a radius is kept, besides the skin.
// One that overlaps the edge already, as it may at birth, meets it as a point. Pushing
// it out instead could push it through something else.
fn reachOf(offset: vec2f, side: vec2f, edgeRadius: f32, radius: f32, skin: f32) -> f32 {
    var reach = radius;
    if radius > 0.0 {
        var gap = length(fromSide(offset, side));
        if edgeRadius > 0.0 {
            gap = length(offset) - side.x;
        }
        if gap < radius - skin * skinBehind {
            reach = 0.0;
        }
    }
    return reach;
}

// hitEdge is hitSide for any edge, and a particle that is kept reach pixels from it.
// That moves a side outward and rounds its first end. The next side rounds the other.
fn hitEdge(offset0: vec2f, offset1: vec2f, side0: vec2f, side1: vec2f, edgeRadius: f32, reach: f32, skin: f32) -> f32 {
    var fraction = missed;
    if edgeRadius > 0.0 || reach > 0.0 {
        var radii = vec2f(reach, reach);
        if edgeRadius > 0.0 {
            radii = radii + vec2f(side0.x, side1.x);
        }
        fraction = hitCircle(offset0, offset1, radii.x, radii.y, skin);
    }
    if edgeRadius <= 0.0 {
        var lowest = -skin * skinBehind;
        if edgeRadius == ThinSide && reach == 0.0 {
            lowest = skin * skinSlack;
        }
        fraction = min(fraction, hitSide(offset0, offset1, side0, side1, lowest, reach, skin));
    }
    return fraction;
}
//when always

// MaxRadius is the largest radius of a particle, in pixels, however it is scaled. The
// work of a step grows with it.
const MaxRadius: f32 = 256.0;
//when Collisions

// radiusOf is a particle's radius, in pixels.
fn radiusOf(p: i32, pose: i32) -> f32 {
    return min(programFloat(p + programRadius) * PoseScale(pose), MaxRadius);
}

fn gridCorner(pool: i32, w: i32) -> vec2f {
    return vec2f(f32(worldInt(w + worldGridX) - frameInt(pool + windowOriginX)), f32(worldInt(w + worldGridY) - frameInt(pool + windowOriginY)));
}

fn cellIndex(position: f32, cells: i32) -> i32 {
    // The integer limits hold even for NaN, which would otherwise set a loop's end.
    return min(max(i32(clamp(position, 0.0, 1e+06)), 0), cells - 1);
}

// cellsUnder finds the cells that a box covers in one of the two grids: 0 for the shapes
// that stay still, and 1 for the others. The box is from the grids' corner. It returns
// the word of the first cell, and the grid's columns, then the columns and rows covered.
struct cellsUnderResult { first: i32, stride: i32, columns: i32, rows: i32 }
fn cellsUnder(w: i32, grid: i32, lowIn: vec2f, highIn: vec2f) -> cellsUnderResult {
    var low = lowIn;
    var high = highIn;
    var first: i32 = i32();
    var stride: i32 = i32();
    var columns: i32 = i32();
    var rows: i32 = i32();
    first = worldInt(w + worldStillGrid);
    stride = worldInt(w + worldColumns);
    var height = worldInt(w + worldRows);
    var scale = worldFloat(w + worldCellsPerPixel);
    if grid != 0 {
        first = worldInt(w + worldMovingGrid);
        stride = worldInt(w + worldMovingColumns);
        height = worldInt(w + worldMovingRows);
        scale = worldFloat(w + worldMovingCellsPerPixel);
        low = low - worldVec2(w + worldMovingCorner);
        high = high - worldVec2(w + worldMovingCorner);
    }
    low = low * scale;
    high = high * scale;
    if stride > 0 && min(high.x, high.y) >= 0.0 && max(low.x - f32(stride), low.y - f32(height)) < 0.0 {
        let left = cellIndex(low.x, stride);
        let top = cellIndex(low.y, height);
        first = first + (top * stride + left);
        columns = cellIndex(high.x, stride) + 1 - left;
        rows = cellIndex(high.y, height) + 1 - top;
    }
    return cellsUnderResult(first, stride, columns, rows);
}

// precedes settles a tie between two edges. Which grid an edge is in depends on the
// past, which a snapshot does not keep, so the order of finding them must not matter.
fn precedes(w: i32, number: i32, other: i32) -> bool {
    let edge = edgeAt(w, number);
    let otherEdge = edgeAt(w, other);
    return worldInt(edge + edgeRank) < worldInt(otherEdge + edgeRank) || (worldInt(edge + edgeRank) == worldInt(otherEdge + edgeRank) && number < other);
}

// sweep finds the first edge that a displacement crosses. span is when that starts
// and ends, as fractions of the tick. It returns the fraction of it gone by then,
// the edge's number, and reachOf that edge.
struct sweepResult { first: f32, number: i32, reach: f32 }
fn sweep(w: i32, corner: vec2f, start: vec2f, displacement: vec2f, span: vec2f, radius: f32, mask: i32) -> sweepResult {
    var first: f32 = f32();
    var number: i32 = i32();
    var reach: f32 = f32();
    first = missed;
    let begin = start - corner;
    let end = begin + displacement;
    let low = vec2f(min(begin.x, end.x) - radius, min(begin.y, end.y) - radius);
    let high = vec2f(max(begin.x, end.x) + radius, max(begin.y, end.y) + radius);
    let skin = worldFloat(w + worldSkin);
    for (var grid = 0; grid < worldInt(w + worldGrids); grid += 1) {
        let result1 = cellsUnder(w, grid, low, high);
        let cell = result1.first;
        let stride = result1.stride;
        let columns = result1.columns;
        let rows = result1.rows;
        for (var row = 0; row < rows; row += 1) {
            let last = gridWord(w, cell + row * stride + columns);
            for (var entry = gridWord(w, cell + row * stride); entry < last; entry += 1) {
                let candidate = gridWord(w, entry);
                let edge = edgeAt(w, candidate);
                if (worldInt(edge + edgeTags) & mask) == 0 {
                    continue;
                }
                let fromA = worldVec2(edge + edgeFromA);
                let toA = worldVec2(edge + edgeToA);
                let before = worldVec2(edge + edgeFromB) - fromA;
                let after = worldVec2(edge + edgeToB) - toA;
                let offset0 = start - (mix(fromA, toA, span.x) + corner);
                let offset1 = start - (mix(fromA, toA, span.y) + corner) + displacement;
                let side0 = mix(before, after, span.x);
                let edgeRadius = worldFloat(edge + edgeRadius);
                let kept = reachOf(offset0, side0, edgeRadius, radius, skin);
                let fraction = hitEdge(offset0, offset1, side0, mix(before, after, span.y), edgeRadius, kept, skin);
                if fraction > min(first, 1.0) {
                    continue;
                }
                if fraction < first || precedes(w, candidate, number) {
                    first = fraction;
                    number = candidate;
                    reach = kept;
                }
            }
        }
    }
    return sweepResult(first, number, reach);
}
