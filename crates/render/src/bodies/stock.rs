//! What all bodies share. Each part is made when a body first needs it.

use wgpu::TextureViewDimension::{Cube, D2, D3};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::billows::{self, billows};
use super::optics::Air;
use super::skin::Painter;
use super::tables::TableMaker;
use super::upload::mipmapped;
use crate::Gpu;
use crate::frame::FrameGroup;
use crate::pipeline::{Binding, layout, texture};
use crate::targets::HDR;

pub(super) struct Stock {
    /// Group 1's.
    pub layout: wgpu::BindGroupLayout,
    /// Black: flat, a cube and a block.
    blanks: [wgpu::TextureView; 3],
    table_maker: Option<TableMaker>,
    painter: Option<Painter>,
    billows: Option<wgpu::TextureView>,
    city_lights: Option<wgpu::TextureView>,
}

impl Stock {
    pub fn new(gpu: &Gpu) -> Self {
        let [flat, cube, block] = [D2, Cube, D3].map(Binding::Texture);
        let as_cube = wgpu::TextureViewDescriptor { dimension: Some(Cube), ..Default::default() };
        Self {
            layout: layout(gpu, &[Binding::Uniform, flat, flat, flat, cube, flat, block, flat]),
            blanks: [
                mipmapped(gpu, [1; 3], vec![[0.0]]),
                texture(gpu, [1, 1, 6], 1, HDR, wgpu::TextureUsages::empty()).create_view(&as_cube),
                mipmapped(gpu, [2; 3], vec![[0.0]; 8]),
            ],
            table_maker: None,
            painter: None,
            billows: None,
            city_lights: None,
        }
    }

    /// One for each texture of group 1.
    pub fn blanks(&self) -> [wgpu::TextureView; 7] {
        let [flat, cube, block] = &self.blanks;
        [flat, flat, flat, cube, flat, block, flat].map(Clone::clone)
    }

    pub fn tables(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        frame: &FrameGroup,
        air: &Air,
    ) -> [wgpu::TextureView; 3] {
        let maker = self.table_maker.get_or_insert_with(|| TableMaker::new(gpu, frame));
        maker.make(gpu, encoder, frame, air, &self.blanks[0])
    }

    /// A blank texture for it to read, and the painter.
    pub fn painter(&mut self, gpu: &Gpu, frame: &FrameGroup) -> (&wgpu::TextureView, &mut Painter) {
        (&self.blanks[0], self.painter.get_or_insert_with(|| Painter::new(gpu, frame)))
    }

    pub fn billows(&mut self, gpu: &Gpu) -> wgpu::TextureView {
        self.billows.get_or_insert_with(|| mipmapped(gpu, [billows::SIDE; 3], billows())).clone()
    }

    pub fn city_lights(&mut self, gpu: &Gpu) -> wgpu::TextureView {
        let decode = || {
            let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::Luma);
            let bytes = ZCursor::new(include_bytes!("../../data/earth-lights.jpg"));
            let mut decoder = JpegDecoder::new_with_options(bytes, options);
            let levels = decoder.decode().expect("the built-in map is a JPEG");
            let (width, height) = decoder.dimensions().expect("it has been decoded");
            let texels = levels.into_iter().map(|level| [f32::from(level) / 255.0]).collect();
            mipmapped(gpu, [width, height, 1], texels)
        };
        self.city_lights.get_or_insert_with(decode).clone()
    }
}
