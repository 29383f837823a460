//! The galaxy from the eye's place.
//!
//! A *plate* is the glow in the camera's own picture, and is marched again whenever the camera turns or
//! travels. While the eye stays within a system, a *dome* of the whole sky is marched a strip at a time.
//! Once that is whole, a frame costs one texture read for each pixel.

use bytemuck::{Pod, Zeroable};
use farpoint_math::portable::{hypot, max, min, pow};
use farpoint_math::units::PARSEC;
use farpoint_math::{Vec3, vec3};
use farpoint_space::UniverseVector;
use farpoint_view::Scene;
use wgpu::TextureViewDimension::{Cube, D2, D3};

use super::chart::{Chart, INSIDE_LEVEL};
use super::{Budget, fill, module};
use crate::Gpu;
use crate::frame::{FrameGroup, matrix, single, with_w};
use crate::pipeline::{ADD, Binding, Pipeline, bind, layout, texture, uniform_buffer};
use crate::sky::{NOISE_WGSL, SPOT_WGSL, ramp};
use crate::targets::HDR;

/// The luminance of one Sun in each square parsec, cd/m²: the lux of absolute magnitude 4.83 at a parsec.
const SUN_PER_SQUARE_PARSEC: f64 = 2.97e-6;
/// The eye may move this far before the nearest dust shifts by a texel of the dome.
const TOLERANCE: f64 = 0.3;
/// Between these distances from the plane, or beyond the rim, the eye comes out of the disk.
const OUTSIDE: (f64, f64) = (200.0, 2500.0);
const RIM: f64 = 15_000.0;
/// At this distance half of all starlight comes from stars brighter than magnitude 8.
const RESOLVED: f64 = 250.0;
/// Associations of young stars, the clusters in each as in the shader, and how many have glowing gas.
const ASSOCIATIONS: u32 = 3600;
const MEMBERS: u32 = 12;
const NEBULAE: u32 = 1300;
/// Each face of a cube: toward its right, its top and its middle.
const FACES: [[Vec3; 3]; 6] = [
    [vec3(0.0, 0.0, -1.0), Vec3::UP, Vec3::RIGHT],
    [vec3(0.0, 0.0, 1.0), Vec3::UP, vec3(-1.0, 0.0, 0.0)],
    [Vec3::RIGHT, vec3(0.0, 0.0, -1.0), Vec3::UP],
    [Vec3::RIGHT, vec3(0.0, 0.0, 1.0), vec3(0.0, -1.0, 0.0)],
    [Vec3::RIGHT, Vec3::UP, vec3(0.0, 0.0, 1.0)],
    [vec3(-1.0, 0.0, 0.0), Vec3::UP, vec3(0.0, 0.0, -1.0)],
];

#[repr(C)]
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
struct Sight {
    rays: [[f32; 4]; 3],
    eye: [f32; 3],
    texel: f32,
    outside: f32,
    resolved: f32,
    finest: f32,
    _padding: f32,
}

impl Sight {
    fn through(self, rays: [Vec3; 3], texels_per_radian: f64) -> Self {
        let rays = rays.map(|ray| with_w(ray, 0.0));
        Self { rays, texel: (1.0 / texels_per_radian) as f32, ..self }
    }
}

struct Dome {
    faces: wgpu::Texture,
    buffer: wgpu::Buffer,
    /// Where it is seen from, and how many rows of its six faces are drawn.
    eye: Vec3,
    rows: u32,
}

impl Dome {
    fn new(gpu: &Gpu, side: u32) -> Self {
        let faces = texture(gpu, [side, side, 6], 1, HDR, wgpu::TextureUsages::RENDER_ATTACHMENT);
        Self { faces, buffer: uniform_buffer::<Sight>(gpu), eye: Vec3::ZERO, rows: 0 }
    }

    fn is_whole(&self) -> bool {
        self.rows == 6 * self.faces.width()
    }

    fn view(&self, face: Option<u32>) -> wgpu::TextureView {
        self.faces.create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(if face.is_some() { D2 } else { Cube }),
            base_array_layer: face.unwrap_or(0),
            array_layer_count: face.map(|_| 1),
            ..Default::default()
        })
    }
}

pub(super) struct View {
    layouts: [wgpu::BindGroupLayout; 2],
    march: wgpu::RenderPipeline,
    /// From the plate, and from the dome.
    glows: [wgpu::RenderPipeline; 2],
    clusters: wgpu::RenderPipeline,
    nebulae: wgpu::RenderPipeline,
    sight: wgpu::Buffer,
    showing: wgpu::Buffer,
    plate: wgpu::Texture,
    /// What the plate shows, and from which level of the chart.
    plated: Option<(Sight, u32)>,
    dome: Dome,
    shown: Option<Shown>,
}

struct Shown {
    groups: [wgpu::BindGroup; 2],
    is_domed: bool,
    has_clusters: bool,
}

impl View {
    pub fn new(gpu: &Gpu, frame: &FrameGroup) -> Self {
        let [flat, solid, cube] = [D2, D3, Cube].map(Binding::Texture);
        let layouts = [
            layout(gpu, &[Binding::Uniform, flat, solid, solid]),
            layout(gpu, &[Binding::Uniform, flat, cube]),
        ];
        let groups = [&frame.layout, &layouts[0], &layouts[1]];
        let sight = include_str!("sight.wgsl");
        let march = module(gpu, "galaxy", &[sight, include_str!("march.wgsl")]);
        let show =
            module(gpu, "galaxy", &[NOISE_WGSL, SPOT_WGSL, sight, include_str!("show.wgsl")]);
        let added = |entries| Pipeline::scene(&show, entries, &groups).strips().blended(ADD);
        Self {
            march: Pipeline::flat(&march, ["cover", "march"], &groups[..2], HDR).build(gpu),
            glows: ["from_plate", "from_dome"].map(|entry| added(["cover", entry]).build(gpu)),
            clusters: added(["cluster", "shine"]).build(gpu),
            nebulae: added(["nebula", "glow"]).build(gpu),
            sight: uniform_buffer::<Sight>(gpu),
            showing: uniform_buffer::<[[f32; 4]; 4]>(gpu),
            plate: plate(gpu, [1, 1]),
            plated: None,
            dome: Dome::new(gpu, 1),
            shown: None,
            layouts,
        }
    }

