//! What shines by itself: the galaxy, the stars, and bodies too small to have a disc.

mod galaxy;
mod points;
mod suns;

use farpoint_view::Scene;

use self::galaxy::Galaxy;
use self::points::Points;
pub(crate) use self::suns::Sun;
use self::suns::Suns;
use crate::Gpu;
use crate::frame::FrameGroup;

/// The spread of a point of light. It follows `frame::WGSL`.
pub(crate) const SPOT_WGSL: &str = include_str!("spot.wgsl");
/// Hashes and noise.
pub(crate) const NOISE_WGSL: &str = include_str!("noise.wgsl");

pub(crate) struct Sky {
    galaxy: Galaxy,
    points: Points,
    suns: Suns,
}

impl Sky {
    pub fn new(gpu: &Gpu, frame: &FrameGroup) -> Self {
        Self {
            galaxy: Galaxy::default(),
            points: Points::new(gpu, frame),
            suns: Suns::new(gpu, frame),
        }
    }

    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        frame: &FrameGroup,
        scene: &Scene,
        still: bool,
    ) {
        self.galaxy.prepare(gpu, encoder, frame, scene, still);
        self.points.prepare(gpu, scene);
        self.suns.prepare(gpu, scene);
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.galaxy.draw(pass);
        self.points.draw(pass);
        self.suns.draw(pass);
    }
}

/// Rises smoothly from 0 to 1 between two values.
pub(crate) fn ramp(value: f64, (from, to): (f64, f64)) -> f64 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
