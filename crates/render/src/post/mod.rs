//! From light to pixels.

use farpoint_view::{Histogram, Scene};

use crate::Gpu;
use crate::frame::{self, FrameGroup};
use crate::pipeline::{Binding, Pipeline, bind, layout, pass_onto, shader};
use crate::targets::Targets;

pub(crate) struct Post;

impl Post {
    pub fn new(_: &Gpu, _: &FrameGroup) -> Self {
        Self
    }

    pub fn take_histogram(&mut self, _: &Gpu) -> Option<Histogram> {
        None
    }

    pub fn finish(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        frame: &FrameGroup,
        _: &Scene,
        targets: &Targets,
        onto: &wgpu::Texture,
    ) {
        let module = shader(gpu, "tone", &[frame::WGSL, include_str!("tone.wgsl")]);
        let own = layout(gpu, &[Binding::Texture(wgpu::TextureViewDimension::D2)]);
        let pipeline =
            Pipeline::flat(&module, ["cover", "tone"], &[&frame.layout, &own], onto.format())
                .build(gpu);
        let mut pass = pass_onto(encoder, &onto.create_view(&Default::default()));
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &frame.group, &[]);
        pass.set_bind_group(1, &bind(gpu, &own, &[&targets.light]), &[]);
        pass.draw(0..3, 0..1);
    }
}
