// The ordered compute rasteriser, for devices with little raster hardware. Each
// pixel blends the quads over its tile in order. A quad's box is some columns
// of tiles by some rows, so a bit for each quad in each column and each row is
// enough to find them. Quads come in batches: tasks.z from tasks.w on.

const tileSide: i32 = 16;
const quadVectors: i32 = 5;

// bins.z words for each column, then for each row.
@group(2) @binding(0) var<storage, read_write> masks: array<atomic<u32>>;
@group(2) @binding(1) var<storage, read_write> quads: array<vec4f>;
// Two kernels take this binding for two things.
@group(2) @binding(2) var<storage, read_write> order: array<vec2u>;
@group(2) @binding(2) var<storage, read_write> blended: array<vec2u>;

fn maskIndex(line: i32, word: i32) -> i32 { return line * arguments.bins.z + word; }

@compute @workgroup_size(256)
fn listQuads(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let number = groupNumber(group) * 256 + i32(lane);
    if number >= arguments.tasks.z {
        return;
    }
    let look = lookOf(inOrder(taskOf(arguments.tasks.w + number)));
    let halfQuad = 0.5 + 0.5 / look.size;
    let reach = abs(look.across) * halfQuad.x + abs(look.down) * halfQuad.y;
    let low = (look.spot.xy - reach - vec2f(arguments.crop.xy)) / f32(tileSide);
    let high = (look.spot.xy + reach - vec2f(arguments.crop.xy)) / f32(tileSide);
    if all(look.color == vec4f(0.0)) || !(all(high >= vec2f(0.0)) && all(low < vec2f(arguments.bins.xy))) {
        return;
    }
    quads[quadVectors * number] = vec4f(look.spot.xy, halfQuad);
    quads[quadVectors * number + 1] = uvAxes(look);
    quads[quadVectors * number + 2] = vec4f(look.size, look.frame, look.spot.z);
    quads[quadVectors * number + 3] = look.level;
    quads[quadVectors * number + 4] = look.color;
    let first = vec2i(max(low, vec2f(0.0)));
    let last = vec2i(min(high, vec2f(arguments.bins.xy - 1)));
    let bit = 1u << u32(number & 31);
    for (var column = first.x; column <= last.x; column += 1) {
        atomicOr(&masks[maskIndex(column, number >> 5u)], bit);
    }
    for (var row = first.y; row <= last.y; row += 1) {
        atomicOr(&masks[maskIndex(arguments.bins.x + row, number >> 5u)], bit);
    }
}

fn blendQuad(number: i32, pixel: vec2f, under: vec4f) -> vec4f {
    let place = quads[quadVectors * number];
    let fromCentre = Transform(quads[quadVectors * number + 1], pixel - place.xy);
    if any(abs(fromCentre) >= place.zw) {
        return under;
    }
    let form = quads[quadVectors * number + 2];
    let sprite = paintFully(pixel, quads[quadVectors * number + 3], fromCentre + 0.5, form.xy, form.z, form.w);
    let ink = Ink(sprite, quads[quadVectors * number + 4]);
    return ink + under * (1.0 - ink.w);
}

// The tile's bits for 8,192 quads, and which of those words are not zero.
var<workgroup> found: array<u32, 256>;
var<workgroup> anyFound: array<atomic<u32>, 8>;

// bins.w says what is pending under these quads.
@compute @workgroup_size(256)
fn blendTiles(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let tile = vec2i(groupNumber(group) % arguments.bins.x, groupNumber(group) / arguments.bins.x);
    // Each 32 threads take a block of 8×4 pixels, so that more of them agree.
    let invocation = i32(lane);
    let pixel = tile * tileSide + vec2i((invocation & 7) + ((invocation >> 2u) & 8), ((invocation >> 3u) & 3) + ((invocation >> 4u) & 12));
    let inside = all(pixel < arguments.crop.zw);
    let at = pixel.y * arguments.crop.z + pixel.x;
    var color = vec4f(0.0);
    if inside && (arguments.bins.w & pendingBlend) != 0 {
        color = unpackColor(blended[at]);
    }
    if inside && (arguments.bins.w & pendingLight) != 0 {
        color += lightAt(pixel);
    }

    let centre = vec2f(arguments.crop.xy + pixel) + 0.5;
    for (var firstWord = 0; firstWord < arguments.bins.z; firstWord += 256) {
        var bits = 0u;
        if firstWord + invocation < arguments.bins.z && tile.y < arguments.bins.y {
            bits = atomicLoad(&masks[maskIndex(tile.x, firstWord + invocation)]) & atomicLoad(&masks[maskIndex(arguments.bins.x + tile.y, firstWord + invocation)]);
        }
        found[lane] = bits;
        if bits != 0u {
            atomicOr(&anyFound[lane >> 5u], 1u << (lane & 31u));
        } else {
            atomicAnd(&anyFound[lane >> 5u], ~(1u << (lane & 31u)));
        }
        workgroupBarrier();
        for (var part = 0; part < 8; part += 1) {
            for (var words = atomicLoad(&anyFound[part]); words != 0u; words = words & (words - 1u)) {
                let word = 32 * part + i32(firstTrailingBit(words));
                for (var left = found[word]; left != 0u; left = left & (left - 1u)) {
                    color = blendQuad(32 * (firstWord + word) + i32(firstTrailingBit(left)), centre, color);
                }
            }
        }
        workgroupBarrier();
    }
    if inside {
        blended[at] = vec2u(pack2x16float(min(color.xy, vec2f(60000.0))), pack2x16float(min(color.zw, vec2f(60000.0))));
    }
}
