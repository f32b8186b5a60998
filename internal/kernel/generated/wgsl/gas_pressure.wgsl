// Code generated from internal/kernel/gas/pressure.go by go generate. DO NOT EDIT.

const nearEdge: f32 = 2.0;
const overRelaxation: f32 = 1.25;
const maxExpansion: f32 = 120.0;
const leastSpeed: f32 = 1e-09;
const leastPressure: f32 = 1e-15;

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

// conductance is that of one face, numbered as its bit is: 1 in the open, 0 at a wall,
// and between them where a coarse face is partly blocked.
fn conductance(word: i32, face: i32) -> f32 {
    return f32((word >> u32(face)) & 1) * (1.0 + conductanceUnit * f32((word << u32(19 - 5 * face)) >> 27u));
}

fn leakOf(word: i32) -> f32 {
    return leakUnit * f32((word >> 28u) & 15);
}

// conductances are those of a cell's left, right, top and bottom faces. Those to the air
// are greater, because it is nearer.
fn conductances(p: i32, x: i32, y: i32, word: i32) -> vec4f {
    var faces = vec4f(conductance(word, 0), conductance(word, 1), conductance(word, 2), conductance(word, 3));
    if x == 0 {
        faces.x = faces.x * nearEdge;
    }
    if x == passInt(p + gasPassFine + gasLevelColumns) - 1 {
        faces.x = faces.x * passFloat(p + gasPassLastLink);
        faces.y = faces.y * passFloat(p + gasPassFineEdge);
    }
    if x == passInt(p + gasPassFine + gasLevelColumns) - 2 {
        faces.y = faces.y * passFloat(p + gasPassLastLink);
    }
    if y == 0 {
        faces.z = faces.z * nearEdge;
    }
    if y == passInt(p + gasPassFine + gasLevelRows) - 1 {
        faces.z = faces.z * passFloat(p + gasPassLastLink + 1);
        faces.w = faces.w * passFloat(p + gasPassFineEdge + 1);
    }
    if y == passInt(p + gasPassFine + gasLevelRows) - 2 {
        faces.w = faces.w * passFloat(p + gasPassLastLink + 1);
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

// isPlain says that all four of a cell's conductances are 1, as nearly every cell's are.
fn isPlain(p: i32, x: i32, y: i32, word: i32) -> bool {
    return (word & -129) == openAll && x > 0 && y > 0 && x < passInt(p + gasPassFine + gasLevelColumns) - 2 && y < passInt(p + gasPassFine + gasLevelRows) - 2;
}

// balanced moves a cell's pressure past the one that leaves it no divergence, given its
// neighbours' to the left, right, top and bottom.
fn balanced(p: i32, x: i32, y: i32, word: i32, around: vec4f, own: f32, divergence: f32) -> f32 {
    let faces = conductances(p, x, y, word);
    let total = faces.x + faces.y + faces.z + faces.w + leakOf(word);
    return mix(own, (faces.x * around.x + faces.y * around.y + faces.z * around.z + faces.w * around.w - divergence) / total, overRelaxation);
}

fn pressuresAround(p: i32, x: i32, y: i32) -> vec4f {
    return vec4f(pressureAt(p, x - 1, y), pressureAt(p, x + 1, y), pressureAt(p, x, y - 1), pressureAt(p, x, y + 1));
}

// Relax is a cell's balanced pressure. It is 0 in a solid, and beyond the level.
fn Relax(p: i32, x: i32, y: i32) -> f32 {
    if !inLevel(p, x, y) {
        return 0.0;
    }
    let word = wordAt(passInt(p + gasPassFine + gasLevelX) + x, passInt(p + gasPassFine + gasLevelY) + y);
    if (word & openAll) == 0 {
        return 0.0;
    }
    if passFloat(p + gasPassKeep) == 0.0 {
        return balanced(p, x, y, word, vec4f(0.0, 0.0, 0.0, 0.0), 0.0, divergenceAt(x, y));
    }
    if isPlain(p, x, y, word) {
        let around = scalarAt(x - 1, y) + scalarAt(x + 1, y) + scalarAt(x, y - 1) + scalarAt(x, y + 1);
        return mix(scalarAt(x, y), 0.25 * (around - divergenceAt(x, y)), overRelaxation);
    }
    return balanced(p, x, y, word, pressuresAround(p, x, y), scalarAt(x, y), divergenceAt(x, y));
}

// Smooth is a whole sweep of red-black Gauss-Seidel. A pass cannot read what it writes,
// so a black cell works out its four red neighbours again. Keep is 0 or 1.
fn Smooth(p: i32, x: i32, y: i32) -> f32 {
    let word = wordAt(passInt(p + gasPassFine + gasLevelX) + x, passInt(p + gasPassFine + gasLevelY) + y);
    if (word & openAll) == 0 {
        return 0.0;
    }
    // A red cell takes the place of its own first neighbour, so that a GPU runs both
    // colours through the same code.
    let black = (x + y) & 1;
    let first = Relax(p, x - black, y);
    if black == 0 {
        return first;
    }
    var own = 0.0;
    if passFloat(p + gasPassKeep) != 0.0 {
        own = scalarAt(x, y);
    }
    let around = vec4f(first, Relax(p, x + 1, y), Relax(p, x, y - 1), Relax(p, x, y + 1));
    return balanced(p, x, y, word, around, own, divergenceAt(x, y));
}

// residual is the divergence that the pressure so far would leave in a cell. Only
// the finest level, which has no leaks, has a pressure on the way down.
fn residual(p: i32, x: i32, y: i32) -> f32 {
    if passFloat(p + gasPassKeep) == 0.0 {
        return divergenceAt(x, y);
    }
    let word = wordAt(passInt(p + gasPassFine + gasLevelX) + x, passInt(p + gasPassFine + gasLevelY) + y);
    let own = scalarAt(x, y);
    if isPlain(p, x, y, word) {
        return divergenceAt(x, y) - passFloat(p + gasPassKeep) * (scalarAt(x - 1, y) - own + (scalarAt(x + 1, y) - own) + (scalarAt(x, y - 1) - own) + (scalarAt(x, y + 1) - own));
    }
    let inflow = conductances(p, x, y, word) * (pressuresAround(p, x, y) + vec4f(-own, -own, -own, -own));
    return divergenceAt(x, y) - passFloat(p + gasPassKeep) * (inflow.x + inflow.y + inflow.z + inflow.w);
}

// parentOf is the column or row of a cell's parent, given the cell's own and its bit
// parentAcross or parentDown.
fn parentOf(index: i32, adopted: i32) -> i32 {
    if adopted == 0 {
        return index >> 1u;
    }
    return (index >> 1u) + 2 * (index & 1) - 1;
}

// Restrict is a coarse cell's divergence: the sum of its children's residuals.
fn Restrict(p: i32, x: i32, y: i32) -> f32 {
    let word = wordAt(passInt(p + gasPassCoarse + gasLevelX) + x, passInt(p + gasPassCoarse + gasLevelY) + y);
    if (word & openAll) == 0 {
        return 0.0;
    }
    if (word & irregularBit) == 0 {
        return residual(p, 2 * x, 2 * y) + residual(p, 2 * x + 1, 2 * y) + residual(p, 2 * x, 2 * y + 1) + residual(p, 2 * x + 1, 2 * y + 1);
    }
    var sum = 0.0;
    for (var i = 0; i < 16; i += 1) {
        let childX = 2 * x - 1 + (i & 3);
        let childY = 2 * y - 1 + (i >> 2u);
        if inLevel(p, childX, childY) {
            let child = wordAt(passInt(p + gasPassFine + gasLevelX) + childX, passInt(p + gasPassFine + gasLevelY) + childY);
            if (child & parentNone) == 0 && parentOf(childX, child & parentAcross) == x && parentOf(childY, child & parentDown) == y {
                sum = sum + residual(p, childX, childY);
            }
        }
    }
    return sum;
}

// Solve is a cell's exact pressure on the coarsest level.
fn Solve(p: i32, x: i32, y: i32) -> f32 {
    let row = passInt(p + gasPassCoarse + gasLevelY) + y * passInt(p + gasPassFine + gasLevelColumns) + x;
    var sum = 0.0;
    for (var j = 0; j < passInt(p + gasPassFine + gasLevelRows); j += 1) {
        for (var i = 0; i < passInt(p + gasPassFine + gasLevelColumns); i += 1) {
            sum = sum - f32(wordAt(j * passInt(p + gasPassFine + gasLevelColumns) + i, row)) * divergenceAt(i, j);
        }
    }
    return sum * inverseUnit;
}

// rise is the change in the coarse pressure from a cell to the next along an axis, in
// the direction side, which is 1 or -1. It is 0 through a wall.
fn rise(p: i32, x: i32, y: i32, axis: i32, side: i32, word: i32, own: f32) -> f32 {
    let open = min(conductance(word, 2 * axis + ((side + 1) >> 1u)), 1.0);
    if open == 0.0 {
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
    return open * (coarseAt(nextX, nextY) - own);
}

// correction interpolates the coarser level's pressure at a cell.
fn correction(p: i32, x: i32, y: i32) -> f32 {
    let word = wordAt(passInt(p + gasPassFine + gasLevelX) + x, passInt(p + gasPassFine + gasLevelY) + y);
    if (word & parentNone) != 0 {
        return 0.0;
    }
    let sideX = 2 * (x & 1) - 1;
    let sideY = 2 * (y & 1) - 1;
    let parentX = parentOf(x, word & parentAcross);
    let parentY = parentOf(y, word & parentDown);
    let parent = coarseAt(parentX, parentY);
    if (word & 48) != 0 {
        return parent;
    }
    let parentWord = wordAt(passInt(p + gasPassCoarse + gasLevelX) + parentX, passInt(p + gasPassCoarse + gasLevelY) + parentY);
    return parent + 0.25 * (rise(p, parentX, parentY, 0, sideX, parentWord, parent) + rise(p, parentX, parentY, 1, sideY, parentWord, parent));
}

// Prolong adds the coarser level's pressure to a cell's.
fn Prolong(p: i32, x: i32, y: i32) -> f32 {
    var pressure = 0.0;
    if passFloat(p + gasPassKeep) != 0.0 {
        pressure = passFloat(p + gasPassKeep) * scalarAt(x, y);
    }
    pressure = pressure + correction(p, x, y);
    if abs(pressure) < leastPressure {
        return 0.0;
    }
    return clamp(pressure, -500000.0, MaxPressure);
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
        return clamp(speed, -360.0, MaxSpeed);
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
