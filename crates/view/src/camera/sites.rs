//! Places worth standing on.

use core::f64::consts::{FRAC_PI_2, PI, TAU};

use farpoint_math::portable::{asin, sin_cos};
use farpoint_math::{Vec3, vec3};
use farpoint_space::BodyFixedDirection as Place;
use farpoint_terrain::{Edits, Ground};
use farpoint_universe::Body;

use super::perch::{compass, direction_of};
use crate::moment::Moment;

/// Places that a survey looks at first.
const SURVEYED: u32 = 4096;
/// A shore is this far from the water, m.
const INLAND: f64 = 12.0;
/// Roughness is the slope over this share of the radius.
const ROUGHNESS_SPAN: f64 = 5e-4;

/// A kind of place that every solid body has, but for the shore.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SurveySite {
    /// The highest ground that a survey finds.
    Summit,
    /// The lowest dry ground.
    Basin,
    /// Land beside a sea.
    Shore,
    /// The steepest ground.
    Rough,
    /// Where three faces of the cube-sphere meet.
    Corner,
    /// The north pole.
    Pole,
}

impl SurveySite {
    /// Every one.
    pub const ALL: &[Self] =
        &[Self::Summit, Self::Basin, Self::Shore, Self::Rough, Self::Corner, Self::Pole];

    /// Its name in text and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Summit => "summit",
            Self::Basin => "basin",
            Self::Shore => "shore",
            Self::Rough => "rough",
            Self::Corner => "corner",
            Self::Pole => "pole",
        }
    }

    pub(crate) fn on(self, body: &Body, moment: &Moment<'_>) -> Option<Place> {
        let ground = moment.ground(body)?;
        let dry = |height: f64| if is_sea(ground, height) { f64::MIN } else { -height };
        Some(match self {
            Self::Summit => best(|places| ground.heights(places)),
            Self::Basin => best(|places| ground.heights(places).into_iter().map(dry).collect()),
            Self::Shore => {
                let equator = |step: u32| Place::from_lat_lon(0.2, TAU * f64::from(step) / 1024.0);
                let ring: Vec<_> = (0..1024).map(equator).collect();
                let mut found = shores(ground, &ring).chain(shores(ground, &spiral()));
                return found.next();
            }
            Self::Rough => {
                let slope = |place: &Place| ground.slope(*place, ROUGHNESS_SPAN * body.radius());
                best(|places| places.iter().map(slope).collect())
            }
            Self::Corner => direction_of(Vec3::ONE),
            Self::Pole => Place::from_lat_lon(FRAC_PI_2, 0.0),
        })
    }
}

impl<'a> Moment<'a> {
    /// A body's ground with all that has been done to it.
    pub fn ground<'b>(&self, body: &'b Body) -> Option<Ground<'b>>
    where
        'a: 'b,
    {
        static NONE: Edits = Edits::new();
        Some(body.terrain()?.with(self.now.edits_of(body.id()).map_or(&NONE, |edits| edits)))
    }
}

pub(super) fn is_sea(ground: Ground<'_>, height: f64) -> bool {
    height <= 0.0 && ground.terrain().has_sea()
}

/// Places spread evenly over a sphere.
fn spiral() -> Vec<Place> {
    let golden_angle = PI * (3.0 - 5_f64.sqrt());
    let place = |n: f64| {
        Place::from_lat_lon(asin((2.0 * n + 1.0) / f64::from(SURVEYED) - 1.0), n * golden_angle)
    };
    (0..SURVEYED).map(f64::from).map(place).collect()
}

/// The place with the highest score: the survey's best, and then uphill from there.
fn best(score: impl Fn(&[Place]) -> Vec<f64>) -> Place {
    let winner = |places: &[Place]| {
        let scored = score(places).into_iter().zip(places);
        *scored.max_by(|a, b| a.0.total_cmp(&b.0)).expect("there are places").1
    };
    let (mut place, mut step) = (winner(&spiral()), 0.04);
    while step > 1e-7 {
        let (east, north) = compass(place);
        let round = (0..16).map(|n| sin_cos(f64::from(n) * TAU / 16.0));
        let round =
            round.map(|(x, y)| direction_of(place.to_vec3() + (east * x + north * y) * step));
        place = winner(&round.chain([place]).collect::<Vec<_>>());
        step *= 0.7;
    }
    place
}

/// The shore between each pair of neighbours of which one is in the sea.
pub(super) fn shores<'a>(
    ground: Ground<'a>,
    places: &[Place],
) -> impl Iterator<Item = Place> + use<'a> {
    let wet: Vec<_> = ground.heights(places).into_iter().map(|h| is_sea(ground, h)).collect();
    let pairs = places.windows(2).zip(wet.windows(2)).filter(|(_, wet)| wet[0] != wet[1]);
    let pairs: Vec<_> =
        pairs.map(|(at, wet)| [at[usize::from(wet[0])], at[usize::from(wet[1])]]).collect();
    pairs.into_iter().map(move |pair| {
        let [mut land, mut sea] = pair.map(Place::to_vec3);
        while land.distance(sea) * ground.terrain().outer_radius() > INLAND {
            let middle = direction_of(land + sea + vec3(0.0, 1e-12, 0.0));
            let end = if is_sea(ground, ground.height(middle)) { &mut sea } else { &mut land };
            *end = middle.to_vec3();
        }
        direction_of(land)
    })
}
