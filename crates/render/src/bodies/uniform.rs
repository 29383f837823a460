//! One body's figures for a frame: `Body` in `body.wgsl`.

use core::f64::consts::FRAC_PI_2;

use bytemuck::{Pod, Zeroable};
use farpoint_math::Vec3;
use farpoint_math::portable::{asin, atan2, hypot, max, min, tan};
use farpoint_space::Date;
use farpoint_universe::Body;
use farpoint_view::{BodyView, KeyLight, Rgb, Scene};

use super::optics::{Air, Cover};
use crate::frame::{NEAR, matrix, single, with_w};

/// The luminance of a city's centre seen from above, cd/m².
const CITY: f64 = 2.0;
/// Enhanced exposure shows cities this bright, beside a sunlit white of 1.
const CITY_ENHANCED: f64 = 0.55;
/// The clouds' detail drifts through one of its repeats in about this many seconds.
const DRIFT: [f64; 3] = [30_000.0, 70_000.0, 41_000.0];

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Uniform {
    axes: [[f32; 4]; 3],
    eye: [f32; 3],
    radius: f32,
    sun: [f32; 3],
    sun_radius: f32,
    light: Rgb,
    core: f32,
    shine_from: [f32; 3],
    cover: u32,
    shine: Rgb,
    cloud_height: f32,
    semi_axes: [f32; 3],
    polar: f32,
    albedo: Rgb,
    cities: f32,
    drift: [f32; 3],
    occluder_count: u32,
    rings: [f32; 2],
    far_depth: f32,
    ringshine: f32,
    bounds: [f32; 4],
    ring_bounds: [f32; 4],
    occluders: [[f32; 4]; 4],
    air: Air,
}

impl Uniform {
    /// Empty space, where no light falls and nothing casts a shadow.
    pub fn nowhere() -> Self {
        let axes = matrix(Default::default());
        Self { axes, radius: 1.0, core: 1e-9, polar: 1.0, ..Self::zeroed() }
    }

    /// The figures that never change.
    pub fn of(body: &Body, air: Option<Air>, cover: Cover, albedo: Rgb, has_cities: bool) -> Self {
        let (radius, rings) = (body.radius(), body.facts().rings);
        // Round ground is a sphere, whatever the body's flattening, since that is what craft touch.
        let is_sphere = body.is_solid() && body.figure().is_none();
        let semi_axes = if is_sphere { Vec3::ONE } else { body.semi_axes() / radius };
        Self {
            radius: radius as f32,
            core: body.terrain().map_or(1.0, |ground| ground.inner_radius() / radius) as f32,
            cover: cover as u32,
            cloud_height: air.map_or(0.0, |air| air.cloud_height(cover)),
            semi_axes: single(semi_axes),
            polar: if body.is_solid() { 1.0 } else { semi_axes.y as f32 },
            albedo,
            cities: has_cities.into(),
            rings: rings.map_or([0.0; 2], |rings| {
                [rings.inner, rings.outer].map(|at| (at / radius) as f32)
            }),
            ringshine: rings.map_or(0.0, |rings| 0.12 * rings.opacity as f32),
            air: air.unwrap_or(Air::zeroed()),
            ..Self::zeroed()
        }
    }

    /// The same, with where the eye and the light are now.
    pub fn seen(mut self, scene: &Scene, view: &BodyView) -> Self {
        let (to_body, exposure) = (view.orientation.inverse(), &scene.exposure);
        let lit = |light: Option<KeyLight>| {
            light.map_or(([0.0, 1.0, 0.0], [0.0; 3]), |light| {
                let power = min(light.illuminance * exposure.multiplier * view.gain, 1e12) as f32;
                (single(to_body * light.direction), light.colour.map(|part| part * power))
            })
        };
        (self.axes, self.eye) = (matrix(view.orientation), single(view.eye / view.radius));
        ((self.sun, self.light), (self.shine_from, self.shine)) =
            (lit(view.light), lit(view.shine));
        self.sun_radius = view.light.map_or(0.0, |light| light.angular_radius as f32).max(1e-6);
        self.ringshine *= self.sun[1].abs();
        self.cities *=
            max(CITY * exposure.multiplier, min(CITY * exposure.sky_multiplier, CITY_ENHANCED))
                as f32;
        let seconds = scene.date.seconds_since(Date::J2000);
        self.drift = DRIFT.map(|period| (seconds / period).rem_euclid(1.0) as f32);

        for (slot, occluder) in self.occluders.iter_mut().zip(&view.occluders) {
            let radius = if occluder.has_air { -occluder.radius } else { occluder.radius };
            *slot = with_w(to_body * occluder.position / view.radius, radius / view.radius);
            self.occluder_count += 1;
        }

        let centre = scene.eye.orientation.inverse() * view.offset;
        let top = view.radius * (1.0 + f64::from(self.air.depth));
        self.bounds = bounds(scene, centre, top);
        self.ring_bounds = bounds(scene, centre, view.radius * f64::from(self.rings[1]));
        // No ground is further than a peak as high as the air, seen over the core's horizon.
        let core = view.radius * f64::from(self.core);
        let tangent = |from: f64| max(from * from - core * core, 0.0).sqrt();
        let far = min(tangent(centre.length()) + tangent(top), top - centre.z);
        self.far_depth = (NEAR / far.clamp(1.0, 1e30) as f32).min(1.0);
        self
    }

    pub fn shows_globe(&self) -> bool {
        self.bounds[0] < self.bounds[2] && self.bounds[1] < self.bounds[3]
    }

    pub fn shows_air(&self) -> bool {
        self.air.depth > 0.0 && self.shows_globe()
    }

    pub fn shows_rings(&self) -> bool {
        let [left, bottom, right, top] = self.ring_bounds;
        self.rings[1] > 0.0 && left < right && bottom < top
    }
}

/// The rectangle of clip space that holds a sphere given in the eye's axes, with a margin.
fn bounds(scene: &Scene, centre: Vec3, radius: f64) -> [f32; 4] {
    const MARGIN_PIXELS: f64 = 2.0;
    let scale = scene.lens.pixels_per_radian(scene.viewport);
    let edges = |across: f64, pixels: u32| {
        let reach = hypot(across, centre.z);
        if reach <= radius {
            return [-1.0, 1.0];
        }
        let (middle, half) = (atan2(across, -centre.z), asin(radius / reach));
        [-1.0, 1.0].map(|side| {
            let pixel = scale * tan((middle + side * half).clamp(-FRAC_PI_2, FRAC_PI_2));
            (2.0 * (pixel + side * MARGIN_PIXELS) / f64::from(pixels)).clamp(-1.0, 1.0) as f32
        })
    };
    let [left, right] = edges(centre.x, scene.viewport.width);
    let [bottom, top] = edges(centre.y, scene.viewport.height);
    [left, bottom, right, top]
}
