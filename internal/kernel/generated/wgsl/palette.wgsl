// Code generated from internal/kernel/palette.go by go generate. DO NOT EDIT.

// artPixel is the column and the row of the art pixel that holds a position.
fn artPixel(at: vec2f, grid: vec3f) -> vec2f {
    return vec2f(floor((at.x - grid.x) / grid.z), floor((at.y - grid.y) / grid.z));
}

// ArtSample is the centre of the one pixel that stands for all of the art pixel round
// a position. It is kept within an area, which is its least and its greatest corner.
fn ArtSample(at: vec2f, grid: vec3f, area: vec4f) -> vec2f {
    let middle = (artPixel(at, grid) + vec2f(0.5, 0.5)) * grid.z + grid.xy;
    return vec2f(clamp(floor(middle.x + 0.01), area.x, area.z - 1.0) + 0.5, clamp(floor(middle.y + 0.01), area.y, area.w - 1.0) + 0.5);
}

// DitherThreshold is the 4×4 Bayer matrix at a position, between 0 and 1.
fn DitherThreshold(at: vec2f, grid: vec3f) -> f32 {
    let cell = artPixel(at, grid);
    let y = i32(cell.y) & 3;
    let crossed = (i32(cell.x) & 3) ^ y;
    return (f32(((((crossed & 1) << 3u) | ((y & 1) << 2u)) | (crossed & 2)) | (y >> 1u)) + 0.5) / 16.0;
}

// appearance turns a premultiplied colour into luma, two differences of colour, and
// coverage, weighted so that distances are about as they look. Light, which has no
// alpha, covers by its brightness.
fn appearance(c: vec4f) -> vec4f {
    let luma = 0.299 * c.x + 0.587 * c.y + 0.114 * c.z;
    return vec4f(luma, 0.5 * (c.z - luma), 0.65 * (c.x - luma), 0.6 * max(max(c.x, c.y), max(c.z, c.w)));
}

fn innerProduct(a: vec4f, b: vec4f) -> f32 {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

// candidate is one of the palette's colours or, at -1, the pixel as it was.
fn candidate(index: i32, before: vec4f) -> vec4f {
    if index < 0 {
        return before;
    }
    return paletteAt(index);
}

// MaxPalette is the most colours in a palette.
const MaxPalette: i32 = 64;

// grain is how much the contrast within a dithered pattern counts against its mean
// being right. It keeps far colours, and lone dots, out of the pattern.
const grain: f32 = 0.12;

// Quantise chooses the colour of a pixel that a drawing has changed. It returns an
// index in a palette of count colours, or -1 if the pixel is better left as it was.
fn Quantise(before: vec4f, after: vec4f, count: i32, dither: f32, thresholdIn: f32) -> i32 {
    var threshold = thresholdIn;
    let away = appearance(after) * -1.0;
    var nearest = -1;
    var miss = appearance(before) + away;
    var least = innerProduct(miss, miss);
    if least == 0.0 {
        return nearest;
    }
    for (var i = 0; i < MaxPalette; i += 1) {
        if i >= count {
            break;
        }
        let other = appearance(paletteAt(i)) + away;
        if innerProduct(other, other) < least {
            nearest = i;
            miss = other;
            least = innerProduct(other, other);
        }
    }
    if dither == 0.0 {
        return nearest;
    }
    // The partner is the colour that, mixed with the nearest, takes most off the error.
    let back = appearance(candidate(nearest, before)) * -1.0;
    var partner = nearest;
    var best = 0.0;
    var fraction = 0.0;
    var brighter = false;
    for (var i = -1; i < MaxPalette; i += 1) {
        if i >= count {
            break;
        }
        let way = appearance(candidate(i, before)) + back;
        let square = max(innerProduct(way, way), 1e-09);
        let along = clamp(-innerProduct(miss, way) / square, 0.0, 0.5);
        let gain = square * along * (along - grain * (1.0 - along));
        if gain > best + 1e-09 {
            partner = i;
            best = gain;
            fraction = along;
            brighter = way.x > 0.0;
        }
    }
    // The brighter of the two always takes the same places, so the pattern has no seam
    // where the other becomes the nearest.
    if !brighter {
        threshold = 1.0 - threshold;
    }
    if 0.5 + (fraction - 0.5) / dither > threshold {
        return partner;
    }
    return nearest;
}
