//! Ships, hulls, plumes, projectiles and lines.

mod deck;
mod hulls;
mod mesh;
mod plumes;
mod ship;
mod streaks;

use farpoint_math::portable::min;
use farpoint_view::{CraftView, Scene};

use self::hulls::Hulls;
use self::plumes::Plumes;
use self::streaks::Streaks;
use crate::Gpu;
use crate::bodies::Bodies;
use crate::frame::FrameGroup;
use crate::ground::Ground;

/// A craft of a smaller radius, in pixels, is a point.
const LEAST_PIXELS: f64 = 0.8;

pub(crate) struct Crafts {
    hulls: Hulls,
    plumes: Plumes,
    streaks: Streaks,
}

impl Crafts {
    pub fn new(gpu: &Gpu, frame: &FrameGroup, bodies: &Bodies, ground: &Ground) -> Self {
        Self {
            hulls: Hulls::new(gpu, frame, bodies, &ground.shadows),
            plumes: Plumes::new(gpu, frame),
            streaks: Streaks::new(gpu, frame),
        }
    }

    pub fn prepare(&mut self, gpu: &Gpu, scene: &Scene) {
        let scale = scene.lens.pixels_per_radian(scene.viewport);
        let is_large =
            |craft: &&CraftView| scale * craft.radius > LEAST_PIXELS * craft.offset.length();
        let (large, small): (Vec<_>, Vec<_>) = scene.crafts.iter().partition(is_large);
        self.plumes.prepare(gpu, &large, glow(scene));
        self.hulls.prepare(gpu, scene, large);
        self.streaks.prepare(gpu, scene, &small);
    }

    pub fn draw_hulls(&self, pass: &mut wgpu::RenderPass<'_>, bodies: &Bodies, ground: &Ground) {
        self.hulls.draw(pass, bodies, &ground.shadows);
    }

    /// Draws hulls into a shadow map. Group 0 is set.
    pub fn draw_shadows(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.hulls.draw_shadows(pass);
    }

    pub fn draw_glows(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.streaks.draw(pass);
        self.plumes.draw(pass);
    }
}

/// What lamps, flames and tracers are multiplied by. Enhanced exposure shows them alike anywhere.
fn glow(scene: &Scene) -> f32 {
    /// Of sunlit white at Earth, cd/m².
    const DAYLIGHT: f64 = 35_000.0;
    if scene.exposure.enhanced {
        1.0
    } else {
        min(DAYLIGHT * scene.exposure.multiplier, 50.0) as f32
    }
}
