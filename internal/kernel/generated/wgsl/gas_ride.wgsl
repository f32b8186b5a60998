// Code generated from internal/kernel/gas/ride.go by go generate. DO NOT EDIT.

// rideMargin is the cells inside the grid's edge over which the gas lets go of a particle.
const rideMargin: f32 = 2.0;

// Carry is the x and y of a particle's velocity once the gas has dragged it.
fn Carry(r: i32, positionAge: vec4f, velocityLife: vec4f) -> vec2f {
    let at = (positionAge.xy - frameVec2(r + gasRideCorner)) * (1.0 / frameFloat(r + gasRideCellSize));
    let depth = min(min(at.x, f32(frameInt(r + gasRideGrid + gasGridColumns)) - at.x), min(at.y, f32(frameInt(r + gasRideGrid + gasGridRows)) - at.y));
    if !(depth > 0.0 && positionAge.w < velocityLife.w) {
        return velocityLife.xy;
    }
    // The flow is taken halfway through the next step, or particles would spiral out of vortices.
    let midway = at + flowAt(frameInt(r + gasRideGrid + gasGridColumns), frameInt(r + gasRideGrid + gasGridRows), at) * (0.5 * frameFloat(r + gasRideDt));
    let velocity = mix(velocityLife.xy, flowAt(frameInt(r + gasRideGrid + gasGridColumns), frameInt(r + gasRideGrid + gasGridRows), midway) * frameFloat(r + gasRideCellSize), frameFloat(r + gasRideGrip) * min(depth / rideMargin, 1.0));
    if frameFloat(r + gasRideMaxSpeed) > 0.0 {
        return velocity * (frameFloat(r + gasRideMaxSpeed) / max(length(velocity), frameFloat(r + gasRideMaxSpeed)));
    }
    return velocity;
}
