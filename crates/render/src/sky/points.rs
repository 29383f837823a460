//! Stars and bodies that are points of light.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use farpoint_galaxy::{Sky, SkyStar, SystemId};
use farpoint_math::Vec3;
use farpoint_math::portable::{exp, ln, max, min, pow};
use farpoint_math::units::PARSEC;
use farpoint_view::{BodyView, Rgb, Scene, Tier, colour_of};

use super::{SPOT_WGSL, Sun, ramp};
use crate::Gpu;
use crate::frame::{self, FrameGroup, matrix, single};
use crate::pipeline::{ADD, Binding, Instances, Pipeline, bind, layout, shader, uniform_buffer};

/// The light of a star of visual magnitude 0, lux.
const MAGNITUDE_ZERO: f64 = 2.54e-6;
/// Past this flux, as a share of the square of the picture's height, the sky's extra exposure gives way.
/// Without that a nearby moonlet would light the whole picture.
const KNEE: f64 = 4e-5;
/// Past the knee, the extra flux grows by the power of one less this.
const YIELD: f64 = 0.8;
/// Between these radii, in pixels, a body's disc takes over from the point that the extra exposure makes.
const HANDOVER: (f64, f64) = (0.15, 2.0);
/// A point that could not sum to this is not drawn. It is four times the shader's `UNSEEN`, in a core.
const FAINTEST: f64 = 3e-4;

/// Turns lux into flux: the sum of the values that a point gives to pixels.
#[derive(Clone, Copy)]
pub(crate) struct Photometer {
    /// At the scene's exposure, and at the sky's.
    pub plain: f64,
    pub sky: f64,
    knee: f64,
}

impl Photometer {
    pub fn of(scene: &Scene) -> Self {
        let pixels = scene.lens.pixels_per_radian(scene.viewport);
        let height = f64::from(scene.viewport.height);
        let plain = scene.exposure.multiplier * pixels * pixels;
        Self { plain, sky: max(scene.point_gain(), plain), knee: KNEE * height * height }
    }

    /// What the sky's exposure adds to a point's flux.
    pub fn extra(self, lux: f64) -> f64 {
        let extra = lux * (self.sky - self.plain);
        extra * pow(1.0 + extra / self.knee, -YIELD)
    }

