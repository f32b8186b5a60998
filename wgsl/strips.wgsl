// A surface's pixels are wanted in strips: some of 16 tiles in a row.

const tileSide: i32 = 16;
const stripTiles: i32 = 16;

struct Strip {
    // In pixels of the target.
    corner: vec2i,
    // A bit for each tile that is wanted.
    tiles: u32,
    // Where the tiles go in the image of tiles, lit or not; or -1 to pack the lit ones.
    first: i32,
}

// stripAt has no tiles past the end of the surface's list.
fn stripAt(number: i32) -> Strip {
    let at = arguments.strips.x + 4 * min(number, arguments.strips.y - 1);
    return Strip(vec2i(frames[at], frames[at + 1]), select(0u, u32(frames[at + 2]), number < arguments.strips.y), frames[at + 3]);
}

fn hasTile(tiles: u32, tile: i32) -> bool { return ((tiles >> u32(tile)) & 1u) != 0u; }
