//! A body's cube map of weather or bands, painted a strip at a time.

use wgpu::TextureViewDimension::{Cube, D2};

use super::climate::Climate;
use crate::Gpu;
use crate::frame::{self, FrameGroup};
use crate::pipeline::{
    Binding, Pipeline, bind, layout, pass_onto, pass_over, shader, texture, uniform_buffer,
};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub(super) struct Painter {
    module: wgpu::ShaderModule,
    layout: wgpu::BindGroupLayout,
    halve: wgpu::RenderPipeline,
    /// For weather, then bands. Each is built when first needed.
    paints: [Option<wgpu::RenderPipeline>; 2],
}

/// A cube map in the making.
pub(super) struct Canvas {
    texture: wgpu::Texture,
    group: wgpu::BindGroup,
    uniform: wgpu::Buffer,
    is_banded: bool,
    /// Counted through all six faces.
    rows_done: u32,
}

impl Painter {
    pub fn new(gpu: &Gpu, frame: &FrameGroup) -> Self {
        let module = shader(gpu, "skin", &[frame::WGSL, include_str!("skin.wgsl")]);
        let layout = layout(gpu, &[Binding::Uniform, Binding::Texture(D2)]);
        let halve = Pipeline::flat(&module, ["face", "halve"], &[&frame.layout, &layout], FORMAT)
            .build(gpu);
        Self { module, layout, halve, paints: [None, None] }
    }

    /// `source` is the bands' profile if it `is_banded`, and is not read otherwise.
    pub fn begin(
        &self,
        gpu: &Gpu,
        side: u32,
        climate: &Climate,
        source: &wgpu::TextureView,
        is_banded: bool,
    ) -> Canvas {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
        let texture = texture(gpu, [side, side, 6], side.ilog2() - 2, FORMAT, usage);
        let uniform = uniform_buffer::<Climate>(gpu);
        gpu.queue.write_buffer(&uniform, 0, bytemuck::bytes_of(climate));
        let group = bind(gpu, &self.layout, &[&uniform, source]);
        Canvas { texture, group, uniform, is_banded, rows_done: 0 }
    }

    /// Paints about `texels` more of it, and gives the cube once it is whole.
    pub fn paint(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        frame: &FrameGroup,
        canvas: &mut Canvas,
        texels: u32,
    ) -> Option<wgpu::TextureView> {
        let paint = self.paints[usize::from(canvas.is_banded)].get_or_insert_with(|| {
            let entries = ["face", if canvas.is_banded { "bands" } else { "weather" }];
            Pipeline::flat(&self.module, entries, &[&frame.layout, &self.layout], FORMAT).build(gpu)
        });
        let side = canvas.texture.width();
        let until = canvas.rows_done.saturating_add(texels.div_ceil(side)).min(6 * side);
        while canvas.rows_done < until {
            let (face, row) = (canvas.rows_done / side, canvas.rows_done % side);
            let rows = (until - canvas.rows_done).min(side - row);
            let mut pass = pass_over(encoder, &canvas.face(face, 0));
            pass.set_pipeline(paint);
            pass.set_bind_group(0, &frame.group, &[]);
            pass.set_bind_group(1, &canvas.group, &[]);
            pass.set_scissor_rect(0, row, side, rows);
            pass.draw(0..3, face..face + 1);
            drop(pass);
            canvas.rows_done += rows;
            if row + rows == side {
                canvas.shrink(gpu, encoder, frame, (&self.halve, &self.layout), face);
            }
        }
        let cube = wgpu::TextureViewDescriptor { dimension: Some(Cube), ..Default::default() };
        (until == 6 * side).then(|| canvas.texture.create_view(&cube))
    }
}

impl Canvas {
    pub fn side(&self) -> u32 {
        self.texture.width()
    }

    fn face(&self, face: u32, level: u32) -> wgpu::TextureView {
        self.texture.create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(D2),
            base_mip_level: level,
            mip_level_count: Some(1),
            base_array_layer: face,
            array_layer_count: Some(1),
            ..Default::default()
        })
    }

    /// Fills a face's smaller levels.
    fn shrink(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        frame: &FrameGroup,
        (halve, layout): (&wgpu::RenderPipeline, &wgpu::BindGroupLayout),
        face: u32,
    ) {
        for level in 1..self.texture.mip_level_count() {
            let above = bind(gpu, layout, &[&self.uniform, &self.face(face, level - 1)]);
            let mut pass = pass_onto(encoder, &self.face(face, level));
            pass.set_pipeline(halve);
            pass.set_bind_group(0, &frame.group, &[]);
            pass.set_bind_group(1, &above, &[]);
            pass.draw(0..3, 0..1);
        }
    }
}
