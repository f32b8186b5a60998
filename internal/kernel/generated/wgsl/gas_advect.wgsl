// Code generated from internal/kernel/gas/advect.go by go generate. DO NOT EDIT.

// travel is where a displacement leads from an open position, stopping short of any
// solid. It looks once in each cell, so it cannot cross a wall.
fn travel(start: vec2f, displacement: vec2f) -> vec2f {
    let steps = i32(max(abs(displacement.x), abs(displacement.y))) + 1;
    let stride = displacement * (1.0 / f32(steps));
    var at = start;
    for (var i = 0; i < steps; i += 1) {
        let next = at + stride;
        if solidAt(floorInt(next.x), floorInt(next.y)) {
            break;
        }
        at = next;
    }
    return at;
}

fn fineCentre(s: i32, x: i32, y: i32) -> vec2f {
    return vec2f(f32(x) + 0.5, f32(y) + 0.5) * (1.0 / f32(frameInt(s + gasStepGrid + gasGridDetail)));
}

// fineCorner is faceCorner for fine cells.
struct fineCornerResult { x: i32, y: i32, across: f32, down: f32 }
fn fineCorner(s: i32, at: vec2f) -> fineCornerResult {
    var x: i32 = i32();
    var y: i32 = i32();
    var across: f32 = f32();
    var down: f32 = f32();
    let lastX = frameInt(s + gasStepGrid + gasGridColumns) * frameInt(s + gasStepGrid + gasGridDetail) - 1;
    let lastY = frameInt(s + gasStepGrid + gasGridRows) * frameInt(s + gasStepGrid + gasGridDetail) - 1;
    across = clamp(at.x * f32(frameInt(s + gasStepGrid + gasGridDetail)) - 0.5, 0.0, f32(lastX));
    down = clamp(at.y * f32(frameInt(s + gasStepGrid + gasGridDetail)) - 0.5, 0.0, f32(lastY));
    x = min(i32(across), lastX - 1);
    y = min(i32(down), lastY - 1);
    return fineCornerResult(x, y, across - f32(x), down - f32(y));
}

fn unlessSolid(amounts: vec3f, weight: f32) -> f32 {
    if amounts.x < 0.0 {
        return 0.0;
    }
    return weight;
}

// blend interpolates between those of four cells that are open, so that a wall neither
// soaks gas up nor passes it on.
fn blend(topLeft: vec3f, topRight: vec3f, bottomLeft: vec3f, bottomRight: vec3f, across: f32, down: f32) -> vec3f {
    let a = unlessSolid(topLeft, (1.0 - across) * (1.0 - down));
    let b = unlessSolid(topRight, across * (1.0 - down));
    let c = unlessSolid(bottomLeft, (1.0 - across) * down);
    let d = unlessSolid(bottomRight, across * down);
    return (topLeft * a + topRight * b + bottomLeft * c + bottomRight * d) * (1.0 / max(a + b + c + d, 1e-06));
}

// PredictAmounts is the first half of advecting a fine cell.
fn PredictAmounts(s: i32, x: i32, y: i32) -> vec3f {
    let own = carriedAt(x, y);
    if own.x < 0.0 {
        return own;
    }
    let at = fineCentre(s, x, y);
    let result1 = fineCorner(s, travel(at, flowAt(frameInt(s + gasStepGrid + gasGridColumns), frameInt(s + gasStepGrid + gasGridRows), at) * -frameFloat(s + gasStepDt)));
    let left = result1.x;
    let top = result1.y;
    let across = result1.across;
    let down = result1.down;
    return blend(carriedAt(left, top), carriedAt(left + 1, top), carriedAt(left, top + 1), carriedAt(left + 1, top + 1), across, down);
}

// limited keeps a value within the range of four others.
fn limited(value: f32, a: f32, b: f32, c: f32, d: f32) -> f32 {
    return clamp(value, min(min(a, b), min(c, d)), max(max(a, b), max(c, d)));
}

fn openOr(amounts: vec3f, otherwise: vec3f) -> vec3f {
    if amounts.x < 0.0 {
        return otherwise;
    }
    return amounts;
}

