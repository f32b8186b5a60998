// Joins the rasterisers' results into the tiles that Ebitengine gets. tasks.w
// says what is pending.

@group(1) @binding(1) var<storage, read> blended: array<vec2u>;
@group(2) @binding(0) var<storage, read_write> pixels: array<u32>;
// The tiles taken so far, a spare word, and then a Placement for each strip.
@group(2) @binding(1) var<storage, read_write> placements: array<atomic<u32>>;
@group(2) @binding(2) var rendered: texture_2d<f32>;

fn pendingAt(pixel: vec2i) -> vec4f {
    var color = vec4f(0.0);
    if (arguments.tasks.w & pendingBlend) != 0 {
        color = unpackColor(blended[pixel.y * arguments.crop.z + pixel.x]);
    }
    if (arguments.tasks.w & pendingLight) != 0 {
        color += lightAt(pixel);
    }
    return color;
}

// One triangle covers the crop, for laying that under what is rendered next.
@vertex
fn coverCrop(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    let at = vec2f(arguments.crop.xy + 2 * arguments.crop.zw * vec2i(i32(index & 1u), i32(index >> 1u)));
    return vec4f(at / arguments.targetSize * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0);
}

@fragment
fn layPending(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2i(position.xy) - arguments.crop.xy;
    if any(pixel >= arguments.crop.zw) {
        return vec4f(0.0);
    }
    return pendingAt(pixel);
}

// Of the strip: its tiles that are kept, and the number of the first in the image.
var<workgroup> keptTiles: atomic<u32>;
var<workgroup> firstTile: atomic<u32>;

// A workgroup packs one strip, a column of pixels to a thread, into an image that
// has bins.x columns of tiles. bins.y is the strips of earlier surfaces, and tasks.z
// says that something was rendered.
@compute @workgroup_size(256)
fn packStrips(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    workgroupBarrier();
    let strip = stripAt(groupNumber(group));
    let tile = i32(lane) / tileSide;
    var colors = array<u32, 16>(0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u);
    if hasTile(strip.tiles, tile) {
        var lit = 0u;
        for (var y = 0; y < tileSide; y += 1) {
            let pixel = strip.corner + vec2i(i32(lane), y) - arguments.crop.xy;
            if all(pixel < arguments.crop.zw) {
                var color = pendingAt(pixel);
                if arguments.tasks.z != 0 {
                    color += textureLoad(rendered, arguments.crop.xy + pixel, 0) * (1.0 - color.w);
                }
                colors[y] = pack4x8unorm(color);
                lit = lit | colors[y];
            }
        }
        if lit != 0u || strip.first >= 0 {
            atomicOr(&keptTiles, 1u << u32(tile));
        }
    }
    workgroupBarrier();
    let kept = atomicLoad(&keptTiles);
    if lane == 0u && strip.tiles != 0u {
        var first = atomicAdd(&placements[0], countOneBits(kept));
        if strip.first >= 0 {
            first = u32(strip.first);
        }
        let at = 2 * (1 + arguments.bins.y + groupNumber(group));
        atomicStore(&firstTile, first);
        atomicStore(&placements[at], first);
        atomicStore(&placements[at + 1], kept);
    }
    workgroupBarrier();
    if hasTile(kept, tile) {
        let number = i32(atomicLoad(&firstTile) + countOneBits(kept & ((1u << u32(tile)) - 1u)));
        let width = arguments.bins.x * tileSide;
        let at = (number / arguments.bins.x) * tileSide * width + (number % arguments.bins.x) * tileSide + i32(lane) % tileSide;
        for (var y = 0; y < tileSide; y += 1) {
            pixels[at + y * width] = colors[y];
        }
    }
}
