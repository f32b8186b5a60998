// Code generated from internal/kernel/gas/forces.go by go generate. DO NOT EDIT.

// Curl is the vorticity at a cell's centre. Its differences are two cells wide, so it
// does not see a checkerboard, which confinement would otherwise feed.
fn Curl(s: i32, x: i32, y: i32) -> f32 {
    let left = max(x - 1, 0);
    let right = min(x + 1, frameInt(s + gasStepGrid + gasGridColumns) - 1);
    let above = max(y - 1, 0);
    let below = min(y + 1, frameInt(s + gasStepGrid + gasGridRows) - 1);
    let acrossY = velocityAt(right, y, 1) + velocityAt(right, y + 1, 1) - velocityAt(left, y, 1) - velocityAt(left, y + 1, 1);
    let downX = velocityAt(x, below, 0) + velocityAt(x + 1, below, 0) - velocityAt(x, above, 0) - velocityAt(x + 1, above, 0);
    return 0.25 * (acrossY - downX);
}

fn curlAt(s: i32, x: i32, y: i32) -> f32 {
    return scalarAt(within(x, frameInt(s + gasStepGrid + gasGridColumns)), within(y, frameInt(s + gasStepGrid + gasGridRows)));
}

// confinement is the acceleration through a face that spins up the nearest vortex, for
// a Vorticity of 1. It puts back the small swirls that the grid smooths away.
fn confinement(s: i32, x: i32, y: i32, axis: i32) -> f32 {
    let backX = x - 1 + axis;
    let backY = y - axis;
    let front = curlAt(s, x, y);
    let back = curlAt(s, backX, backY);
    let sideways = abs(curlAt(s, x + axis, y + 1 - axis)) + abs(curlAt(s, backX + axis, backY + 1 - axis)) - abs(curlAt(s, x - axis, y - 1 + axis)) - abs(curlAt(s, backX - axis, backY - 1 + axis));
    let slope = vec2f(abs(front) - abs(back), 0.25 * sideways);
    let curl = 0.5 * (front + back);
    // Where the vorticity is nearly level, rounding would choose the direction.
    return f32(1 - 2 * axis) * curl * slope.y / (length(slope) + 0.05 * abs(curl) + 0.0001);
}

// beside is the velocity of a neighbouring face, for viscosity. Within a solid it is
// mirrored, so that the gas has the solid's velocity at its surface.
fn beside(s: i32, x: i32, y: i32, axis: i32, own: f32) -> f32 {
    let speed = velocityAt(within(x, frameInt(s + gasStepGrid + gasGridColumns) + 1 - axis), within(y, frameInt(s + gasStepGrid + gasGridRows) + axis), axis);
    if solidAt(x, y) && solidAt(x - 1 + axis, y - axis) {
        return 2.0 * solidSpeed(wordAt(within(x, frameInt(s + gasStepGrid + gasGridColumns)), within(y, frameInt(s + gasStepGrid + gasGridRows))), axis) - own;
    }
    return speed;
}

// heatAndSmoke is their mean over the four fine cells nearest to a position.
fn heatAndSmoke(s: i32, at: vec2f) -> vec2f {
    let left = floorInt(at.x * f32(frameInt(s + gasStepGrid + gasGridDetail)) - 0.25);
    let top = floorInt(at.y * f32(frameInt(s + gasStepGrid + gasGridDetail)) - 0.25);
    let right = floorInt(at.x * f32(frameInt(s + gasStepGrid + gasGridDetail)) + 0.25);
    let bottom = floorInt(at.y * f32(frameInt(s + gasStepGrid + gasGridDetail)) + 0.25);
    return vec2f(heatAt(left, top) + heatAt(right, top) + heatAt(left, bottom) + heatAt(right, bottom), smokeAt(left, top) + smokeAt(right, top) + smokeAt(left, bottom) + smokeAt(right, bottom)) * 0.25;
}

// Accelerate applies every force but pressure to a face.
fn Accelerate(s: i32, x: i32, y: i32, axis: i32) -> f32 {
    let front = wordAt(within(x, frameInt(s + gasStepGrid + gasGridColumns)), within(y, frameInt(s + gasStepGrid + gasGridRows)));
    let back = wordAt(within(x - 1 + axis, frameInt(s + gasStepGrid + gasGridColumns)), within(y - axis, frameInt(s + gasStepGrid + gasGridRows)));
    if (front & solidBit) != 0 {
        return solidSpeed(front, axis);
    }
    if (back & solidBit) != 0 {
        return solidSpeed(back, axis);
    }
    let at = faceCentre(x, y, axis);
    var speed = velocityAt(x, y, axis);
    let held = heatAndSmoke(s, at);
    var push = held.x * along(frameVec2(s + gasStepLift), axis) + held.y * along(frameVec2(s + gasStepWeight), axis);
    if frameFloat(s + gasStepVorticity) > 0.0 {
        push = push + frameFloat(s + gasStepVorticity) * confinement(s, x, y, axis);
    }
    if frameFloat(s + gasStepTurbulence) > 0.0 && held.x + held.y > 0.0 {
        // Wrapping the corner keeps the position exact, at the cost of a jump every 65,536 cells.
        let place = (at + vec2f(f32((frameInt(s + gasStepOriginX) << 16u) >> 16u), f32((frameInt(s + gasStepOriginY) << 16u) >> 16u))) * (2.0 / frameFloat(s + gasStepTurbulenceSize));
        push = push + frameFloat(s + gasStepTurbulence) * min(held.x + held.y, 1.0) * noise(frameInt(s + gasStepSeed) + axis * 1013904242, vec3f(place.x, place.y, frameFloat(s + gasStepClock)));
    }
    if frameFloat(s + gasStepViscosity) > 0.0 {
        push = push + frameFloat(s + gasStepViscosity) * (beside(s, x - 1, y, axis, speed) + beside(s, x + 1, y, axis, speed) + beside(s, x, y - 1, axis, speed) + beside(s, x, y + 1, axis, speed) - 4.0 * speed);
    }
    speed = mix(speed + push * frameFloat(s + gasStepDt), along(frameVec2(s + gasStepWind), axis), frameFloat(s + gasStepDragged));
    let count = sourcesNear(s, frameVec4(s + gasStepGripping), at);
    for (var i = 0; i < count; i += 1) {
        let source = s + gasStepSources + i * gasSourceWords;
        if frameFloat(source + gasSourceGrip) > 0.0 && dot(at - frameVec2(source + gasSourceFrom), at - frameVec2(source + gasSourceFrom)) < frameFloat(source + gasSourceReach) {
            speed = mix(along(frameVec2(source + gasSourceVelocity), axis), speed, exp(-frameFloat(source + gasSourceGrip) * weightOf(source, at, 1.0)));
        }
    }
    return clamp(speed, -360.0, MaxSpeed);
}
