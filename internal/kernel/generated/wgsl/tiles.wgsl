// Code generated from internal/kernel/tiles.go by go generate. DO NOT EDIT.

const MaxTileSide: i32 = 4096;
const FirstTileFace: i32 = 131073;
const MaxEscape: f32 = 16.0;

// leastSkin is the pixels that particles keep from a tile near their pool's origin.
const leastSkin: f32 = 0.02;
//when Collisions

// tileSkin stays well above float32's rounding at a position, and above what a
// shape's own skin can push a particle by.
fn tileSkin(w: i32, at: vec2f) -> f32 {
    return clamp(max(worldFloat(w + worldSkin), taxicab(at) * 1e-06), leastSkin, 0.25);
}

// tileIndex is the column or the row that a coordinate is in: -1 before the map, and
// count after it. origin is the pool's, from the map's corner.
fn tileIndex(position: f32, origin: i32, side: i32, count: i32) -> i32 {
    let pixel = i32(floor(clamp(position, -1e+09, 1e+09))) + origin;
    return min(max(pixel, 0) / side, count) | (pixel >> 31u);
}

fn tileColumn(pool: i32, w: i32, x: f32) -> i32 {
    return tileIndex(x, frameInt(pool + windowOriginX) - worldInt(w + worldTileX), worldInt(w + worldTileWidth), worldInt(w + worldTileColumns));
}

fn tileRow(pool: i32, w: i32, y: f32) -> i32 {
    return tileIndex(y, frameInt(pool + windowOriginY) - worldInt(w + worldTileY), worldInt(w + worldTileHeight), worldInt(w + worldTileRows));
}

// cornerOfTile is a tile's top left corner, from the pool's origin.
fn cornerOfTile(pool: i32, w: i32, column: i32, row: i32) -> vec2f {
    return vec2f(f32(worldInt(w + worldTileX) - frameInt(pool + windowOriginX) + column * worldInt(w + worldTileWidth)), f32(worldInt(w + worldTileY) - frameInt(pool + windowOriginY) + row * worldInt(w + worldTileHeight)));
}

fn tileWord(w: i32, row: i32, index: i32) -> i32 {
    return gridWord(w, row * ((worldInt(w + worldTileColumns) + 31) >> 5u) + index);
}

// tileSolid is false outside the map.
fn tileSolid(w: i32, column: i32, row: i32) -> bool {
    var bit = 0;
    if min(min(column, row), min(worldInt(w + worldTileColumns) - 1 - column, worldInt(w + worldTileRows) - 1 - row)) >= 0 {
        bit = (tileWord(w, row, column >> 5u) >> u32(column & 31)) & 1;
    }
    return bit != 0;
}

// touchesTiles says whether any solid tile is within a square round a point.
fn touchesTiles(pool: i32, w: i32, at: vec2f, reach: f32) -> bool {
    let left = max(tileColumn(pool, w, at.x - reach), 0);
    let right = min(tileColumn(pool, w, at.x + reach), worldInt(w + worldTileColumns) - 1);
    let bottom = min(tileRow(pool, w, at.y + reach) + 1, worldInt(w + worldTileRows));
    let every = -1;
    var found = 0;
    for (var row = max(tileRow(pool, w, at.y - reach), 0); row < bottom; row += 1) {
        for (var index = left >> 5u; index < (right >> 5u) + 1; index += 1) {
            var bits = tileWord(w, row, index);
            if index == (left >> 5u) {
                bits = bits & (every << u32(left & 31));
            }
            if index == (right >> 5u) {
                bits = bits << u32(31 - (right & 31));
            }
            found = found | bits;
        }
    }
    return found != 0 && left <= right;
}

// lineCrossing is the fraction of its travel at which a particle comes within the
// skin of a line that is gap pixels ahead.
fn lineCrossing(gap: f32, travel: f32, skin: f32) -> f32 {
    var fraction = missed;
    if gap - travel < min(gap, skin * skinTouch) {
        fraction = clamp((gap - skin) / travel, 0.0, 1.0);
    }
    return fraction;
}

