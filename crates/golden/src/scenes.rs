//! The golden scenes. Every new kind of state joins one, or brings its own.

use farpoint::harness::{Invariance, SessionBuilder, summary};
use farpoint::math::portable::fingerprint;
use farpoint::sim::SIMULATION_VERSION;
use farpoint::swarm::{Body, Swarm};
use farpoint::{Scenario, Session, Tick, Universe, vec3};
use xxhash_rust::xxh3::xxh3_64;

use crate::lifeboats::Lifeboats;
use crate::places;

pub type Outcome = Result<String, Box<dyn std::error::Error>>;
type Scene = (&'static str, fn(Depth) -> Outcome);

/// How often a flight is run.
#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    /// In every way of the invariance suite.
    EveryWay,
    /// As a game would run it, which is all that an emulator has time for.
    Once,
}

const GAUNTLET: &str = include_str!("../scenes/gauntlet.toml");
const BOARDING: &str = include_str!("../scenes/boarding.toml");

/// Enough ships under thrust that threads share them.
const ARMADA: &str = "seed = ''\nstart = 2026-03-01\nduration = '6s'\n\
    fleet = { name = 'ship', count = 300, frame = 'earth', altitude = ['110km', '130km'], inclination = [0, 180] }";

const SCENES: &[Scene] = &[
    ("versions", |_| versions()),
    ("sol", |_| places::sol()),
    ("stars", |_| places::stars()),
    ("systems", |_| places::systems()),
    ("terrain", |_| places::terrain()),
    ("gauntlet", |depth| flight(open(Session::builder(), GAUNTLET)?, depth, true)),
    ("gauntlet-with-rules", |depth| {
        flight(open(Session::builder().rules(Lifeboats::default()), GAUNTLET)?, depth, true)
    }),
    ("boarding", |depth| flight(open(Session::builder(), BOARDING)?, depth, true)),
    ("armada", armada),
    ("skirmish", skirmish),
    ("swarm", |_| swarm()),
    ("hop", |depth| built_in("hop", depth)),
    ("outpost", |depth| built_in("outpost", depth)),
    ("moonshot", |depth| built_in("moonshot", depth)),
];

pub fn lines(depth: Depth) -> impl Iterator<Item = String> {
    SCENES.iter().map(move |(name, scene)| {
        format!("{name}: {}", scene(depth).unwrap_or_else(|error| format!("FAILED: {error}")))
    })
}

/// The hashes below may change only with one of these.
fn versions() -> Outcome {
    let identity = Universe::new().identity();
    let generators: String =
        identity.generators().map(|(name, n)| format!("{name} {n}, ")).collect();
    Ok(format!("simulation {SIMULATION_VERSION}, {generators}math {:016x}", fingerprint()))
}

fn open(builder: SessionBuilder, text: &str) -> Result<Session, farpoint::harness::Error> {
    builder.open(&Scenario::parse(text)?)
}

fn built_in(name: &str, depth: Depth) -> Outcome {
    flight(Session::open(&Scenario::built_in(name)?)?, depth, false)
}

fn armada(depth: Depth) -> Outcome {
    let mut session = open(Session::builder(), ARMADA)?;
    for n in 1..=300 {
        let hold = ["prograde", "normal", "radial-in", "toward 1 2 3"][n % 4];
        session.execute(&format!("burn ship-{n} {hold} {}", n % 70))?;
    }
    flight(session, depth, true)
}

/// The built-in fight, with fewer rounds so that emulators finish it.
fn skirmish(depth: Depth) -> Outcome {
    let text = Scenario::built_in("skirmish")?.source().replace("count 45", "count 3");
    flight(open(Session::builder(), &text)?, depth, false)
}

/// A swarm on its own: a cloud of colliding spheres.
fn swarm() -> Outcome {
    let mut swarm = Swarm::new();
    for id in 0..3000_u64 {
        let draw = |salt: u64| {
            let unit = |axis: u64| {
                xxh3_64(&(id * 8 + salt + axis).to_le_bytes()) as f64 / u64::MAX as f64 - 0.5
            };
            vec3(unit(0), unit(1), unit(2))
        };
        swarm.insert(Body::new(id as _, draw(0) * 40.0, 0.5).with_velocity(draw(3) * 60.0))?;
    }
    let (mut count, mut digest) = (0, 0);
    for _ in 0..32 {
        let contacts = swarm.step(Tick::SECONDS)?;
        count += contacts.len();
        digest = xxh3_64(&serde_json::to_vec(&(digest, contacts))?);
    }
    Ok(format!("{digest:016x}, {count} contacts"))
}

/// The hash that every way of running ends on, and digests of the save and of the JSON report.
fn flight(mut session: Session, depth: Depth, tick_by_tick: bool) -> Outcome {
    let until = session.planned_end().unwrap_or(Tick::ZERO);
    let suite = Invariance::new(session.world(), until);
    let suite = if tick_by_tick { suite } else { suite.without_plain().samples(4) };
    let events = session.run_to(until);
    let hash = match depth {
        Depth::EveryWay => suite.check()?,
        Depth::Once => session.world().image().without_pending().hash(),
    };
    let (save, report) =
        (session.save().to_bytes(), serde_json::to_vec(&summary(session.world(), &events))?);
    Ok(format!(
        "{hash}, {} events, save {:016x}, report {:016x}",
        events.len(),
        xxh3_64(&save),
        xxh3_64(&report)
    ))
}
