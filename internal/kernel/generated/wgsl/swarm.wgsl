// Code generated from internal/kernel/swarm.go by go generate. DO NOT EDIT.

// Neighbours nearer than this many pixels have no direction, and are skipped.
const swarmNearest: f32 = 0.01;

// wrapCell folds the grid round, so that a world without walls needs no more cells.
fn wrapCell(cell: i32, cells: i32) -> i32 {
    return min(max(cell - cells * i32(floor((f32(cell) + 0.5) / f32(cells))), 0), cells - 1);
}

fn swarmAxisCell(position: f32, extent: f32, cells: i32) -> i32 {
    if cells == 1 {
        return 0;
    }
    return wrapCell(i32(floor(clamp((position / extent + 0.5) * f32(cells), -1e+06, 1e+06))), cells);
}

// SwarmCell is the grid cell that a position is in. No cell is narrower than
// the swarm's MaxRadius.
fn SwarmCell(s: i32, p: i32, at: vec3f) -> i32 {
    let x = swarmAxisCell(at.x, programFloat(p + programExtent), frameInt(s + stepCellsX));
    let y = swarmAxisCell(at.y, programFloat(p + programExtent + 1), frameInt(s + stepCellsY));
    return (swarmAxisCell(at.z, programFloat(p + programExtent + 2), frameInt(s + stepCellsZ)) * frameInt(s + stepCellsY) + y) * frameInt(s + stepCellsX) + x;
}

// wrapped brings a coordinate to within half an extent of zero.
fn wrapped(position: f32, extent: f32) -> f32 {
    return position - extent * floor(position / max(extent, tiny) + 0.5);
}

// directWithin is the squared distance up to which no way round the world is
// shorter, which spares most pairs the wrapping.
fn directWithin(p: i32) -> f32 {
    if programInt(p + programWalls) != WallsWrap {
        return Forever;
    }
    var side = min(programFloat(p + programExtent), programFloat(p + programExtent + 1));
    if programFloat(p + programExtent + 2) > 0.0 {
        side = min(side, programFloat(p + programExtent + 2));
    }
    return 0.25 * side * side;
}

// pull is what a particle feels toward a neighbour at a distance. entry is
// their species' offset in the matrix.
fn pull(p: i32, entry: i32, distance_: f32) -> f32 {
    let near = word(p, entry + 1);
    let far = word(p, entry + 2);
    if distance_ < near {
        return programFloat(p + programRepel) * (distance_ / near - 1.0);
    }
    if distance_ >= far {
        return 0.0;
    }
    return word(p, entry) * (1.0 - abs(2.0 * distance_ - near - far) / (far - near));
}

// swarmPull sums the pulls on a particle. The sum is in fixed point, so that
// the order of neighbours within a cell does not matter.
fn swarmPull(s: i32, p: i32, at: vec3f, species: i32) -> vec3f {
    var sumX = 0;
    var sumY = 0;
    var sumZ = 0;
    let row = programInt(p + programMatrix) + 3 * species * programInt(p + programSpecies);
    let farthest = programFloat(p + programMaxRadius) * programFloat(p + programMaxRadius);
    let direct = directWithin(p);
    let extent = programVec3(p + programExtent);
    let units = programFloat(p + programPullUnits);
    let ownCell = SwarmCell(s, p, at);
    let spanX = min(frameInt(s + stepCellsX), 3);
    let spanY = min(frameInt(s + stepCellsY), 3);
    let around = spanX * spanY * min(frameInt(s + stepCellsZ), 3);
    for (var n = 0; n < around; n += 1) {
        let x = wrapCell(ownCell % frameInt(s + stepCellsX) + n % spanX - 1, frameInt(s + stepCellsX));
        let y = wrapCell(ownCell / frameInt(s + stepCellsX) % frameInt(s + stepCellsY) + n / spanX % spanY - 1, frameInt(s + stepCellsY));
        let z = wrapCell(ownCell / (frameInt(s + stepCellsX) * frameInt(s + stepCellsY)) + n / (spanX * spanY) - 1, frameInt(s + stepCellsZ));
        let cell = (z * frameInt(s + stepCellsY) + y) * frameInt(s + stepCellsX) + x;
        let last = cellStart(s, cell + 1);
        for (var i = cellStart(s, cell); i < last; i += 1) {
            let other = member(s, i);
            var toward = other.xyz - at;
            var square = dot(toward, toward);
            if square > direct {
                toward = vec3f(wrapped(toward.x, extent.x), wrapped(toward.y, extent.y), wrapped(toward.z, extent.z));
                square = dot(toward, toward);
            }
            if square < farthest && square > 0.0001 {
                let distance_ = sqrt(square);
                let force = toward * (pull(p, row + 3 * i32(other.w), distance_) * units / distance_);
                sumX = sumX + i32(force.x);
                sumY = sumY + i32(force.y);
                sumZ = sumZ + i32(force.z);
            }
        }
    }
    return vec3f(f32(sumX), f32(sumY), f32(sumZ)) * (1.0 / units);
}

// fromCorner rounds a coordinate to one that float32 also holds when measured
// from the world's corner, as Particle Life files do, so that they resume
// exactly. The maximum keeps a shader compiler from cancelling the halves.
fn fromCorner(position: f32, extent: f32) -> f32 {
    return max(position + 0.5 * extent, -1e+30) - 0.5 * extent;
}

// confine applies the walls along one axis, to a position and a speed.
fn confine(p: i32, position: f32, speed: f32, extent: f32) -> vec2f {
    if extent == 0.0 {
        return vec2f(0.0, 0.0);
    }
    if programInt(p + programWalls) == WallsWrap {
        return vec2f(fromCorner(wrapped(position, extent), extent), speed);
    }
    let inside = clamp(position, -0.5 * extent, 0.5 * extent);
    if programInt(p + programWalls) == WallsBounce && inside != position {
        return vec2f(inside, -speed);
    }
    return vec2f(fromCorner(position, extent), speed);
}

// StepSwarm advances one particle of a swarm.
struct StepSwarmResult { newPositionAge: vec4f, newVelocityLife: vec4f }
fn StepSwarm(s: i32, p: i32, positionAge: vec4f, velocityLife: vec4f, species: i32) -> StepSwarmResult {
    let ticks = frameFloat(s + stepDt) * 60.0;
    var kept = programFloat(p + programKeep);
    if abs(ticks - 1.0) > 1e-05 {
        kept = exp2(log2(max(kept, 1e-30)) * ticks);
    }
    var velocity = (velocityLife.xyz + swarmPull(s, p, positionAge.xyz, species) * (programFloat(p + programForce) * ticks)) * kept;
    if (programInt(p + programFlags) & FlagAlignVelocity) != 0 {
        velocity = keepDirection(velocityLife.xyz, velocity);
    }
    let at = positionAge.xyz + velocity * frameFloat(s + stepDt);
    let x = confine(p, at.x, velocity.x, programFloat(p + programExtent));
    let y = confine(p, at.y, velocity.y, programFloat(p + programExtent + 1));
    let z = confine(p, at.z, velocity.z, programFloat(p + programExtent + 2));
    return StepSwarmResult(vec4f(x.x, y.x, z.x, positionAge.w), vec4f(x.y, y.y, z.y, velocityLife.w));
}
