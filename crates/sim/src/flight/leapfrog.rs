//! The integrator of craft and projectiles alike: drift, kick, drift, second order in gravity, thrust
//! and drag.

use farpoint_math::Vec3;
use farpoint_math::lanes::{Lanes, Vec3Lanes, exp};
use farpoint_space::Tick;
use farpoint_universe::Body;

use crate::DT;
use crate::sky::Sky;

/// The air turns about the pole that its body had at the last multiple of this many ticks (4.6 h).
/// Poles drift too slowly for that to show, and it keeps the pole out of the integrator.
pub(crate) const AIR_ERA: u64 = 1 << 20;

/// The air that each lane flies in.
#[derive(Clone, Copy)]
pub(crate) struct Air<L> {
    /// The density at the datum over twice the ballistic coefficient, 1/m; 0 where there is no air.
    pub drag: L,
    pub datum: L,
    pub ceiling: L,
    /// Minus one over the scale height, 1/m.
    pub thinning: L,
    /// rad/s.
    pub spin: Vec3Lanes<L>,
}

impl Air<f64> {
    /// A body's air in the tick after `now`, for a ballistic coefficient of 1.
    pub fn of(sky: &Sky, body: &Body, now: Tick) -> Option<Self> {
        let air = body.atmosphere()?;
        let era = Tick::new(now.get() - now.get() % AIR_ERA);
        Some(Self {
            drag: air.surface_density() / 2.0,
            datum: body.radius(),
            ceiling: air.ceiling(),
            thinning: -1.0 / air.scale_height(),
            spin: body.orientation_at(sky.date(era)).angular_velocity().into(),
        })
    }

    /// The same air in every lane, for each lane's ballistic coefficient.
    #[inline(always)]
    pub fn splat<L: Lanes>(&self, ballistic_coefficient: L) -> Air<L> {
        let lanes = ballistic_coefficient;
        Air {
            drag: lanes.splat(self.drag) / ballistic_coefficient,
            datum: lanes.splat(self.datum),
            ceiling: lanes.splat(self.ceiling),
            thinning: lanes.splat(self.thinning),
            spin: Vec3Lanes::splat(lanes, Vec3::from(self.spin)),
        }
    }
}

/// A tick that is half done: the first drift has been taken, and gravity found there.
pub(crate) struct Midway<L> {
    pub position: Vec3Lanes<L>,
    pub radius: L,
    pub gravity: Vec3Lanes<L>,
    /// At the start of the tick.
    pub velocity: Vec3Lanes<L>,
}

impl<L: Lanes> Midway<L> {
    #[inline(always)]
    pub fn new(position: Vec3Lanes<L>, velocity: Vec3Lanes<L>, mu: L) -> Self {
        Self::at(position, velocity, Self::depth(position, velocity, mu))
    }

    /// The slow part of [`Self::new`]: the radius, and gravity for each metre of it.
    #[inline(always)]
    pub fn depth(position: Vec3Lanes<L>, velocity: Vec3Lanes<L>, mu: L) -> [L; 2] {
        // No body is a metre wide, so this floor matters only where nothing pulls.
        let squared = Self::drifted(position, velocity).length_squared().greater_of(mu.splat(1.0));
        let radius = squared.sqrt();
        [radius, -(mu / (squared * radius))]
    }

    /// The rest of [`Self::new`].
    #[inline(always)]
    pub fn at(position: Vec3Lanes<L>, velocity: Vec3Lanes<L>, [radius, pull]: [L; 2]) -> Self {
        let position = Self::drifted(position, velocity);
        Self { position, radius, gravity: position * pull, velocity }
    }

    #[inline(always)]
    fn drifted(position: Vec3Lanes<L>, velocity: Vec3Lanes<L>) -> Vec3Lanes<L> {
        position + velocity * position.x.splat(DT / 2.0)
    }

    /// The position and velocity at the end of the tick, under an acceleration besides gravity.
    #[inline(always)]
    pub fn finish(self, push: Vec3Lanes<L>, air: Option<Air<L>>) -> (Vec3Lanes<L>, Vec3Lanes<L>) {
        let half = self.radius.splat(DT / 2.0);
        let kick = (self.gravity + push) * half;
        let mut velocity = self.velocity + kick;
        if let Some(air) = air {
            velocity = self.dragged(velocity, air);
        }
        let velocity = velocity + kick;
        (self.position + velocity * half, velocity)
    }

    /// A whole tick of quadratic drag, solved exactly, so that no speed or density can overshoot.
    #[inline(always)]
    fn dragged(&self, velocity: Vec3Lanes<L>, air: Air<L>) -> Vec3Lanes<L> {
        let zero = air.drag.splat(0.0);
        let altitude = (self.radius - air.datum).greater_of(zero);
        let per_metre = air.drag * exp(altitude * air.thinning);
        let wind = air.spin.cross(self.position);
        let through_air = velocity - wind;
        let kept = (per_metre * through_air.length_squared().sqrt() * DT + 1.0).recip();
        let in_air = air.drag.greater(zero) & altitude.less(air.ceiling);
        Vec3Lanes::select(in_air, wind + through_air * kept, velocity)
    }
}