    /// Tells whether there is anything to draw yet.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        frame: &FrameGroup,
        scene: &Scene,
        chart: &mut Chart,
        budget: Budget,
    ) -> bool {
        let eye = scene.eye.location.displacement_from(UniverseVector::ORIGIN) / PARSEC;
        let outside = ramp(hypot(eye.y, max(hypot(eye.x, eye.z) - RIM, 0.0)), OUTSIDE);
        let wanted = if outside > 0.0 { 0 } else { INSIDE_LEVEL };
        let level = chart.refine(encoder, frame, wanted, budget.texels).max(wanted);
        if level > INSIDE_LEVEL {
            return false;
        }
        let sight = Sight {
            eye: single(eye),
            outside: outside as f32,
            resolved: (RESOLVED * pow(10.0, 0.2 * (scene.stars.sky.magnitude - 8.0))) as f32,
            finest: max(f64::from(INSIDE_LEVEL) * (1.0 - outside) - f64::from(level), 0.0) as f32,
            ..Zeroable::zeroed()
        };
        let plane = chart.down_to(level);
        let sources = |sight: &wgpu::Buffer| {
            bind(gpu, &self.layouts[0], &[sight, &plane, &chart.bulge, &chart.wisps])
        };
        let sighted = sources(&self.sight);

        let coarseness = budget.coarseness[usize::from(outside > 0.5)];
        let pixels_per_radian = scene.lens.pixels_per_radian(scene.viewport);
        let sharpness = pixels_per_radian / f64::from(coarseness);
        let wants_dome = outside == 0.0 && f64::from(budget.dome) > 1.5 * sharpness;
        if wants_dome && self.dome.faces.width() != budget.dome {
            self.dome = Dome::new(gpu, budget.dome);
        }
        if wants_dome && eye.distance(self.dome.eye) > TOLERANCE {
            (self.dome.eye, self.dome.rows) = (eye, 0);
        } else if wants_dome && !self.dome.is_whole() {
            let (dome, side) = (&self.dome, budget.dome);
            let (face, row) = (dome.rows / side, dome.rows % side);
            let rows = row..min(side.into(), (row + budget.texels / side).into()) as u32;
            let strip = Sight { eye: single(dome.eye), ..sight }
                .through(FACES[face as usize], 0.5 * f64::from(side));
            gpu.queue.write_buffer(&dome.buffer, 0, bytemuck::bytes_of(&strip));
            let (sources, onto) = (sources(&dome.buffer), dome.view(Some(face)));
            self.dome.rows += rows.len() as u32;
            fill(encoder, frame, &self.march, &sources, &onto, side, rows);
        }
        let is_domed = wants_dome && self.dome.is_whole();

        let pixels = [scene.viewport.width, scene.viewport.height];
        let turn = scene.stars.rotation.inverse() * scene.eye.orientation;
        let [right, up] = pixels.map(|side| 0.5 * f64::from(side) / pixels_per_radian);
        let rays = [Vec3::RIGHT * right, Vec3::UP * up, Vec3::FORWARD].map(|ray| turn * ray);
        let sight = sight.through(rays, sharpness);
        gpu.queue.write_buffer(&self.sight, 0, bytemuck::bytes_of(&sight));
        let size = pixels.map(|side| side.div_ceil(coarseness));
        if [self.plate.width(), self.plate.height()] != size {
            (self.plate, self.plated) = (plate(gpu, size), None);
        }
        let plate = self.plate.create_view(&Default::default());
        if !is_domed && self.plated.replace((sight, level)) != Some((sight, level)) {
            fill(encoder, frame, &self.march, &sighted, &plate, size[0], 0..size[1]);
        }

        let gain = min(SUN_PER_SQUARE_PARSEC * scene.exposure.sky_multiplier, 1e6) as f32;
        let [x, y, z] = matrix(scene.stars.rotation);
        let showing = [x, y, z, [gain, scene.exposure.enhanced.into(), 0.0, 0.0]];
        gpu.queue.write_buffer(&self.showing, 0, bytemuck::bytes_of(&showing));
        let shown = bind(gpu, &self.layouts[1], &[&self.showing, &plate, &self.dome.view(None)]);
        self.shown =
            Some(Shown { groups: [sighted, shown], is_domed, has_clusters: outside > 0.0 });
        true
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        let Some(shown) = &self.shown else { return };
        pass.set_bind_group(1, &shown.groups[0], &[]);
        pass.set_bind_group(2, &shown.groups[1], &[]);
        pass.set_pipeline(&self.glows[usize::from(shown.is_domed)]);
        pass.draw(0..3, 0..1);
        if shown.has_clusters {
            pass.set_pipeline(&self.nebulae);
            pass.draw(0..4, 0..NEBULAE);
            pass.set_pipeline(&self.clusters);
            pass.draw(0..4, 0..ASSOCIATIONS * MEMBERS);
        }
    }
}

fn plate(gpu: &Gpu, [width, height]: [u32; 2]) -> wgpu::Texture {
    texture(gpu, [width, height, 1], 1, HDR, wgpu::TextureUsages::RENDER_ATTACHMENT)
}
