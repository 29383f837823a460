//! Depth of field, as a thin lens gives it.

use farpoint_math::portable::{max, min};
use farpoint_view::{BodyView, Lens, Scene, Tier};

use super::{PICTURE, apply, filter};
use crate::Gpu;
use crate::frame::{FrameGroup, NEAR};
use crate::pipeline::{Binding, Pipeline, bind, layout, texture, uniform_buffer};
use crate::targets::{HDR, Targets};

/// The largest radius of a blur circle, as a share of the picture's height.
const WIDEST: f64 = 0.03;
/// Wide circles are gathered from smaller copies of the picture.
const LEVELS: u32 = 4;
/// On a slope, the nearest ground is no nearer than this share of the height above it.
const SLOPE_ALLOWANCE: f64 = 0.7;

pub(super) struct Focus {
    scene_layout: wgpu::BindGroupLayout,
    layout: wgpu::BindGroupLayout,
    circles: wgpu::RenderPipeline,
    halve: wgpu::RenderPipeline,
    gather: wgpu::RenderPipeline,
    uniform: wgpu::Buffer,
    stages: Option<Stages>,
}

struct Stages {
    size: [u32; 2],
    /// Light, with the circle's radius in alpha.
    levels: Vec<(wgpu::TextureView, wgpu::BindGroup)>,
    all_levels: wgpu::BindGroup,
    blurred: wgpu::TextureView,
}

/// The radius in pixels of the circle that a point spreads over is `at_infinity - per_dioptre / depth`.
/// It is negative in front of the plane of focus.
#[derive(Clone, Copy)]
struct Circle {
    at_infinity: f64,
    per_dioptre: f64,
}

impl Circle {
    fn of(lens: &Lens, height: u32) -> Self {
        let focal_length = lens.focal_length * lens.zoom;
        let power = 1.0 / max(lens.focus, 2.0 * focal_length);
        let diameter = focal_length * focal_length / (lens.f_number * (1.0 - focal_length * power));
        let per_dioptre = 0.5 * diameter * f64::from(height) / Lens::GAUGE;
        Self { at_infinity: per_dioptre * power, per_dioptre }
    }

    /// The largest radius of anything from `nearest` metres outward.
    fn widest(self, nearest: f64) -> f64 {
        max(self.at_infinity, self.per_dioptre / nearest - self.at_infinity)
    }
}

impl Focus {
    pub fn new(gpu: &Gpu, frame: &FrameGroup) -> Self {
        let depth = Binding::Other(wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Depth,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: true,
        });
        let scene_layout = layout(gpu, &[PICTURE, Binding::Uniform, depth]);
        let layout = layout(gpu, &[PICTURE, Binding::Uniform]);
        let module = filter(gpu, "focus", include_str!("focus.wgsl"));
        let pipeline = |entry, own| {
            Pipeline::flat(&module, ["cover", entry], &[&frame.layout, own], HDR).build(gpu)
        };
        Self {
            circles: pipeline("circles", &scene_layout),
            halve: pipeline("halve", &layout),
            gather: pipeline("gather", &layout),
            uniform: uniform_buffer::<[f32; 4]>(gpu),
            stages: None,
            scene_layout,
            layout,
        }
    }

    /// The scene's light as the lens blurs it, unless no circle can be as wide as a pixel.
    pub fn blur(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        frame: &FrameGroup,
        scene: &Scene,
        targets: &Targets,
    ) -> Option<&wgpu::TextureView> {
        let circle = Circle::of(&scene.lens, scene.viewport.height);
        let widest = circle.widest(nearest(scene, circle));
        if !widest.is_finite() || widest < 0.5 {
            return None;
        }
        let widest = min(widest, WIDEST * f64::from(scene.viewport.height));
        let per_depth = circle.per_dioptre / f64::from(NEAR);
        let uniform = [circle.at_infinity, per_depth, widest, 0.0].map(|part| part as f32);
        gpu.queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&uniform));

        let kept = self.stages.take().filter(|stages| stages.size == targets.size);
        let stages = kept.unwrap_or_else(|| self.stages_of(gpu, targets.size));
        let sharp = bind(gpu, &self.scene_layout, &[&targets.light, &self.uniform, &targets.depth]);
        apply(encoder, frame, &self.circles, &sharp, &stages.levels[0].0);
        for pair in stages.levels.windows(2) {
            apply(encoder, frame, &self.halve, &pair[0].1, &pair[1].0);
        }
        apply(encoder, frame, &self.gather, &stages.all_levels, &stages.blurred);
        Some(&self.stages.insert(stages).blurred)
    }

    fn stages_of(&self, gpu: &Gpu, size @ [width, height]: [u32; 2]) -> Stages {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
        let target = |levels| texture(gpu, [width, height, 1], levels, HDR, usage);
        let source = |view: &wgpu::TextureView| bind(gpu, &self.layout, &[view, &self.uniform]);
        let circles = target(LEVELS.min(width.max(height).ilog2() + 1));
        let level = |base_mip_level| {
            let view = circles.create_view(&wgpu::TextureViewDescriptor {
                base_mip_level,
                mip_level_count: Some(1),
                ..Default::default()
            });
            let source = source(&view);
            (view, source)
        };
        Stages {
            size,
            levels: (0..circles.mip_level_count()).map(level).collect(),
            all_levels: source(&circles.create_view(&Default::default())),
            blurred: target(1).create_view(&Default::default()),
        }
    }
}

/// Metres within which the scene has no surface.
fn nearest(scene: &Scene, circle: Circle) -> f64 {
    let to_ground = |view: &BodyView| {
        let body = scene.universe.get(view.id)?;
        let over_peaks = view.eye.length() - view.radius - body.peak_relief();
        // The terrain is asked only when the answer could matter.
        let terrain = (over_peaks < 2.0 * circle.per_dioptre).then(|| body.terrain()).flatten();
        Some(terrain.map_or(over_peaks, |terrain| {
            let ground = view.edits.as_ref().map_or(terrain.ground(), |edits| terrain.with(edits));
            SLOPE_ALLOWANCE * ground.clearance(view.eye)
        }))
    };
    let bodies = scene.bodies.iter().filter(|body| body.tier == Tier::Surface);
    let crafts = scene.crafts.iter().map(|craft| craft.offset.length() - craft.radius);
    max(bodies.filter_map(to_ground).chain(crafts).fold(f64::MAX, min), f64::from(NEAR))
}
