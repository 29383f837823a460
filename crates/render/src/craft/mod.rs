//! Ships, hulls, plumes, projectiles and lines.

use farpoint_view::Scene;

use crate::Gpu;
use crate::bodies::Bodies;
use crate::frame::FrameGroup;
use crate::ground::Ground;

pub(crate) struct Crafts;

impl Crafts {
    pub fn new(_: &Gpu, _: &FrameGroup, _: &Bodies, _: &Ground) -> Self {
        Self
    }

    pub fn prepare(&mut self, _: &Gpu, _: &Scene) {}

    pub fn draw_hulls(&self, _: &mut wgpu::RenderPass<'_>, _: &Bodies, _: &Ground) {}

    /// Draws hulls into a shadow map, with a pipeline from `ShadowMaps::caster`. Group 0 is set.
    pub fn draw_shadows(&self, _: &mut wgpu::RenderPass<'_>) {}

    pub fn draw_glows(&self, _: &mut wgpu::RenderPass<'_>) {}
}
