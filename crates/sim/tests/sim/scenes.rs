//! Seeded scenes that start near their events and use every command.

use farpoint_math::{State, Transform, Vec3};
use farpoint_sim::{
    Action, Apsis, Burn, Command, Craft, Earthwork, EntityRef, Hold, Location, Manoeuvre, Mutation,
    Part, Target, Thrusters, World,
};
use farpoint_space::{Frame, Site, Tick};
use farpoint_universe::Body;

use crate::support::*;

const BODIES: [&str; 10] =
    ["sun", "earth", "moon", "mars", "phobos", "jupiter", "amalthea", "titan", "venus", "charon"];
const SOLID: [&str; 8] =
    ["earth", "moon", "mars", "phobos", "amalthea", "titan", "venus", "charon"];
const CRAFT: u64 = 12;
const SECONDS: f64 = 40.0;

/// An empty world, and the commands for it in order of tick.
pub struct Scene {
    pub world: World,
    pub commands: Vec<(Tick, Command)>,
    pub end: Tick,
}

impl Scene {
    pub fn new(seed: u64) -> Self {
        let (random, mut world) = (&mut Random(seed), world());
        // Half of the scenes straddle the tick on which the air's pole is renewed.
        world.run_to(Tick::new(random.pick(&[0, (1 << 20) - 700, (1 << 40) - 900, 1 << 34])));
        let (start, ticks) = (world.tick(), span(SECONDS).ticks());
        let mut commands = Vec::new();
        for index in 0..CRAFT {
            let craft = equipped(random, &world).named(format!("c{index}"));
            commands.push((start + 1, Command::spawn(craft)));
        }
        for _ in 0..50 {
            let tick = start + 1 + random.below(ticks * 3 / 4);
            let command = match random.below(25) {
                0 => Command::Remove(anyone(random)),
                1 => {
                    let name = format!("c{}", random.below(CRAFT + 1).max(random.below(CRAFT + 1)));
                    Command::spawn(equipped(random, &world).named(name))
                }
                2 => {
                    let body = body(random.pick(&SOLID));
                    let height = Some(random.between(0.0, 0.5) * body.terrain().unwrap().highest());
                    let level = Mutation::Terrain(Earthwork::Pad {
                        site: pad(),
                        radius: body.radius() / 200.0,
                        height,
                    });
                    Command::Mutate(
                        body.address().clone(),
                        random.pick(&[level, Mutation::Destroyed]),
                    )
                }
                _ => Command::Act(anyone(random), action(random, &world, tick)),
            };
            commands.push((tick, command));
        }
        commands.sort_by_key(|(tick, _)| *tick);
        Self { world, commands, end: start + ticks }
    }

    /// The world with every command handed in ahead of time.
    pub fn scheduled(&self) -> World {
        let mut world = self.world.clone();
        for (tick, command) in &self.commands {
            world.schedule(*tick, command.clone()).unwrap();
        }
        world
    }
}

/// Where scenes lay pads, and fly low.
fn pad() -> Site {
    Site::new(0.3, 0.6).unwrap()
}

/// By name or by id, and sometimes one that is only spawned later.
fn anyone(random: &mut Random) -> EntityRef {
    let index = random.below(CRAFT + 1);
    let text = if random.one_in(4) { format!("#{}", index + 1) } else { format!("c{index}") };
    text.as_str().into()
}

/// A state that is `seconds` of straight flight short of a sphere, coming from `side` (±1).
fn nearing(random: &mut Random, radius: f64, side: f64, seconds: f64) -> State {
    let (up, speed) = (random.direction(), random.scale(3.0, 30e3));
    let velocity = (up * -side + random.direction() * 0.8) * speed;
    State::new(up * radius - velocity * seconds, velocity)
}

