//! The canonical record of one entity.

mod attitude;
mod burn;
mod check;
mod helm;
mod hold;
pub(crate) mod packed;

use std::sync::Arc;

use farpoint_math::{State, Vec3};
use farpoint_orbit::propagate;
use farpoint_space::{Frame, Site, Tick, UniverseVector};
use farpoint_universe::{BodyId, FrameId, Universe};
use serde::{Deserialize, Serialize};

pub(crate) use attitude::Attitude;
pub use burn::Burn;
pub(crate) use burn::Phase;
pub(crate) use check::check_stored_state;
pub use helm::Controls;
pub(crate) use helm::{Helm, Holding, clamped};
pub(crate) use hold::Reference;
pub use hold::{Hold, Target};

use crate::agenda::NEVER;
use crate::flight::Row;
use crate::{Collider, Deck, EntityId, Field, Name, Part, Refusal, Thrusters};

/// How a craft is moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// On rails: its state is the two-body propagation of an epoch, and it costs nothing per tick.
    Coasting,
    /// Under thrust above the ground band, and integrated.
    Powered,
    /// In the ground band, and integrated with or without thrust.
    InBand,
    /// Fixed to the ground. It costs nothing per tick.
    Landed,
}

impl Status {
    /// The status in text and JSON, such as `in_band`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Coasting => "coasting",
            Self::Powered => "powered",
            Self::InBand => "in_band",
            Self::Landed => "landed",
        }
    }

    pub(crate) fn is_integrated(self) -> bool {
        matches!(self, Self::Powered | Self::InBand)
    }
}

/// The frames that an entity can be in: a compact [`FrameId`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Place {
    /// In a body's sphere of influence, in non-rotating axes.
    Near(BodyId),
    /// On a body's ground.
    On(Box<(BodyId, Site)>),
    /// Between the stars, measured from a fixed point.
    Deep(Box<UniverseVector>),
}

impl Place {
    /// The place for flight that goes with a position in any frame.
    pub fn within(frame: FrameId, position: Vec3) -> Result<Self, Refusal> {
        Ok(match frame {
            Frame::Inertial(body) | Frame::BodyFixed(body) | Frame::Surface(body, _) => {
                Self::Near(body)
            }
            Frame::System(system) => Self::Near(BodyId::star_of(system)),
            Frame::Anchor(anchor) => Self::Deep(Box::new(anchor)),
            Frame::Universe => {
                let anchor = UniverseVector::from_metres(position);
                Self::Deep(Box::new(anchor.map_err(|_| Refusal::OutsideUniverse)?))
            }
        })
    }

    pub fn frame(&self, universe: &Universe) -> FrameId {
        match self {
            Self::Near(body) => universe.frame_of(*body),
            Self::On(spot) => Frame::Surface(spot.0, spot.1),
            Self::Deep(anchor) => Frame::Anchor(**anchor),
        }
    }

    pub fn body(&self) -> Option<BodyId> {
        match self {
            Self::Near(body) => Some(*body),
            Self::On(spot) => Some(spot.0),
            Self::Deep(_) => None,
        }
    }

    /// The body and the site, on the ground.
    pub fn ground(&self) -> Option<(BodyId, Site)> {
        if let Self::On(spot) = self { Some(**spot) } else { None }
    }

    /// The gravitational parameter of what pulls here, m³/s².
    pub fn mu(&self, universe: &Universe) -> f64 {
        self.body().map_or(0.0, |body| universe.body(body).mu())
    }
}

/// The equipment that few craft change, kept out of line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rig {
    pub thrusters: Thrusters,
    pub parts: Vec<Part>,
    /// The box of its collider, which the entity's radius rounds.
    pub half_extents: Vec3,
    pub restitution: f64,
    pub field: Option<Field>,
    pub deck: Option<Deck>,
}

impl Rig {
    pub const RESTITUTION: f64 = 0.2;
}

impl Default for Rig {
    fn default() -> Self {
        Self {
            thrusters: Thrusters::DEFAULT,
            parts: Vec::new(),
            half_extents: Vec3::ZERO,
            restitution: Self::RESTITUTION,
            field: None,
            deck: None,
        }
    }
}

/// Everything that decides an entity's future.
///
/// While the entity has a row in the flight table, that row holds its attitude, and its state too
/// if it is integrated; `World::current` puts the two together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entity {
    pub id: EntityId,
    pub name: Option<Name>,
    pub place: Place,
    pub status: Status,
    /// The tick on which `state` held.
    pub epoch: Tick,
    #[serde(with = "packed")]
    pub state: State,
    #[serde(with = "packed")]
    pub attitude: Attitude,
    pub assist: bool,
    pub mass: f64,
    pub radius: f64,
    pub ballistic_coefficient: f64,
    /// `None` for the default.
    pub rig: Option<Arc<Rig>>,
    /// `None` when neutral.
    pub helm: Option<Box<Helm>>,
    #[serde(skip)]
    pub cache: Cache,
}

