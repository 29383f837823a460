//! What every pass shares: `frame.wgsl` and its bind group.

use bytemuck::{Pod, Zeroable};
use farpoint_math::{Quat, Vec3};
use farpoint_space::Date;
use farpoint_view::Scene;

use crate::Gpu;
use crate::pipeline::{Binding, bind, layout, uniform_buffer};

pub(crate) const WGSL: &str = concat!(include_str!("frame.wgsl"), include_str!("turn.wgsl"));

/// The near plane, m.
pub(crate) const NEAR: f32 = 0.05;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Uniform {
    eye_axes: [[f32; 4]; 3],
    size: [f32; 2],
    focal: [f32; 2],
    near: f32,
    pixels_per_radian: f32,
    pixel_ratio: f32,
    seconds: f32,
}

/// Group 0.
pub(crate) struct FrameGroup {
    pub layout: wgpu::BindGroupLayout,
    pub group: wgpu::BindGroup,
    buffer: wgpu::Buffer,
}

impl FrameGroup {
    pub fn new(gpu: &Gpu) -> Self {
        let sampler = |mode, anisotropy_clamp| {
            gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: mode,
                address_mode_v: mode,
                address_mode_w: mode,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                anisotropy_clamp,
                ..Default::default()
            })
        };
        let clamped = sampler(wgpu::AddressMode::ClampToEdge, 1);
        let repeated = sampler(wgpu::AddressMode::Repeat, if gpu.is_software() { 1 } else { 8 });
        let buffer = uniform_buffer::<Uniform>(gpu);
        let layout = layout(gpu, &[Binding::Uniform, Binding::Sampler, Binding::Sampler]);
        let group = bind(gpu, &layout, &[&buffer, &clamped, &repeated]);
        Self { layout, group, buffer }
    }

    pub fn prepare(&self, gpu: &Gpu, scene: &Scene) {
        let size = [scene.viewport.width, scene.viewport.height].map(|pixels| pixels as f32);
        let pixels_per_radian = scene.lens.pixels_per_radian(scene.viewport) as f32;
        let uniform = Uniform {
            eye_axes: matrix(scene.eye.orientation),
            size,
            focal: size.map(|pixels| 2.0 * pixels_per_radian / pixels),
            near: NEAR,
            pixels_per_radian,
            pixel_ratio: scene.viewport.pixel_ratio,
            seconds: scene.date.seconds_since(Date::J2000).rem_euclid(4096.0) as f32,
        };
        gpu.queue.write_buffer(&self.buffer, 0, bytemuck::bytes_of(&uniform));
    }
}

/// A `vec3f`.
pub(crate) fn single(vector: Vec3) -> [f32; 3] {
    vector.to_array().map(|part| part as f32)
}

/// A `vec4f`.
pub(crate) fn with_w(vector: Vec3, w: f64) -> [f32; 4] {
    [vector.x, vector.y, vector.z, w].map(|part| part as f32)
}

/// A `vec4f` for `turned`.
pub(crate) fn quaternion(rotation: Quat) -> [f32; 4] {
    [rotation.x, rotation.y, rotation.z, rotation.w].map(|part| part as f32)
}

/// A `mat3x3f`.
pub(crate) fn matrix(rotation: Quat) -> [[f32; 4]; 3] {
    [Vec3::RIGHT, Vec3::UP, -Vec3::FORWARD].map(|axis| with_w(rotation * axis, 0.0))
}
