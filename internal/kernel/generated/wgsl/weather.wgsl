// Code generated from internal/kernel/weather.go by go generate. DO NOT EDIT.

const randomRegionX: i32 = 110;
const randomRegionY: i32 = 111;

// A particle is sheltered by what lies within shelterPieces pieces of its way back,
// each of shelterPiece pixels. Short pieces keep to the grid's cells along a slanting way.
const shelterPiece: f32 = 256.0;
const shelterPieces: i32 = 8;
//when Forces

// followsView says that the layer is weather, and that the game has given a view.
fn followsView(p: i32, w: i32) -> bool {
    return (programInt(p + programFlags) & FlagWeather) != 0 && worldFloat(w + worldViewSize) > 0.0;
}

// windAtBirth is the velocity that the wind would have given a particle that had come from far away.
fn windAtBirth(p: i32, w: i32) -> vec3f {
    return withZ(worldVec2(w + worldWind) * (programFloat(p + programWind) / max(programFloat(p + programDamping), tiny)), 0.0);
}

// fallVelocity is the steady part of a particle's motion, without its sway.
fn fallVelocity(pool: i32, p: i32, key: i32, velocity: vec2f) -> vec2f {
    return vec2f(velocity.x, velocity.y + pick(programVec2(p + programDriftY), key, randomDriftY) * orOne(frameFloat(pool + windowScale)));
}
//when Collisions Forces

// sheltered says whether a particle is inside something, or has had to pass through
// something to come where it is. Each piece of the way is swept forward, since a
// shape is met only from outside.
fn sheltered(pool: i32, p: i32, w: i32, at: vec3f, velocity: vec2f) -> bool {
    let piece = unitOf(velocity) * shelterPiece;
    var covered = at.z < worldFloat(w + worldGround) || tileAhead(pool, w, at.xy, piece * -8.0, programInt(p + programMask)) <= 1.0;
    if (worldInt(w + worldTileTags) & programInt(p + programMask)) != 0 {
        covered = covered || tileSolid(w, tileColumn(pool, w, at.x), tileRow(pool, w, at.y));
    }
    for (var i = 0; i < shelterPieces * min(worldInt(w + worldGrids), 1); i += 1) {
        if covered {
            break;
        }
        // The pieces overlap, so that no surface lies between two.
        let result1 = sweep(w, gridCorner(pool, w), at.xy - piece * (f32(i) + 1.01), piece * 1.01, vec2f(1.0, 1.0), 0.0, programInt(p + programMask));
        let fraction = result1.first;
        covered = fraction <= 1.0;
    }
    return covered;
}
//when Forces

// wrapAxis brings an offset from the region's centre into the region, whose size has
// gone from before to size. When that grows, or shrinks, just enough particles go to a
// random place in it to keep it even. chance is from 0 to 1.
fn wrapAxis(offsetIn: f32, before: f32, size: f32, chance: f32) -> f32 {
    var offset = offsetIn;
    if abs(offset) > 0.5 * before {
        offset = offset - before * floor(offset / before + 0.5);
    }
    let anywhere = (chance - 0.5) * size;
    if abs(offset) > 0.5 * size || abs(anywhere) > 0.5 * before {
        return anywhere;
    }
    return offset;
}

// keepInView ends the step of a particle of weather. life is what it had, hidden or
// not, before the step's remaining seconds. It also returns how far it has been moved.
struct keepInViewResult { newPositionAge: vec4f, newVelocityLife: vec4f, moved: vec2f }
fn keepInView(s: i32, p: i32, w: i32, key: i32, pose: i32, positionAge: vec4f, velocityLife: vec4f, lifeIn: f32, remaining: f32, struck: bool) -> keepInViewResult {
    var life = lifeIn;
    var moved: vec2f = vec2f();
    let pool = s + stepWindow;
    var at = positionAge.xy;
    var age = positionAge.w;
    var velocity = velocityLife.xyz;
    var hidden = velocityLife.w < abs(life);
    let newborn = life < 0.0 && age == 0.0;
    if life < 0.0 {
        at = at + fallVelocity(pool, p, key, velocity.xy) * remaining;
        age = age + max(remaining, tiny);
    }
    if age >= abs(life) {
        return keepInViewResult(withW(withZ(at, positionAge.z), age), velocityLife, moved);
    }
    let margins = vec2f(2.0 * programFloat(p + programViewMargin), 2.0 * programFloat(p + programViewMargin));
    let size = worldVec2(w + worldViewSize) + margins;
    let before = frameVec2(s + stepLastViewSize) + margins;
    let centre = vec2f(f32(worldInt(w + worldViewX) - frameInt(pool + windowOriginX)), f32(worldInt(w + worldViewY) - frameInt(pool + windowOriginY)));
    let offset = at - centre;
    let salted = Scramble(key + i32(age * 4096.0));
    let chance = vec2f(random(salted, randomRegionX), random(salted, randomRegionY));
    var inside = vec2f(wrapAxis(offset.x, before.x, size.x, chance.x), wrapAxis(offset.y, before.y, size.y, chance.y));
    // One that has just struck waits a step, since its children are born where it is.
    if (newborn || inside.x != offset.x || inside.y != offset.y) && !struck {
        hidden = false;
        // In regions, how far it was outside.
        let beyond = max(abs(offset.x) / size.x, abs(offset.y) / size.y) - 0.5;
        var anew = newborn || beyond > 1.0;
//when Collisions Forces
        if (programInt(p + programResponse) == Bounce || programInt(p + programResponse) == Stick) && !newborn {
            // Those that have settled lie in rows, which must not come in together. Unless
            // the view has jumped, they rejoin the fall unseen.
            let thrown = heading(pick(programVec2(p + programDirection), key, randomDirection)) * (pick(programVec2(p + programSpeed), key, randomSpeed) * orOne(frameFloat(s + stepSpeedScale)) * PoseScale(pose));
            if isHeld(velocity) || dot(velocity.xy, thrown) < 0.25 * dot(thrown, thrown) {
                velocity = withZ(thrown, velocity.z) + windAtBirth(p, w);
                hidden = beyond < 0.125;
                anew = true;
            }
        }
//when Forces
        if anew {
            inside = (chance - vec2f(0.5, 0.5)) * size;
        }
        moved = inside - offset;
        at = centre + inside;
//when Collisions Forces
        if programInt(p + programResponse) != PassThrough && !hidden {
            hidden = sheltered(pool, p, w, withZ(at, positionAge.z), fallVelocity(pool, p, key, velocity.xy));
        }
//when Forces
    }
    life = abs(life);
    if hidden {
        life = -life;
    }
    return keepInViewResult(withW(withZ(at, positionAge.z), age), withW(velocity, life), moved);
}
