//! All that the GPU holds for one body.

use farpoint_universe::Body;
use farpoint_view::Rgb;

use super::climate::Climate;
use super::optics::{Air, Cover};
use super::skin::Canvas;
use super::stock::Stock;
use super::uniform::Uniform;
use super::upload::mipmapped;
use super::{bands, rings, sol_name};
use crate::Gpu;
use crate::frame::FrameGroup;
use crate::pipeline::{bind, uniform_buffer};

/// A cube map's side is first this, which is painted at once.
const SKETCH: u32 = 32;

pub(super) struct Look {
    /// The figures that never change.
    pub fixed: Uniform,
    pub buffer: wgpu::Buffer,
    pub group: wgpu::BindGroup,
    /// The frame in which it was last wanted.
    pub wanted: u64,
    cover: Cover,
    climate: Climate,
    bands: Option<wgpu::TextureView>,
    /// Those of group 1, in order.
    textures: [wgpu::TextureView; 7],
    /// Of the skin in use, or 0.
    side: u32,
    /// The side that its size last called for.
    suited: u32,
    canvas: Option<Canvas>,
}

impl Look {
    pub fn new(
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        frame: &FrameGroup,
        stock: &mut Stock,
        body: &Body,
    ) -> Self {
        let (air, cover) = (Air::of(body), Cover::of(body));
        let profile = matches!(cover, Cover::Giant | Cover::Overcast).then(|| bands::profile(body));
        let albedo = profile.as_deref().map_or_else(|| ground_albedo(body), mean_albedo);
        let has_cities = sol_name(body) == Some("Earth");

        let mut textures = stock.blanks();
        if let Some(air) = &air {
            textures[..3].clone_from_slice(&stock.tables(gpu, encoder, frame, air));
        }
        if let Some(found) = &body.facts().rings {
            textures[4] = mipmapped(gpu, [rings::TEXELS, 1, 1], rings::profile(body, found));
        }
        if matches!(cover, Cover::Weather | Cover::Giant) {
            textures[5] = stock.billows(gpu);
        }
        if has_cities {
            textures[6] = stock.city_lights(gpu);
        }
        let buffer = uniform_buffer::<Uniform>(gpu);
        Self {
            fixed: Uniform::of(body, air, cover, albedo, has_cities),
            group: group(gpu, &stock.layout, &buffer, &textures),
            buffer,
            wanted: 0,
            cover,
            climate: Climate::of(body, cover),
            bands: profile.map(|texels| mipmapped(gpu, [bands::TEXELS, 1, 1], texels)),
            textures,
            side: 0,
            suited: 0,
            canvas: None,
        }
    }

    /// Works toward a skin that suits a radius of `pixels`, with a budget of texels that it spends.
    pub fn refine(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        frame: &FrameGroup,
        stock: &mut Stock,
        pixels: f64,
        budget: &mut u32,
    ) {
        let most = match self.cover {
            Cover::Clear => return,
            Cover::Overcast => 256,
            Cover::Weather => 512,
            Cover::Giant => 1024,
        };
        let suited = ((1.5 * pixels) as u32).clamp(SKETCH, most).next_power_of_two();
        self.suited = suited;
        if self.is_painted() {
            return;
        }
        let is_first = self.side == 0 && *budget < 6 * suited * suited;
        let (blank, painter) = stock.painter(gpu, frame);
        let canvas = self.canvas.get_or_insert_with(|| {
            let (side, source) = (if is_first { SKETCH } else { suited }, self.bands.as_ref());
            painter.begin(gpu, side, &self.climate, source.unwrap_or(blank), source.is_some())
        });
        let texels = if is_first { u32::MAX } else { *budget };
        *budget = budget.saturating_sub(6 * canvas.side() * canvas.side());
        if let Some(skin) = painter.paint(gpu, encoder, frame, canvas, texels) {
            (self.textures[3], self.side) = (skin, canvas.side());
            self.group = group(gpu, &stock.layout, &self.buffer, &self.textures);
            self.canvas = None;
        }
    }

    pub fn is_painted(&self) -> bool {
        // It shrinks late, so that a body at the threshold is not painted again and again.
        (self.suited..=4 * self.suited).contains(&self.side) && self.canvas.is_none()
    }

    /// Drops a half-painted skin, which may be of the wrong size for a still.
    pub fn start_afresh(&mut self) {
        self.canvas = None;
    }
}

pub(super) fn group(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    buffer: &wgpu::Buffer,
    [a, b, c, d, e, f, g]: &[wgpu::TextureView; 7],
) -> wgpu::BindGroup {
    bind(gpu, layout, &[buffer, a, b, c, d, e, f, g])
}

fn mean_albedo(profile: &[[f32; 4]]) -> Rgb {
    [0, 1, 2]
        .map(|part| profile.iter().map(|texel| texel[part]).sum::<f32>() / profile.len() as f32)
}

/// The ground's mean colour, for a body too small or too new to have terrain drawn.
fn ground_albedo(body: &Body) -> Rgb {
    let Some(palette) = body.terrain().map(|terrain| terrain.palette()) else { return [0.3; 3] };
    let (sea, ice) =
        (body.facts().sea.map_or(0.0, |sea| sea.cover) as f32, body.facts().ice as f32);
    let mix = |from: f32, to: f32, share: f32| from + (to - from) * share;
    [0, 1, 2].map(|n| mix(mix(palette.soil[1][n], palette.sea[1][n], sea), palette.ice[n], ice))
}
