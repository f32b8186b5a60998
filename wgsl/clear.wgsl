// Clears the tile rasteriser's light in a surface's strips. The rest of the crop is
// never read.

@group(1) @binding(0) var<storage, read_write> light: array<u32>;

@compute @workgroup_size(256)
fn clearLight(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let strip = stripAt(groupNumber(group));
    for (var y = 0; y < tileSide; y += 1) {
        let pixel = strip.corner + vec2i(i32(lane), y) - arguments.crop.xy;
        if hasTile(strip.tiles, i32(lane) / tileSide) && all(pixel < arguments.crop.zw) {
            let at = lightIndex(pixel);
            light[at] = 0u;
            light[at + 1] = 0u;
            light[at + 2] = 0u;
        }
    }
}
