//! The compiled shader, and the programs of the terrains that it ran last.

use farpoint_terrain::{Terrain, kernel};
use wgpu::util::DeviceExt;

use super::is_same;
use crate::{Gpu, pipeline};

/// More than the bodies whose ground can be near at once.
const PROGRAMS: usize = 4;

pub(super) struct Shader {
    pub pipeline: wgpu::ComputePipeline,
    /// The one used last is last.
    programs: Vec<(Terrain, wgpu::Buffer)>,
}

impl Shader {
    pub fn new(gpu: &Gpu) -> Self {
        let pipeline = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some("tile kernel"),
            layout: None,
            module: &pipeline::shader(gpu, "tile kernel", &[&kernel::shader()]),
            entry_point: Some("main"),
            compilation_options: Default::default(),
            cache: None,
        });
        Self { pipeline, programs: Vec::new() }
    }

    /// Binds a terrain's program and some slots.
    pub fn bind(
        &mut self,
        gpu: &Gpu,
        terrain: &Terrain,
        slots: wgpu::BufferSlice<'_>,
    ) -> wgpu::BindGroup {
        let slots = slots.try_into().expect("a batch has a tile");
        gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.pipeline.get_bind_group_layout(0),
            entries: &[
                wgpu::BindGroupEntry {
                    binding: 0,
                    resource: self.program(gpu, terrain).as_entire_binding(),
                },
                wgpu::BindGroupEntry { binding: 1, resource: slots },
            ],
        })
    }

    fn program(&mut self, gpu: &Gpu, terrain: &Terrain) -> &wgpu::Buffer {
        let entry = match self.programs.iter().position(|(own, _)| is_same(own, terrain)) {
            Some(place) => self.programs.remove(place),
            None => (terrain.clone(), upload(gpu, terrain)),
        };
        if self.programs.len() == PROGRAMS {
            self.programs.remove(0);
        }
        &self.programs.push_mut(entry).1
    }
}

fn upload(gpu: &Gpu, terrain: &Terrain) -> wgpu::Buffer {
    gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: Some("terrain program"),
        contents: bytemuck::cast_slice(&kernel::program(terrain)),
        usage: wgpu::BufferUsages::STORAGE,
    })
}
