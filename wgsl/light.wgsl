// The tile rasteriser sums light in fixed point, three words a pixel of the crop.

// fullLight stands for 1. A chunk's particles add at most this each, so its sums fit in 30 bits.
const fullLight: f32 = 524288.0;

fn lightIndex(pixel: vec2i) -> i32 { return 3 * (pixel.y * arguments.crop.z + pixel.x); }
