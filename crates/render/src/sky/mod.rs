//! What shines by itself: the galaxy, the stars, and bodies too small to have a disc.

use farpoint_view::Scene;

use crate::Gpu;
use crate::frame::FrameGroup;

pub(crate) struct Sky;

impl Sky {
    pub fn new(_: &Gpu, _: &FrameGroup) -> Self {
        Self
    }

    pub fn prepare(
        &mut self,
        _: &Gpu,
        _: &mut wgpu::CommandEncoder,
        _: &FrameGroup,
        _: &Scene,
        _still: bool,
    ) {
    }

    pub fn draw(&self, _: &mut wgpu::RenderPass<'_>) {}
}
