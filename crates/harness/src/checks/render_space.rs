//! Checks of what a renderer is handed.

use farpoint_math::{Quat, Vec3, vec3};
use farpoint_space::{FrameTree, UniverseVector};
use farpoint_view::{FloatingOrigin, Placement};

use super::{Definition, Measurement, empty_world};
use crate::Error;

pub(super) const CHECKS: &[Definition] = &[
    Definition {
        name: "render_metre",
        unit: "m",
        claim: "a metre ahead of an eye that walks 20 km, 8.18 kpc out, is a metre in f32 at worst",
        measure: render_metre,
    },
    Definition {
        name: "rebases",
        unit: "m",
        claim: "500 rebases over 2,560 km stay on the 1,024 m grid and leave a landmark where it was",
        measure: rebases,
    },
];

/// Axes that share none with the universe's, so that every part of a position has to round.
fn turned_axes() -> Quat {
    Quat::from_axis_angle(vec3(2.0, 3.0, 6.0) / 7.0, 1.0)
}

fn on_earth() -> Result<UniverseVector, Error> {
    let world = empty_world()?;
    let site = world.universe().parse_frame("sf:earth@0.5,-1.4")?;
    world.universe().locate(Vec3::ZERO, site, world.date()).map_err(Error::new)
}

fn render_metre() -> Result<Measurement, Error> {
    let (start, way) = (on_earth()?, vec3(0.36, 0.48, 0.8));
    let (mut origin, mut worst) = (FloatingOrigin::new(start, turned_axes()), 1.0_f64);
    for step in 0..2000 {
        let eye = start.translate(way * f64::from(10 * step)).map_err(Error::new)?;
        origin.follow(eye, turned_axes());
        let (eye, ahead) = (origin.to_render_space(eye), eye.translate(way).map_err(Error::new)?);
        let ahead = Placement::compress(eye, origin.to_render_space(ahead) - eye, 0.0).position;
        let [eye, ahead] = [eye, ahead].map(|at| at.to_array().map(|part| f64::from(part as f32)));
        let metre = vec3(eye[0], eye[1], eye[2]).distance(vec3(ahead[0], ahead[1], ahead[2]));
        if metre.is_nan() || (metre - 1.0).abs() > (worst - 1.0).abs() {
            worst = metre;
        }
    }
    Ok(Measurement { measured: worst, predicted: 1.0, tolerance: 0.001 })
}

fn rebases() -> Result<Measurement, Error> {
    const REBASES: u32 = 500;
    /// 5,120 m, in parts that positions hold exactly and that are no multiples of the grid.
    const STEP: Vec3 = vec3(1843.25, 2457.625, 4096.125);
    // The way passes from one sector into another.
    let corner = UniverseVector::new(on_earth()?.sector(), Vec3::ZERO).map_err(Error::new)?;
    let landmark = corner.translate(STEP * -250.5).map_err(Error::new)?;

    let (mut origin, mut drift) = (FloatingOrigin::new(landmark, turned_axes()), 0.0);
    for rebase in 1..=REBASES {
        let travelled = STEP * f64::from(rebase);
        let eye = landmark.translate(travelled).map_err(Error::new)?;
        origin.follow(eye, turned_axes());
        if origin.generation() != u64::from(rebase) {
            return Err(Error::new("the origin did not follow the eye"));
        }
        if origin.location().offset().to_array().iter().any(|part| part % 1024.0 != 0.0) {
            return Err(Error::new("the origin left the grid"));
        }
        let seen = origin.to_render_space(eye) - origin.to_render_space(landmark);
        drift += (turned_axes() * seen).distance(travelled);
    }
    Ok(Measurement { measured: drift, predicted: 0.0, tolerance: 1e-6 })
}
