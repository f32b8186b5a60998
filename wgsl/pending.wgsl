// What the compute rasterisers have drawn, and is not yet in the target: blended
// colour in four halves a pixel, and light on top of that.

const pendingBlend: i32 = 1;
const pendingLight: i32 = 2;

@group(1) @binding(0) var<storage, read> light: array<u32>;

fn lightAt(pixel: vec2i) -> vec4f {
    let at = lightIndex(pixel);
    return vec4f(min(vec3f(vec3u(light[at], light[at + 1], light[at + 2])) / fullLight, vec3f(1.0)), 0.0);
}

fn unpackColor(halves: vec2u) -> vec4f { return vec4f(unpack2x16float(halves.x), unpack2x16float(halves.y)); }
