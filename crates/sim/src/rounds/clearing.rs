//! Where in a frame a projectile is sure to meet no boundary on this tick.

use core::ops::Range;

use farpoint_math::Vec3;
use farpoint_math::lanes::{Lanes, Vec3Lanes};
use farpoint_math::portable::{max, min};
use farpoint_space::Tick;

use crate::boundary::SOI_ENTRY;
use crate::entity::Place;
use crate::ground::summit;
use crate::sky::Sky;
use crate::{DT, stars};

/// Covers rounding, and the ground's turn in a tick.
const SPARE: f64 = 1.001;

/// A shell about the frame's centre, over the ground and under every moon, and a ball about one point.
pub(crate) struct Clearing {
    /// Both are of squared distances, m².
    shell: Range<f64>,
    ball: f64,
    centre: Vec3,
}

impl Clearing {
    /// Nowhere.
    pub const NONE: Self = Self { shell: 0.0..0.0, ball: 0.0, centre: Vec3::ZERO };

    /// For projectiles that go no further than `travel` in a tick, many of them near `centre`.
    pub fn new(sky: &Sky, place: &Place, centre: Vec3, travel: f64, now: Tick) -> Self {
        let square = |length: f64| max(length, 0.0) * length;
        let ball = |gap: f64| square(gap / SPARE - travel - 1e-12 * centre.length());
        let Some(body) = place.body().map(|body| sky.universe.body(body)) else {
            let gap = if let Place::Deep(anchor) = place {
                stars::gap_to_entry(sky, **anchor, centre)
            } else {
                0.0
            };
            return Self { shell: 0.0..0.0, ball: ball(gap), centre };
        };

        let moons = || {
            sky.children(&body)
                .map(|moon| (moon, moon.sphere_of_influence() + moon.envelope().max_speed * DT))
        };
        let (floor, edge) = (SPARE * summit(&body), SOI_ENTRY * body.sphere_of_influence());
        let ceiling = moons()
            .map(|(moon, reach)| moon.envelope().min_distance - reach)
            .fold(min(edge, stars::HEARTLAND), min);
        let (shell, radius) = (square(floor + travel)..square(ceiling - travel), centre.length());
        if radius < ceiling {
            return Self { shell, ball: 0.0, centre };
        }
        let gap = min(min(radius - floor, edge - radius), stars::gap_to_rival(sky, &body, centre));
        let to_moons = moons()
            .map(|(moon, reach)| moon.state_at(sky.date(now)).position.distance(centre) - reach);
        Self { shell, ball: ball(to_moons.fold(gap, min)), centre }
    }

    #[inline(always)]
    pub fn holds<L: Lanes>(&self, position: Vec3Lanes<L>) -> L::Mask {
        let (zero, squared) = (position.x, position.length_squared());
        let in_shell = zero.splat(self.shell.start).at_most(squared)
            & squared.less(zero.splat(self.shell.end));
        if self.ball == 0.0 {
            return in_shell;
        }
        let from_centre = (position - Vec3Lanes::splat(zero, self.centre)).length_squared();
        in_shell | from_centre.less(zero.splat(self.ball))
    }
}
