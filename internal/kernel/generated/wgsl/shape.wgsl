// Code generated from internal/kernel/shape.go by go generate. DO NOT EDIT.

// The attributes that bend a ribbon along a path. Each takes a number for every knot.
const randomBend: i32 = 30720;
const randomKink: i32 = 30976;

// MaxSegments is the most segments in a path, which is 1 << segmentBits.
const MaxSegments: i32 = 1024;
const segmentBits: i32 = 10;

// The fractional parts of the golden ratio and of √2, times 2^32.
const goldenStride: i32 = -1640531527;
const silverStride: i32 = 1779033703;

// strided is from 0 up to 1. Those of any consecutive numbers are spread evenly.
fn strided(number: i32, stride: i32) -> f32 {
    return f32(((number * stride) >> 8u) & 16777215) * 5.9604645e-08;
}

// shapeFractions is how far along and across its shape a particle is born, from 0 to 1.
// It is the nth of a burst of count, or count is 0.
struct shapeFractionsResult { u: f32, v: f32 }
fn shapeFractions(p: i32, key: i32, birth: i32, nth: i32, count: i32) -> shapeFractionsResult {
    var u: f32 = f32();
    var v: f32 = f32();
    u = random(key, randomShapeU);
    v = random(key, randomShapeV);
    if (programInt(p + programFlags) & FlagEven) != 0 && count == 0 {
        u = strided(birth, goldenStride);
        v = strided(birth, silverStride);
    }
    if (programInt(p + programFlags) & FlagEven) != 0 && count > 0 {
        // This is a Fibonacci lattice, which is even in both directions for any count.
        u = (f32(nth) + 0.5) / f32(count);
        v = strided(birth, goldenStride);
        if ((programInt(p + programFlags) & FlagRibbon) != 0 || programInt(p + programShape) == ShapePath) && count > 1 {
            u = f32(nth) / f32(count - 1);
        }
    }
    if programInt(p + programDivisions) > 0 {
        u = (f32((birth & 2147483647) % programInt(p + programDivisions)) + 0.5) / f32(programInt(p + programDivisions));
    }
    return shapeFractionsResult(u, v);
}

// pixelInTurn is which of an image's points a birth takes, if each is to have one. What
// is left of a burst after its whole images is spread over the image.
fn pixelInTurn(p: i32, birth: i32, nth: i32, count: i32) -> i32 {
    if count == 0 {
        return (birth & 2147483647) % programInt(p + programPointCount);
    }
    let spare = count % programInt(p + programPointCount);
    if nth < count - spare {
        return nth % programInt(p + programPointCount);
    }
    return i32((f32(nth - (count - spare)) + 0.5) / f32(spare) * f32(programInt(p + programPointCount))) % programInt(p + programPointCount);
}

// wander is a random line from -1 to 1, in some straight pieces, which is 0 at both ends.
fn wander(key: i32, attribute_: i32, pieces: i32, u: f32) -> f32 {
    let piece = i32(min(u * f32(pieces), f32(pieces - 1)));
    var before = 0.0;
    var after = 0.0;
    if piece > 0 {
        before = 2.0 * random(key, attribute_ + piece) - 1.0;
    }
    if piece < pieces - 1 {
        after = 2.0 * random(key, attribute_ + piece + 1) - 1.0;
    }
    return mix(before, after, u * f32(pieces) - f32(piece));
}

// pathPoint is a fraction of the way along the emitter's path, and the direction there.
struct pathPointResult { at: vec2f, along: vec2f }
fn pathPoint(s: i32, p: i32, u: f32) -> pathPointResult {
    var along: vec2f = vec2f();
    if frameInt(s + stepPathCount) == 0 {
        return pathPointResult(vec2f(u * programFloat(p + programShapeSize), 0.0), vec2f(1.0, 0.0));
    }
    var found = 0;
    var stride = MaxSegments;
    for (var i = 0; i < segmentBits; i += 1) {
        stride = stride >> 1u;
        let later = found + stride;
        if later < frameInt(s + stepPathCount) {
            if frameFloat(stagedAt(frameInt(s + stepPath) + later) + stagedSlot + slotPositionAge + 2) <= u {
                found = later;
            }
        }
    }
    let start = frameVec4(stagedAt(frameInt(s + stepPath) + found) + stagedSlot + slotPositionAge);
    along = frameVec4(stagedAt(frameInt(s + stepPath) + found) + stagedSlot + slotVelocityLife).xy;
    return pathPointResult(start.xy + along * ((u - start.z) * start.w), along);
}

