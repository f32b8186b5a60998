// Code generated from internal/kernel/gas/shade.go by go generate. DO NOT EDIT.

// Look is how a field is painted.
const gasLookGrid: i32 = 0;
const gasLookWidth: i32 = 3;
const gasLookHeight: i32 = 4;
const gasLookShadow: i32 = 5;
const gasLookToLight: i32 = 6;
const gasLookCornerX: i32 = 8;
const gasLookCornerY: i32 = 9;
const gasLookUse: i32 = 10;
const gasLookWords: i32 = 11;

// opacityOf is how much an amount of smoke hides.
fn opacityOf(smoke: f32) -> f32 {
    return 1.0 - exp(-3.0 * smoke);
}

// heightAt takes the smoke at a position in fine cells for the height of a billow toward
// the viewer. A logarithm keeps the relief of smoke that is far past opaque.
fn heightAt(at: vec2f) -> f32 {
    return log2(1.0 + 5.0 * smokeAt(floorInt(at.x), floorInt(at.y)));
}

// Shadow has one number to give, so it holds daylight and firelight as whole steps.
const lightSteps: f32 = 1024.0;

// How many cells are looked at toward the daylight, and all round for firelight.
const daylightTaps: i32 = 8;
const firelightTaps: i32 = 28;

// Shadow is the light that reaches a cell's centre. See lightIn.
fn Shadow(l: i32, x: i32, y: i32) -> f32 {
    let detail = f32(frameInt(l + gasLookGrid + gasGridDetail));
    let at = vec2f(f32(x) + 0.5, f32(y) + 0.5) * detail;
    // Smoke toward the light shades the cell, and more so if it stands higher.
    let own = 0.5 * (heightAt(at - vec2f(0.5, 0.5)) + heightAt(at + vec2f(0.5, 0.5)));
    var shade = 0.0;
    var distance_ = detail;
    for (var i = 0; i < daylightTaps; i += 1) {
        let aside = vec2f(frameFloat(l + gasLookToLight + 1), -frameFloat(l + gasLookToLight)) * (0.3 * f32(1 - 2 * (i & 1)));
        let higher = heightAt(at + (frameVec2(l + gasLookToLight) + aside) * distance_);
        shade = shade + (0.05 * min(higher, 2.0) + (0.12 + 0.02 * f32(i)) * clamp(higher - own, -0.6, 1.0));
        distance_ = distance_ * 1.2 + 0.7 * detail;
    }
    // The taps lie on a spiral of the golden angle, closer together near the cell.
    var fire = 0.0;
    var heading = vec2f(1.0, 0.0);
    for (var i = 0; i < firelightTaps; i += 1) {
        let tap = at + heading * (detail * (0.7 + 0.36 * f32(i)));
        fire = fire + clamp(heatAt(floorInt(tap.x), floorInt(tap.y)) - 0.08, 0.0, 0.6);
        heading = vec2f(-0.7373689 * heading.x - 0.6754903 * heading.y, 0.6754903 * heading.x - 0.7373689 * heading.y);
    }
    return floor(1023.0 / (1.0 + exp(1.5 * shade - 0.7))) + lightSteps * floor(1023.0 * (fire / 16.800001));
}

// lightIn is the daylight and the firelight in a cell, each from 0 to 1.
fn lightIn(x: i32, y: i32) -> vec2f {
    let both = shadowAt(x, y);
    let fire = floor((both + 0.5) / lightSteps);
    return vec2f(both - fire * lightSteps, fire) * 0.0009775171;
}

// lightAt filters lightIn at a position in cells.
fn lightAt(at: vec2f) -> vec2f {
    let x = floorInt(at.x - 0.5);
    let y = floorInt(at.y - 0.5);
    let across = at.x - 0.5 - f32(x);
    let upper = mix(lightIn(x, y), lightIn(x + 1, y), across);
    return mix(upper, mix(lightIn(x, y + 1), lightIn(x + 1, y + 1), across), at.y - 0.5 - f32(y));
}