    /// The same for something with a radius in pixels, which loses it as it grows into a disc.
    pub fn extra_for(self, lux: f64, radius: f64) -> f64 {
        let left = 1.0 - ramp(ln(max(radius, 1e-9)), (ln(HANDOVER.0), ln(HANDOVER.1)));
        self.extra(lux) * left * left * left
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Point {
    position: [f32; 3],
    light: Rgb,
}

impl Point {
    fn new(position: Vec3, colour: Rgb, strength: f64) -> Self {
        let light = colour.map(|part| part * min(strength, 1e30) as f32);
        Self { position: single(position), light }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Uniform {
    axes: [[f32; 4]; 3],
    shift: [f32; 3],
    to_flux: f32,
    plain_share: f32,
    knee: f32,
    home: u32,
    _padding: u32,
}

pub(super) struct Points {
    star_pipeline: wgpu::RenderPipeline,
    body_pipeline: wgpu::RenderPipeline,
    uniform: wgpu::Buffer,
    group: wgpu::BindGroup,
    /// What `stars` was filled from.
    listed: Option<Arc<Sky>>,
    stars: Instances,
    /// The eye's system, and its place in the list.
    home: Option<(Option<SystemId>, u32)>,
    /// How many stars, from the brightest, could be seen.
    visible: u32,
    bodies: Instances,
}

impl Points {
    pub fn new(gpu: &Gpu, frame: &FrameGroup) -> Self {
        let constants = format!("const YIELD = {YIELD:?};");
        let sources = [frame::WGSL, SPOT_WGSL, &constants, include_str!("points.wgsl")];
        let module = shader(gpu, "points", &sources);
        let layout = layout(gpu, &[Binding::Uniform]);
        let groups = [&frame.layout, &layout];
        let buffers = &[Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<Point>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3],
        })];
        let pipeline = |entry| {
            let pipeline = Pipeline::scene(&module, [entry, "shine"], &groups);
            Pipeline { buffers, ..pipeline }.strips().blended(ADD).build(gpu)
        };
        let uniform = uniform_buffer::<Uniform>(gpu);
        Self {
            star_pipeline: pipeline("star"),
            body_pipeline: pipeline("body"),
            group: bind(gpu, &layout, &[&uniform]),
            uniform,
            listed: None,
            stars: Instances::default(),
            home: None,
            visible: 0,
            bodies: Instances::default(),
        }
    }

    pub fn prepare(&mut self, gpu: &Gpu, scene: &Scene) {
        let meter = Photometer::of(scene);
        self.prepare_stars(gpu, scene, meter);
        let suns = Sun::all(scene).map(|sun| Point::new(sun.direction, sun.colour, sun.point));
        let lit = scene.bodies.iter().filter(|body| body.light.is_some());
        let points: Vec<_> =
            lit.filter_map(|body| point_of(scene, meter, body)).chain(suns).collect();
        self.bodies.write(gpu, &points);
    }

    fn prepare_stars(&mut self, gpu: &Gpu, scene: &Scene, meter: Photometer) {
        let field = &scene.stars;
        let stars = &field.sky.stars;
        // A margin of two magnitudes lets in the stars that the eye has since moved toward.
        let faintest = -2.5 * ln(FAINTEST / (MAGNITUDE_ZERO * meter.sky)) / ln(10.0) + 2.0;
        self.visible = stars.partition_point(|star| star.magnitude < faintest) as u32;
        if self.visible == 0 {
            return;
        }
        if !self.listed.as_ref().is_some_and(|listed| Arc::ptr_eq(listed, &field.sky)) {
            self.stars.write(gpu, &listed(stars));
            (self.listed, self.home) = (Some(Arc::clone(&field.sky)), None);
        }
        let known = self.home.filter(|(system, _)| *system == field.home);
        let (_, home) = *self.home.insert(known.unwrap_or_else(|| {
            let place = stars.iter().position(|star| Some(star.id) == field.home);
            (field.home, place.map_or(u32::MAX, |place| place as u32))
        }));
        let uniform = Uniform {
            axes: matrix(field.rotation),
            shift: single(field.shift / PARSEC),
            to_flux: min(meter.sky, 1e25) as f32,
            plain_share: (meter.plain / meter.sky) as f32,
            knee: meter.knee as f32,
            home,
            _padding: 0,
        };
        gpu.queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&uniform));
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_bind_group(1, &self.group, &[]);
        if self.visible > 0 && self.stars.bind(pass, 0).is_some() {
            pass.set_pipeline(&self.star_pipeline);
            pass.draw(0..4, 0..self.visible);
        }
        if let Some(count) = self.bodies.bind(pass, 0) {
            pass.set_pipeline(&self.body_pipeline);
            pass.draw(0..4, 0..count);
        }
    }
}

/// Each star's place in parsecs, and its light from a parsec away.
fn listed(stars: &[SkyStar]) -> Vec<Point> {
    /// Colours are looked up by steps of this many reciprocal megakelvins, which the eye cannot tell apart.
    const STEP: f64 = 4.0;
    let colours: [Rgb; 256] =
        std::array::from_fn(|step| colour_of(1e6 / (STEP * (step as f64 + 0.5))));
    let per_magnitude = -0.4 * ln(10.0);
    let point = |star: &SkyStar| {
        let position = star.offset / PARSEC;
        let lux = MAGNITUDE_ZERO * exp(per_magnitude * star.magnitude);
        let colour = colours[((1e6 / (STEP * star.temperature)) as usize).min(colours.len() - 1)];
        Point::new(position, colour, lux * position.length_squared())
    };
    stars.iter().map(point).collect()
}

/// All of a body's light if it has no disc, and otherwise what the sky's exposure still adds.
fn point_of(scene: &Scene, meter: Photometer, body: &BodyView) -> Option<Point> {
    let radius = body.radius / body.offset.length() * scene.lens.pixels_per_radian(scene.viewport);
    let plain = if body.tier == Tier::Point { body.illuminance * meter.plain } else { 0.0 };
    let flux = plain + meter.extra_for(body.illuminance, radius);
    let direction = body.offset.try_normalize().filter(|_| flux > FAINTEST)?;
    Some(Point::new(direction, body.colour, flux))
}
