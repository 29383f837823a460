//! The real colour maps of Earth and the Moon, decoded and uploaded without holding up a frame.

use farpoint_terrain::Survey;
use wgpu::TextureFormat as Format;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::Gpu;
use crate::pipeline::texture;

/// The most that one frame uploads.
const BYTES_PER_FRAME: usize = 2 << 20;
const MIPS: u32 = 9;

/// Rows of texels of one or two bytes.
struct Plane {
    size: [usize; 2],
    channels: usize,
    bytes: Vec<u8>,
}

impl Plane {
    /// The mean of each square of four, of the channels from `first` on.
    fn halved(&self, first: usize) -> Self {
        let (size, row) = (self.size.map(|side| side / 2), self.size[0] * self.channels);
        let mut bytes = Vec::with_capacity(size[0] * size[1] * (self.channels - first));
        for y in 0..size[1] {
            // An odd row or column is dropped from the middle, so that the picture does not slide.
            let skip =
                |at: usize, axis: usize| usize::from(2 * at >= size[axis]) * (self.size[axis] % 2);
            let rows = &self.bytes[(2 * y + skip(y, 1)) * row..];
            for x in 0..size[0] {
                let texel = (2 * x + skip(x, 0)) * self.channels;
                bytes.extend((texel + first..texel + self.channels).map(|at| {
                    let square = [at, at + self.channels, at + row, at + row + self.channels];
                    ((square.iter().map(|&at| u16::from(rows[at])).sum::<u16>() + 2) / 4) as u8
                }));
            }
        }
        Self { size, channels: self.channels - first, bytes }
    }

    fn with_mips(self) -> Vec<Self> {
        let mut mips = vec![self];
        while mips.len() < MIPS as usize {
            mips.push(mips[mips.len() - 1].halved(0));
        }
        mips
    }
}

/// The mips of luma and, at half the size, of chroma. That is how a JPEG holds them, and takes under
/// half the memory of red, green and blue.
fn decode(survey: Survey) -> Vec<Vec<Plane>> {
    let (file, space): (&[u8], _) = match survey {
        Survey::Earth => (include_bytes!("../../data/earth.jpg"), ColorSpace::YCbCr),
        _ => (include_bytes!("../../data/moon.jpg"), ColorSpace::Luma),
    };
    let options = DecoderOptions::default().jpeg_set_out_colorspace(space);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(file), options);
    let bytes = decoder.decode().expect("the built-in maps are sound");
    let size = decoder.dimensions().expect("a decoded picture has a size").into();
    let mut whole = Plane { size, channels: space.num_components(), bytes };
    let chroma = (whole.channels > 1).then(|| whole.halved(1));
    let texels = size[0] * size[1];
    (0..texels).for_each(|at| whole.bytes[at] = whole.bytes[at * whole.channels]);
    whole.bytes.truncate(texels);
    whole.bytes.shrink_to_fit();
    [Plane { channels: 1, ..whole }].into_iter().chain(chroma).map(Plane::with_mips).collect()
}

/// One mip on its way to the GPU.
struct Upload {
    texture: wgpu::Texture,
    mip_level: u32,
    plane: Plane,
    next_row: usize,
}

impl Upload {
    /// Sends some rows, and gives their bytes.
    fn advance(&mut self, gpu: &Gpu) -> usize {
        let [width, height] = self.plane.size;
        let row = width * self.plane.channels;
        let rows = (BYTES_PER_FRAME / row).min(height - self.next_row);
        let origin = wgpu::Origin3d { x: 0, y: self.next_row as u32, z: 0 };
        let mip_level = self.mip_level;
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin, mip_level, ..self.texture.as_image_copy() },
            &self.plane.bytes[self.next_row * row..][..rows * row],
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row as u32), ..Default::default() },
            wgpu::Extent3d { width: width as u32, height: rows as u32, depth_or_array_layers: 1 },
        );
        self.next_row += rows;
        rows * row
    }
}

pub(super) struct Map {
    #[cfg(feature = "threads")]
    decoding: Option<std::thread::JoinHandle<Vec<Vec<Plane>>>>,
    uploads: Vec<Upload>,
    /// Luma, then chroma if it has any.
    views: Vec<wgpu::TextureView>,
    survey: Survey,
}

impl Map {
    pub fn new(survey: Survey) -> Self {
        Self {
            #[cfg(feature = "threads")]
            decoding: std::thread::Builder::new().spawn(move || decode(survey)).ok(),
            uploads: Vec::new(),
            views: Vec::new(),
            survey,
        }
    }

    pub fn survey(&self) -> Survey {
        self.survey
    }

    /// Luma and chroma, once they are whole.
    pub fn views(&self) -> Option<[&wgpu::TextureView; 2]> {
        Some([self.views.first()?, self.views.last()?]).filter(|_| self.uploads.is_empty())
    }

    /// Does one frame's share of the work.
    pub fn advance(&mut self, gpu: &Gpu) {
        if self.views.is_empty() {
            self.decoded().into_iter().flatten().for_each(|mips| self.add(gpu, mips));
        }
        let mut sent = 0;
        while let Some(upload) = self.uploads.last_mut().filter(|_| sent < BYTES_PER_FRAME / 2) {
            sent += upload.advance(gpu);
            if upload.next_row == upload.plane.size[1] {
                self.uploads.pop();
            }
        }
    }

    /// Without a thread, the frame that first needs a map decodes it.
    fn decoded(&mut self) -> Option<Vec<Vec<Plane>>> {
        #[cfg(feature = "threads")]
        if self.decoding.is_some() {
            return self.decoding.take_if(|thread| thread.is_finished())?.join().ok();
        }
        Some(decode(self.survey))
    }

    fn add(&mut self, gpu: &Gpu, mips: Vec<Plane>) {
        let [width, height] = mips[0].size.map(|side| side as u32);
        let format = if mips[0].channels == 1 { Format::R8Unorm } else { Format::Rg8Unorm };
        let map = texture(gpu, [width, height, 1], MIPS, format, wgpu::TextureUsages::COPY_DST);
        self.views.push(map.create_view(&Default::default()));
        let upload =
            |(mip_level, plane)| Upload { texture: map.clone(), mip_level, plane, next_row: 0 };
        self.uploads.extend((0..).zip(mips).map(upload));
    }
}
