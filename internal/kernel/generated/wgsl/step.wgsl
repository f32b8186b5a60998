// Code generated from internal/kernel/step.go by go generate. DO NOT EDIT.
//when Collisions

// heldVelocity is what to store for a particle at rest on a surface. It points the
// way that the particle was last seen to move. before is from the step's start.
fn heldVelocity(before: vec3f, gain: vec2f, drift: vec2f, impact: vec4f) -> vec3f {
    if isHeld(before) {
        return before;
    }
    var visible = rotate(before.xy, gain) + drift;
    if impact.w != 0.0 {
        visible = impact.xy;
    }
    return withZ(visible * (heldSpeed / max(taxicab(visible), noSpeed)), 0.0);
}

// freeVelocity is keepDirection for a particle that must not be taken for a held
// one, since kinematics may move it though it has no velocity of its own.
fn freeVelocity(before: vec3f, after: vec3f) -> vec3f {
    let kept = keepDirection(before, after);
    if isHeld(kept) {
        return vec3f(0.0, 0.0, LeastSpeed);
    }
    return kept;
}
//when always

// advance moves a live particle through the remaining seconds of a step. It
// also returns the particle's event record.
struct advanceResult { newPositionAge: vec4f, newVelocityLife: vec4f, waypoint: vec4f, event: vec4f }
fn advance(s: i32, p: i32, w: i32, key: i32, pose: i32, positionAge: vec4f, velocityLife: vec4f, remaining: f32) -> advanceResult {
    var waypoint: vec4f = vec4f();
    var event: vec4f = vec4f();
    let pool = s + stepWindow;
    var at = positionAge.xyz;
    var life = velocityLife.w;
//when Collisions
    if programInt(p + programResponse) != PassThrough && (worldInt(w + worldTileTags) & programInt(p + programMask)) != 0 {
        let result1 = escapeTiles(pool, w, at.xy, positionAge.w == 0.0);
        let moved = result1.moved;
        let buried = result1.buried;
        at = withZ(moved, at.z);
        if buried {
            life = min(life, positionAge.w + 5e-07);
        }
    }
//when always
    let lived = min(remaining, life - positionAge.w);
//when Forces | Kinematics
    // Fields are felt halfway through the step, which keeps orbits from spiralling out.
    var ahead = velocityLife.xy * (lived * 0.5);
//when always
    var gain = vec2f(1.0, 0.0);
    var drift = vec2f(0.0, 0.0);
    var orbit = 0.0;
//when Kinematics
    if (programInt(p + programFlags) & FlagKinematics) != 0 {
        let result2 = kinematics(pool, p, key, pose, at.xy, velocityLife.xy, (positionAge.w + lived * 0.5) / life, lived * 0.5);
        gain = result2.gain;
        drift = result2.drift;
        orbit = result2.orbit;
        ahead = rotate(ahead, gain);
    }
//when always
    var accel = programVec3(p + programGravity) * orOne(frameFloat(pool + windowScale));
//when Forces
    if (programInt(p + programFlags) & FlagForces) != 0 {
        accel = acceleration(s, p, w, key, pose, at.xy + ahead);
    }
//when always
    var end = vec4f(0.0, 0.0, 0.0, 0.0);
    var velocity = velocityLife.xyz;
//when Collisions
    if programInt(p + programResponse) == PassThrough {
//when !Collisions
    {
//when always
        let result3 = fly(p, frameFloat(pool + windowScale), at.xy - frameVec2(pool + windowCentre), velocity, accel, gain, drift, orbit, lived);
        let displacement = result3.displacement;
        let after = result3.after;
        end = withW(at + displacement, lived);
        velocity = after;
        waypoint = withW(at, remaining);
        if (programInt(p + programFlags) & FlagAlignVelocity) != 0 {
            velocity = keepDirection(velocityLife.xyz, velocity);
        }
//when Collisions
    } else {
//when !Collisions
    }
//when Collisions
        // Surfaces must turn the velocity as it is steered, not as it is stored.
        var steering = vec2f(1.0, 0.0);
        if length(gain) > tiny {
            steering = unitOf(gain);
        }
        var touched = false;
        let result4 = collide(s, p, w, at, steer(velocity, steering), steer(accel, steering), length(gain), drift, orbit, radiusOf(p, pose), remaining, lived);
        end = result4.end;
        velocity = result4.after;
        waypoint = result4.waypoint;
        event = result4.impact;
        touched = result4.touched;
        velocity = steer(velocity, vec2f(steering.x, -steering.y));
        if (programInt(p + programFlags) & 2064) != 0 {
            // Rounding leaves a little of the acceleration that a surface has cancelled.
            let stopped = taxicab(velocity.xy) + abs(velocity.z) <= maxHeldSpeed + 0.0001 * length(accel) * lived;
            if touched && stopped && programInt(p + programResponse) != Die {
                velocity = heldVelocity(velocityLife.xyz, gain, drift, event);
            } else {
                velocity = freeVelocity(velocityLife.xyz, velocity);
            }
        }
        if programInt(p + programResponse) == Die && event.w != 0.0 {
            life = positionAge.w + end.w;
        }
    }
//when always
    var ending = EventDied;
//when Forces
    if programFloat(p + programAttraction) != 0.0 {
        let taken = absorption(s, p, w, waypoint.xy, end.xy - waypoint.xy);
        if taken <= 1.0 {
            ending = ending + EventAbsorbed;
            end = mix(waypoint, end, taken);
            life = min(life, positionAge.w + mix(remaining - waypoint.w, lived, taken));
        }
    }
//when always
    let age = max(positionAge.w + remaining, life * frameFloat(s + stepExpired));
    event.w = event.w + 1.0;
    if age >= life {
        event.w = event.w + f32(ending);
    }
    return advanceResult(withW(end.xyz, age), withW(velocity, life), waypoint, event);
}

