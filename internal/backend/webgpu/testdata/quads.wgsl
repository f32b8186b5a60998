// Quad q covers cell q mod 4 of a row of four; the instance index picks the
// texel that colours it.

@group(0) @binding(0) var palette: texture_2d<f32>;
@group(0) @binding(1) var linear_filter: sampler;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn quad(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Corner {
    let column = f32(((index / 4u) % 4u) + (index & 1u));
    let row = f32((index >> 1u) & 1u);
    return Corner(vec4f(column * 0.5 - 1.0, 1.0 - row * 2.0, 0.0, 1.0), vec2f(f32(instance) * 0.25 + 0.25, 0.5));
}

// Vertices 3 to 5 cover the viewport and far more, with the first texel.
@vertex
fn cover(@builtin(vertex_index) index: u32) -> Corner {
    let corner = vec2f(f32(index == 4u), f32(index == 5u));
    return Corner(vec4f(corner * 40.0 - 10.0, 0.0, 1.0), vec2f(0.25, 0.5));
}

@fragment
fn paint(corner: Corner) -> @location(0) vec4f {
    return textureSample(palette, linear_filter, corner.uv);
}
