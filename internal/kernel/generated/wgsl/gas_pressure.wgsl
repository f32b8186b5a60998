// Code generated from internal/kernel/gas/pressure.go by go generate. DO NOT EDIT.

const nearEdge: f32 = 2.0;
const maxExpansion: f32 = 120.0;
const maxPressure: f32 = 1e+07;
const leastSpeed: f32 = 1e-09;

// Divergence is what flows out of a cell, less what its burning fuel makes room for.
fn Divergence(s: i32, x: i32, y: i32) -> f32 {
    if (wordAt(x, y) & openAll) == 0 {
        return 0.0;
    }
    let outflow = velocityAt(x + 1, y, 0) - velocityAt(x, y, 0) + velocityAt(x, y + 1, 1) - velocityAt(x, y, 1);
    if frameFloat(s + gasStepExpansion) == 0.0 {
        return outflow;
    }
    let left = x * frameInt(s + gasStepGrid + gasGridDetail) + ((frameInt(s + gasStepGrid + gasGridDetail) - 1) >> 1u);
    let top = y * frameInt(s + gasStepGrid + gasGridDetail) + ((frameInt(s + gasStepGrid + gasGridDetail) - 1) >> 1u);
    let right = x * frameInt(s + gasStepGrid + gasGridDetail) + (frameInt(s + gasStepGrid + gasGridDetail) >> 1u);
    let bottom = y * frameInt(s + gasStepGrid + gasGridDetail) + (frameInt(s + gasStepGrid + gasGridDetail) >> 1u);
    let burnt = burning(s, fuelAt(left, top), heatAt(left, top)) + burning(s, fuelAt(right, top), heatAt(right, top)) + burning(s, fuelAt(left, bottom), heatAt(left, bottom)) + burning(s, fuelAt(right, bottom), heatAt(right, bottom));
    return outflow - min(0.25 * burnt * frameFloat(s + gasStepExpansion) / frameFloat(s + gasStepDt), maxExpansion);
}

// conductances are those of a cell's left, right, top and bottom faces: 1 to an open
// cell, 0 to a solid, and more to the air, which is nearer.
fn conductances(p: i32, x: i32, y: i32) -> vec4f {
    let word = wordAt(passInt(p + gasPassFine + gasLevelX) + x, passInt(p + gasPassFine + gasLevelY) + y);
    var faces = vec4f(f32(word & 1), f32((word >> 1u) & 1), f32((word >> 2u) & 1), f32((word >> 3u) & 1));
    if x == 0 {
        faces.x = faces.x * nearEdge;
    }
    if x == passInt(p + gasPassFine + gasLevelColumns) - 1 {
        faces.y = faces.y * passFloat(p + gasPassFineEdge);
    }
    if y == 0 {
        faces.z = faces.z * nearEdge;
    }
    if y == passInt(p + gasPassFine + gasLevelRows) - 1 {
        faces.w = faces.w * passFloat(p + gasPassFineEdge + 1);
    }
    return faces;
}

fn inLevel(p: i32, x: i32, y: i32) -> bool {
    return x >= 0 && y >= 0 && x < passInt(p + gasPassFine + gasLevelColumns) && y < passInt(p + gasPassFine + gasLevelRows);
}

fn pressureAt(p: i32, x: i32, y: i32) -> f32 {
    if inLevel(p, x, y) {
        return scalarAt(x, y);
    }
    return 0.0;
}

// balanced is the pressure that leaves a cell no divergence, given its neighbours'.
fn balanced(faces: vec4f, left: f32, right: f32, above: f32, below: f32, divergence: f32) -> f32 {
    let total = faces.x + faces.y + faces.z + faces.w;
    if total == 0.0 {
        return 0.0;
    }
    return (faces.x * left + faces.y * right + faces.z * above + faces.w * below - divergence) / total;
}

// relaxed is a cell's balanced pressure, and 0 beyond the level.
fn relaxed(p: i32, x: i32, y: i32) -> f32 {
    if !inLevel(p, x, y) {
        return 0.0;
    }
    let faces = conductances(p, x, y);
    if passFloat(p + gasPassKeep) == 0.0 {
        return balanced(faces, 0.0, 0.0, 0.0, 0.0, divergenceAt(x, y));
    }
    return balanced(faces, pressureAt(p, x - 1, y), pressureAt(p, x + 1, y), pressureAt(p, x, y - 1), pressureAt(p, x, y + 1), divergenceAt(x, y));
}

// Smooth is a whole sweep of red-black Gauss-Seidel. A pass cannot read what it writes,
// so a black cell works out its four red neighbours again. Keep is 0 or 1.
fn Smooth(p: i32, x: i32, y: i32) -> f32 {
    if ((x + y) & 1) == 0 {
        return relaxed(p, x, y);
    }
    return balanced(conductances(p, x, y), relaxed(p, x - 1, y), relaxed(p, x + 1, y), relaxed(p, x, y - 1), relaxed(p, x, y + 1), divergenceAt(x, y));
}

