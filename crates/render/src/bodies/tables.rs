//! The lookup tables of a body's air.

use wgpu::TextureViewDimension::D2;

use super::optics::Air;
use crate::Gpu;
use crate::frame::{self, FrameGroup};
use crate::pipeline::{
    Binding, Pipeline, bind, layout, pass_onto, shader, texture, uniform_buffer,
};
use crate::targets::HDR;

/// Each table's entry point and size, in the order in which they are made.
const TABLES: [(&str, [u32; 3]); 3] = [
    ("make_transmittance", [128, 64, 1]),
    ("make_scattered", [64, 24, 1]),
    ("make_irradiance", [64, 16, 1]),
];

pub(super) struct TableMaker {
    layout: wgpu::BindGroupLayout,
    pipelines: [wgpu::RenderPipeline; 3],
}

impl TableMaker {
    pub fn new(gpu: &Gpu, frame: &FrameGroup) -> Self {
        let sources = [frame::WGSL, include_str!("medium.wgsl"), include_str!("tables.wgsl")];
        let module = shader(gpu, "air tables", &sources);
        let layout = layout(gpu, &[Binding::Uniform, Binding::Texture(D2), Binding::Texture(D2)]);
        let pipelines = TABLES.map(|(entry, _)| {
            Pipeline::flat(&module, ["cover", entry], &[&frame.layout, &layout], HDR).build(gpu)
        });
        Self { layout, pipelines }
    }

    /// `blank` stands in for the tables that are not yet made.
    pub fn make(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        frame: &FrameGroup,
        air: &Air,
        blank: &wgpu::TextureView,
    ) -> [wgpu::TextureView; 3] {
        let uniform = uniform_buffer::<Air>(gpu);
        gpu.queue.write_buffer(&uniform, 0, bytemuck::bytes_of(air));
        let mut tables = [blank.clone(), blank.clone(), blank.clone()];
        for (index, (_, size)) in TABLES.into_iter().enumerate() {
            let table = texture(gpu, size, 1, HDR, wgpu::TextureUsages::RENDER_ATTACHMENT);
            let table = table.create_view(&Default::default());
            let mut pass = pass_onto(encoder, &table);
            pass.set_pipeline(&self.pipelines[index]);
            pass.set_bind_group(0, &frame.group, &[]);
            pass.set_bind_group(
                1,
                &bind(gpu, &self.layout, &[&uniform, &tables[0], &tables[1]]),
                &[],
            );
            pass.draw(0..3, 0..1);
            tables[index] = table;
        }
        tables
    }
}
