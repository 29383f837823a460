//! The textures that the galaxy is drawn from: the survey, with dust and clumps added.

use std::ops::Range;

use wgpu::TextureFormat::{R8Unorm, R16Float};
use wgpu::TextureUsages as Usage;
use wgpu::util::DeviceExt;

use super::survey::{BULGE_SIZE, DISK_SIDE, Survey};
use super::{fill, module};
use crate::Gpu;
use crate::frame::FrameGroup;
use crate::pipeline::{Binding, Pipeline, bind, layout, texture};
use crate::sky::NOISE_WGSL;
use crate::targets::HDR;

/// Texels each way at the finest level, of 20 parsecs each.
const SIDE: u32 = 2048;
const LEVELS: u32 = 7;
/// The finest level that is used from within the disk.
pub(super) const INSIDE_LEVEL: u32 = 2;
/// Texels each way of the noise that breaks dust into clouds.
const WISPS: u32 = 64;

pub(super) struct Chart {
    pipeline: wgpu::RenderPipeline,
    survey: wgpu::BindGroup,
    plane: wgpu::Texture,
    pub bulge: wgpu::TextureView,
    pub wisps: wgpu::TextureView,
    /// The finest level that is whole, and the rows of the next that are drawn.
    level: u32,
    rows: u32,
}

impl Chart {
    pub fn new(gpu: &Gpu, frame: &FrameGroup, survey: &Survey) -> Self {
        let module = module(gpu, "chart", &[NOISE_WGSL, include_str!("chart.wgsl")]);
        let layout = layout(gpu, &[Binding::Texture(wgpu::TextureViewDimension::D2)]);
        let groups = [&frame.layout, &layout];
        let disks =
            filled(gpu, [DISK_SIDE, DISK_SIDE, 1], HDR, bytemuck::cast_slice(&survey.disks));
        Self {
            pipeline: Pipeline::flat(&module, ["cover", "chart"], &groups, HDR).build(gpu),
            survey: bind(gpu, &layout, &[&disks]),
            plane: texture(gpu, [SIDE, SIDE, 1], LEVELS, HDR, Usage::RENDER_ATTACHMENT),
            bulge: filled(gpu, BULGE_SIZE, R16Float, bytemuck::cast_slice(&survey.bulge)),
            wisps: filled(gpu, [WISPS; 3], R8Unorm, &wisps()),
            level: LEVELS,
            rows: 0,
        }
    }

    /// Draws up to `budget` texels toward a level, and gives the finest that is whole.
    pub fn refine(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &FrameGroup,
        wanted: u32,
        mut budget: u32,
    ) -> u32 {
        while self.level > wanted && budget > 0 {
            let (level, side) = (self.level - 1, SIDE >> (self.level - 1));
            let rows = self.rows..side.min(self.rows + budget.div_ceil(side));
            budget = budget.saturating_sub(side * rows.len() as u32);
            (self.level, self.rows) =
                if rows.end == side { (level, 0) } else { (self.level, rows.end) };
            let onto = self.levels(level..level + 1);
            fill(encoder, frame, &self.pipeline, &self.survey, &onto, side, rows);
        }
        self.level
    }

    /// The young, mature and old disks' light and the dust, from a level down.
    pub fn down_to(&self, finest: u32) -> wgpu::TextureView {
        self.levels(finest..LEVELS)
    }

    fn levels(&self, levels: Range<u32>) -> wgpu::TextureView {
        self.plane.create_view(&wgpu::TextureViewDescriptor {
            base_mip_level: levels.start,
            mip_level_count: Some(levels.len() as u32),
            ..Default::default()
        })
    }
}

fn filled(
    gpu: &Gpu,
    [width, height, depth]: [u32; 3],
    format: wgpu::TextureFormat,
    bytes: &[u8],
) -> wgpu::TextureView {
    use wgpu::TextureDimension::{D2, D3};
    let description = wgpu::TextureDescriptor {
        label: Some("galaxy"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: depth },
        mip_level_count: 1,
        sample_count: 1,
        dimension: if depth > 1 { D3 } else { D2 },
        format,
        usage: Usage::TEXTURE_BINDING,
        view_formats: &[],
    };
    let texture =
        gpu.device.create_texture_with_data(&gpu.queue, &description, Default::default(), bytes);
    texture.create_view(&Default::default())
}

/// Noise that repeats, with a mean of a half and a deviation of an eighth. Each octave is the last at
/// twice the size, plus new random numbers.
fn wisps() -> Vec<u8> {
    /// Each octave's strength over the last one's.
    const PERSISTENCE: f32 = 0.62;
    let mut rng = farpoint_procedural::Seed::new("dust").rng();
    let (mut side, mut strength, mut field) = (4, 1.0, vec![0.0; 64]);
    while side < WISPS as usize {
        field.iter_mut().for_each(|value| *value += strength * rng.uniform(-1.0, 1.0) as f32);
        for _axis in 0..3 {
            field = doubled(&field, side);
        }
        (side, strength) = (2 * side, strength * PERSISTENCE);
    }
    let mean = field.iter().sum::<f32>() / field.len() as f32;
    let square = field.iter().map(|value| (value - mean) * (value - mean)).sum::<f32>();
    let scale = 32.0 / (square / field.len() as f32).sqrt();
    field.iter().map(|value| (128.0 + (value - mean) * scale) as u8).collect()
}

/// Smoothly doubles rows of `length` that wrap, and makes their axis the slowest.
fn doubled(field: &[f32], length: usize) -> Vec<f32> {
    let mut longer = Vec::with_capacity(2 * field.len());
    for place in 0..length {
        for other in [(place + length - 1) % length, (place + 1) % length] {
            longer.extend(field.chunks(length).map(|row| 0.75 * row[place] + 0.25 * row[other]));
        }
    }
    longer
}
