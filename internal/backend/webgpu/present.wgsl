// Copies tightly packed RGBA8 words to the viewport, with one triangle.

@group(0) @binding(0) var<storage, read> pixels: array<u32>;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) width: u32,
}

// The width of a row arrives as the instance index, which saves a uniform buffer.
@vertex
fn cover(@builtin(vertex_index) index: u32, @builtin(instance_index) width: u32) -> Corner {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u));
    return Corner(vec4f(corner * 4.0 - 1.0, 0.0, 1.0), width);
}

@fragment
fn fetch(corner: Corner) -> @location(0) vec4f {
    let pixel = vec2u(corner.position.xy);
    return unpack4x8unorm(pixels[pixel.y * corner.width + pixel.x]);
}
