// Joins the rasterisers' results into the layer that Ebitengine gets. tasks.w
// says what is pending.

@group(1) @binding(1) var<storage, read> blended: array<vec2u>;
@group(2) @binding(0) var<storage, read_write> pixels: array<u32>;
@group(2) @binding(1) var rendered: texture_2d<f32>;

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
fn coverCrop(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    let at = vec2f(arguments.crop.xy + 2 * arguments.crop.zw * vec2i(i32(vertex & 1u), i32(vertex >> 1u)));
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

// tasks.z says that something was rendered.
@compute @workgroup_size(256)
fn packLayer(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let number = groupNumber(group) * 256 + i32(lane);
    let pixel = vec2i(number % arguments.crop.z, number / arguments.crop.z);
    if pixel.y >= arguments.crop.w {
        return;
    }
    var color = pendingAt(pixel);
    if arguments.tasks.z != 0 {
        color += textureLoad(rendered, arguments.crop.xy + pixel, 0) * (1.0 - color.w);
    }
    pixels[number] = pack4x8unorm(color);
}
