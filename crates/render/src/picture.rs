//! A frame, read back from the GPU.

use std::sync::mpsc;

use crate::{Gpu, RenderError};

/// A frame in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    size: [u32; 2],
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    pub(crate) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

    /// Its width and height.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Its sRGB pixels, in rows from the top left.
    pub fn pixels(&self) -> &[[u8; 3]] {
        &self.pixels
    }

    /// Waits for the GPU, and copies a texture of [`Self::FORMAT`].
    pub(crate) fn read(gpu: &Gpu, texture: &wgpu::Texture) -> Result<Self, RenderError> {
        let (width, height) = (texture.width(), texture.height());
        let stride = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("picture"),
            size: u64::from(stride) * u64::from(height),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let into = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), into, texture.size());
        gpu.queue.submit([encoder.finish()]);

        let (sender, mapped) = mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| drop(sender.send(result)));
        gpu.wait()?;
        mapped.try_recv().map_err(driver)?.map_err(driver)?;
        let bytes = buffer.get_mapped_range(..).map_err(driver)?;
        let rows = bytes.chunks(stride as usize).map(|row| &row[..4 * width as usize]);
        let pixels = rows.flat_map(|row| row.as_chunks().0).map(|&[r, g, b, _]| [r, g, b]);
        Ok(Self { size: [width, height], pixels: pixels.collect() })
    }
}

fn driver(error: impl ToString) -> RenderError {
    RenderError::Driver(error.to_string())
}
