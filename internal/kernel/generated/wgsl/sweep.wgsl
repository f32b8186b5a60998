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
// start and at the end, and the lowest height that it can be met from. The path is
// taken as straight in the side's own frame, which all of a turning shape's sides
// share, so that nothing slips in between two.
fn hitSide(offset0: vec2f, offset1: vec2f, side0: vec2f, side1: vec2f, lowest: f32, skin: f32) -> f32 {
    let before = inSideFrame(offset0, unitOf(side0));
    if before.y < lowest {
        return missed;
    }
    let after = inSideFrame(offset1, unitOf(side1));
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

fn hitEdge(offset0: vec2f, offset1: vec2f, side0: vec2f, side1: vec2f, radius: f32, skin: f32) -> f32 {
    if radius > 0.0 {
        return hitCircle(offset0, offset1, side0.x, side1.x, skin);
    }
    var lowest = -skin * skinBehind;
    if radius == ThinSide {
        lowest = skin * skinSlack;
    }
    return hitSide(offset0, offset1, side0, side1, lowest, skin);
}

fn gridCorner(pool: i32, w: i32) -> vec2f {
    return vec2f(f32(worldInt(w + worldGridX) - frameInt(pool + windowOriginX)), f32(worldInt(w + worldGridY) - frameInt(pool + windowOriginY)));
}

fn cellIndex(position: f32, cells: i32) -> i32 {
    // The integer limits hold even for NaN, which would otherwise set a loop's end.
    return min(max(i32(clamp(position, 0.0, 1e+06)), 0), cells - 1);
}

// sweep finds the first edge that a displacement crosses. span is when that starts
// and ends, as fractions of the tick. It returns the fraction of it gone by then,
// and the edge's number.
struct sweepResult { first: f32, number: i32 }
fn sweep(w: i32, corner: vec2f, start: vec2f, displacement: vec2f, span: vec2f) -> sweepResult {
    var first: f32 = f32();
    var number: i32 = i32();
    first = missed;
    let begin = (start - corner) * worldFloat(w + worldCellsPerPixel);
    let end = begin + displacement * worldFloat(w + worldCellsPerPixel);
    let low = vec2f(min(begin.x, end.x), min(begin.y, end.y));
    let high = vec2f(max(begin.x, end.x), max(begin.y, end.y));
    if worldInt(w + worldColumns) == 0 || high.x < 0.0 || high.y < 0.0 || low.x >= f32(worldInt(w + worldColumns)) || low.y >= f32(worldInt(w + worldRows)) {
        return sweepResult(first, number);
    }
    let skin = worldFloat(w + worldSkin);
    let left = cellIndex(low.x, worldInt(w + worldColumns));
    let right = cellIndex(high.x, worldInt(w + worldColumns)) + 1;
    let bottom = cellIndex(high.y, worldInt(w + worldRows)) + 1;
    for (var row = cellIndex(low.y, worldInt(w + worldRows)); row < bottom; row += 1) {
        let last = gridWord(w, row * worldInt(w + worldColumns) + right);
        for (var entry = gridWord(w, row * worldInt(w + worldColumns) + left); entry < last; entry += 1) {
            let candidate = gridWord(w, entry);
            let edge = edgeAt(w, candidate);
            let fromA = worldVec2(edge + edgeFromA);
            let toA = worldVec2(edge + edgeToA);
            let fromSide = worldVec2(edge + edgeFromB) - fromA;
            let toSide = worldVec2(edge + edgeToB) - toA;
            let offset0 = start - (mix(fromA, toA, span.x) + corner);
            let offset1 = start - (mix(fromA, toA, span.y) + corner) + displacement;
            let fraction = hitEdge(offset0, offset1, mix(fromSide, toSide, span.x), mix(fromSide, toSide, span.y), worldFloat(edge + edgeRadius), skin);
            if fraction < first {
                first = fraction;
                number = candidate;
            }
        }
    }
    return sweepResult(first, number);
}