/// An entity's entries in the world's caches. No result depends on them.
///
/// It is packed so that the entity's two flags fit in what would be its padding.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(Rust, packed(4))]
pub(crate) struct Cache {
    /// No event of its own comes before this tick.
    pub due: Tick,
    pub row: Option<Row>,
}

impl Cache {
    /// A copy of `due`, which is not aligned enough to borrow.
    pub fn due(self) -> Tick {
        self.due
    }
}

impl Default for Cache {
    fn default() -> Self {
        Self { due: NEVER, row: None }
    }
}

impl Entity {
    /// The state at `now`, which for an integrated entity must be its epoch.
    pub fn state_at(&self, universe: &Universe, now: Tick) -> State {
        match self.status {
            Status::Coasting => {
                propagate(self.place.mu(universe), self.state, now.seconds_since(self.epoch))
            }
            _ => self.state,
        }
    }

    pub fn set_state(&mut self, state: State, now: Tick) {
        self.state = state;
        self.epoch = now;
    }

    pub fn thrusters(&self) -> Thrusters {
        self.rig.as_ref().map_or(Thrusters::DEFAULT, |rig| rig.thrusters)
    }

    /// Its deck, if that is what it touches with.
    pub fn hull(&self) -> Option<&Deck> {
        self.rig.as_ref()?.deck.as_ref().filter(|deck| deck.is_hull())
    }

    /// What it touches with, or the box round its hull.
    pub fn collider(&self) -> Collider {
        self.hull()
            .map_or_else(|| self.bare_collider(), |hull| Collider::cuboid(hull.half_extents()))
    }

    /// The collider that it was given, which a hull stands in for.
    pub fn bare_collider(&self) -> Collider {
        Collider {
            half_extents: self.rig.as_ref().map_or(Vec3::ZERO, |rig| rig.half_extents),
            radius: self.radius,
        }
    }

    pub fn restitution(&self) -> f64 {
        self.rig.as_ref().map_or(Rig::RESTITUTION, |rig| rig.restitution)
    }

    pub fn field(&self) -> Option<Field> {
        self.rig.as_ref()?.field
    }

    pub fn rig_mut(&mut self) -> &mut Rig {
        Arc::make_mut(self.rig.get_or_insert_default())
    }

    pub fn helm(&self) -> &Helm {
        static NEUTRAL: Helm = Helm::NEUTRAL;
        self.helm.as_deref().unwrap_or(&NEUTRAL)
    }

    pub fn helm_mut(&mut self) -> &mut Helm {
        self.helm.get_or_insert_with(|| Box::new(Helm::NEUTRAL))
    }

    /// The tick of its autopilot's next turn.
    pub fn autopilot_timer(&self) -> Tick {
        self.helm().autopilot.map_or(NEVER, |pilot| pilot.next)
    }

    /// Gives defaults their one spelling, which is also the smallest.
    pub fn tidy(&mut self) {
        self.helm.take_if(|helm| **helm == Helm::NEUTRAL);
        self.rig.take_if(|rig| **rig == Rig::default());
    }

    /// Acceleration from the engines in the craft's own axes, m/s².
    pub fn thrust(&self) -> Vec3 {
        let (controls, thrusters) = (self.helm().controls, self.thrusters());
        controls.translation * thrusters.lateral
            + Vec3::FORWARD * (controls.throttle * thrusters.main)
    }

    /// The hold that steers it. On the ground, a hold waits for lift-off.
    pub fn holding(&self) -> Option<&Holding> {
        self.helm().holding.as_ref().filter(|_| self.status != Status::Landed)
    }

    /// Whether, with this attitude, it has finished turning to its hold.
    pub fn is_aligned(&self, attitude: &Attitude) -> bool {
        self.holding().is_none_or(|holding| {
            attitude.orientation == holding.goal && attitude.spin == Vec3::ZERO
        })
    }

    /// Whether, with this attitude, its thrusters are changing its spin.
    pub fn is_torqued(&self, attitude: &Attitude) -> bool {
        let steered = self.helm().controls.rotation != Vec3::ZERO;
        let damped = self.assist && attitude.spin != Vec3::ZERO;
        self.status != Status::Landed
            && self.thrusters().torque > 0.0
            && (steered || damped || !self.is_aligned(attitude))
    }

    /// Whether, with this attitude, something about it has no closed form.
    pub fn needs_row(&self, attitude: &Attitude) -> bool {
        self.status.is_integrated() || self.is_torqued(attitude)
    }
}
