//! All that is a line or a dot: traces, projectiles and far craft.

use bytemuck::{Pod, Zeroable};
use farpoint_math::Vec3;
use farpoint_math::portable::{max, min};
use farpoint_sim::EntityId;
use farpoint_view::{CraftView, Rgb, Scene, Trace, TraceKind};

use super::glow;
use crate::Gpu;
use crate::frame::{self, FrameGroup, with_w};
use crate::pipeline::{Instances, OVER, Pipeline, shader};

/// A round is drawn out over this long, whatever the shutter, s.
const TRAIL: f64 = 1.0 / 60.0;
/// Its glow has at least this radius, m, and this brightness.
const TRACER: (f64, f32) = (0.1, 5.0);
const UNOWNED: Rgb = [1.0, 0.55, 0.15];
/// Of a craft that is too small to show its sides.
const ALBEDO: f64 = 0.25;

/// `Streak` in `streaks.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Streak {
    head: [f32; 4],
    tail: [f32; 4],
    colour: [f32; 4],
}

impl Streak {
    fn glow(head: Vec3, tail: Vec3, radius: f64, [r, g, b]: Rgb) -> Self {
        Self { head: with_w(head, radius), tail: with_w(tail, 0.0), colour: [r, g, b, 0.0] }
    }
}

pub(super) struct Streaks {
    pipeline: wgpu::RenderPipeline,
    listed: Vec<Streak>,
    instances: Instances,
}

impl Streaks {
    pub fn new(gpu: &Gpu, frame: &FrameGroup) -> Self {
        let module = shader(gpu, "streaks", &[frame::WGSL, include_str!("streaks.wgsl")]);
        let groups = [&frame.layout];
        let buffers = &[Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<Streak>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4],
        })];
        let pipeline =
            Pipeline { buffers, ..Pipeline::scene(&module, ["streak", "stroke"], &groups) };
        let pipeline = pipeline.strips().blended(OVER).build(gpu);
        Self { pipeline, listed: Vec::new(), instances: Instances::default() }
    }

    /// `far` are the craft that get no hull.
    pub fn prepare(&mut self, gpu: &Gpu, scene: &Scene, far: &[&CraftView]) {
        self.listed.clear();
        scene.traces.iter().rev().for_each(|trace| self.add_trace(trace));
        self.listed.extend(far.iter().map(|craft| speck(scene, craft)));
        self.add_rounds(scene);
        self.instances.write(gpu, &self.listed);
    }

    /// An orbit is faintest just ahead of its owner, and so shows which way that goes.
    fn add_trace(&mut self, trace: &Trace) {
        let ([r, g, b], width, [first, last]) = match trace.kind {
            TraceKind::Burn => ([1.0, 0.36, 0.05], 3.0, [1.0, 1.0]),
            TraceKind::Coast => ([0.1, 0.42, 1.0], 1.8, [1.0, 1.0]),
            TraceKind::CraftOrbit => ([0.12, 0.7, 0.4], 1.3, [0.8, 0.25]),
            _ => ([0.2, 0.3, 0.5], 1.2, [0.12, 0.7]),
        };
        let legs = || trace.offsets.windows(2).map(|ends| (ends[0], ends[1]));
        let (whole, mut gone) = (legs().map(|(from, to)| from.distance(to)).sum::<f64>(), 0.0);
        self.listed.extend(legs().map(|(from, to)| {
            gone += from.distance(to);
            let opacity = trace.opacity * (first + (last - first) * (gone / whole) as f32);
            let colour = [r, g, b, 1.0].map(|part| part * opacity);
            Streak { head: with_w(to, 0.0), tail: with_w(from, width), colour }
        }));
    }

    fn add_rounds(&mut self, scene: &Scene) {
        let brightness = TRACER.1 * glow(scene);
        let colour_of = |owner: Option<EntityId>| {
            let at = owner.and_then(|id| scene.crafts.binary_search_by_key(&id, |it| it.id).ok());
            at.map_or(UNOWNED, |at| scene.crafts[at].colour).map(|part| (part + 0.06) * brightness)
        };
        // A salvo's rounds are neighbours.
        for salvo in scene.projectiles.chunk_by(|a, b| a.owner == b.owner) {
            let colour = colour_of(salvo[0].owner);
            self.listed.extend(salvo.iter().map(|round| {
                let tail = round.offset - round.velocity * TRAIL;
                Streak::glow(round.offset, tail, max(round.radius, TRACER.0), colour)
            }));
        }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        if let Some(count) = self.instances.bind(pass, 0) {
            pass.set_pipeline(&self.pipeline);
            pass.draw(0..4, 0..count);
        }
    }
}

/// A far craft's sunlit side, and its engine.
fn speck(scene: &Scene, craft: &CraftView) -> Streak {
    let lit = craft.light.map_or(0.0, |light| {
        let phase = 0.6 - 0.4 * light.direction.dot(craft.offset.normalize());
        min(ALBEDO * phase * light.illuminance * scene.exposure.multiplier / 3.0, 100.0)
    });
    let flame = craft.controls.throttle as f32 * glow(scene);
    let colour = [0.7, 0.9, 1.6].map(|part| lit as f32 + part * flame);
    Streak::glow(craft.offset, craft.offset, craft.radius, colour)
}
