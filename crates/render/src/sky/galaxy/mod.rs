//! The glow of the stars that are too far off to tell apart. Lengths are parsecs.

mod chart;
mod survey;
mod view;

use std::ops::Range;

use farpoint_view::Scene;

use self::chart::Chart;
use self::survey::{BULGE_REACH, DISK_REACH, HEIGHTS, Survey, VOLUME};
use self::view::View;
use crate::Gpu;
use crate::frame::{self, FrameGroup};
use crate::pipeline::{pass_over, shader};

/// The luminance of the galaxy's core, cd/m². When even that is under [`UNSEEN`], nothing is drawn.
const BRIGHTEST: f64 = 0.01;
const UNSEEN: f64 = 1e-3;

/// How much of each slow job one frame does.
#[derive(Clone, Copy)]
struct Budget {
    /// Texels of the survey, on the CPU.
    survey: u32,
    /// Texels of the chart, or of the dome.
    texels: u32,
    /// The screen's pixels to a texel of the plate: within the disk, and outside it.
    coarseness: [u32; 2],
    /// Texels along a face of the dome. With none there is no dome.
    dome: u32,
}

impl Budget {
    const STILL: Self = Self { survey: u32::MAX, texels: 1 << 30, coarseness: [2, 1], dome: 0 };
    const HARDWARE: Self = Self { survey: 2000, texels: 1 << 17, coarseness: [2, 1], dome: 768 };
    const SOFTWARE: Self = Self { survey: 20_000, texels: 1 << 15, coarseness: [5, 3], dome: 160 };
}

#[derive(Default)]
pub(super) struct Galaxy {
    survey: Survey,
    /// Made when the survey is done.
    parts: Option<(Chart, View)>,
    is_shown: bool,
}

impl Galaxy {
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        frame: &FrameGroup,
        scene: &Scene,
        still: bool,
    ) {
        let live = if gpu.is_software() { Budget::SOFTWARE } else { Budget::HARDWARE };
        let budget = if still { Budget::STILL } else { live };
        self.is_shown = false;
        if scene.exposure.sky_multiplier * BRIGHTEST < UNSEEN || !self.survey.advance(budget.survey)
        {
            return;
        }
        let (chart, view) = (self.parts)
            .get_or_insert_with(|| (Chart::new(gpu, frame, &self.survey), View::new(gpu, frame)));
        self.is_shown = view.prepare(gpu, encoder, frame, scene, chart, budget);
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        if let Some((_, view)) = self.parts.as_ref().filter(|_| self.is_shown) {
            view.draw(pass);
        }
    }
}

/// A shader that knows the survey's layout.
fn module(gpu: &Gpu, label: &str, sources: &[&str]) -> wgpu::ShaderModule {
    let ([across, up], [young, mature, old, thick]) = (BULGE_REACH, HEIGHTS);
    let constants = format!(
        "const DISK_REACH = {DISK_REACH:?};
        const BULGE_REACH = vec2f({across:?}, {up:?});
        const HEIGHTS = vec4f({young:?}, {mature:?}, {old:?}, {thick:?});
        const VOLUME = {VOLUME:?};"
    );
    shader(gpu, label, &[&[frame::WGSL, &constants, include_str!("plane.wgsl")], sources].concat())
}

/// Draws some rows of a texture, and keeps the rest.
fn fill(
    encoder: &mut wgpu::CommandEncoder,
    frame: &FrameGroup,
    pipeline: &wgpu::RenderPipeline,
    sources: &wgpu::BindGroup,
    onto: &wgpu::TextureView,
    width: u32,
    rows: Range<u32>,
) {
    let mut pass = pass_over(encoder, onto);
    pass.set_scissor_rect(0, rows.start, width, rows.len() as u32);
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, &frame.group, &[]);
    pass.set_bind_group(1, sources, &[]);
    pass.draw(0..3, 0..1);
}