// exposedTile looks along the column or the row of tiles that a particle is entering
// by a move of one tile. It returns the number of the solid one nearest the middle of
// those from first to last, or -1. A face with a solid tile before it is no surface,
// which is why nothing can snag on a seam.
fn exposedTile(w: i32, column: i32, row: i32, moveX: i32, moveY: i32, first: i32, last: i32) -> i32 {
    var found = -1;
    var nearest = 16384;
    for (var i = min(first, last); i < max(first, last) + 1; i += 1) {
        var x = column;
        var y = i;
        if moveX == 0 {
            x = i;
            y = row;
        }
        let apart = max(2 * i - first - last, first + last - 2 * i);
        if apart < nearest && tileSolid(w, x, y) {
            if !tileSolid(w, x - moveX, y - moveY) {
                found = x + y * MaxTileSide;
                nearest = apart;
            }
        }
    }
    return found;
}

// walkTiles follows a square that reaches some pixels from its centre, from line to
// line of the map, to the first solid tile. It returns the fraction of the displacement
// gone by then, the tile's number, and the plane on which the centre rests there: its
// normal, and its distance from the pool's origin along that.
struct walkTilesResult { fraction: f32, tile: i32, plane: vec3f }
fn walkTiles(pool: i32, w: i32, start: vec2f, displacement: vec2f, reach: f32, skin: f32) -> walkTilesResult {
    var fraction: f32 = f32();
    var tile: i32 = i32();
    var plane: vec3f = vec3f();
    var moveX = 1;
    var moveY = 1;
    if displacement.x < 0.0 {
        moveX = -1;
    }
    if displacement.y < 0.0 {
        moveY = -1;
    }
    let forward = vec2f(f32(moveX), f32(moveY));
    let travel = displacement * forward;
    // The column and the row are the last that the square's front is known to be free to enter.
    let front = start + forward * reach;
    var column = tileColumn(pool, w, front.x - forward.x * skin * skinBehind);
    var row = tileRow(pool, w, front.y - forward.y * skin * skinBehind);
    for (var i = 0; i < worldInt(w + worldTileColumns) + worldInt(w + worldTileRows) + 2; i += 1) {
        let lines = cornerOfTile(pool, w, column + max(moveX, 0), row + max(moveY, 0));
        let gap = (lines - front) * forward;
        var across = lineCrossing(gap.x, travel.x, skin);
        var down = lineCrossing(gap.y, travel.y, skin);
        if column + moveX < 0 || column + moveX >= worldInt(w + worldTileColumns) {
            across = missed;
        }
        if row + moveY < 0 || row + moveY >= worldInt(w + worldTileRows) {
            down = missed;
        }
        fraction = min(across, down);
        if fraction > 1.0 {
            break;
        }
        let back = start + displacement * fraction - forward * reach;
        var byX = 0;
        var byY = 0;
        var first = 0;
        var last = 0;
        if across < down {
            byX = moveX;
            first = tileRow(pool, w, back.y);
            last = row;
        } else {
            byY = moveY;
            first = tileColumn(pool, w, back.x);
            last = column;
        }
        column = column + byX;
        row = row + byY;
        tile = exposedTile(w, column, row, byX, byY, first, last);
        if tile >= 0 {
            let normal = vec2f(f32(-byX), f32(-byY));
            plane = withZ(normal, dot(lines, normal) + reach + skin);
            break;
        }
    }
    return walkTilesResult(fraction, tile, plane);
}

// sweepTiles is walkTiles for a particle with a radius and a mask. Its centre is
// followed too, since a square that was born across a face does not meet it.
struct sweepTilesResult { first: f32, tile: i32, plane: vec3f }
fn sweepTiles(pool: i32, w: i32, start: vec2f, displacement: vec2f, radius: f32, mask: i32) -> sweepTilesResult {
    var first: f32 = f32();
    var tile: i32 = i32();
    var plane: vec3f = vec3f();
    first = missed;
    if (worldInt(w + worldTileTags) & mask) == 0 {
        return sweepTilesResult(first, tile, plane);
    }
    let skin = max(tileSkin(w, start), tileSkin(w, start + displacement));
    var reach = radius;
    var walks = 1;
    if radius > 0.0 {
        walks = 2;
    }
    for (var i = 0; i < walks; i += 1) {
        let result1 = walkTiles(pool, w, start, displacement, reach, skin);
        let fraction = result1.fraction;
        let met = result1.tile;
        let resting = result1.plane;
        if fraction < first {
            first = fraction;
            tile = met;
            plane = resting;
        }
        reach = 0.0;
    }
    return sweepTilesResult(first, tile, plane);
}

