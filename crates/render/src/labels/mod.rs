//! Names, written over the finished picture.

mod letters;

use bytemuck::{Pod, Zeroable};
use farpoint_view::{Label, LabelKind, Scene};

use self::letters::{Letters, RING};
use crate::Gpu;
use crate::frame::{self, FrameGroup};
use crate::pipeline::{Binding, Instances, OVER, Pipeline, bind, layout, pass_over, shader};
use crate::post::{ByFormat, is_linear};

/// The type's height, in points.
const TYPE_SIZE: f32 = 15.0;
/// A subject of a smaller radius, in points, is ringed so that it can be found.
const RINGED: f32 = 2.5;

/// `Letter` in `labels.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Letter {
    corner: [f32; 2],
    texels: [f32; 4],
    colour: [f32; 4],
}

pub(crate) struct Labels {
    module: wgpu::ShaderModule,
    layout: wgpu::BindGroupLayout,
    pipelines: ByFormat,
    letters: Option<(Letters, wgpu::BindGroup)>,
    instances: Instances,
}

impl Labels {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            module: shader(gpu, "labels", &[frame::WGSL, include_str!("labels.wgsl")]),
            layout: layout(gpu, &[Binding::Texture(wgpu::TextureViewDimension::D2)]),
            pipelines: ByFormat::default(),
            letters: None,
            instances: Instances::default(),
        }
    }

    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        frame: &FrameGroup,
        scene: &Scene,
        onto: &wgpu::Texture,
    ) {
        if scene.labels.is_empty() {
            return;
        }
        let (ratio, format) = (scene.viewport.pixel_ratio, onto.format());
        self.letters.take_if(|(letters, _)| !letters.suits(TYPE_SIZE * ratio));
        let (letters, group) = self.letters.get_or_insert_with(|| {
            let letters = Letters::new(gpu, TYPE_SIZE * ratio);
            let group = bind(gpu, &self.layout, &[&letters.view()]);
            (letters, group)
        });
        let mut set = Vec::new();
        for label in &scene.labels {
            let colour = colour_of(label.kind, is_linear(format));
            typeset(gpu, letters, label, ratio, |corner, texels| {
                set.push(Letter { corner, texels, colour })
            });
        }
        self.instances.write(gpu, &set);

        let mut pass = pass_over(encoder, &onto.create_view(&Default::default()));
        pass.set_pipeline(self.pipelines.get(format, || {
            let groups = [&frame.layout, &self.layout];
            let buffers = &[Some(wgpu::VertexBufferLayout {
                array_stride: size_of::<Letter>() as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x4, 2 => Float32x4],
            })];
            let flat = Pipeline::flat(&self.module, ["letter", "ink"], &groups, format);
            Pipeline { buffers, ..flat }.strips().blended(OVER).build(gpu)
        }));
        pass.set_bind_group(0, &frame.group, &[]);
        pass.set_bind_group(1, &*group, &[]);
        if let Some(count) = self.instances.bind(&mut pass, 0) {
            pass.draw(0..4, 0..count);
        }
    }
}

/// Gives `place` the top left pixel and the texels of each of a label's letters.
fn typeset(
    gpu: &Gpu,
    letters: &mut Letters,
    label: &Label,
    ratio: f32,
    mut place: impl FnMut([f32; 2], [f32; 4]),
) {
    let [x, y] = label.pixel;
    if label.radius < RINGED * ratio && label.kind != LabelKind::Star {
        let ring = letters.get(gpu, RING).texels;
        place([x - 0.5 * ring[2], y - 0.5 * ring[3]].map(f32::round), ring);
    }
    let (mut pen, line) = (x + label.radius + Label::GAP * ratio, y + 0.3 * TYPE_SIZE * ratio);
    for letter in label.text.chars().map(|letter| letters.get(gpu, letter)) {
        place([pen + letter.shift[0], line + letter.shift[1]].map(f32::round), letter.texels);
        pen += letter.advance;
    }
}

fn colour_of(kind: LabelKind, is_linear: bool) -> [f32; 4] {
    let [r, g, b, a]: [f32; 4] = match kind {
        LabelKind::Star => [1.0, 0.92, 0.75, 0.8],
        LabelKind::Planet => [0.78, 0.9, 1.0, 1.0],
        LabelKind::Craft => [0.6, 1.0, 0.8, 1.0],
        _ => [0.8, 0.82, 0.86, 0.9],
    };
    let [r, g, b] = [r, g, b].map(|part| if is_linear { part.powf(2.2) } else { part });
    [r, g, b, a]
}