fn placed(random: &mut Random, world: &World) -> Craft {
    let (body, seconds) = (body(random.pick(&BODIES)), random.between(0.1, 20.0));
    let (sphere, band) = (body.sphere_of_influence(), body.radius() + body.ground_band());
    match random.below(11) {
        0 => standing(body, random.between(-1.5, 1.5), random.between(-3.0, 3.0)),
        1 => circling(body, body.ground_band() + 0.1 * body.radius()),
        2 => adrift(random.scale(2.0, 1e5), State::new(Vec3::UP * 2e9, random.direction())),
        3 => flying(body, nearing(random, 1.05 * sphere, -1.0, seconds)),
        4 => flying(body, nearing(random, band, 1.0, seconds)),
        5 => flying(body, nearing(random, band, -1.0, 0.02)),
        6 => flying(body, nearing(random, body.radius(), 1.0, 0.1 * seconds)),
        7 | 8 => {
            let velocity = (random.direction() - Vec3::UP * 0.3) * random.scale(1.0, 3000.0);
            let low = State::new(Vec3::UP * random.scale(0.5, 500.0), velocity);
            Craft::new(Location::Flying(Frame::Surface(body.id(), pad()), low))
        }
        _ => entering(random, world, body, seconds),
    }
}

fn entering(random: &mut Random, world: &World, body: &Body, seconds: f64) -> Craft {
    let radius = 0.95 * body.sphere_of_influence();
    match body.parent() {
        Some(_) => bound_for(world, body, nearing(random, radius, 1.0, 0.0), seconds),
        None => adrift(0.0, nearing(random, radius, 1.0, seconds)),
    }
}

fn thrusters(random: &mut Random) -> Thrusters {
    let torque = random.pick(&[0.0, 0.05, 1.2, 1.2, 20.0, 100.0]);
    Thrusters::new(random.pick(&[0.0, 1e-3, 30.0, 30.0, 3000.0]), random.scale(0.1, 100.0), torque)
}

fn equipped(random: &mut Random, world: &World) -> Craft {
    placed(random, world).with(|craft| {
        craft.orientation = random.rotation();
        craft.angular_velocity = random.direction() * random.pick(&[0.0, 0.0, 0.5, 10.0]);
        craft.assist = !random.one_in(3);
        craft.ballistic_coefficient = random.scale(1.0, 1e5);
        if random.one_in(3) {
            craft.thrusters = thrusters(random);
        }
    })
}

fn hold(random: &mut Random) -> Hold {
    let Vec3 { x, y, z } = random.direction();
    match random.below(12) {
        0 => Hold::Prograde,
        1 => Hold::Retrograde,
        2 => Hold::Normal,
        3 => Hold::AntiNormal,
        4 => Hold::RadialOut,
        5 => Hold::RadialIn,
        6 => Hold::Orbital { prograde: x, normal: y, outward: z },
        7 => Hold::Inertial(random.direction()),
        8 => Hold::Target(Target::Body(body(random.pick(&BODIES)).id())),
        _ => Hold::Target(Target::Entity(anyone(random))),
    }
}

fn action(random: &mut Random, world: &World, tick: Tick) -> Action {
    let axes = random.direction() * random.pick(&[0.0, 0.5, 3.0]);
    match random.below(28) {
        0..=3 => Action::Throttle(random.pick(&[0.0, 0.3, 1.0])),
        4 => Action::Translate(axes),
        5 => Action::Rotate(axes.component_mul(random.pick(&[Vec3::ONE, Vec3::UP]))),
        6 => Action::Assist(random.one_in(2)),
        7..=10 => Action::Hold((!random.one_in(6)).then(|| hold(random))),
        11..=14 => {
            let mut burn =
                Burn::new(tick + random.below(600), hold(random), random.scale(0.01, 300.0));
            burn.throttle = random.pick(&[1.0, 0.37]);
            Action::Burn(burn)
        }
        15 => Action::Plan(Manoeuvre::Circularize { apsis: Apsis::Apoapsis, body: None }),
        16 if axes.x > 0.0 => Action::Amend(u32::from(axes.y > 0.0), None),
        16 => Action::CancelBurns,
        17 => Action::Impulse(axes * random.scale(1e2, 1e7)),
        18 => Action::Teleport(Box::new(placed(random, world).location)),
        19 => Action::Orient(random.rotation()),
        20 => Action::SetMass(random.scale(1.0, 1e6)),
        21 => Action::SetThrusters(thrusters(random)),
        22 => {
            let offset = Transform { position: axes, ..Transform::IDENTITY };
            Action::Attach(Box::new(Part::new("dish", offset)))
        }
        23 => Action::Jump(body(random.pick(&BODIES)).id()),
        24..=26 => Action::Land(body(random.pick(&BODIES)).id(), pad()),
        _ => Action::Detach("dish".into()),
    }
}