// CorrectAmounts is the second half.
fn CorrectAmounts(s: i32, x: i32, y: i32) -> vec3f {
    let predicted = predictedAt(x, y);
    if predicted.x + predicted.y + predicted.z <= 0.0 {
        return vec3f(0.0, 0.0, 0.0);
    }
    let at = fineCentre(s, x, y);
    let displacement = flowAt(frameInt(s + gasStepGrid + gasGridColumns), frameInt(s + gasStepGrid + gasGridRows), at) * frameFloat(s + gasStepDt);
    let result1 = fineCorner(s, travel(at, displacement));
    let aheadX = result1.x;
    let aheadY = result1.y;
    let across = result1.across;
    let down = result1.down;
    let returned = blend(predictedAt(aheadX, aheadY), predictedAt(aheadX + 1, aheadY), predictedAt(aheadX, aheadY + 1), predictedAt(aheadX + 1, aheadY + 1), across, down);
    let corrected = predicted + (carriedAt(x, y) - returned) * 0.5;
    let result2 = fineCorner(s, travel(at, displacement * -1.0));
    let left = result2.x;
    let top = result2.y;
    let a = openOr(carriedAt(left, top), predicted);
    let b = openOr(carriedAt(left + 1, top), predicted);
    let c = openOr(carriedAt(left, top + 1), predicted);
    let d = openOr(carriedAt(left + 1, top + 1), predicted);
    return vec3f(limited(corrected.x, a.x, b.x, c.x, d.x), limited(corrected.y, a.y, b.y, c.y, d.y), limited(corrected.z, a.z, b.z, c.z, d.z));
}

// outside is how many cells a position is beyond the grid, and 0 or less within it.
fn outside(columns: i32, rows: i32, at: vec2f) -> f32 {
    return max(max(-at.x, at.x - f32(columns)), max(-at.y, at.y - f32(rows)));
}

// PredictVelocity is the first half of advecting a face.
fn PredictVelocity(s: i32, x: i32, y: i32, axis: i32) -> f32 {
    let at = faceCentre(x, y, axis);
    let origin = travel(at, flowAt(frameInt(s + gasStepGrid + gasGridColumns), frameInt(s + gasStepGrid + gasGridRows), at) * -frameFloat(s + gasStepDt));
    return mix(speedAlong(frameInt(s + gasStepGrid + gasGridColumns), frameInt(s + gasStepGrid + gasGridRows), origin, axis), along(frameVec2(s + gasStepWind), axis), clamp(outside(frameInt(s + gasStepGrid + gasGridColumns), frameInt(s + gasStepGrid + gasGridRows), origin), 0.0, 1.0));
}

// CorrectVelocity is the second half.
fn CorrectVelocity(s: i32, x: i32, y: i32, axis: i32) -> f32 {
    let predicted = predictedVelocityAt(x, y, axis);
    let at = faceCentre(x, y, axis);
    // Beside an open edge one look or the other leaves the grid.
    if outside(frameInt(s + gasStepGrid + gasGridColumns), frameInt(s + gasStepGrid + gasGridRows), at) > -1.0 {
        return predicted;
    }
    let displacement = flowAt(frameInt(s + gasStepGrid + gasGridColumns), frameInt(s + gasStepGrid + gasGridRows), at) * frameFloat(s + gasStepDt);
    let result1 = faceCorner(frameInt(s + gasStepGrid + gasGridColumns), frameInt(s + gasStepGrid + gasGridRows), travel(at, displacement), axis);
    let aheadX = result1.x;
    let aheadY = result1.y;
    let across = result1.across;
    let down = result1.down;
    let returned = bilinear(predictedVelocityAt(aheadX, aheadY, axis), predictedVelocityAt(aheadX + 1, aheadY, axis), predictedVelocityAt(aheadX, aheadY + 1, axis), predictedVelocityAt(aheadX + 1, aheadY + 1, axis), across, down);
    let corrected = predicted + 0.5 * (velocityAt(x, y, axis) - returned);
    let result2 = faceCorner(frameInt(s + gasStepGrid + gasGridColumns), frameInt(s + gasStepGrid + gasGridRows), travel(at, displacement * -1.0), axis);
    let left = result2.x;
    let top = result2.y;
    return limited(corrected, velocityAt(left, top, axis), velocityAt(left + 1, top, axis), velocityAt(left, top + 1, axis), velocityAt(left + 1, top + 1, axis));
}

// ShiftVelocity moves a face with the grid.
fn ShiftVelocity(s: i32, x: i32, y: i32, axis: i32) -> f32 {
    let fromX = x + frameInt(s + gasStepShiftX);
    let fromY = y + frameInt(s + gasStepShiftY);
    if fromX < 0 || fromY < 0 || fromX > frameInt(s + gasStepGrid + gasGridColumns) - axis || fromY > frameInt(s + gasStepGrid + gasGridRows) - 1 + axis {
        return along(frameVec2(s + gasStepWind), axis);
    }
    return velocityAt(fromX, fromY, axis);
}
