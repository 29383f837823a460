//! From light to pixels.

mod bloom;
mod focus;
mod glare;
mod meter;
mod tone;

use farpoint_view::{Histogram, Scene};

use self::bloom::Bloom;
use self::focus::Focus;
use self::glare::Glare;
use self::meter::Meter;
use self::tone::Tone;
pub(crate) use self::tone::{ByFormat, is_linear};
use crate::Gpu;
use crate::frame::{self, FrameGroup};
use crate::pipeline::{Binding, pass_onto, shader};
use crate::targets::Targets;

const PICTURE: Binding = Binding::Texture(wgpu::TextureViewDimension::D2);

pub(crate) struct Post {
    meter: Meter,
    focus: Focus,
    bloom: Bloom,
    glare: Glare,
    tone: Tone,
}

impl Post {
    pub fn new(gpu: &Gpu, frame: &FrameGroup) -> Self {
        Self {
            meter: Meter::new(gpu),
            focus: Focus::new(gpu, frame),
            bloom: Bloom::new(gpu, frame),
            glare: Glare::new(gpu, frame),
            tone: Tone::new(gpu),
        }
    }

    pub fn take_histogram(&mut self, gpu: &Gpu) -> Option<Histogram> {
        self.meter.take(gpu)
    }

    pub fn finish(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        frame: &FrameGroup,
        scene: &Scene,
        targets: &Targets,
        onto: &wgpu::Texture,
    ) {
        if scene.exposure.metered {
            self.meter.count(gpu, encoder, targets, scene.exposure.multiplier);
        }
        let glare = self.glare.measure(gpu, encoder, frame, scene, &targets.light);
        let light = self.focus.blur(gpu, encoder, frame, scene, targets).unwrap_or(&targets.light);
        let bloom = self.bloom.spread(gpu, encoder, frame, light, targets.size);

        let mut pass = pass_onto(encoder, &onto.create_view(&Default::default()));
        pass.set_bind_group(0, &frame.group, &[]);
        self.tone.draw(gpu, &mut pass, frame, onto.format(), [light, bloom], glare);
    }
}

/// A shader whose passes cover the picture.
fn filter(gpu: &Gpu, label: &str, source: &str) -> wgpu::ShaderModule {
    shader(gpu, label, &[frame::WGSL, include_str!("filter.wgsl"), source])
}

/// Fills a target with one pipeline of a [`filter`].
fn apply(
    encoder: &mut wgpu::CommandEncoder,
    frame: &FrameGroup,
    pipeline: &wgpu::RenderPipeline,
    sources: &wgpu::BindGroup,
    onto: &wgpu::TextureView,
) {
    let mut pass = pass_onto(encoder, onto);
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, &frame.group, &[]);
    pass.set_bind_group(1, sources, &[]);
    pass.draw(0..3, 0..1);
}
