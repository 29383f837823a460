//! Streamed terrain, its shadows and its seas.

mod shadows;

use farpoint_universe::BodyId;
use farpoint_view::Scene;

pub(crate) use self::shadows::ShadowMaps;
use crate::bodies::Bodies;
use crate::craft::Crafts;
use crate::frame::FrameGroup;
use crate::{Gpu, Options};

/// Group 2 and `shadow(offset, normal)`, for whatever receives shadows.
pub(crate) const SHADOW_WGSL: &str = include_str!("shadows/receive.wgsl");
/// Group 0 of a shadow pass and `project_shadow(offset)`. It takes the place of `frame::WGSL`.
pub(crate) const CASTER_WGSL: &str = include_str!("shadows/cast.wgsl");

pub(crate) struct Ground {
    pub shadows: ShadowMaps,
}

impl Ground {
    pub fn new(gpu: &Gpu, _: &FrameGroup, _: &Bodies, _: Options) -> Self {
        Self { shadows: ShadowMaps::new(gpu, 1536) }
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
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        _: &FrameGroup,
        scene: &Scene,
        crafts: &Crafts,
    ) {
        self.shadows.draw(gpu, encoder, scene, crafts);
    }

    pub fn draw(&self, _: &mut wgpu::RenderPass<'_>, _: &Bodies) {}
}
