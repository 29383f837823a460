//! The textures that a scene is drawn into.

use wgpu::TextureUsages as Usage;

use crate::Gpu;

pub(crate) const HDR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
pub(crate) const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
/// Samples in a pixel. Every adapter offers four.
pub(crate) const SAMPLES: u32 = 4;

pub(crate) struct Targets {
    pub size: [u32; 2],
    samples: wgpu::TextureView,
    /// With [`SAMPLES`] a pixel.
    pub depth: wgpu::TextureView,
    /// The finished scene, exposed and not yet tone mapped.
    pub light: wgpu::TextureView,
}

impl Targets {
    pub fn new(gpu: &Gpu, [width, height]: [u32; 2]) -> Self {
        let target = |format, sample_count, usage| {
            let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
                label: Some("scene"),
                size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: usage | Usage::RENDER_ATTACHMENT,
                view_formats: &[],
            });
            texture.create_view(&Default::default())
        };
        Self {
            size: [width, height],
            samples: target(HDR, SAMPLES, Usage::empty()),
            depth: target(DEPTH, SAMPLES, Usage::TEXTURE_BINDING),
            light: target(HDR, 1, Usage::TEXTURE_BINDING),
        }
    }

    /// Starts the scene's pass, on black and with nothing near.
    pub fn begin<'e>(&self, encoder: &'e mut wgpu::CommandEncoder) -> wgpu::RenderPass<'e> {
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("scene"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.samples,
                depth_slice: None,
                resolve_target: Some(&self.light),
                ops: wgpu::Operations { store: wgpu::StoreOp::Discard, ..Default::default() },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depth,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(0.0),
                    store: wgpu::StoreOp::Store,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }
}
