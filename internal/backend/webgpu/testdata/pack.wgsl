// Copies a texture to a buffer as RGBA8 words, one invocation a pixel.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var<storage, read_write> words: array<u32>;

@compute @workgroup_size(1)
fn pack(@builtin(global_invocation_id) id: vec3u) {
    let width = u32(textureDimensions(picture).x);
    words[id.y * width + id.x] = pack4x8unorm(textureLoad(picture, vec2i(id.xy), 0));
}
