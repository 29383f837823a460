//! The stars of other systems, which cost too much to find on every frame.

use std::sync::Arc;

use farpoint_galaxy::Sky;
use farpoint_math::units::LIGHT_YEAR;
use farpoint_space::UniverseVector;
use farpoint_universe::Universe;

/// The faintest stars that are sought.
const MAGNITUDE: f64 = 8.0;
/// Within this distance of where a sky was taken, moving its stars is as good as finding them, m.
const RANGE: f64 = 1.5 * LIGHT_YEAR;
/// A moving eye finds its stars no more often than this, s.
const REST: f64 = 1.0;

/// Some tens of milliseconds of work, which a host can do on another thread.
#[derive(Debug)]
pub struct SkyJob {
    universe: Universe,
    point: UniverseVector,
}

/// What a [`SkyJob`] found.
#[derive(Clone, Debug)]
pub struct FoundSky {
    pub(crate) sky: Arc<Sky>,
    pub(crate) point: UniverseVector,
    universe: Universe,
}

impl SkyJob {
    /// Finds the stars.
    pub fn run(self) -> FoundSky {
        let Self { universe, point } = self;
        let sky = universe.galaxy().sky(point, MAGNITUDE).expect("the magnitude is in range");
        FoundSky { sky: Arc::new(sky), point, universe }
    }
}

#[derive(Debug, Default)]
pub(crate) struct StarCache {
    found: Option<FoundSky>,
    /// Whether a host runs the jobs.
    pub deferred: bool,
    pub job: Option<SkyJob>,
    /// Where the latest sky was asked for.
    asked: Option<UniverseVector>,
    /// Seconds since then.
    rested: f64,
}

impl StarCache {
    /// Lets the next frame look again, however lately the last did.
    pub fn hurry(&mut self) {
        self.rested = REST;
    }

    /// Drops the stars, as the galaxy is another.
    pub fn forget(&mut self) {
        *self = Self { deferred: self.deferred, ..Self::default() };
    }

    pub fn accept(&mut self, found: FoundSky, universe: &Universe) {
        if is_same(&found.universe, universe) {
            self.found = Some(found);
        }
    }

    /// The best sky that there is for a point. Only the very first is always waited for.
    pub fn near(&mut self, universe: &Universe, point: UniverseVector, elapsed: f64) -> &FoundSky {
        self.rested += elapsed;
        let job = || SkyJob { universe: universe.clone(), point };
        let is_far = |asked| point.displacement_from(asked).length() > RANGE;
        if self.asked.is_none_or(|asked| is_far(asked) && self.rested >= REST) {
            (self.asked, self.rested) = (Some(point), 0.0);
            match self.deferred && self.found.is_some() {
                true => self.job = Some(job()),
                false => self.found = None,
            }
        }
        self.found.get_or_insert_with(|| job().run())
    }
}

/// Whether two universes are clones of one.
pub(crate) fn is_same(a: &Universe, b: &Universe) -> bool {
    core::ptr::eq(a.galaxy(), b.galaxy())
}
