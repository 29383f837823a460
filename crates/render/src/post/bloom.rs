//! The light that a lens scatters, from a pyramid of ever smaller pictures.

use super::{PICTURE, apply, filter};
use crate::Gpu;
use crate::frame::FrameGroup;
use crate::pipeline::{Pipeline, bind, layout, pass_over, texture};
use crate::targets::HDR;

/// The pyramid ends when its shorter side is this many texels or fewer.
const SMALLEST: u32 = 12;

pub(super) struct Bloom {
    layout: wgpu::BindGroupLayout,
    first: wgpu::RenderPipeline,
    halve: wgpu::RenderPipeline,
    double: wgpu::RenderPipeline,
    size: [u32; 2],
    /// From half the picture's size down.
    levels: Vec<Level>,
}

struct Level {
    view: wgpu::TextureView,
    source: wgpu::BindGroup,
}

impl Bloom {
    pub fn new(gpu: &Gpu, frame: &FrameGroup) -> Self {
        let module = filter(gpu, "bloom", include_str!("bloom.wgsl"));
        let layout = layout(gpu, &[PICTURE]);
        let groups = [&frame.layout, &layout];
        let pipeline = |entry| Pipeline::flat(&module, ["cover", entry], &groups, HDR);
        Self {
            first: pipeline("first").build(gpu),
            halve: pipeline("halve").build(gpu),
            double: pipeline("enlarge").blended(wgpu::BlendState::ALPHA_BLENDING).build(gpu),
            layout,
            size: [0; 2],
            levels: Vec::new(),
        }
    }

    /// A blur of `light` with the same total. Each level is a weighted mean of itself and the next.
    pub fn spread(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        frame: &FrameGroup,
        light: &wgpu::TextureView,
        size: [u32; 2],
    ) -> &wgpu::TextureView {
        if self.size != size {
            (self.size, self.levels) = (size, self.pyramid(gpu, size));
        }
        let source = bind(gpu, &self.layout, &[light]);
        apply(encoder, frame, &self.first, &source, &self.levels[0].view);
        for pair in self.levels.windows(2) {
            apply(encoder, frame, &self.halve, &pair[0].source, &pair[1].view);
        }
        for pair in self.levels.windows(2).rev() {
            let mut pass = pass_over(encoder, &pair[0].view);
            pass.set_pipeline(&self.double);
            pass.set_bind_group(0, &frame.group, &[]);
            pass.set_bind_group(1, &pair[1].source, &[]);
            pass.draw(0..3, 0..1);
        }
        &self.levels[0].view
    }

    fn pyramid(&self, gpu: &Gpu, size: [u32; 2]) -> Vec<Level> {
        let half = |size: [u32; 2]| size.map(|side| side.div_ceil(2));
        let next = |&size: &[u32; 2]| (size[0].min(size[1]) > SMALLEST).then(|| half(size));
        let level = |[width, height]: [u32; 2]| {
            let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
            let view = texture(gpu, [width, height, 1], 1, HDR, usage);
            let view = view.create_view(&Default::default());
            Level { source: bind(gpu, &self.layout, &[&view]), view }
        };
        std::iter::successors(Some(half(size)), next).map(level).collect()
    }
}
