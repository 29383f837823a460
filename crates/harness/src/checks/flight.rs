//! Checks of thrust, gravity, air and spheres of influence.

use core::f64::consts::TAU;

use farpoint_math::portable::exp;
use farpoint_math::{State, Vec3};
use farpoint_sim::{Command, Craft, EventKind, Location, Run};
use farpoint_space::{Span, Tick};

use super::{Definition, Measurement, body, empty_world};
use crate::Error;

pub(super) const CHECKS: &[Definition] = &[
    Definition {
        name: "thrust",
        unit: "m",
        claim: "10 s at full throttle takes a ship at²/2 from its coasting twin",
        measure: thrust,
    },
    Definition {
        name: "fall",
        unit: "m",
        claim: "a 60 s drop from 20 Earth radii falls gt²/2",
        measure: fall,
    },
    Definition {
        name: "integrator",
        unit: "m",
        claim: "a craft integrated for one low orbit ends where its circle says",
        measure: integrator,
    },
    Definition {
        name: "drag",
        unit: "m/s",
        claim: "a capsule lands at the terminal speed of its ballistic coefficient",
        measure: drag,
    },
    Definition {
        name: "sphere_entry",
        unit: "ticks",
        claim: "at 200 km/s, the frame changes when a straight line meets 0.95 of Mars's sphere",
        measure: || cross_into_mars().map(|crossing| crossing.entry),
    },
    Definition {
        name: "sphere_continuity",
        unit: "m",
        claim: "on that tick the craft moves by its velocity and no more, as seen from the Sun",
        measure: || cross_into_mars().map(|crossing| crossing.jump),
    },
    Definition {
        name: "sphere_velocity",
        unit: "m/s",
        claim: "on that tick its velocity changes by a tick of the Sun's pull and no more",
        measure: || cross_into_mars().map(|crossing| crossing.kick),
    },
];

fn thrust() -> Result<Measurement, Error> {
    let mut world = empty_world()?;
    let location = Location::flying(body(&world, "sun")?.id(), Vec3::UP * 1e11, Vec3::ZERO);
    let (ship, twin) = (world.spawn(Craft::new(location))?, world.spawn(Craft::new(location))?);
    world.apply(Command::throttle(ship, 1.0))?;
    world.run_to(Tick::new(640));
    let measured = world.relative_state(ship, twin)?.position.dot(Vec3::FORWARD);
    Ok(Measurement { measured, predicted: 30.0 * 10.0 * 10.0 / 2.0, tolerance: 0.001 })
}

fn fall() -> Result<Measurement, Error> {
    // Standard gravity is less than GM/a² by a thousandth, through Earth's spin and shape.
    const SURFACE_GRAVITY: f64 = 9.806_65;
    let mut world = empty_world()?;
    let earth = body(&world, "earth")?;
    let start = Vec3::UP * (20.0 * earth.radius());
    let probe = world.spawn(Craft::new(Location::flying(earth.id(), start, Vec3::ZERO)))?;
    world.run_for(Span::from_seconds(60.0)?);
    let measured = start.y - world.entity(probe)?.pose.position.y;
    Ok(Measurement { measured, predicted: SURFACE_GRAVITY / 400.0 * 1800.0, tolerance: 0.1 })
}

fn integrator() -> Result<Measurement, Error> {
    const PERIOD: f64 = 5560.0;
    let mut world = empty_world()?;
    let earth = body(&world, "earth")?;
    let radius = farpoint_math::portable::cbrt(earth.mu() * PERIOD * PERIOD / (TAU * TAU));
    let (start, velocity) = (Vec3::RIGHT * radius, Vec3::FORWARD * (TAU * radius / PERIOD));
    let craft = world.spawn(Craft::new(Location::flying(earth.id(), start, velocity)))?;
    // Any thrust takes a craft off its rails. This much moves it by nothing.
    world.apply(Command::throttle(craft, 1e-20))?;
    world.run_for(Span::from_seconds(PERIOD)?);
    if world.effort().steps < world.tick().get() {
        return Err(Error::new("the craft was not integrated"));
    }
    Ok(Measurement {
        measured: world.entity(craft)?.pose.position.distance(start),
        predicted: 0.0,
        tolerance: 0.1,
    })
}

fn drag() -> Result<Measurement, Error> {
    const BALLISTIC_COEFFICIENT: f64 = 5.0;
    let mut world = empty_world()?;
    let site = world.universe().parse_frame("sf:earth@0,0")?;
    let capsule = Craft::new(Location::Flying(site, State::new(Vec3::UP * 1000.0, Vec3::ZERO)));
    world.spawn(capsule.with(|craft| craft.ballistic_coefficient = BALLISTIC_COEFFICIENT))?;
    world.run_for(Span::from_seconds(600.0)?);
    let Some(EventKind::Touchdown { speed, .. }) =
        world.take_events().pop().map(|event| event.kind)
    else {
        return Err(Error::new("the capsule never landed"));
    };
    // Gravity at the equator and the standard atmosphere, which the craft lags by a few metres.
    let (gravity, density) = (9.78, 1.225 * exp(-4.0 / 8500.0));
    let predicted = (2.0 * BALLISTIC_COEFFICIENT * gravity / density).sqrt();
    Ok(Measurement { measured: speed, predicted, tolerance: 0.05 })
}

/// When the frame changes, and what that does to the position and the velocity.
struct Crossing {
    entry: Measurement,
    jump: Measurement,
    kick: Measurement,
}

fn cross_into_mars() -> Result<Crossing, Error> {
    /// The Sun's, m³/s².
    const MU: f64 = 1.327_124e20;
    const SPEED: f64 = 200e3;
    let mut world = empty_world()?;
    let (sun, mars) = (body(&world, "sun")?.id(), body(&world, "mars")?);
    let sphere = mars.sphere_of_influence();
    let start =
        mars.state_at(world.date()) + State::new(Vec3::UP * (1.02 * sphere), Vec3::UP * -SPEED);
    let probe = world.spawn(Craft::new(Location::flying(sun, start.position, start.velocity)))?;

    let mut before = world.clone();
    world.run(Run::until(Tick::new(60_000)).stop_at_event());
    let predicted = 0.07 * sphere / SPEED / Tick::SECONDS;
    let entry = Measurement { measured: world.tick().get() as f64, predicted, tolerance: 1.0 };

    before.run_to(Tick::new(world.tick().get() - 1));
    let (before, after) = (before.entity(probe)?, world.entity(probe)?);
    if before.frame == after.frame {
        return Err(Error::new("the frame never changed"));
    }
    // By a plain sum, since the change of frame that is under test could undo its own fault.
    let planet = body(&world, "mars")?.state_at(world.date());
    let there = planet + State::new(after.pose.position, after.pose.velocity);
    let expected = before.pose.position + before.pose.velocity * Tick::SECONDS;
    let jump = there.position.distance(expected);
    let kick = there.velocity.distance(before.pose.velocity);
    let pull = MU / expected.length_squared() * Tick::SECONDS;
    Ok(Crossing {
        entry,
        jump: Measurement { measured: jump, predicted: 0.0, tolerance: 0.05 },
        kick: Measurement { measured: kick, predicted: pull, tolerance: 1e-5 },
    })
}
