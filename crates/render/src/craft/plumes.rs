//! The flames of main engines, and the puffs of thrusters.

use bytemuck::{Pod, Zeroable};
use farpoint_math::portable::min;
use farpoint_math::{Quat, Vec3, vec3};
use farpoint_view::{CraftView, Rgb};

use super::hulls::has_hull;
use super::ship::{CLUSTERS, NOZZLE};
use crate::Gpu;
use crate::frame::{self, FrameGroup, quaternion, with_w};
use crate::pipeline::{ADD, Instances, Pipeline, shader};

const FLAME: Rgb = [0.45, 0.62, 1.5];
const PUFF: Rgb = [0.22, 0.23, 0.25];
/// A thruster's mouth, as a share of the main engine's.
const THRUSTER: f64 = 0.12;

/// `Plume` in `plumes.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Plume {
    mouth: [f32; 4],
    turn: [f32; 4],
    light: [f32; 4],
}

pub(super) struct Plumes {
    pipeline: wgpu::RenderPipeline,
    instances: Instances,
}

impl Plumes {
    pub fn new(gpu: &Gpu, frame: &FrameGroup) -> Self {
        let module = shader(gpu, "plumes", &[frame::WGSL, include_str!("plumes.wgsl")]);
        let groups = [&frame.layout];
        let buffers = &[Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<Plume>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4],
        })];
        let mut pipeline =
            Pipeline { buffers, ..Pipeline::scene(&module, ["around", "burn"], &groups) };
        // The far side of its box is drawn, so that the eye can be within it.
        pipeline.primitive.cull_mode = Some(wgpu::Face::Front);
        Self { pipeline: pipeline.blended(ADD).build(gpu), instances: Instances::default() }
    }

    pub fn prepare(&mut self, gpu: &Gpu, crafts: &[&CraftView], glow: f32) {
        let mut plumes = Vec::new();
        for craft in crafts {
            jets(craft, |mouth, way, radius, colour, strength| {
                let [r, g, b] = colour.map(|part| part * glow);
                plumes.push(Plume {
                    mouth: with_w(craft.offset + craft.orientation * mouth, radius),
                    turn: quaternion(craft.orientation * Quat::from_arc(-Vec3::FORWARD, way)),
                    light: [r, g, b, strength as f32],
                });
            });
        }
        self.instances.write(gpu, &plumes);
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        if let Some(count) = self.instances.bind(pass, 0) {
            pass.set_pipeline(&self.pipeline);
            pass.draw(0..36, 0..count);
        }
    }
}

/// Gives `jet` the mouth, direction, radius, colour and strength of each that a craft is firing.
fn jets(craft: &CraftView, mut jet: impl FnMut(Vec3, Vec3, f64, Rgb, f64)) {
    let (half, controls) = (craft.collider.half_extents, craft.controls);
    let (tail, radius, cluster) = match has_hull(craft) {
        true => (half.z, 0.6 * min(half.x, half.y), vec3(half.x, half.y, -0.5 * half.z)),
        false => {
            let cluster = vec3(CLUSTERS.1, CLUSTERS.1, CLUSTERS.0);
            (NOZZLE.0 * craft.radius, NOZZLE.1 * craft.radius, cluster * craft.radius)
        }
    };
    if controls.throttle > 0.0 {
        jet(vec3(0.0, 0.0, tail), -Vec3::FORWARD, radius, FLAME, controls.throttle);
    }
    for out in [Vec3::RIGHT, Vec3::UP, -Vec3::RIGHT, -Vec3::UP] {
        let mouth = (out - Vec3::FORWARD).component_mul(cluster);
        let push = controls.translation + controls.rotation.cross(mouth.normalize());
        // A cluster fires along the hull, and never into it or away from it.
        let push = push - out * push.dot(out);
        if let Some(way) = push.try_normalize().filter(|_| push.length() > 0.05) {
            jet(mouth, -way, THRUSTER * radius, PUFF, min(push.length(), 1.0));
        }
    }
}
