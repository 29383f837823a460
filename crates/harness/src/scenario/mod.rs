//! Scenario files: a start date, some craft and timed orders, in TOML.

mod entity;
mod fleet;
pub(crate) mod grid;
mod order;
mod sources;
mod value;

use core::ops::Range;
use std::collections::BTreeSet;

use farpoint_sim::{Craft, Game, Refusal, Rules, World, WorldBuilder, limits};
use farpoint_space::{Date, Span};
use farpoint_universe::{Library, Universe};
use toml::de::DeTable;

use self::fleet::Fleet;
use self::order::Order;
use self::value::{Table, Value};
use crate::{Attrition, Error, Session};

const BUILT_IN: &[(&str, &str)] = &[
    ("moonshot", include_str!("../../scenarios/moonshot.toml")),
    ("skirmish", include_str!("../../scenarios/skirmish.toml")),
    ("outpost", include_str!("../../scenarios/outpost.toml")),
    ("hop", include_str!("../../scenarios/hop.toml")),
    ("orbit", include_str!("../../scenarios/orbit.toml")),
];

const KEYS: &[&str] = &[
    "version",
    "seed",
    "catalogue",
    "packs",
    "start",
    "duration",
    "rules",
    "entity",
    "fleet",
    "command",
];

/// A world to be stood up, and how long to run it.
#[derive(Clone, Debug)]
pub struct Scenario {
    source: String,
    universe: Universe,
    start: Date,
    duration: Option<Span>,
    rules: Option<Game>,
    entities: Vec<(Craft, Origin)>,
    fleets: Vec<(Fleet, Origin)>,
    /// In order of time, then of the file.
    orders: Vec<Order>,
}

/// Where a table and each of its values stand in the file.
#[derive(Clone, Debug)]
struct Origin {
    table: Range<usize>,
    values: Vec<(&'static str, Range<usize>)>,
}

impl Scenario {
    /// The newest version of the format, which a file may state as `version`. One that states none is 1.
    pub const VERSION: u64 = 1;
    /// The largest file, in bytes.
    pub const MAX_BYTES: usize = 64 << 20;

    /// The names that [`Self::built_in`] knows.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> + Clone {
        BUILT_IN.iter().map(|(name, _)| *name)
    }

