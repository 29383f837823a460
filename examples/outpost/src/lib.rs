//! Outpost's rules, with no window and no network: launch from the Moon, beat the raider, and land again.

mod ascent;
mod mission;
mod raider;
mod ship;

use farpoint::harness::{Error, Reply, SessionBuilder, Verb};
use farpoint::{Command, Scenario, Session};

pub use mission::{DEADLINE, Mission, Order, Outcome};
pub use raider::Raider;
pub use ship::Ship;

/// The players' craft, in the order in which they join.
pub const SHIPS: [&str; 2] = ["blue", "green"];

/// The game's own verbs.
pub const VERBS: [Verb; 2] = [
    Verb::order(
        "launch ENTITY",
        "Has the autopilot fly a ship from the ground to orbit.",
        |_, args| Ok(Command::game::<Mission>(&Order::Launch(args.entity()?))),
    ),
    Verb::query("mission", "Shows how the mission stands.", |world, _| {
        let mission =
            world.rules::<Mission>().ok_or_else(|| Error::new("this world is not Outpost's"))?;
        Ok(Reply::new(mission.to_string(), mission.outcome()))
    }),
];

/// The first step to a session that has the game's rules and verbs.
pub fn builder() -> SessionBuilder {
    VERBS.into_iter().fold(Session::builder().rules(Mission::default()), SessionBuilder::verb)
}

/// A new game for one player or two.
pub fn new_game(builder: SessionBuilder, players: u8) -> Result<Session, Error> {
    let mut session = builder.open(&Scenario::parse(include_str!("../mission.toml"))?)?;
    session.apply(Command::game::<Mission>(&Order::Begin { players }))?;
    Ok(session)
}
