//! What is worked out once for a system's bodies.

use farpoint_galaxy::Stub;
use farpoint_math::State;
use farpoint_math::units::PARSEC;
use farpoint_space::{Date, Pose, UniverseVector};
use farpoint_universe::{Body, System, SystemId, WorldType};

use crate::light::illuminance_of;
use crate::{Rgb, colour_of};

/// For a body whose own has not been measured.
const USUAL_ALBEDO: f64 = 0.1;

/// A star's visible light in candelas, which over a distance squared gives lux.
pub(crate) fn glow_of(body: &Body) -> Option<f64> {
    let light = body.light()?;
    // By way of a stub, so that a star is as bright here as it is in the starfield.
    let stub = Stub::new(body.system(), "", UniverseVector::ORIGIN, light.spectral_type);
    let magnitude = stub.with_light(light.luminosity, light.temperature).absolute_magnitude();
    Some(illuminance_of(magnitude) * 100.0 * PARSEC * PARSEC)
}

/// A body's colour as a point, with a luminance of about 1.
fn tint_of(body: &Body) -> Rgb {
    use WorldType::*;
    match (body.light(), body.facts().world) {
        (Some(light), _) => colour_of(light.temperature),
        (_, Some(Temperate | Ocean)) => [0.8, 1.0, 1.5],
        (_, Some(IceGiant | SubNeptune)) => [0.7, 1.05, 1.35],
        (_, Some(Desert | Lava)) => [1.45, 0.9, 0.6],
        (_, Some(Hazy | Volcanic)) => [1.25, 0.97, 0.55],
        (_, Some(GasGiant | Hothouse)) => [1.1, 0.99, 0.8],
        _ => [1.04, 1.0, 0.92],
    }
}

#[derive(Clone, Debug)]
pub(super) struct Member {
    /// An ordinal. The star at the origin is its own.
    pub parent: usize,
    pub albedo: f64,
    pub tint: Rgb,
}

/// One system's bodies by ordinal.
#[derive(Clone, Debug, Default)]
pub(crate) struct Roster {
    system: Option<SystemId>,
    pub(super) members: Vec<Member>,
    /// Each star's ordinal, with its [glow](glow_of).
    pub(super) stars: Vec<(usize, f64)>,
}

impl Roster {
    /// Becomes a system's, unless it is already.
    pub fn keep(&mut self, system: &System) {
        if self.system.replace(system.id()) == Some(system.id()) {
            return;
        }
        let member = |body: &Body| Member {
            parent: body.parent().and_then(|id| system.get(id)).map_or(0, Body::ordinal),
            albedo: body.facts().albedo.unwrap_or(USUAL_ALBEDO),
            tint: tint_of(body),
        };
        self.members = system.bodies().map(member).collect();
        self.stars = system.bodies().filter_map(|b| Some((b.ordinal(), glow_of(b)?))).collect();
    }

    /// Each body's state from an eye in the frame of the body with the ordinal `centre`.
    ///
    /// The sums start at the eye, so a near body loses nothing to its distance from the star.
    pub(super) fn states_from(
        &self,
        bodies: &[&Body],
        centre: usize,
        eye: Pose,
        date: Date,
    ) -> Vec<State> {
        let mut states = vec![None; bodies.len()];
        let (mut at, mut state) = (centre, State::ZERO - eye.state());
        while let Some(slot @ None) = states.get_mut(at) {
            *slot = Some(state);
            (at, state) = (self.members[at].parent, state - bodies[at].state_at(date));
        }
        // A parent comes before all that orbit it.
        let mut placed: Vec<State> = Vec::with_capacity(bodies.len());
        for ((known, body), member) in states.into_iter().zip(bodies).zip(&self.members) {
            placed.push(known.unwrap_or_else(|| placed[member.parent] + body.state_at(date)));
        }
        placed
    }
}
