// The ordered compute rasteriser, for devices with little raster hardware. Each
// pixel blends the quads over its tile in order. A quad's box is some columns
// of tiles by some rows, so a bit for each quad in each column and each row is
// enough to find them. Quads come in batches. The host appends the constant drawsRibbons.

// A sprite has its centre and half its sides in a, the axes that map pixels to it in
// b, its size, frame and z in c, and its mip level in d. A ribbon's quad has the four
// corners in a and b, the position along the ribbon and the width at each end in c,
// and the far end's colour in d.
struct Quad {
    a: vec4f,
    b: vec4f,
    c: vec4f,
    d: vec4f,
    color: vec4f,
    // Of a ribbon: the z at each end, and the atlas's corner, with y in the high half.
    z: vec2f,
    origin: i32,
    // The style, or for a ribbon, -1 minus that.
    style: i32,
}

// bins.z words for each column, then for each row.
@group(2) @binding(0) var<storage, read_write> masks: array<atomic<u32>>;
@group(2) @binding(1) var<storage, read_write> quads: array<Quad>;
// Two kernels take this binding for two things.
@group(2) @binding(2) var<storage, read_write> order: array<vec2u>;
@group(2) @binding(2) var<storage, read_write> blended: array<vec2u>;

fn maskIndex(band: i32, word: i32) -> i32 { return band * arguments.bins.z + word; }