    /// A scenario that comes with the engine, by its name in any letter case.
    pub fn built_in(name: &str) -> Result<Self, Error> {
        match BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, source)) => Self::parse(source),
            None => Err(Error::unknown("scenario", name, Self::built_in_names())),
        }
    }

    /// Reads a scenario's text. What only a world can judge is found when a session opens it.
    pub fn parse(source: &str) -> Result<Self, Error> {
        Self::parse_with(source, &Library::default())
    }

    /// As [`Self::parse`], for a scenario that may use a catalogue or packs that are not built in.
    pub fn parse_with(source: &str, library: &Library) -> Result<Self, Error> {
        Self::read(source, library, None).map_err(|error| error.in_source(source))
    }

    /// The same scenario in the galaxy of another seed. It fails if it names a place that is not there.
    pub fn with_seed(&self, seed: &str) -> Result<Self, Error> {
        let universe = self.universe.with_seed(seed);
        Self::read(&self.source, &Library::default(), Some(universe))
            .map_err(|error| error.in_source(&self.source))
    }

    /// The text that it was read from, which errors point into.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// How long it is meant to run, if it says.
    pub fn duration(&self) -> Option<Span> {
        self.duration
    }

    /// A `universe` takes the place of the one that the file describes.
    fn read(source: &str, library: &Library, universe: Option<Universe>) -> Result<Self, Error> {
        if source.len() > Self::MAX_BYTES {
            return Err(Error::new("a scenario is at most 64 MiB")
                .with_help("a [[fleet]] makes many craft"));
        }
        let document = DeTable::parse(source).map_err(|error| {
            Error::new(format!("not valid TOML: {}", error.message()))
                .at(error.span().unwrap_or(0..0))
        })?;
        check_version(document.get_ref())?;
        let root = Table::new("a scenario", 0..0, document.get_ref(), KEYS)?;
        let universe = universe.map_or_else(|| sources::universe(&root, library), Ok)?;

        let start = root
            .require("start")
            .map_err(|e| e.with_help("such as start = \"2026-03-01T00:00:00Z\""))?;
        let start = start.parse(str::parse)?;
        let mut scenario = Self {
            source: source.into(),
            universe: universe.clone(),
            start,
            duration: root.read("duration", |value| value.parse(str::parse))?,
            rules: root
                .read("rules", |value| value.choice(&[(Attrition::NAME, ())]))?
                .map(|()| Attrition::default().into()),
            entities: Vec::new(),
            fleets: Vec::new(),
            orders: Vec::new(),
        };
        for table in root.tables("entity", entity::KEYS)? {
            scenario.entities.push((entity::read(&table, &universe)?, Origin::of(&table)));
        }
        let mut room = limits::ENTITIES.saturating_sub(scenario.entities.len()) as u64;
        for table in root.tables("fleet", fleet::KEYS)? {
            let (fleet, origin) = (Fleet::read(&table, &universe)?, Origin::of(&table));
            let crowded = Refusal::TooMany { what: "entities", limit: limits::ENTITIES };
            room =
                room.checked_sub(fleet.count).ok_or_else(|| origin.blame(&["count"], crowded))?;
            scenario.fleets.push((fleet, origin));
        }
        for table in root.tables("command", order::KEYS)? {
            order::read(&table, start, &mut scenario.orders)?;
        }
        scenario.orders.sort_by_key(|order| order.at);
        Ok(scenario)
    }

    /// The world with its craft, entities before fleets, and no orders yet. A game's own rules take
    /// the place of any that the file names.
    pub(crate) fn build(&self, game: Option<Game>) -> Result<World, Error> {
        let builder = World::builder(self.start).universe(self.universe.clone());
        let mut world = game
            .or_else(|| self.rules.clone())
            .into_iter()
            .fold(builder, WorldBuilder::rules)
            .build();
        self.spawn(&mut world).map_err(|error| error.in_source(&self.source))?;
        Ok(world)
    }

    fn spawn(&self, world: &mut World) -> Result<(), Error> {
        for (craft, origin) in &self.entities {
            world.spawn(craft.clone()).map_err(|refusal| origin.explain(refusal))?;
        }
        for (fleet, origin) in &self.fleets {
            for number in 1..=fleet.count {
                world
                    .spawn(fleet.member(world.seed(), number))
                    .map_err(|refusal| origin.explain(refusal))?;
            }
        }
        Ok(())
    }

    pub(crate) fn give_orders(&self, session: &mut Session) -> Result<(), Error> {
        let mut to_come = BTreeSet::new();
        self.orders.iter().try_for_each(|order| {
            order::give(order, session, &mut to_come).map_err(|error| {
                error.within(&order.line, &self.source, order.span.clone()).in_source(&self.source)
            })
        })
    }
}

/// Comes before all else, since a newer file may have keys that this version would call unknown.
fn check_version<'a>(document: &'a DeTable<'a>) -> Result<(), Error> {
    let Some(value) = Value::find(document, "version") else { return Ok(()) };
    match value.count()? {
        1..=Scenario::VERSION => Ok(()),
        version => Err(value.error(format!(
            "the scenario is in format version {version}, and this Farpoint reads up to {}",
            Scenario::VERSION
        ))),
    }
}

impl Origin {
    fn of(table: &Table<'_>) -> Self {
        Self { table: table.span(), values: table.spans() }
    }

    /// Points a refusal at the value that caused it.
    fn explain(&self, refusal: Refusal) -> Error {
        match refusal.field().map(|field| field.split('.').next().unwrap_or(field)) {
            Some("position" | "orbit") => self.blame(&["position", "orbit", "altitude"], refusal),
            Some("part") => self.blame(&["parts"], refusal),
            Some(field) => self.blame(&[field], refusal),
            None => self.blame(&[], refusal),
        }
    }

    fn blame(&self, keys: &[&str], refusal: Refusal) -> Error {
        let value = self.values.iter().find(|(key, _)| keys.contains(key));
        Error::from(refusal).at(value.map_or(&self.table, |(_, span)| span).clone())
    }
}
