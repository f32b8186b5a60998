// Code generated from internal/kernel/gas/shade.go by go generate. DO NOT EDIT.

// Look is how a field is painted.
const gasLookGrid: i32 = 0;
const gasLookWidth: i32 = 3;
const gasLookHeight: i32 = 4;
const gasLookWords: i32 = 5;

// Shadow is a number for each cell, which Shade reads with shadowAt. It is the smoke
// just above the cell.
fn Shadow(l: i32, x: i32, y: i32) -> f32 {
    return smokeAt(x * frameInt(l + gasLookGrid + gasGridDetail), (y - 1) * frameInt(l + gasLookGrid + gasGridDetail));
}

// Shade is a pixel of the picture: heat, smoke, fuel and shadow.
fn Shade(l: i32, x: i32, y: i32) -> vec4f {
    let fineX = x * frameInt(l + gasLookGrid + gasGridColumns) * frameInt(l + gasLookGrid + gasGridDetail) / frameInt(l + gasLookWidth);
    let fineY = y * frameInt(l + gasLookGrid + gasGridRows) * frameInt(l + gasLookGrid + gasGridDetail) / frameInt(l + gasLookHeight);
    return vec4f(heatAt(fineX, fineY), smokeAt(fineX, fineY), fuelAt(fineX, fineY), shadowAt(fineX / frameInt(l + gasLookGrid + gasGridDetail), fineY / frameInt(l + gasLookGrid + gasGridDetail)));
}
