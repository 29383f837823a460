//! The depth maps that shadows are drawn into and read from.

use farpoint_math::{Quat, Vec3};

use crate::Gpu;
use crate::frame::with_w;
use crate::pipeline::{Binding, Pipeline, bind, layout, texture, uniform_buffer};

/// The first maps are each around one craft, and the rest are the ground's cascades.
pub(super) const CRAFT_MAPS: usize = 2;
pub(super) const CASCADES: usize = 8;
pub(super) const MAPS: usize = CRAFT_MAPS + CASCADES;
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth16Unorm;

/// The box that a map covers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Volume {
    /// Across the map, down it, and away from the star.
    pub axes: [Vec3; 3],
    /// Along each axis, m.
    pub low: [f64; 3],
    pub size: [f64; 3],
}

impl Volume {
    /// The same box for points that are measured from `origin` and then turned.
    pub fn seen_from(self, origin: Vec3, turn: Quat) -> Self {
        let low = [0, 1, 2].map(|axis| self.low[axis] - self.axes[axis].dot(origin));
        Self { axes: self.axes.map(|axis| turn * axis), low, ..self }
    }

    fn rows(self) -> [[f32; 4]; 3] {
        [0, 1, 2].map(|at| with_w(self.axes[at] / self.size[at], -self.low[at] / self.size[at]))
    }
}

struct Layer {
    view: wgpu::TextureView,
    buffer: wgpu::Buffer,
    group: wgpu::BindGroup,
}

pub(crate) struct ShadowMaps {
    /// Group 2, for `ground::SHADOW_WGSL`.
    pub layout: wgpu::BindGroupLayout,
    pub group: wgpu::BindGroup,
    /// Group 0 of a shadow pass, for `ground::CASTER_WGSL`.
    pub caster_layout: wgpu::BindGroupLayout,
    /// Texels each way.
    pub(super) side: u32,
    buffer: wgpu::Buffer,
    layers: [Layer; MAPS],
}

impl ShadowMaps {
    pub(in crate::ground) fn new(gpu: &Gpu, side: u32) -> Self {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
        let depths = texture(gpu, [side, side, MAPS as u32], 1, FORMAT, usage);
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::LessEqual),
            ..Default::default()
        });
        let caster_layout = layout(gpu, &[Binding::Uniform]);
        let layers = core::array::from_fn(|layer| {
            let view = depths.create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(wgpu::TextureViewDimension::D2),
                base_array_layer: layer as u32,
                array_layer_count: Some(1),
                ..Default::default()
            });
            let buffer = uniform_buffer::<[[f32; 4]; 3]>(gpu);
            Layer { view, group: bind(gpu, &caster_layout, &[&buffer]), buffer }
        });
        let bindings = [
            Binding::Uniform,
            Binding::Other(wgpu::BindingType::Texture {
                sample_type: wgpu::TextureSampleType::Depth,
                view_dimension: wgpu::TextureViewDimension::D2Array,
                multisampled: false,
            }),
            Binding::Other(wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Comparison)),
        ];
        let (layout, buffer) =
            (layout(gpu, &bindings), uniform_buffer::<[[[f32; 4]; 4]; MAPS]>(gpu));
        let group =
            bind(gpu, &layout, &[&buffer, &depths.create_view(&Default::default()), &sampler]);
        Self { layout, group, caster_layout, side, buffer, layers }
    }

    /// A pipeline for a shadow pass. Its first group is [`Self::caster_layout`].
    pub fn caster<'a>(
        module: &'a wgpu::ShaderModule,
        vertex: &'a str,
        groups: &'a [&'a wgpu::BindGroupLayout],
    ) -> Pipeline<'a> {
        let depth = wgpu::DepthStencilState {
            format: FORMAT,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Less),
            stencil: Default::default(),
            bias: wgpu::DepthBiasState { constant: 2, slope_scale: 1.0, clamp: 0.0 },
        };
        let flat = Pipeline::flat(module, [vertex; 2], groups, FORMAT);
        Pipeline { fragment: None, depth: Some(depth), ..flat }
    }

    /// Clears a map and starts drawing it, with group 0 set.
    pub(super) fn begin<'e>(
        &self,
        gpu: &Gpu,
        encoder: &'e mut wgpu::CommandEncoder,
        map: usize,
        volume: Volume,
    ) -> wgpu::RenderPass<'e> {
        let layer = &self.layers[map];
        gpu.queue.write_buffer(&layer.buffer, 0, bytemuck::bytes_of(&volume.rows()));
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("shadow"),
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &layer.view,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(1.0),
                    store: wgpu::StoreOp::Store,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_bind_group(0, &layer.group, &[]);
        pass
    }

    /// Says where each map lies among this frame's offsets.
    pub(super) fn place(&self, gpu: &Gpu, volumes: [Option<Volume>; MAPS]) {
        let uniform = volumes.map(|volume| {
            volume.map_or([[0.0; 4]; 4], |volume| {
                let [across, down, depth] = volume.rows();
                let [width, height, _] = volume.size.map(|size| size as f32 / self.side as f32);
                [across, down, depth, [width, height, 0.0, 0.0]]
            })
        });
        gpu.queue.write_buffer(&self.buffer, 0, bytemuck::bytes_of(&uniform));
    }
}