// shapePoint is where a particle is born in its shape, the direction out of the shape
// there, and the colour of an image's pixel. birth is its number. It is the nth of a
// burst of count, or count is 0.
struct shapePointResult { at: vec2f, outward: vec2f, tint: i32 }
fn shapePoint(s: i32, p: i32, key: i32, birth: i32, nth: i32, count: i32) -> shapePointResult {
    var at: vec2f = vec2f();
    var outward: vec2f = vec2f();
    var tint: i32 = i32();
    tint = untinted;
    let result1 = shapeFractions(p, key, birth, nth, count);
    let u = result1.u;
    let v = result1.v;
    at = vec2f(u - 0.5, v - 0.5) * programVec2(p + programShapeSize);
    if programInt(p + programShape) == ShapeRound {
        var radius = mix(programFloat(p + programShapeHole), 1.0, v);
        if (programInt(p + programFlags) & FlagClustered) == 0 {
            radius = sqrt(mix(programFloat(p + programShapeHole) * programFloat(p + programShapeHole), 1.0, v));
        }
        outward = heading((u - 0.5) * programFloat(p + programShapeArc));
        return shapePointResult(outward * programVec2(p + programShapeSize) * radius, outward, tint);
    }
    if programInt(p + programShape) == ShapePath {
        let result2 = pathPoint(s, p, u);
        let onPath = result2.at;
        let along = result2.along;
        var scatter = vec2f(2.0 * random(key, randomScatterX) - 1.0, 2.0 * random(key, randomScatterY) - 1.0);
        if (programInt(p + programFlags) & FlagEven) != 0 && (programInt(p + programFlags) & FlagRibbon) != 0 && count > 1 {
            // A bolt bends as a whole, and keeps its ends.
            let bolt = Scramble((birth - nth) ^ frameInt(s + stepWindow + windowSeed));
            scatter.y = 0.45 * wander(bolt, randomBend, 3, u) + 0.35 * wander(bolt, randomKink, 8, u) + 0.2 * scatter.y;
            if nth == 0 || nth == count - 1 {
                scatter = vec2f(0.0, 0.0);
            }
        }
        return shapePointResult(onPath + rotate(scatter * programVec2(p + programScatter), along), vec2f(along.y, -along.x), tint);
    }
    if programInt(p + programShape) == ShapeImage || programInt(p + programShape) == ShapePixels {
        var chosen = (randomBits(key, randomPoint) & 2147483647) % programInt(p + programPointCount);
        if (programInt(p + programFlags) & FlagEven) != 0 {
            chosen = i32(strided(birth, goldenStride) * f32(programInt(p + programPointCount))) % programInt(p + programPointCount);
            at = vec2f(random(key, randomShapeU) - 0.5, random(key, randomShapeV) - 0.5) * programVec2(p + programShapeSize);
        }
        if programInt(p + programShape) == ShapePixels {
            chosen = pixelInTurn(p, birth, nth, count);
            at = vec2f(0.0, 0.0);
        }
        let entry = programInt(p + programPoints) + 3 * chosen;
        at = at + vec2f(word(p, entry), word(p, entry + 1));
        tint = i32(word(p, entry + 2)) | -16777216;
    }
    if dot(at, at) < tiny {
        return shapePointResult(at, vec2f(1.0, 0.0), tint);
    }
    return shapePointResult(at, unitOf(at), tint);
}

// strandOf tells a birth's ribbon from the one before. An even burst is a ribbon of its own.
fn strandOf(s: i32, p: i32, birth: i32, nth: i32, count: i32) -> i32 {
    if (programInt(p + programFlags) & FlagEven) != 0 && count > 0 {
        return (frameInt(s + stepStrand) + birth - nth) & PoseStrand;
    }
    return frameInt(s + stepStrand) & PoseStrand;
}
