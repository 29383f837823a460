//! Globes, air, clouds and rings.

use std::collections::BTreeMap;

use farpoint_math::Vec3;
use farpoint_universe::BodyId;
use farpoint_view::{KeyLight, Scene};

use crate::Gpu;
use crate::frame::{FrameGroup, matrix, with_w};
use crate::pipeline::{Binding, bind, layout, uniform_buffer};

/// Group 1 and its functions. It follows `frame::WGSL`.
pub(crate) const WGSL: &str = include_str!("body.wgsl");

pub(crate) struct Bodies {
    pub layout: wgpu::BindGroupLayout,
    groups: BTreeMap<BodyId, wgpu::BindGroup>,
    nowhere: wgpu::BindGroup,
}

impl Bodies {
    pub fn new(gpu: &Gpu, _: &FrameGroup) -> Self {
        let layout = layout(gpu, &[Binding::Uniform]);
        let nowhere = bind(gpu, &layout, &[&uniform_buffer::<[[f32; 4]; 8]>(gpu)]);
        Self { layout, groups: BTreeMap::new(), nowhere }
    }

    /// Group 1 for a body. With none, or one too small to see, it has no air and casts no shadow.
    pub fn group(&self, body: Option<BodyId>) -> &wgpu::BindGroup {
        body.and_then(|body| self.groups.get(&body)).unwrap_or(&self.nowhere)
    }

    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        _: &mut wgpu::CommandEncoder,
        _: &FrameGroup,
        scene: &Scene,
        _still: bool,
    ) {
        for body in &scene.bodies {
            let lit = |light: Option<KeyLight>| {
                light.map_or([[0.0; 4]; 2], |light| {
                    let [r, g, b] = light.colour.map(f64::from);
                    let power = light.illuminance * scene.exposure.multiplier * body.gain;
                    [
                        with_w(body.orientation.inverse() * light.direction, light.angular_radius),
                        with_w(Vec3::new(r, g, b) * power, 0.0),
                    ]
                })
            };
            let ([x, y, z], [a, b], [c, d]) =
                (matrix(body.orientation), lit(body.light), lit(body.shine));
            let uniform = [x, y, z, with_w(body.eye / body.radius, body.radius), a, b, c, d];
            let buffer = uniform_buffer::<[[f32; 4]; 8]>(gpu);
            gpu.queue.write_buffer(&buffer, 0, bytemuck::bytes_of(&uniform));
            self.groups.insert(body.id, bind(gpu, &self.layout, &[&buffer]));
        }
    }

    pub fn draw(&self, _: &mut wgpu::RenderPass<'_>, _has_ground: impl Fn(BodyId) -> bool) {}
}