// tileFace numbers a face of a tile by its normal, in quarter turns from the right.
fn tileFace(normal: vec2f) -> i32 {
    return i32(abs(normal.y) * (2.0 - normal.y) + abs(normal.x) * (1.0 - normal.x));
}
//when SubEmitter

// impactAngle is the angle of the normal in an event record of an impact on a collider.
fn impactAngle(impact: vec4f) -> f32 {
    let face = i32(impact.w) / EventCollider - FirstTileFace;
    if face >= 0 {
        return f32(face) * 1.5707964;
    }
    return impact.z;
}
//when Collisions

// escapeTiles moves a particle that is inside a solid tile straight to the nearest
// surface. One that is newborn may go MaxEscape, and any other only as far as
// rounding can have sunk it. If there is no such surface, it is buried.
struct escapeTilesResult { moved: vec2f, buried: bool }
fn escapeTiles(pool: i32, w: i32, at: vec2f, newborn: bool) -> escapeTilesResult {
    var moved: vec2f = vec2f();
    var buried: bool = bool();
    let column = tileColumn(pool, w, at.x);
    let row = tileRow(pool, w, at.y);
    moved = at;
    if !tileSolid(w, column, row) {
        return escapeTilesResult(moved, false);
    }
    buried = true;
    let skin = tileSkin(w, at);
    var nearest = 2.0 * skin;
    if newborn {
        nearest = MaxEscape - skin;
    }
    for (var face = 0; face < 4; face += 1) {
        // Up comes first, and so wins a tie.
        let moveX = (face >> 1u) * (2 * (face & 1) - 1);
        let moveY = (1 - (face >> 1u)) * (2 * (face & 1) - 1);
        let normal = vec2f(f32(moveX), f32(moveY));
        for (var i = 0; i < i32(nearest) + 1; i += 1) {
            let depth = dot(cornerOfTile(pool, w, column + i * moveX + max(moveX, 0), row + i * moveY + max(moveY, 0)) - at, normal);
            if depth >= nearest {
                break;
            }
            if !tileSolid(w, column + (i + 1) * moveX, row + (i + 1) * moveY) {
                nearest = depth;
                moved = at + normal * (depth + skin);
                buried = false;
                break;
            }
        }
    }
    return escapeTilesResult(moved, buried);
}

// tileAhead is the fraction of a displacement at which a point enters a solid tile. It is
// walkTiles without the care that resting on a surface takes, in much less code.
fn tileAhead(pool: i32, w: i32, start: vec2f, displacement: vec2f, mask: i32) -> f32 {
    var met = missed;
    if (worldInt(w + worldTileTags) & mask) != 0 {
        var moveX = 1;
        var moveY = 1;
        if displacement.x < 0.0 {
            moveX = -1;
        }
        if displacement.y < 0.0 {
            moveY = -1;
        }
        let perPixel = vec2f(f32(moveX) / max(abs(displacement.x), tiny), f32(moveY) / max(abs(displacement.y), tiny));
        var column = tileColumn(pool, w, start.x);
        var row = tileRow(pool, w, start.y);
        for (var i = 0; i < worldInt(w + worldTileColumns) + worldInt(w + worldTileRows) + 1; i += 1) {
            let next = (cornerOfTile(pool, w, column + max(moveX, 0), row + max(moveY, 0)) - start) * perPixel;
            // A line is behind it only if it is outside the map, and leaving.
            let fraction = min(next.x, next.y);
            if fraction > 1.0 || fraction < 0.0 {
                break;
            }
            if next.x < next.y {
                column = column + moveX;
            } else {
                row = row + moveY;
            }
            if tileSolid(w, column, row) {
                met = fraction;
                break;
            }
        }
    }
    return met;
}