// mark sets a quad's bit in the columns and rows that a box of pixels touches.
fn mark(number: i32, lowPixel: vec2f, highPixel: vec2f) {
    let low = (lowPixel - vec2f(arguments.crop.xy)) / f32(tileSide);
    let high = (highPixel - vec2f(arguments.crop.xy)) / f32(tileSide);
    if !(all(high >= vec2f(0.0)) && all(low < vec2f(arguments.bins.xy))) {
        return;
    }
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

fn listRibbon(number: i32, task: Task) {
    let near = ribbonEnd(task, 0);
    if !near.joined {
        return;
    }
    let far = ribbonEnd(task, 1);
    let origin = vec2i(originOf(task));
    // A width is negative where the sprite is mirrored.
    let widths = vec2f(near.size.y, far.size.y) * sign(0.5 - vec2f(near.uv.y, far.uv.y));
    quads[number] = Quad(
        vec4f(near.edges.xy, far.edges.xy), vec4f(near.edges.zw, far.edges.zw), vec4f(near.uv.x, far.uv.x, widths),
        far.color, near.color, vec2f(near.z, far.z), origin.x | (origin.y << 16u), -1 - styleOf(task));
    let low = min(near.edges, far.edges);
    let high = max(near.edges, far.edges);
    mark(number, min(low.xy, low.zw), max(high.xy, high.zw));
}

// This lists tasks.z quads from the task list's number tasks.w on, after bins.w others.
@compute @workgroup_size(256)
fn listQuads(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let nth = groupNumber(group) * 256 + i32(lane);
    if nth >= arguments.tasks.z {
        return;
    }
    let task = inOrder(taskOf(arguments.tasks.w + nth));
    let number = arguments.bins.w + nth;
    if isRibbon(task) {
        listRibbon(number, task);
        return;
    }
    let look = lookOf(task);
    if all(look.color == vec4f(0.0)) {
        return;
    }
    let halfQuad = 0.5 + 0.5 / look.size;
    let extent = abs(look.across) * halfQuad.x + abs(look.down) * halfQuad.y;
    quads[number] = Quad(
        vec4f(look.spot.xy, halfQuad), uvAxes(look), vec4f(look.size, look.frame, look.spot.z), look.level, look.color, vec2f(0.0), 0, styleOf(task));
    mark(number, look.spot.xy - extent, look.spot.xy + extent);
}

// crossesLeft says whether the line between two points crosses a pixel's row at or
// to the left of its centre. The answer is the same for either order, so two
// triangles that share an edge cover each pixel once.
fn crossesLeft(a: vec2f, b: vec2f, pixel: vec2f) -> bool {
    let top = select(a, b, a.y > b.y);
    let bottom = select(b, a, a.y > b.y);
    return top.y <= pixel.y && pixel.y < bottom.y && (bottom.x - top.x) * (pixel.y - top.y) <= (pixel.x - top.x) * (bottom.y - top.y);
}

// blendRibbon takes the triangles (0, 1, 2) and (2, 1, 3). Odd corners are at the far end.
fn blendRibbon(number: i32, pixel: vec2f, under: vec4f) -> vec4f {
    let quad = quads[number];
    var color = under;
    for (var second = 0; second < 2; second += 1) {
        let apex = select(quad.a.xy, quad.b.zw, second == 1);
        if (crossesLeft(apex, quad.a.zw, pixel) != crossesLeft(apex, quad.b.xy, pixel)) == crossesLeft(quad.a.zw, quad.b.xy, pixel) {
            continue;
        }
        let toOne = quad.a.zw - apex;
        let toTwo = quad.b.xy - apex;
        let offset = pixel - apex;
        let weights = vec2f(offset.x * toTwo.y - offset.y * toTwo.x, toOne.x * offset.y - toOne.y * offset.x) * inverted(toOne.x * toTwo.y - toOne.y * toTwo.x);
        let own = 1.0 - weights.x - weights.y;
        let along = clamp(weights.x + own * f32(second), 0.0, 1.0);
        // A corner is half a pixel outside the ribbon's width.
        let outward = 0.5 * sign(quad.c.zw) + 0.5 / quad.c.zw;
        let v = 0.5 + own * select(-outward.x, outward.y, second == 1) - weights.x * outward.y + weights.y * outward.x;
        let size = vec2f(ribbonLength, mix(abs(quad.c.z), abs(quad.c.w), along));
        let style = styleAt(-1 - quad.style);
        let level = levelOf(style, vec2f(vec2i(quad.origin & 0xffff, quad.origin >> 16u)), size);
        let ink = inkMixed(style, mix(quad.color, quad.d, along), pixel, level, vec2f(mix(quad.c.x, quad.c.y, along), v), size, 0.0, mix(quad.z.x, quad.z.y, along));
        color = ink + color * (1.0 - ink.w);
    }
    return color;
}

fn blendQuad(number: i32, pixel: vec2f, under: vec4f) -> vec4f {
    let styleWord = quads[number].style;
    if drawsRibbons && styleWord < 0 {
        return blendRibbon(number, pixel, under);
    }
    let box = quads[number].a;
    let fromCentre = Transform(quads[number].b, pixel - box.xy);
    if any(abs(fromCentre) >= box.zw) {
        return under;
    }
    let form = quads[number].c;
    // The shader without ribbons is the lean one, and gets no pool that its View styles either.
    var style = Style(0, 0, vec4f(0.0));
    if drawsRibbons {
        style = styleAt(styleWord);
    } else {
        style = programStyle(styleWord);
    }
    let ink = inkMixed(style, quads[number].color, pixel, quads[number].d, fromCentre + 0.5, form.xy, form.z, form.w);
    return ink + under * (1.0 - ink.w);
}

// The tile's bits for 8,192 quads, and which of those words are not zero.
var<workgroup> found: array<u32, 256>;
var<workgroup> anyFound: array<atomic<u32>, 8>;

// A workgroup takes one tile of one strip. bins.w says what is pending under these quads.
@compute @workgroup_size(256)
fn blendTiles(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    workgroupBarrier();
    let strip = stripAt(groupNumber(group) / stripTiles);
    let inStrip = groupNumber(group) % stripTiles;
    if !hasTile(strip.tiles, inStrip) {
        return;
    }
    let tile = (strip.corner - arguments.crop.xy) / tileSide + vec2i(inStrip, 0);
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
        if firstWord + invocation < arguments.bins.z {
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
