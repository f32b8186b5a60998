// Code generated from internal/kernel/step.go by go generate. DO NOT EDIT.

// advance moves a live particle through the remaining seconds of a step. It
// also returns the particle's event record.
struct advanceResult { newPlace: vec4f, newMotion: vec4f, waypoint: vec4f, event: vec4f }
fn advance(s: i32, p: i32, w: i32, key: i32, place: vec4f, motion: vec4f, remaining: f32) -> advanceResult {
    var waypoint: vec4f = vec4f();
    var event: vec4f = vec4f();
    let pool = s + stepWindow;
    let at = place.xyz;
    var life = motion.w;
    let lasts = min(remaining, life - place.w);
    // Fields are felt halfway through the step, which keeps orbits from spiralling out.
    var ahead = motion.xy * (lasts * 0.5);
    var gain = vec2f(1.0, 0.0);
    var drift = vec2f(0.0, 0.0);
    var orbit = 0.0;
    if (programInt(p + programFlags) & FlagCarried) != 0 {
        let result1 = carry(pool, p, key, at.xy, motion.xy, (place.w + lasts * 0.5) / life, lasts * 0.5);
        gain = result1.gain;
        drift = result1.drift;
        orbit = result1.orbit;
        ahead = rotate(ahead, gain);
    }
    var push = programVec3(p + programGravity);
    if (programInt(p + programFlags) & FlagForces) != 0 {
        push = acceleration(pool, p, w, key, at.xy + ahead);
    }
    var end = vec4f(0.0, 0.0, 0.0, 0.0);
    var velocity = motion.xyz;
    if programInt(p + programResponse) == Pass {
        let result2 = travel(p, at.xy - frameVec2(pool + windowCentre), velocity, push, gain, drift, orbit, lasts);
        let way = result2.way;
        let after = result2.after;
        end = withW(at + way, lasts);
        velocity = after;
        waypoint = withW(at, remaining);
    } else {
        // Surfaces must turn the velocity as it is steered, not as it is stored.
        var steering = vec2f(1.0, 0.0);
        if length(gain) > tiny {
            steering = unitOf(gain);
        }
        let result3 = collide(s, p, w, at, steer(velocity, steering), steer(push, steering), length(gain), drift, orbit, remaining, lasts);
        end = result3.end;
        velocity = result3.after;
        waypoint = result3.waypoint;
        event = result3.impact;
        velocity = steer(velocity, vec2f(steering.x, -steering.y));
        if programInt(p + programResponse) == Die && event.w != 0.0 {
            life = place.w + end.w;
        }
    }
    if programFloat(p + programAttraction) != 0.0 {
        let taken = absorption(pool, p, w, waypoint.xy, end.xy - waypoint.xy);
        if taken <= 1.0 {
            end = mix(waypoint, end, taken);
            life = min(life, place.w + mix(remaining - waypoint.w, lasts, taken));
        }
    }
    let age = place.w + remaining;
    event.w = event.w + 1.0;
    if age >= life {
        event.w = event.w + 2.0;
    }
    return advanceResult(withW(end.xyz, age), withW(velocity, life), waypoint, event);
}

// StepParticle gives birth to, or advances, the particle at a window index.
// The traits are new only if born is true.
struct StepParticleResult { place: vec4f, motion: vec4f, waypoint: vec4f, event: vec4f, tint: i32, pose: i32, born: bool }
fn StepParticle(s: i32, p: i32, w: i32, index: i32) -> StepParticleResult {
    var place: vec4f = vec4f();
    var motion: vec4f = vec4f();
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
        place = positionAgeAt(slot) + shift;
        motion = velocityLifeAt(slot);
    }
    if born || programInt(p + programTrigger) != FromEmitter {
        var launched = false;
        var source = vec3f(0.0, 0.0, 0.0);
        var axes = vec4f(1.0, 0.0, 0.0, 1.0);
        var carried = withZ(frameVec2(s + stepVelocity), 0.0);
        var color = vec4f(1.0, 1.0, 1.0, 1.0);
        if programInt(p + programTrigger) == FromEmitter {
            let result1 = runOf(s, index - frameInt(s + stepNewborn));
            let number = result1.run;
            let within = result1.within;
            let run = s + stepRuns + number * runWords;
            if frameInt(run + runStaged) >= 0 {
                let staged = stagedAt(frameInt(run + runStaged) + within);
                place = frameVec4(staged + stagedSlot + slotPositionAge) + shift;
                motion = frameVec4(staged + stagedSlot + slotVelocityLife);
                tint = frameInt(staged + stagedTraits + traitsTint);
                pose = frameInt(staged + stagedTraits + traitsPose);
            } else {
                launched = true;
                remaining = max(frameFloat(run + runAge) - frameFloat(run + runSpacing) * f32(within), 0.0);
                let result2 = emitterAt(s, run, remaining);
                source = result2.source;
                axes = result2.axes;
            }
        } else {
            var age = -1.0;
            if place.w < motion.w {
                age = place.w;
            }
            var left = 0.0;
            let result3 = parentBirth(s, p, index, age);
            left = result3.remaining;
            source = result3.source;
            axes = result3.axes;
            carried = result3.carried;
            color = result3.color;
            if left >= 0.0 {
                launched = true;
                remaining = left;
            }
        }
        if launched {
            born = true;
            let result4 = launch(p, key, source, axes, carried);
            place = result4.place;
            motion = result4.motion;
            tint = result4.tint;
            pose = result4.pose;
            if (programInt(p + programFlags) & FlagInheritColor) != 0 {
                tint = PackColor(UnpackColor(tint) * color);
            }
            if (programInt(p + programFlags) & FlagRibbon) != 0 {
                pose = (pose & -65536) | (frameInt(s + stepStrand) & PoseLabel);
            }
            if (programInt(p + programFlags) & FlagSwarm) != 0 {
                pose = i32(random(key, drawSpecies) * f32(programInt(p + programSpecies)));
            }
        }
    }
    if place.w < motion.w && (programInt(p + programFlags) & FlagSwarm) == 0 {
        let result5 = advance(s, p, w, key, place, motion, remaining);
        place = result5.newPlace;
        motion = result5.newMotion;
        waypoint = result5.waypoint;
        event = result5.event;
    }
    return StepParticleResult(place, motion, waypoint, event, tint, pose, born);
}
