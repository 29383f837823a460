//! The histogram of a frame's light, counted on the GPU and read back without waiting.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use farpoint_view::Histogram;
use wgpu::BufferUsages as Usage;

use crate::Gpu;
use crate::pipeline::{bind, shader};
use crate::targets::Targets;

/// Of the 64 bins.
const BYTES: u64 = 64 * 4;
/// Pixels along a workgroup's side, as in the shader.
const TILE: u32 = 32;
/// The oldest is dropped when more than this many frames wait to be taken.
const WAITING: usize = 4;

pub(super) struct Meter {
    pipeline: wgpu::ComputePipeline,
    bins: wgpu::Buffer,
    readings: VecDeque<Reading>,
    spare: Vec<wgpu::Buffer>,
}

struct Reading {
    buffer: wgpu::Buffer,
    multiplier: f64,
    /// Set, to whether it succeeded, when the GPU is done.
    mapped: Arc<OnceLock<bool>>,
}

impl Meter {
    pub fn new(gpu: &Gpu) -> Self {
        let lowest = format!("const LOWEST = {:?};", Histogram::LOWEST);
        let pipeline = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some("meter"),
            layout: None,
            module: &shader(gpu, "meter", &[&lowest, include_str!("meter.wgsl")]),
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        });
        let bins = buffer(gpu, Usage::STORAGE | Usage::COPY_SRC);
        Self { pipeline, bins, readings: VecDeque::new(), spare: Vec::new() }
    }

    pub fn count(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        targets: &Targets,
        multiplier: f64,
    ) {
        let layout = self.pipeline.get_bind_group_layout(0);
        let [across, down] = targets.size.map(|side| side.div_ceil(TILE));
        encoder.clear_buffer(&self.bins, 0, None);
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &bind(gpu, &layout, &[&targets.light, &self.bins]), &[]);
        pass.dispatch_workgroups(across, down, 1);
        drop(pass);

        let buffer = self.spare.pop().unwrap_or_else(|| buffer(gpu, Usage::MAP_READ));
        let mapped = Arc::new(OnceLock::new());
        let flag = Arc::clone(&mapped);
        encoder.copy_buffer_to_buffer(&self.bins, 0, &buffer, 0, BYTES);
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |result| {
            flag.get_or_init(|| result.is_ok());
        });
        if self.readings.len() == WAITING {
            self.readings.pop_front();
        }
        self.readings.push_back(Reading { buffer, multiplier, mapped });
    }

    /// The newest that the GPU has finished.
    pub fn take(&mut self, gpu: &Gpu) -> Option<Histogram> {
        if self.readings.is_empty() {
            return None;
        }
        gpu.device.poll(wgpu::PollType::Poll).ok()?;
        let mut newest = None;
        while let Some(reading) = self.readings.pop_front_if(|next| next.mapped.get().is_some()) {
            let Ok(bytes) = reading.buffer.get_mapped_range(..) else { continue };
            let bins = bytemuck::pod_read_unaligned(&bytes);
            newest = Some(Histogram { bins, multiplier: reading.multiplier });
            drop(bytes);
            reading.buffer.unmap();
            self.spare.push(reading.buffer);
        }
        newest
    }
}

fn buffer(gpu: &Gpu, usage: Usage) -> wgpu::Buffer {
    gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("meter"),
        size: BYTES,
        usage: usage | Usage::COPY_DST,
        mapped_at_creation: false,
    })
}
