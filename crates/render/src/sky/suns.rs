//! The stars of the eye's own system.

use core::f64::consts::PI;

use bytemuck::{Pod, Zeroable};
use farpoint_math::Vec3;
use farpoint_math::portable::{max, min, pow};
use farpoint_view::{BodyView, Rgb, Scene};

use super::points::Photometer;
use super::{NOISE_WGSL, ramp};
use crate::Gpu;
use crate::frame::{self, FrameGroup, quaternion, with_w};
use crate::pipeline::{ADD, Instances, OVER, Pipeline, shader};

/// The mean value of a disc, and the flux of a point, are held to these, so that half floats hold them.
const DISC_CEILING: f64 = 8000.0;
const POINT_CEILING: f64 = 20_000.0;
/// Between these radii, in pixels, a point turns into a disc.
const RESOLVED: (f64, f64) = (0.8, 2.0);
/// As the sine of its radius goes between these, enhanced exposure dims a disc to show its surface.
const FILTERED: (f64, f64) = (0.06, 0.2);
/// The mean value that it is dimmed to.
const FILTERED_VALUE: f64 = 0.75;
/// The corona's luminance at the limb, as a share of the disc's.
const CORONA: f64 = 4e-6;
/// Enhanced exposure lifts the corona by this much, and to this share of a dimmed disc.
const CORONA_LIFT: f64 = 16.0;
const FILTERED_CORONA: f64 = 0.3;
/// The Sun's radius over the width of its granules, and its surface gravity times its radius, m²/s².
const SOLAR_GRANULES: f64 = 500.0;
const SOLAR_POTENTIAL: f64 = 1.9e11;

/// A star as it is to be drawn. Light is exposed.
pub(crate) struct Sun<'a> {
    body: &'a BodyView,
    pub direction: Vec3,
    pub colour: Rgb,
    /// Of its angular radius.
    sine: f64,
    /// Were it in the middle of the picture.
    pub pixel_radius: f64,
    /// The flux of its point.
    pub point: f64,
    /// The mean value of its disc.
    disc: f64,
    /// The corona's value at the limb.
    corona: f64,
    /// Its light, under no ceiling.
    pub illuminance: f64,
}

impl<'a> Sun<'a> {
    pub fn all(scene: &'a Scene) -> impl Iterator<Item = Self> {
        let stars = scene.bodies.iter().filter(|body| body.light.is_none());
        stars.filter_map(|body| Self::of(scene, body))
    }

    fn of(scene: &Scene, body: &'a BodyView) -> Option<Self> {
        let meter = Photometer::of(scene);
        let sine = min(body.radius / body.offset.length(), 0.9995);
        let pixel_radius =
            sine / (1.0 - sine * sine).sqrt() * scene.lens.pixels_per_radian(scene.viewport);
        let exposed = body.illuminance * scene.exposure.multiplier * body.gain;
        let luminance = max(exposed / (PI * sine * sine), 1e-30);

        let is_enhanced = meter.sky > meter.plain;
        let filter = if is_enhanced { ramp(sine, FILTERED) } else { 0.0 };
        let dimming = pow(min(FILTERED_VALUE / luminance, 1.0), filter);
        let dimmed = luminance * dimming;
        let corona = CORONA * dimmed * if is_enhanced { CORONA_LIFT } else { 1.0 };

        let resolved = ramp(pixel_radius, RESOLVED);
        let point =
            body.illuminance * meter.plain + meter.extra_for(body.illuminance, pixel_radius);
        Some(Self {
            body,
            direction: body.offset.try_normalize()?,
            colour: body.colour,
            sine,
            pixel_radius,
            point: (1.0 - resolved) * min(point, POINT_CEILING),
            disc: resolved * min(dimmed, DISC_CEILING),
            corona: resolved * min(max(corona, filter * FILTERED_CORONA * min(dimmed, 1.0)), 24.0),
            illuminance: min(exposed * dimming, 1e20),
        })
    }

    pub fn disc_flux(&self) -> f64 {
        self.disc * PI * self.pixel_radius * self.pixel_radius
    }

    fn instance(&self, scene: &Scene) -> Option<Disc> {
        let star = scene.universe.get(self.body.id)?;
        let temperature = star.light()?.temperature;
        // Granules are a few scale heights wide, so a giant has few and a white dwarf a great many.
        let potential = star.mu() / star.radius() / SOLAR_POTENTIAL * (5772.0 / temperature);
        let [r, g, b] = self.colour;
        Some(Disc {
            toward: with_w(self.direction, self.sine),
            light: [r, g, b, self.disc as f32],
            turn: quaternion(self.body.orientation.inverse()),
            distance: self.body.offset.length() as f32,
            corona: self.corona as f32,
            granules: (SOLAR_GRANULES * potential).clamp(2.5, 4000.0) as f32,
            convection: (1.0 - ramp(temperature, (6500.0, 9000.0))) as f32,
        })
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Disc {
    toward: [f32; 4],
    light: [f32; 4],
    turn: [f32; 4],
    distance: f32,
    corona: f32,
    granules: f32,
    convection: f32,
}

pub(super) struct Suns {
    surface: wgpu::RenderPipeline,
    corona: wgpu::RenderPipeline,
    discs: Instances,
}

impl Suns {
    pub fn new(gpu: &Gpu, frame: &FrameGroup) -> Self {
        let module = shader(gpu, "suns", &[frame::WGSL, NOISE_WGSL, include_str!("suns.wgsl")]);
        let groups = [&frame.layout];
        let buffers = &[Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<Disc>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![
                0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4
            ],
        })];
        let pipeline =
            |entries| Pipeline { buffers, ..Pipeline::scene(&module, entries, &groups) }.strips();
        Self {
            surface: Pipeline { blend: Some(OVER), ..pipeline(["disc", "surface"]) }.build(gpu),
            corona: pipeline(["surroundings", "corona"]).blended(ADD).build(gpu),
            discs: Instances::default(),
        }
    }

    pub fn prepare(&mut self, gpu: &Gpu, scene: &Scene) {
        let resolved = Sun::all(scene).filter(|sun| sun.disc > 0.0);
        self.discs.write(gpu, &resolved.filter_map(|sun| sun.instance(scene)).collect::<Vec<_>>());
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        let Some(count) = self.discs.bind(pass, 0) else { return };
        for pipeline in [&self.corona, &self.surface] {
            pass.set_pipeline(pipeline);
            pass.draw(0..4, 0..count);
        }
    }
}
