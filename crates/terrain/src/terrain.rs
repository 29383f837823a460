//! One body's ground, as generation gives it.

use core::fmt;
use std::sync::{Arc, OnceLock};

use farpoint_math::Vec3;
use farpoint_math::portable::min;
use farpoint_space::BodyFixedDirection;

use crate::geology::{Geology, Grammar};
use crate::{Cover, Edits, Facts, Figure, Ground, Heightfield, Hit, Palette, Region, TerrainError};

/// One body's ground, as generation gives it. Clones share everything.
///
/// Its queries are those of its [`ground`](Self::ground). [`with`](Self::with) adds edits.
#[derive(Clone)]
pub struct Terrain(Arc<Shared>);

struct Shared {
    facts: Facts,
    grammar: Grammar,
    geology: OnceLock<Geology>,
}

impl Terrain {
    /// Changes whenever the same facts come to give other ground.
    pub const GENERATOR_VERSION: u32 = 1;

    /// The ground that follows from these facts. Its geology is laid out at the first query.
    pub fn new(facts: &Facts) -> Result<Self, TerrainError> {
        facts.check()?;
        let (facts, grammar) = (facts.clone(), Grammar::new(facts));
        Ok(Self(Arc::new(Shared { facts, grammar, geology: OnceLock::new() })))
    }

    /// What it was made from.
    pub fn facts(&self) -> &Facts {
        &self.0.facts
    }

    /// The datum.
    pub fn figure(&self) -> &Figure {
        &self.0.facts.figure
    }

    /// The colours of its materials.
    pub fn palette(&self) -> Palette {
        Palette::new(&self.0.facts, &self.0.grammar)
    }

    /// Whether all that is below the datum is under liquid.
    #[inline]
    pub fn has_sea(&self) -> bool {
        self.0.grammar.seas > 0.0
    }

    /// The width of its smallest features, m: a metre on all but pebbles and giants.
    pub fn finest(&self) -> f64 {
        self.0.grammar.finest
    }

    /// The slope over the datum that sweeps and clearances allow for, as rise over run: 8 where
    /// weather cuts cliffs, 4 elsewhere, and 0 without relief. It is measured, not proven: under a
    /// hundred-thousandth of a world is steeper, and only for some tens of metres.
    pub fn steepest(&self) -> f64 {
        match self.highest() > 0.0 {
            true if self.0.grammar.erosion > 0.0 => 8.0,
            true => 4.0,
            false => 0.0,
        }
    }

    /// No generated ground is higher over the datum, m. It is the facts' relief.
    pub fn highest(&self) -> f64 {
        self.0.facts.relief
    }

    /// No generated ground is lower, m. It is zero where there is a sea.
    pub fn lowest(&self) -> f64 {
        if self.has_sea() { 0.0 } else { -self.0.facts.relief }
    }

    /// No ground is further from the centre, whatever the edits, m.
    pub fn outer_radius(&self) -> f64 {
        self.0.grammar.size + self.highest()
    }

    /// No ground is nearer to the centre, whatever the edits, m. It is above zero.
    pub fn inner_radius(&self) -> f64 {
        self.figure().radius_bounds().0 - if self.has_sea() { 0.0 } else { self.limit() }
    }

    /// From the centre to the datum, m.
    #[inline]
    pub fn datum_radius(&self, direction: BodyFixedDirection) -> f64 {
        self.figure().radius(direction)
    }

    /// The ground with no edits.
    pub fn ground(&self) -> Ground<'_> {
        static NONE: Edits = Edits::new();
        self.with(&NONE)
    }

    /// The ground with these edits.
    pub fn with<'a>(&'a self, edits: &'a Edits) -> Ground<'a> {
        Ground::new(self, edits)
    }

    /// See [`Ground::height`].
    pub fn height(&self, direction: BodyFixedDirection) -> f64 {
        self.ground().height(direction)
    }

    /// See [`Ground::radius`].
    pub fn radius(&self, direction: BodyFixedDirection) -> f64 {
        self.ground().radius(direction)
    }

    /// See [`Ground::cover`].
    pub fn cover(&self, direction: BodyFixedDirection) -> Cover {
        self.ground().cover(direction)
    }

    /// See [`Ground::normal`].
    pub fn normal(&self, direction: BodyFixedDirection, span: f64) -> Vec3 {
        self.ground().normal(direction, span)
    }

    /// See [`Ground::slope`].
    pub fn slope(&self, direction: BodyFixedDirection, span: f64) -> f64 {
        self.ground().slope(direction, span)
    }

    /// See [`Ground::sweep`].
    pub fn sweep(&self, from: Vec3, to: Vec3, margin: f64) -> Option<Hit> {
        self.ground().sweep(from, to, margin)
    }

    /// See [`Ground::clearance`].
    pub fn clearance(&self, point: Vec3) -> f64 {
        self.ground().clearance(point)
    }

    /// See [`Ground::heightfield`].
    pub fn heightfield(&self, region: Region) -> Heightfield {
        self.ground().heightfield(region)
    }

    /// The metres in a unit of the geology's coordinates.
    pub(crate) fn size(&self) -> f64 {
        self.0.grammar.size
    }

    /// The relief, or less where that would dig through a figure's waist, m.
    pub(crate) fn limit(&self) -> f64 {
        min(self.highest(), 0.5 * self.figure().radius_bounds().0)
    }

    pub(crate) fn geology(&self) -> &Geology {
        self.0.geology.get_or_init(|| Geology::new(self.figure(), &self.0.grammar, self.limit()))
    }
}

impl fmt::Debug for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Terrain").field(self.facts()).finish()
    }
}
