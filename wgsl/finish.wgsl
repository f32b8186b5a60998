// Joins the two rasterisers' results into the layer that Ebitengine gets.

@group(1) @binding(0) var<storage, read> light: array<u32>;
@group(2) @binding(0) var<storage, read_write> pixels: array<u32>;
@group(2) @binding(1) var rendered: texture_2d<f32>;

fn lightAt(pixel: vec2i) -> vec4f {
    let at = lightIndex(pixel);
    return vec4f(min(vec3f(vec3u(light[at], light[at + 1], light[at + 2])) / fullLight, vec3f(1.0)), 0.0);
}

// One triangle covers the crop, for laying light under what is rendered next.
@vertex
fn coverCrop(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    let at = vec2f(arguments.crop.xy + 2 * arguments.crop.zw * vec2i(i32(vertex & 1u), i32(vertex >> 1u)));
    return vec4f(at / arguments.targetSize * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0);
}

@fragment
fn layLight(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2i(position.xy) - arguments.crop.xy;
    if any(pixel >= arguments.crop.zw) {
        return vec4f(0.0);
    }
    return lightAt(pixel);
}

// tasks.z says that something was rendered, and tasks.w that light is left to add.
@compute @workgroup_size(256)
fn packLayer(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let number = groupNumber(group) * 256 + i32(lane);
    let pixel = vec2i(number % arguments.crop.z, number / arguments.crop.z);
    if pixel.y >= arguments.crop.w {
        return;
    }
    var color = vec4f(0.0);
    if arguments.tasks.z != 0 {
        color = textureLoad(rendered, arguments.crop.xy + pixel, 0);
    }
    if arguments.tasks.w != 0 {
        color += lightAt(pixel);
    }
    pixels[number] = pack4x8unorm(color);
}