// residual is the divergence that the pressure so far would leave in a cell.
fn residual(p: i32, x: i32, y: i32) -> f32 {
    if passFloat(p + gasPassKeep) == 0.0 {
        return divergenceAt(x, y);
    }
    let faces = conductances(p, x, y);
    let own = scalarAt(x, y);
    return divergenceAt(x, y) - passFloat(p + gasPassKeep) * (faces.x * (pressureAt(p, x - 1, y) - own) + faces.y * (pressureAt(p, x + 1, y) - own) + faces.z * (pressureAt(p, x, y - 1) - own) + faces.w * (pressureAt(p, x, y + 1) - own));
}

// Restrict is a coarse cell's divergence: the sum of its children's residuals.
fn Restrict(p: i32, x: i32, y: i32) -> f32 {
    let children = wordAt(passInt(p + gasPassCoarse + gasLevelX) + x, passInt(p + gasPassCoarse + gasLevelY) + y) >> 8u;
    if children == ownChildren {
        return residual(p, 2 * x, 2 * y) + residual(p, 2 * x + 1, 2 * y) + residual(p, 2 * x, 2 * y + 1) + residual(p, 2 * x + 1, 2 * y + 1);
    }
    var sum = 0.0;
    for (var i = 0; i < 16; i += 1) {
        if ((children >> u32(i)) & 1) != 0 {
            sum = sum + residual(p, 2 * x - 1 + (i & 3), 2 * y - 1 + (i >> 2u));
        }
    }
    return sum;
}

// rise is the change in the coarse pressure from a cell to the next along an axis, in
// the direction side, which is 1 or -1. It is 0 through a wall.
fn rise(p: i32, x: i32, y: i32, axis: i32, side: i32, word: i32, own: f32) -> f32 {
    if ((word >> u32(2 * axis + ((side + 1) >> 1u))) & 1) == 0 {
        return 0.0;
    }
    let nextX = x + side * (1 - axis);
    let nextY = y + side * axis;
    if nextX < 0 || nextY < 0 {
        return -own * nearEdge;
    }
    if nextX >= passInt(p + gasPassCoarse + gasLevelColumns) || nextY >= passInt(p + gasPassCoarse + gasLevelRows) {
        return -own * along(passVec2(p + gasPassCoarseEdge), axis);
    }
    return coarseAt(nextX, nextY) - own;
}

// Prolong adds the coarser level's pressure to a cell's.
fn Prolong(p: i32, x: i32, y: i32) -> f32 {
    var pressure = 0.0;
    if passFloat(p + gasPassKeep) != 0.0 {
        pressure = passFloat(p + gasPassKeep) * clamp(scalarAt(x, y), -1e+07, maxPressure);
    }
    let word = wordAt(passInt(p + gasPassFine + gasLevelX) + x, passInt(p + gasPassFine + gasLevelY) + y);
    if (word & parentNone) != 0 {
        return pressure;
    }
    let sideX = 2 * (x & 1) - 1;
    let sideY = 2 * (y & 1) - 1;
    let parentX = (x >> 1u) + sideX * ((word >> 4u) & 1);
    let parentY = (y >> 1u) + sideY * ((word >> 5u) & 1);
    let parent = coarseAt(parentX, parentY);
    if (word & 48) != 0 {
        return pressure + parent;
    }
    let parentWord = wordAt(passInt(p + gasPassCoarse + gasLevelX) + parentX, passInt(p + gasPassCoarse + gasLevelY) + parentY);
    return pressure + parent + 0.25 * (rise(p, parentX, parentY, 0, sideX, parentWord, parent) + rise(p, parentX, parentY, 1, sideY, parentWord, parent));
}

// ShiftPressure moves a cell with the grid.
fn ShiftPressure(p: i32, x: i32, y: i32) -> f32 {
    return pressureAt(p, x + passInt(p + gasPassShiftX), y + passInt(p + gasPassShiftY));
}

// Project takes the pressure's difference from an open face.
fn Project(p: i32, x: i32, y: i32, axis: i32) -> f32 {
    let backX = x - 1 + axis;
    let backY = y - axis;
    var speed = velocityAt(x, y, axis);
    if solidAt(x, y) || solidAt(backX, backY) {
        return speed;
    }
    var drop = pressureAt(p, backX, backY) - pressureAt(p, x, y);
    if !inLevel(p, x, y) || !inLevel(p, backX, backY) {
        drop = drop * nearEdge;
    }
    speed = clamp(speed + drop, -360.0, MaxSpeed);
    if abs(speed) < leastSpeed {
        return 0.0;
    }
    return speed;
}
