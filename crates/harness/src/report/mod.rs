//! The world put into words and into JSON.

mod deck;
mod entity;
mod event;

use farpoint_math::{State, Vec3};
use farpoint_sim::{EntityId, EntityState, Event, Status, World};
use farpoint_space::{Date, Frame, Tick};
use farpoint_universe::{BodyId, FrameId, SystemId, Universe};
use serde_json::{Value, json};

pub(crate) use deck::deck;
pub(crate) use entity::{entity_data, entity_line, entity_page};
pub(crate) use event::{event_data, event_text, timeline};

use crate::{Reply, text};

/// Entities that a summary describes one by one.
const LISTED: usize = 12;

/// The axes that a vector is given in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Axes {
    /// The engine's: the J2000 ecliptic with +Y north.
    #[default]
    Engine,
    /// The J2000 ecliptic with +Z north, as astronomers' tables have it.
    Ecliptic,
}

/// Where one body's centre is from another's, with no light time. As data: `{position, velocity}`.
pub fn whereabouts(
    universe: &Universe,
    body: BodyId,
    from: BodyId,
    date: Date,
    axes: Axes,
) -> Reply {
    let State { position, velocity } = universe.state_of(body, from, date);
    let (turn, north): (fn(Vec3) -> Vec3, _) = match axes {
        Axes::Engine => (|v| v, "+Y"),
        Axes::Ecliptic => (Vec3::to_z_up, "+Z"),
    };
    let (position, velocity) = (turn(position), turn(velocity));
    let plane =
        if from.system() == SystemId::SOL { "J2000 ecliptic" } else { "its system's plane" };
    let [body, from] = [body, from].map(|id| universe.body(id).name().to_owned());
    let rows = [
        ["distance".into(), text::length(position.length())],
        ["speed".into(), text::speed(velocity.length())],
        ["position".into(), format!("{} m", text::vector(position, 0))],
        ["velocity".into(), format!("{} m/s", text::vector(velocity, 3))],
    ];
    let title = format!("{body} from {from} at {date}, {plane} with {north} north");
    Reply::of(
        format!("{title}\n{}", text::table(rows)),
        json!({ "position": position, "velocity": velocity }),
    )
}

/// A frame as a scenario would name it: `moon`, or `sf:moon@0.011764,0.409681`.
pub fn frame_label(universe: &Universe, frame: FrameId) -> String {
    match frame {
        Frame::System(system) => body_label(universe, universe.system(system).star().id()),
        Frame::Inertial(body) => body_label(universe, body),
        Frame::BodyFixed(body) => format!("bf:{}", body_label(universe, body)),
        Frame::Surface(body, site) => format!("sf:{}@{site}", body_label(universe, body)),
        _ => universe.frame_name(frame),
    }
}

pub(crate) fn body_label(universe: &Universe, body: BodyId) -> String {
    universe.body(body).name().to_lowercase()
}

/// An entity's name, or its id where it has none.
pub(crate) fn called(id: EntityId, name: Option<&str>) -> String {
    name.map_or_else(|| id.to_string(), String::from)
}

pub(crate) fn now(world: &World) -> String {
    format!("{:.0}, T+{}, tick {}", world.date(), text::elapsed(world.tick()), world.tick())
}

/// An entity as the command line's JSON has it.
pub fn entity_json(world: &World, entity: &EntityState) -> impl serde::Serialize + use<> {
    entity_data(world, entity)
}

/// An event as the command line's JSON has it.
pub fn event_json(world: &World, event: &Event) -> impl serde::Serialize + use<> {
    event_data(world, event)
}

pub(crate) fn events_data(world: &World, events: &[Event]) -> Value {
    events.iter().map(|event| event_data(world, event)).collect()
}

/// A run's timeline and where it left everything. As data: `{tick, date, hash, events, entities, projectiles}`.
pub fn summary(world: &World, events: &[Event]) -> Reply {
    let (snapshot, hash) = (world.snapshot(), world.hash().to_string());
    let mut data = json!({ "tick": world.tick(), "date": world.date().to_string(), "hash": hash });
    data["events"] = events_data(world, events);
    data["entities"] =
        snapshot.entities().iter().map(|entity| entity_data(world, entity)).collect();
    data["projectiles"] = world.projectile_count().into();
    Reply::of(summary_text(world, events), data)
}

/// The text of a [`summary`] alone, which in a large world is far quicker than its data.
pub fn summary_text(world: &World, events: &[Event]) -> String {
    let in_flight = match world.projectile_count() {
        0 => String::new(),
        count => format!("and {} projectiles in flight\n", text::grouped(count as f64, 0)),
    };
    let roster = roster(world, world.snapshot().entities(), events) + &in_flight;
    let closing =
        text::table([["end  ".into(), now(world)], ["hash".into(), world.hash().to_string()]]);
    let sections = [timeline(world, events), roster, closing];
    Vec::from_iter(sections.into_iter().filter(|text| !text.is_empty())).join("\n")
}

/// A line for each of a few entities, and a count of the rest. Among many, those with events stand out.
pub(crate) fn roster(world: &World, entities: &[EntityState], events: &[Event]) -> String {
    let mut eventful: Vec<_> = events.iter().filter_map(|event| event.entity).collect();
    eventful.sort_unstable();
    let stands_out = |entity: &&EntityState| {
        entities.len() <= LISTED
            || eventful.is_empty()
            || eventful.binary_search(&entity.id).is_ok()
    };
    let listed: Vec<_> = entities.iter().filter(stands_out).take(LISTED).collect();
    let rows = listed.iter().map(|e| [called(e.id, e.name.as_deref()), entity_line(world, e)]);
    let rest: Vec<_> =
        entities.iter().filter(|e| listed.iter().all(|shown| shown.id != e.id)).collect();
    match rest.is_empty() {
        true => text::table(rows),
        false => {
            format!("{}and {}\n", text::table(rows), census(rest.iter().map(|e| e.status), "more"))
        }
    }
}

/// Such as `10,000 entities: 9,999 coasting, 1 landed`.
pub(crate) fn census(statuses: impl Iterator<Item = Status> + Clone, noun: &str) -> String {
    let count = |n: usize| text::grouped(n as f64, 0);
    let kinds = [Status::Coasting, Status::Powered, Status::InBand, Status::Landed];
    let tally = kinds.map(|kind| (statuses.clone().filter(|&status| status == kind).count(), kind));
    let parts = tally.iter().filter(|(n, _)| *n > 0);
    let parts: Vec<_> =
        parts.map(|(n, kind)| format!("{} {}", count(*n), kind.name().replace('_', " "))).collect();
    let total = format!("{} {noun}", count(statuses.count()));
    if parts.is_empty() { total } else { format!("{total}: {}", parts.join(", ")) }
}

/// The answer to a command that has just been carried out.
pub(crate) fn applied(world: &World, id: Option<EntityId>, events: &[Event]) -> Reply {
    let entity = id.and_then(|id| world.entity(id).ok());
    let name = id.map(|id| called(id, entity.as_ref().and_then(|entity| entity.name.as_deref())));
    let state = entity.map_or("removed".into(), |entity| entity_line(world, &entity));
    let outcome = name.as_ref().map_or("done".into(), |name| format!("{name}: {state}"));
    let data =
        json!({ "tick": world.tick(), "entity": name, "events": events_data(world, events) });
    Reply::of(timeline(world, events) + &outcome, data)
}

pub(crate) fn scheduled(tick: Tick) -> Reply {
    Reply::of(format!("scheduled for T+{}", text::elapsed(tick)), json!({ "scheduled": tick }))
}
