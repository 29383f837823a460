//! Searches of space.

use core::convert::Infallible;
use core::ops::ControlFlow::{self, Break, Continue};

use farpoint_math::portable::{cbrt, min};
use farpoint_math::units::LIGHT_YEAR;
use farpoint_math::{Vec3, vec3};
use farpoint_space::UniverseVector;

use crate::generate::{CELL, Field, STRATA};
use crate::milky_way::{Lifetime, Region};
use crate::place::{LY_PER_PC, in_light_years};
use crate::{Galaxy, GalaxyError, Stub, SystemId, limits};

/// Light-years added to a search, far above the rounding of its coordinates.
const SLACK: f64 = 1e-6;

/// Systems in a cubic parsec around Sol, roughly.
const LOCAL_DENSITY: f64 = 0.07;

/// The centre of a system, as seen from some point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Centre {
    /// The system.
    pub id: SystemId,
    /// Where its star is.
    pub position: UniverseVector,
    /// Metres from the point.
    pub distance: f64,
}

impl Galaxy {
    /// The nearest system centre no farther than `reach` metres from `point`; of equals, the one
    /// with the lowest id. It allocates nothing, and looks no farther than [`limits::REACH`].
    pub fn nearest_centre(&self, point: UniverseVector, reach: f64) -> Option<Centre> {
        let reach =
            Some(reach).filter(|reach| *reach >= 0.0).map(|reach| min(reach, limits::REACH))?;
        let mut radius = min(reach, radius_holding(point, 2.0));
        loop {
            let mut best: Option<Centre> = None;
            let Continue(()) = self.visit(point, radius, |distance, Stub { id, position, .. }| {
                if best.is_none_or(|best| (distance, id) < (best.distance, best.id)) {
                    best = Some(Centre { id, position, distance });
                }
                Continue::<Infallible>(())
            });
            if best.is_some() || radius == reach {
                return best;
            }
            radius = min(reach, radius * 1.6);
        }
    }

    /// The `count` systems nearest to `point`, nearest first. There are fewer only where so many
    /// do not lie within [`limits::REACH`].
    pub fn nearest(&self, point: UniverseVector, count: usize) -> Result<Vec<Stub>, GalaxyError> {
        if count > limits::SYSTEMS {
            return Err(GalaxyError::TooMany);
        }
        let mut radius = radius_holding(point, count as f64 * 1.2 + 4.0);
        loop {
            let mut found = Vec::new();
            let Continue(()) = self.visit(point, radius, |distance, stub| {
                found.push((distance, stub));
                Continue::<Infallible>(())
            });
            if found.len() >= count || radius == limits::REACH {
                return Ok(nearest_first(found).take(count).collect());
            }
            radius = min(limits::REACH, radius * 1.3);
        }
    }

    /// Every system no farther than `radius` metres from `point`, nearest first.
    pub fn within(&self, point: UniverseVector, radius: f64) -> Result<Vec<Stub>, GalaxyError> {
        if !(0.0..=limits::REACH).contains(&radius) {
            return Err(GalaxyError::Radius(radius));
        }
        let mut found = Vec::new();
        let flow = self.visit(point, radius, |distance, stub| {
            found.push((distance, stub));
            if found.len() > limits::SYSTEMS { Break(()) } else { Continue(()) }
        });
        if flow.is_break() { Err(GalaxyError::TooMany) } else { Ok(nearest_first(found).collect()) }
    }

    /// The travel cell that holds a point. These are cubes of 20 light-years, counted from the
    /// galactic centre.
    pub fn travel_cell_of(point: UniverseVector) -> [i32; 3] {
        in_light_years(point).to_array().map(|along| (along / CELL).floor() as i32)
    }

    /// The systems of every level in a travel cell, in order of id.
    pub fn travel_cell(&self, cell: [i32; 3]) -> Vec<Stub> {
        let [x, y, z] = cell.map(|along| (f64::from(along) + 0.5) * CELL * LIGHT_YEAR);
        let mut found = Vec::new();
        if let Ok(middle) = UniverseVector::from_metres(vec3(x, y, z)) {
            let Continue(()) = self.visit(middle, 0.867 * CELL * LIGHT_YEAR, |_, stub| {
                found.extend(Some(stub).filter(|stub| Self::travel_cell_of(stub.position) == cell));
                Continue::<Infallible>(())
            });
        }
        found.sort_unstable_by_key(Stub::id);
        found
    }

    /// Visits every system within `radius` metres of `point`, with its distance.
    fn visit<B>(
        &self,
        point: UniverseVector,
        radius: f64,
        mut visit: impl FnMut(f64, Stub) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (centre, reach): (Vec3, f64) = (in_light_years(point), radius / LIGHT_YEAR + SLACK);
        let mut measure = |stub: Stub| match stub.position.displacement_from(point).length() {
            distance if distance <= radius => visit(distance, stub),
            _ => Continue(()),
        };
        self.catalogue.atlas().visit(centre, reach, |row| measure(self.catalogue.stub_in(row)))?;
        self.authored
            .atlas
            .visit(centre, reach, |row| measure(self.authored.stubs[row].clone()))?;
        (0..STRATA.len()).try_for_each(|row| {
            self.field.visit(row, centre, &[reach; Field::GRADES], &mut |star| {
                let is_wanted =
                    (star.at - centre).length_squared() <= reach * reach && self.admits(&star);
                if is_wanted { measure(star.stub()) } else { Continue(()) }
            })
        })
    }
}

/// A first guess at the metres within which `count` systems lie. It changes no answer.
fn radius_holding(point: UniverseVector, count: f64) -> f64 {
    let mut density = 0.0;
    Region::cube(in_light_years(point), 0.0)
        .each_population(Lifetime::Long, |_, ratio| density += ratio * LOCAL_DENSITY);
    min(cbrt(count / (4.19 * density)) * LY_PER_PC * LIGHT_YEAR, limits::REACH)
}

fn nearest_first(mut found: Vec<(f64, Stub)>) -> impl Iterator<Item = Stub> {
    // Keys are far smaller than stubs to move about.
    found.sort_by_cached_key(|(distance, stub)| (distance.to_bits(), stub.id.to_bits()));
    found.into_iter().map(|(_, stub)| stub)
}