// StepParticle gives birth to, or advances, the particle at a window index.
// The traits are new only if born is true. A step of no time only gives birth.
struct StepParticleResult { positionAge: vec4f, velocityLife: vec4f, waypoint: vec4f, event: vec4f, tint: i32, pose: i32, born: bool }
fn StepParticle(s: i32, p: i32, w: i32, index: i32) -> StepParticleResult {
    var positionAge: vec4f = vec4f();
    var velocityLife: vec4f = vec4f();
    var waypoint: vec4f = vec4f();
    var event: vec4f = vec4f();
    var tint: i32 = i32();
    var pose: i32 = i32();
    var born: bool = bool();
    let key = Key(s + stepWindow, index);
    let shift = vec4f(frameFloat(s + stepShift), frameFloat(s + stepShift + 1), 0.0, 0.0);
    var remaining = frameFloat(s + stepDt);
    born = index >= frameInt(s + stepNewborn);
    if !born {
        let slot = SlotOf(s + stepWindow, index);
        positionAge = positionAgeAt(slot) + shift;
        velocityLife = velocityLifeAt(slot);
//when Collisions Forces
        if ((programInt(p + programFlags) & 3072) != 0 && (programInt(p + programFlags) & FlagHanded) != 0) || (programInt(p + programResponse) != PassThrough && (programFloat(p + programRadius) > 0.0 || (programInt(p + programFlags) & FlagWeather) != 0)) {
//when !Collisions Forces | !Collisions Kinematics
        if (programInt(p + programFlags) & 3072) != 0 && (programInt(p + programFlags) & FlagHanded) != 0 {
//when Collisions !Forces Kinematics
        if ((programInt(p + programFlags) & 3072) != 0 && (programInt(p + programFlags) & FlagHanded) != 0) || (programInt(p + programResponse) != PassThrough && programFloat(p + programRadius) > 0.0) {
//when Collisions !Forces !Kinematics
        if programInt(p + programResponse) != PassThrough && programFloat(p + programRadius) > 0.0 {
//when Collisions | Forces | Kinematics
            pose = poseAt(slot);
        }
//when always
    }
//when SubEmitter
    if born || programInt(p + programTrigger) != FromEmitter {
//when !SubEmitter
    if born {
//when always
        var spawns = false;
        var lifeScale = 1.0;
        var source = vec3f(0.0, 0.0, 0.0);
        var axes = vec4f(1.0, 0.0, 0.0, 1.0);
        var sourceVelocity = withZ(frameVec2(s + stepVelocity), 0.0);
//when SubEmitter
        var color = vec4f(1.0, 1.0, 1.0, 1.0);
//when always
        // It is the nth of a burst of count, or count is 0.
        var nth = 0;
        var count = 0;
//when SubEmitter
        if programInt(p + programTrigger) == FromEmitter {
//when !SubEmitter
        {
//when always
            let result1 = runOf(s, index - frameInt(s + stepNewborn));
            let number = result1.run;
            let within = result1.within;
            let run = s + stepRuns + number * runWords;
            if frameInt(run + runStaged) >= 0 {
                let staged = stagedAt(frameInt(run + runStaged) + within);
                positionAge = frameVec4(staged + stagedSlot + slotPositionAge) + shift;
                velocityLife = frameVec4(staged + stagedSlot + slotVelocityLife);
                tint = frameInt(staged + stagedTraits + traitsTint);
                pose = frameInt(staged + stagedTraits + traitsPose);
                if frameFloat(run + runAge) > 0.0 {
                    remaining = frameFloat(run + runAge);
                }
                remaining = remaining - min(positionAge.w, 0.0);
                positionAge.w = max(positionAge.w, 0.0);
            } else {
                spawns = true;
                if frameFloat(run + runSpacing) == 0.0 {
                    nth = within;
                    count = frameInt(run + runEnd) - (index - frameInt(s + stepNewborn) - within);
                }
                remaining = max(frameFloat(run + runAge) - frameFloat(run + runSpacing) * f32(within), 0.0);
                let result2 = emitterAt(s, run, remaining);
                source = result2.source;
                axes = result2.axes;
                lifeScale = frameFloat(run + runLifeScale);
                remaining = remaining + AgeAtBirth(p, key) * orOne(frameFloat(s + stepLifeScale));
            }
//when SubEmitter
        } else {
//when !SubEmitter
        }
//when SubEmitter
            var age = -1.0;
            if positionAge.w < velocityLife.w {
                age = positionAge.w;
            }
            if (programInt(p + programFlags) & FlagEven) != 0 && programInt(p + programTrigger) != OnTrail {
                nth = index % programInt(p + programChildrenPerParent);
                count = programInt(p + programChildrenPerParent);
            }
            var left = 0.0;
            let result3 = parentBirth(s, p, index, age);
            left = result3.remaining;
            source = result3.source;
            axes = result3.axes;
            sourceVelocity = result3.sourceVelocity;
            color = result3.color;
            if left >= 0.0 {
                spawns = true;
                remaining = left;
            }
        }
//when always
        if spawns {
            born = true;
            let result4 = shapePoint(s, p, key, frameInt(s + stepWindow + windowBirth) + index, nth, count);
            let inShape = result4.at;
            let outward = result4.outward;
            let pixel = result4.tint;
            tint = pixel;
            let result5 = spawn(p, key, inShape, outward, LifeOf(p, key, lifeScale) * orOne(frameFloat(s + stepLifeScale)), orOne(frameFloat(s + stepSpeedScale)), source, axes, sourceVelocity);
            positionAge = result5.positionAge;
            velocityLife = result5.velocityLife;
            pose = result5.pose;
//when Forces
            if (programInt(p + programFlags) & FlagWeather) != 0 && followsView(p, w) {
                // It is hidden until keepInView has placed it.
                velocityLife = withW(velocityLife.xyz + windAtBirth(p, w), -velocityLife.w);
            }
//when SubEmitter
            if (programInt(p + programFlags) & FlagInheritColor) != 0 {
                tint = PackColor(UnpackColor(tint) * color);
            }
//when always
            if (programInt(p + programFlags) & FlagRibbon) != 0 {
                pose = (pose & -65536) | strandOf(s, p, frameInt(s + stepWindow + windowBirth) + index, nth, count);
                if pose < 0 && axes.x < 0.0 {
                    pose = pose | poseHalfTurn;
                }
            }
            if (programInt(p + programFlags) & FlagSwarm) != 0 {
                pose = i32(random(key, randomSpecies) * f32(programInt(p + programSpecies)));
            }
        }
    }
//when Forces
    let life = velocityLife.w;
//when always
    if positionAge.w < velocityLife.w && (programInt(p + programFlags) & FlagSwarm) == 0 && frameFloat(s + stepDt) > 0.0 {
        if index < frameInt(s + stepOverdue) {
            positionAge.w = max(positionAge.w, velocityLife.w - 0.5 * remaining);
        }
        let result6 = advance(s, p, w, key, pose, positionAge, velocityLife, remaining);
        positionAge = result6.newPositionAge;
        velocityLife = result6.newVelocityLife;
        waypoint = result6.waypoint;
        event = result6.event;
    }
//when Forces
    if (programInt(p + programFlags) & FlagWeather) != 0 && followsView(p, w) {
//when !Forces
    {
//when Forces
        let result7 = keepInView(s, p, w, key, pose, positionAge, velocityLife, life, remaining, (i32(event.w) & 6) != 0);
        let keptPosition = result7.newPositionAge;
        let keptVelocity = result7.newVelocityLife;
        let moved = result7.moved;
        positionAge = keptPosition;
        velocityLife = keptVelocity;
        waypoint = waypoint + vec4f(moved.x, moved.y, 0.0, 0.0);
    } else {
//when always
        // Hidden weather that no longer follows a view stops ageing, so it must not come back.
        velocityLife.w = max(velocityLife.w, 0.0);
    }
    return StepParticleResult(positionAge, velocityLife, waypoint, event, tint, pose, born);
}
