//! A texture of letters, each drawn when it is first needed.

use std::collections::BTreeMap;

use ab_glyph::{Font, FontRef, ScaleFont};
use epaint_default_fonts::{HACK_REGULAR, UBUNTU_LIGHT};

use crate::Gpu;
use crate::pipeline::texture;

/// What marks a subject that is too small to see.
pub(super) const RING: char = '○';
/// Cells each way. Past the last, a new letter is left blank until the next frame starts afresh.
const CELLS: u32 = 20;
/// Empty texels round a letter, which its dark edge is drawn in.
const MARGIN: u32 = 2;

#[derive(Clone, Copy, Default)]
pub(super) struct Glyph {
    /// Left, top, width and height.
    pub texels: [f32; 4],
    /// From the pen to its top left, and to the next letter, in pixels.
    pub shift: [f32; 2],
    pub advance: f32,
}

pub(super) struct Letters {
    /// The second has the signs that the first lacks.
    fonts: [FontRef<'static>; 2],
    /// The type's height and a cell's side, in pixels.
    size: f32,
    cell: u32,
    texture: wgpu::Texture,
    drawn: BTreeMap<char, Glyph>,
}

impl Letters {
    pub fn new(gpu: &Gpu, size: f32) -> Self {
        let font = |bytes| FontRef::try_from_slice(bytes).expect("the built-in fonts are sound");
        let (cell, format) = ((1.3 * size) as u32 + 2 * MARGIN, wgpu::TextureFormat::R8Unorm);
        let sides = [CELLS * cell, CELLS * cell, 1];
        Self {
            fonts: [UBUNTU_LIGHT, HACK_REGULAR].map(font),
            size,
            cell,
            texture: texture(gpu, sides, 1, format, wgpu::TextureUsages::COPY_DST),
            drawn: BTreeMap::new(),
        }
    }

    /// Whether its type is of this size, and it has room for more.
    pub fn suits(&self, size: f32) -> bool {
        self.size == size && !self.is_full()
    }

    fn is_full(&self) -> bool {
        self.drawn.len() as u32 == CELLS * CELLS
    }

    pub fn view(&self) -> wgpu::TextureView {
        self.texture.create_view(&Default::default())
    }

    pub fn get(&mut self, gpu: &Gpu, letter: char) -> Glyph {
        if !self.drawn.contains_key(&letter) && !self.is_full() {
            self.drawn.insert(letter, self.draw(gpu, letter));
        }
        self.drawn.get(&letter).copied().unwrap_or_default()
    }

    fn draw(&self, gpu: &Gpu, letter: char) -> Glyph {
        let font =
            self.fonts[usize::from(self.fonts[0].glyph_id(letter).0 == 0)].as_scaled(self.size);
        let advance = font.h_advance(font.glyph_id(letter));
        let Some(outline) = font.outline_glyph(font.scaled_glyph(letter)) else {
            return Glyph { advance, ..Glyph::default() };
        };
        let bounds = outline.px_bounds();
        let [width, height] =
            [bounds.width(), bounds.height()].map(|side| (side as u32 + 2 * MARGIN).min(self.cell));
        let mut ink = vec![0; (width * height) as usize];
        outline.draw(|x, y, cover| {
            if x + MARGIN < width && y + MARGIN < height {
                ink[((y + MARGIN) * width + x + MARGIN) as usize] = (255.0 * cover) as u8;
            }
        });
        let index = self.drawn.len() as u32;
        let origin =
            wgpu::Origin3d { x: index % CELLS * self.cell, y: index / CELLS * self.cell, z: 0 };
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin, ..self.texture.as_image_copy() },
            &ink,
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(width), ..Default::default() },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
        Glyph {
            texels: [origin.x, origin.y, width, height].map(|texels| texels as f32),
            shift: [bounds.min.x, bounds.min.y].map(|edge| edge - MARGIN as f32),
            advance,
        }
    }
}
