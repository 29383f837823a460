//! The textures that hold every tile, by its slot.

use farpoint_terrain::Heightfield;
use farpoint_view::ground::Tile;
use half::f16;
use half::slice::HalfFloatSliceExt;
use wgpu::TextureFormat as Format;

use crate::Gpu;
use crate::pipeline::texture;

/// Tiles each way on one layer, as in `mesh.wgsl`.
const PAGE: u32 = 8;
const VERTICES: u32 = Tile::VERTICES as u32;
const SAMPLES: u32 = Tile::SAMPLES as u32;
/// The square root of the height, in metres, that is stored as half of the range.
const SHORE_KNEE: f32 = 6.0;

/// A tile takes 55 KB.
pub(super) struct Atlas {
    pub rises: wgpu::Texture,
    pub slopes: wgpu::Texture,
    /// A cover's first four bytes, and beside the tile's those, its last four. The first byte is the
    /// height over the sea, companded, so that coasts fall between samples.
    pub covers: wgpu::Texture,
}

impl Atlas {
    pub fn new(gpu: &Gpu, slots: usize) -> Self {
        let layers = (slots as u32).div_ceil(PAGE * PAGE);
        let pages = |[width, height]: [u32; 2], format| {
            let size = [PAGE * width, PAGE * height, layers];
            texture(gpu, size, 1, format, wgpu::TextureUsages::COPY_DST)
        };
        Self {
            rises: pages([VERTICES; 2], Format::R32Float),
            slopes: pages([SAMPLES; 2], Format::Rg16Float),
            covers: pages([2 * SAMPLES, SAMPLES], Format::Rgba8Unorm),
        }
    }

    pub fn write(&self, gpu: &Gpu, slot: usize, tile: &Tile) {
        let mut slopes = [f16::ZERO; 2 * Tile::SAMPLES * Tile::SAMPLES];
        slopes.convert_from_f32_slice(tile.slopes().as_flattened());
        write(gpu, &self.rises, slot as u32, bytemuck::cast_slice(tile.rises()));
        write(gpu, &self.slopes, slot as u32, bytemuck::cast_slice(&slopes));
        write(gpu, &self.covers, slot as u32, covers(tile.heightfield()).as_flattened());
    }
}

fn covers(field: &Heightfield) -> Vec<[u8; 4]> {
    let mut texels = vec![[0; 4]; 2 * Tile::SAMPLES * Tile::SAMPLES];
    let mut samples = field.covers().zip(field.heights());
    let border = Heightfield::BORDER as usize;
    samples.nth(border * Heightfield::STRIDE + border - 1);
    for row in texels.chunks_exact_mut(2 * Tile::SAMPLES) {
        let (first, second) = row.split_at_mut(Tile::SAMPLES);
        for ((first, second), (cover, height)) in first.iter_mut().zip(second).zip(&mut samples) {
            let [sea, ice, plants, sand, rock, lava, ejecta, tone] = cover.to_bytes();
            let root = if sea > 0 { -0.25 * f32::from(sea) } else { height.abs().sqrt() };
            let shore = 128.0 + 127.0 * root / (root.abs() + SHORE_KNEE);
            (*first, *second) = ([shore as u8, ice, plants, sand], [rock, lava, ejecta, tone]);
        }
        samples.nth(2 * border - 1);
    }
    texels
}

fn write(gpu: &Gpu, texture: &wgpu::Texture, slot: u32, bytes: &[u8]) {
    let (width, height) = (texture.width() / PAGE, texture.height() / PAGE);
    let origin = wgpu::Origin3d {
        x: slot % PAGE * width,
        y: slot / PAGE % PAGE * height,
        z: slot / (PAGE * PAGE),
    };
    gpu.queue.write_texture(
        wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() },
        bytes,
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..Default::default() },
        wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
    );
}
