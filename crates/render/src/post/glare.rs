//! How much of each sun the picture shows, and so how much it dazzles.

use bytemuck::{Pod, Zeroable};
use farpoint_math::portable::max;
use farpoint_view::Scene;

use super::{PICTURE, apply, filter};
use crate::Gpu;
use crate::frame::FrameGroup;
use crate::pipeline::{Binding, Pipeline, bind, layout, texture, uniform_buffer};
use crate::sky::Sun;
use crate::targets::HDR;

/// The most suns that glare at once, as in the shader.
const SUNS: usize = 3;
/// Pixels round a disc that its light may fall on.
const MARGIN: f64 = 3.0;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Probe {
    centre: [f32; 2],
    reach: f32,
    illuminance: f32,
    drawn: f32,
    _padding: [f32; 3],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Uniform {
    probes: [Probe; SUNS],
    count: u32,
    artifacts: f32,
    _padding: [f32; 2],
}

pub(super) struct Glare {
    layout: wgpu::BindGroupLayout,
    pipeline: wgpu::RenderPipeline,
    pub uniform: wgpu::Buffer,
    /// A row for each sun: its strength, then its place.
    pub seen: wgpu::TextureView,
}

impl Glare {
    pub fn new(gpu: &Gpu, frame: &FrameGroup) -> Self {
        let source = concat!(include_str!("suns.wgsl"), include_str!("probe.wgsl"));
        let module = filter(gpu, "glare", source);
        let layout = layout(gpu, &[PICTURE, Binding::Uniform]);
        let pipeline =
            Pipeline::flat(&module, ["cover", "probe"], &[&frame.layout, &layout], HDR).build(gpu);
        let seen =
            texture(gpu, [2, SUNS as u32, 1], 1, HDR, wgpu::TextureUsages::RENDER_ATTACHMENT);
        let seen = seen.create_view(&Default::default());
        Self { layout, pipeline, uniform: uniform_buffer::<Uniform>(gpu), seen }
    }

    pub fn measure(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        frame: &FrameGroup,
        scene: &Scene,
        light: &wgpu::TextureView,
    ) -> &Self {
        let mut probes: Vec<_> = Sun::all(scene).filter_map(|sun| probe(scene, &sun)).collect();
        probes.sort_by(|a, b| b.illuminance.total_cmp(&a.illuminance));
        probes.truncate(SUNS);
        let mut uniform = Uniform {
            count: probes.len() as u32,
            artifacts: scene.flare_artifacts.into(),
            ..Zeroable::zeroed()
        };
        uniform.probes[..probes.len()].copy_from_slice(&probes);
        gpu.queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&uniform));
        if !probes.is_empty() {
            let sources = bind(gpu, &self.layout, &[light, &self.uniform]);
            apply(encoder, frame, &self.pipeline, &sources, &self.seen);
        }
        self
    }
}

/// Where to look for a sun, if it is in the picture.
fn probe(scene: &Scene, sun: &Sun) -> Option<Probe> {
    let seen = scene.eye.orientation.inverse() * sun.direction;
    let cosine = -seen.z;
    let scale = scene.lens.pixels_per_radian(scene.viewport) / cosine;
    let half = [scene.viewport.width, scene.viewport.height].map(|side| 0.5 * f64::from(side));
    let (x, y) = (seen.x * scale, -seen.y * scale);
    // Perspective stretches a disc away from the middle.
    let reach = sun.pixel_radius / (cosine * cosine) + MARGIN;
    (cosine > 0.1 && max(x.abs() - half[0], y.abs() - half[1]) < reach).then(|| Probe {
        centre: [(half[0] + x) as f32, (half[1] + y) as f32],
        reach: reach as f32,
        illuminance: sun.illuminance as f32,
        drawn: (sun.point + sun.disc_flux() / (cosine * cosine * cosine)) as f32,
        _padding: [0.0; 3],
    })
}
