//! Streamed terrain, its shadows and its seas.

use farpoint_universe::BodyId;
use farpoint_view::Scene;

use crate::bodies::Bodies;
use crate::craft::Crafts;
use crate::frame::FrameGroup;
use crate::{Gpu, Options};

pub(crate) struct Ground;

impl Ground {
    pub fn new(_: &Gpu, _: &FrameGroup, _: &Bodies, _: Options) -> Self {
        Self
    }

    pub fn stream(&mut self, _: &Gpu, _: &Scene) {}

    pub fn settle(&mut self, _: &Gpu, _: &Scene) {}

    pub fn is_settled(&self) -> bool {
        true
    }

    /// Whether a body's patches stand in for its globe.
    pub fn covers(&self, _: BodyId) -> bool {
        false
    }

    pub fn prepare(
        &mut self,
        _: &Gpu,
        _: &mut wgpu::CommandEncoder,
        _: &FrameGroup,
        _: &Scene,
        _: &Crafts,
    ) {
    }

    pub fn draw(&self, _: &mut wgpu::RenderPass<'_>, _: &Bodies) {}
}
