//! Checks of swept contacts.

use farpoint_math::{Vec3, vec3};
use farpoint_space::Tick;
use farpoint_swarm::{Body, Response, Swarm};

use super::{Definition, Measurement};
use crate::Error;

pub(super) const CHECKS: &[Definition] = &[
    Definition {
        name: "swarm_hits",
        unit: "hits",
        claim: "of 1,681 rounds a metre apart that pass a 10 m sphere within one tick, Gauss's 317 hit",
        measure: swarm_hits,
    },
    Definition {
        name: "swarm_bounces",
        unit: "m/s",
        claim: "in one tick, each of 7 balls leaves at 4/3 of the speed of one twice its mass",
        measure: swarm_bounces,
    },
];

/// What the bodies share, as in a low orbit, m/s.
const ORBITAL: Vec3 = vec3(7700.0, 0.0, 0.0);

fn swarm_hits() -> Result<Measurement, Error> {
    let mut swarm = Swarm::new();
    swarm
        .insert(Body::new(0, Vec3::ZERO, 10.0).with_velocity(ORBITAL).immovable())
        .map_err(Error::new)?;
    // They start 70 m before its centre and end 86 m past it, so none overlaps it at either time.
    let muzzles = (-20..=20).flat_map(|x| (-20..=20).map(move |y| vec3(x.into(), y.into(), -70.0)));
    for (id, muzzle) in (1..).zip(muzzles) {
        let round = Body::new(id, muzzle, 0.02).with_velocity(ORBITAL + vec3(0.0, 0.0, 10e3));
        swarm.insert(round.with_response(Response::Vanish)).map_err(Error::new)?;
    }
    let measured = swarm.step(Tick::SECONDS).map_err(Error::new)?.len() as f64;
    // The whole-numbered points within 10 of the origin.
    Ok(Measurement { measured, predicted: 317.0, tolerance: 0.0 })
}

fn swarm_bounces() -> Result<Measurement, Error> {
    const LAST: u32 = 7;
    const SPEED: f64 = 1000.0;
    let mut swarm = Swarm::new();
    for place in 0..=LAST {
        let velocity = ORBITAL + Vec3::UP * if place == 0 { SPEED } else { 0.0 };
        let ball = Body::new(place.into(), Vec3::UP * f64::from(2 * place), 0.5)
            .with_mass(f64::from(1 << (LAST - place)))
            .with_restitution(1.0);
        swarm.insert(ball.with_velocity(velocity)).map_err(Error::new)?;
    }
    swarm.step(Tick::SECONDS).map_err(Error::new)?;
    let last = swarm.get(LAST.into()).ok_or_else(|| Error::new("the last ball is gone"))?;
    let predicted = SPEED * f64::from(4_u32.pow(LAST)) / f64::from(3_u32.pow(LAST));
    Ok(Measurement { measured: last.velocity.y, predicted, tolerance: 1e-6 })
}
