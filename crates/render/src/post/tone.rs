//! The last pass: light, bloom and glare become pixels.

use super::glare::Glare;
use super::{PICTURE, filter};
use crate::Gpu;
use crate::frame::FrameGroup;
use crate::pipeline::{Binding, Pipeline, bind, layout};

pub(super) struct Tone {
    module: wgpu::ShaderModule,
    layout: wgpu::BindGroupLayout,
    pipelines: ByFormat,
}

impl Tone {
    pub fn new(gpu: &Gpu) -> Self {
        let source = concat!(
            include_str!("suns.wgsl"),
            include_str!("flare.wgsl"),
            include_str!("tone.wgsl")
        );
        Self {
            module: filter(gpu, "tone", source),
            layout: layout(gpu, &[PICTURE, Binding::Uniform, PICTURE, PICTURE]),
            pipelines: ByFormat::default(),
        }
    }

    pub fn draw(
        &mut self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass<'_>,
        frame: &FrameGroup,
        format: wgpu::TextureFormat,
        [light, bloom]: [&wgpu::TextureView; 2],
        glare: &Glare,
    ) {
        pass.set_pipeline(self.pipelines.get(format, || {
            let entry = if is_linear(format) { "tone_linear" } else { "tone_encoded" };
            let groups = [&frame.layout, &self.layout];
            Pipeline::flat(&self.module, ["cover", entry], &groups, format).build(gpu)
        }));
        let sources = bind(gpu, &self.layout, &[light, &glare.uniform, bloom, &glare.seen]);
        pass.set_bind_group(1, &sources, &[]);
        pass.draw(0..3, 0..1);
    }
}

/// A pipeline for each format that has been drawn onto.
#[derive(Default)]
pub(crate) struct ByFormat(Vec<(wgpu::TextureFormat, wgpu::RenderPipeline)>);

impl ByFormat {
    pub fn get(
        &mut self,
        format: wgpu::TextureFormat,
        build: impl FnOnce() -> wgpu::RenderPipeline,
    ) -> &wgpu::RenderPipeline {
        let place = self.0.iter().position(|(built, _)| *built == format).unwrap_or_else(|| {
            self.0.push((format, build()));
            self.0.len() - 1
        });
        &self.0[place].1
    }
}

/// Whether a shader is to write linear values to it, and not sRGB's codes.
pub(crate) fn is_linear(format: wgpu::TextureFormat) -> bool {
    use wgpu::TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
    format.is_srgb() || matches!(format, Rgba16Float | Rgba32Float | Rg11b10Ufloat)
}
