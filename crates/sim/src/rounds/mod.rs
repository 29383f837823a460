//! Projectiles: small, many and short-lived, so kept in columns and not as entities.
//!
//! They fly by the integrator of craft, and are spent on the first craft or ground that they meet. They
//! pass through each other.

mod clearing;
mod cloud;
mod sieve;
mod step;
mod targets;

use core::f64::consts::PI;

use farpoint_math::State;
use farpoint_space::{Span, Tick};
use farpoint_universe::{FrameId, Universe};
use serde::{Deserialize, Serialize};

pub(crate) use clearing::Clearing;
pub(crate) use cloud::{Cloud, Tag};
pub(crate) use sieve::{Sieve, Suspect};
pub(crate) use step::Forces;
pub(crate) use targets::Targets;

use crate::craft::{check_hull, check_state};
use crate::entity::Place;
use crate::refusal::{check_count, check_range};
use crate::{EntityId, Name, Refusal, limits};

/// What a projectile is like.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Round {
    /// kg. A craft that it hits takes up its momentum.
    pub mass: f64,
    /// m.
    pub radius: f64,
    /// Mass over drag area, kg/m².
    pub ballistic_coefficient: f64,
    /// How long it flies if it meets nothing.
    pub lifetime: Span,
}

/// 100 g, 1 cm and 1,000 kg/m², for 30 s.
impl Default for Round {
    fn default() -> Self {
        Self {
            mass: 0.1,
            radius: 0.01,
            ballistic_coefficient: 1000.0,
            lifetime: Span::from_ticks(30 * Tick::PER_SECOND),
        }
    }
}

impl Round {
    pub(crate) fn check(&self) -> Result<(), Refusal> {
        check_hull(self.mass, self.radius, self.ballistic_coefficient)?;
        check_range("radius", self.radius, 0.0..=limits::PROJECTILE_RADIUS)?;
        check_range("lifetime", self.lifetime.seconds(), Tick::SECONDS..=limits::LIFETIME)
    }
}

/// Rounds fired from a craft. They take the muzzle's velocity, spin included, and never hit that craft.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Shot {
    /// The part that they leave from, along its -Z. With none, the craft's centre and nose.
    pub muzzle: Option<Name>,
    /// Relative to the muzzle, m/s.
    pub speed: f64,
    /// How many.
    pub count: u32,
    /// They scatter evenly within this angle of the muzzle's line, rad.
    pub spread: f64,
    /// What each is like.
    pub round: Round,
}

impl Shot {
    /// One default round, straight from the nose.
    pub fn new(speed: f64) -> Self {
        Self { muzzle: None, speed, count: 1, spread: 0.0, round: Round::default() }
    }

    pub(crate) fn check(&self) -> Result<(), Refusal> {
        check_range("speed", self.speed, 0.0..=limits::SPEED)?;
        check_range("spread", self.spread, 0.0..=PI)?;
        check_count("projectiles", self.count as usize, limits::PROJECTILES)?;
        self.round.check()
    }
}

/// Projectiles put straight into flight, such as debris.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Salvo {
    /// The frame that `states` are seen from.
    pub frame: FrameId,
    /// One for each projectile.
    pub states: Vec<State>,
    /// A craft that they never hit.
    pub owner: Option<EntityId>,
    /// What each is like.
    pub round: Round,
}

impl Salvo {
    /// Default rounds with no owner.
    pub fn new(frame: FrameId, states: Vec<State>) -> Self {
        Self { frame, states, owner: None, round: Round::default() }
    }

    pub(crate) fn check(&self, universe: &Universe) -> Result<(), Refusal> {
        if !universe.has_frame(self.frame) {
            return Err(Refusal::UnknownBody);
        }
        check_count("projectiles", self.states.len(), limits::PROJECTILES)?;
        self.states.iter().try_for_each(|&state| check_state(state))?;
        self.round.check()
    }
}

/// A pull on projectiles toward the craft that carries it, fading linearly to nothing at its radius.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Field {
    /// The acceleration near the craft, m/s². A negative one repels.
    pub strength: f64,
    /// m.
    pub radius: f64,
}

impl Field {
    /// A field from its strength and radius.
    pub const fn new(strength: f64, radius: f64) -> Self {
        Self { strength, radius }
    }

    pub(crate) fn check(&self) -> Result<(), Refusal> {
        check_range(
            "field.strength",
            self.strength,
            -limits::FIELD_STRENGTH..=limits::FIELD_STRENGTH,
        )?;
        check_range("field.radius", self.radius, 1e-3..=limits::SIZE)
    }
}

/// One projectile on one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Projectile {
    /// From the same count as entities' ids, so no entity has it.
    pub id: EntityId,
    /// The craft that it never hits.
    pub owner: Option<EntityId>,
    /// The frame that `state` is in.
    pub frame: FrameId,
    /// Where it is, and how it moves.
    pub state: State,
    /// m.
    pub radius: f64,
}

/// The canonical form of one projectile.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Flying {
    pub tag: Tag,
    pub place: Place,
    #[serde(with = "crate::entity::packed")]
    pub state: State,
    pub ballistic_coefficient: f64,
}

impl Flying {
    /// What holds of every projectile in a world at rest.
    pub fn check(&self, universe: &Universe, now: Tick) -> Result<(), Refusal> {
        let Tag { mass, radius, expires, .. } = self.tag;
        let lifetime = Span::from_ticks(expires.ticks_since(now));
        Round { mass, radius, ballistic_coefficient: self.ballistic_coefficient, lifetime }
            .check()?;
        crate::entity::check_stored_state(self.state)?;
        match self.place {
            Place::Near(body) => crate::craft::check_body(universe, body),
            Place::On(..) => Err(Refusal::Impossible("a projectile cannot be landed")),
            Place::Deep(_) => Ok(()),
        }
    }
}
