// The compute rasteriser, for small additive sprites. Particles are binned by
// the tile that their centre is in. A workgroup sums one chunk of a bin in a
// patch, which is the tile and a margin that no sprite crosses, and then adds
// the patch to the surface. Integer sums make the picture the same in any order.

const patchSide: i32 = 36;
const patchArea: i32 = 1296;

@group(2) @binding(2) var<storage, read_write> light: array<atomic<u32>>;

// Red, then green, then blue.
var<workgroup> sums: array<atomic<u32>, 3888>;
// The chunk's bin, its first entry and its end. They are atomic because on Metal
// a plain variable that one lane writes can be read stale, even after a barrier.
var<workgroup> chunkFields: array<atomic<i32>, 3>;

// The first tile starts a margin before the crop.
fn tileCorner(bin: i32) -> vec2i {
    return arguments.crop.xy + vec2i(bin % arguments.bins.x, bin / arguments.bins.x) * arguments.bins.z - arguments.bins.w;
}

@compute @workgroup_size(256)
fn findTiles(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let number = groupNumber(group) * 256 + i32(lane);
    if number >= arguments.tasks.z {
        return;
    }
    let task = taskOf(number);
    let spot = Locate(task.record, programOf(task), task.index).spot;
    let tile = floor((spot.xy - vec2f(tileCorner(0))) / f32(arguments.bins.z));
    var bin = -1;
    if spot.w >= 0.0 && all(tile >= vec2f(0.0)) && all(tile < vec2f(arguments.bins.xy)) {
        bin = i32(tile.y) * arguments.bins.x + i32(tile.x);
    }
    putInBin(number, bin);
}

@compute @workgroup_size(256)
fn fillTiles(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let place = takePlace(groupNumber(group) * 256 + i32(lane));
}

fn findChunk(number: i32) -> vec3i {
    var low = 0;
    var high = arguments.bins.x * arguments.bins.y;
    if number >= binField(high, binFirstChunk) {
        return vec3i(0);
    }
    while low < high {
        let middle = (low + high + 1) >> 1u;
        if binField(middle, binFirstChunk) <= number {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    let first = binField(low, binStart) + (number - binField(low, binFirstChunk)) * chunkSize;
    return vec3i(low, first, min(first + chunkSize, binField(low + 1, binStart)));
}

fn splat(look: Look, corner: vec2i, plain: bool) {
    // Pixel centres are at whole numbers from here on.
    let centre = look.spot.xy - vec2f(corner) - 0.5;
    let uvPerX = uvAxes(look).xy;
    let uvPerY = uvAxes(look).zw;
    let halfQuad = 0.5 + 0.5 / look.size;
    let halfHeight = abs(look.across.y) * halfQuad.x + abs(look.down.y) * halfQuad.y;
    // In a row, each of u and v is inside the quad between two values of x.
    let xPerUV = vec2f(inverted(uvPerX.x), inverted(uvPerX.y));
    let halfWidths = abs(halfQuad * xPerUV);
    let slants = -uvPerY * xPerUV;
    let color = look.color.xyz * fullLight;

    let lastRow = min(floor(centre.y + halfHeight), f32(patchSide - 1));
    for (var y = max(ceil(centre.y - halfHeight), 0.0); y <= lastRow; y += 1.0) {
        let middles = slants * (y - centre.y);
        let left = max(ceil(centre.x + max(middles.x - halfWidths.x, middles.y - halfWidths.y)), 0.0);
        let right = min(centre.x + min(middles.x + halfWidths.x, middles.y + halfWidths.y), f32(patchSide - 1));
        let rowUV = uvPerY * (y - centre.y) + 0.5;
        var at = i32(y * f32(patchSide) + min(left, f32(patchSide)));
        for (var x = left; x <= right; x += 1.0) {
            let uv = rowUV + uvPerX * (x - centre.x);
            var sprite = vec3f(0.0);
            if plain {
                sprite = PaintPlain(look.level, uv, look.size).xyz * color;
            } else {
                let painted = paintFully(vec2f(corner) + vec2f(x, y) + 0.5, look.level, uv, look.size, look.frame, look.spot.z);
                sprite = Recolor(painted * look.color, arguments.recolor).xyz * fullLight;
            }
            // Adding 2^23 leaves the rounded integer in the low bits, at a quarter of a conversion's cost.
            let ink = bitcast<vec3u>(min(sprite, vec3f(fullLight)) + 8388608.0) & vec3u(0xfffffu);
            atomicAdd(&sums[at], ink.x);
            atomicAdd(&sums[at + patchArea], ink.y);
            atomicAdd(&sums[at + 2 * patchArea], ink.z);
            at += 1;
        }
    }
}

fn sumChunk(number: i32, lane: i32, plain: bool) {
    if lane == 0 {
        let fields = findChunk(number);
        atomicStore(&chunkFields[0], fields.x);
        atomicStore(&chunkFields[1], fields.y);
        atomicStore(&chunkFields[2], fields.z);
    }
    workgroupBarrier();
    let chunk = vec3i(atomicLoad(&chunkFields[0]), atomicLoad(&chunkFields[1]), atomicLoad(&chunkFields[2]));
    let corner = tileCorner(chunk.x) - arguments.bins.w;
    for (var entry = chunk.y + lane; entry < chunk.z; entry += 256) {
        let look = lookOf(taskOf(entries[entry]));
        if any(look.color.xyz > vec3f(0.0)) {
            splat(look, corner, plain);
        }
    }
    workgroupBarrier();
    if chunk.y == chunk.z {
        return;
    }
    for (var i = lane; i < 3 * patchArea; i += 256) {
        let at = i / 3;
        let sum = atomicLoad(&sums[at + i % 3 * patchArea]);
        let pixel = corner - arguments.crop.xy + vec2i(at % patchSide, at / patchSide);
        if sum != 0u && all(pixel >= vec2i(0)) && all(pixel < arguments.crop.zw) {
            // A pixel that has reached full light is held there, so that it never wraps.
            let index = lightIndex(pixel) + i % 3;
            if atomicAdd(&light[index], min(sum, u32(fullLight))) > 0x10000000u {
                atomicMin(&light[index], 0x10000000u);
            }
        }
    }
}

@compute @workgroup_size(256)
fn sumPlainTiles(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    workgroupBarrier();
    sumChunk(groupNumber(group), i32(lane), true);
}

@compute @workgroup_size(256)
fn sumFullTiles(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    workgroupBarrier();
    sumChunk(groupNumber(group), i32(lane), false);
}