// besideEmpty is the most heat and smoke next to an empty fine cell. Gas then seems to reach
// a wall, which the solid cells overlap by up to one. It does not ask which cells are solid,
// since a gas that has just been loaded has none until it steps.
fn besideEmpty(x: i32, y: i32) -> vec2f {
    var most = vec2f(0.0, 0.0);
    for (var i = 0; i < 4; i += 1) {
        let nearX = x + (i & 1) * ((i & 2) - 1);
        let nearY = y + (1 - (i & 1)) * ((i & 2) - 1);
        most = vec2f(max(most.x, heatAt(nearX, nearY)), max(most.y, smokeAt(nearX, nearY)));
    }
    return most;
}

// glowing is the heat that a fine cell shows. A real flame burns in thin sheets, which
// are brightest where they are seen edge on. So heat counts for more on a steep slope or a
// ridge, and for less where it is level or in a hollow.
fn glowing(x: i32, y: i32, heat: f32) -> f32 {
    if heat < 0.02 {
        return heat;
    }
    let left = heatAt(x - 1, y);
    let right = heatAt(x + 1, y);
    let above = heatAt(x, y - 1);
    let below = heatAt(x, y + 1);
    let slope = length(vec2f(right - left, 0.5 * (below - above)));
    let ridge = heat - 0.35 * (left + right) - 0.15 * (above + below);
    return heat * clamp(0.75 + (0.5 * slope + 2.0 * ridge) / (heat + 0.1), 0.45, 1.5);
}

// widestMargin is the most cells over which gas fades at an edge.
const widestMargin: f32 = 24.0;

// edgeFade falls to 0 at the grid's edges. Its corners are round, so that no box shows.
fn edgeFade(l: i32, at: vec2f) -> f32 {
    let size = vec2f(f32(frameInt(l + gasLookGrid + gasGridColumns)), f32(frameInt(l + gasLookGrid + gasGridRows)));
    // How far it is into the margin of each axis, from 0 to 1.
    let across = 1.0 - (min(at.x, size.x - at.x) - 1.0) / min(0.2 * size.x, widestMargin);
    let down = 1.0 - (min(at.y, size.y - at.y) - 1.0) / min(0.2 * size.y, widestMargin);
    return ease(max(1.0 - length(vec2f(max(across, 0.0), max(down, 0.0))), 0.0));
}

// Shade is a pixel of the picture: heat, the smoke's opacity, daylight and firelight.
fn Shade(l: i32, x: i32, y: i32) -> vec4f {
    var held = vec2f(heatAt(x, y), smokeAt(x, y));
    if held.x + held.y == 0.0 {
        held = besideEmpty(x, y);
    }
    if held.x + held.y == 0.0 && shadowAt(x / frameInt(l + gasLookGrid + gasGridDetail), y / frameInt(l + gasLookGrid + gasGridDetail)) < lightSteps {
        return vec4f(0.0, 0.0, 1.0, 0.0);
    }
    let at = vec2f(f32(x) + 0.5, f32(y) + 0.5) * (1.0 / f32(frameInt(l + gasLookGrid + gasGridDetail)));
    let light = lightAt(at);
    // The nearest smoke toward the light picks out each billow's rim.
    let relief = log2(1.0 + 5.0 * held.y) - heightAt(at * f32(frameInt(l + gasLookGrid + gasGridDetail)) + frameVec2(l + gasLookToLight) * 1.5);
    let daylight = mix(1.0, clamp(light.x * (1.0 + clamp(0.2 * relief, -0.15, 0.15)), 0.0, 1.0), frameFloat(l + gasLookShadow));
    let fade = edgeFade(l, at);
    // The heat round about stands for the flames behind this slice, which fill its gaps.
    var heat = glowing(x, y, held.x);
    heat = heat + 0.45 * light.y * light.y / (1.0 + 2.0 * heat);
    // Soot hides the flame in its folds, which gives a fireball its depth.
    heat = heat * mix(1.0, 0.15 + 2.2 * light.x * light.x, opacityOf(held.y) * frameFloat(l + gasLookShadow));
    // Thin smoke goes first, so that what is left has the outline of its own wisps.
    let opacity = max(opacityOf(held.y) - 0.2 * (1.0 - fade), 0.0) * fade;
    return vec4f(1.0 - exp(-heat * fade), opacity, daylight, sqrt(light.y) * fade);
}
