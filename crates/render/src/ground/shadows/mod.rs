//! Shadows that craft and the ground cast on each other.

mod maps;

use farpoint_math::{Quat, Vec3};
use farpoint_view::{CraftView, Scene};

pub(crate) use self::maps::ShadowMaps;
use self::maps::{CRAFT_MAPS, MAPS, Volume};
use crate::Gpu;
use crate::craft::Crafts;

/// A craft of a smaller radius, in pixels, gets no map.
const LEAST_CRAFT: f64 = 4.0;

impl ShadowMaps {
    pub(super) fn draw(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        scene: &Scene,
        crafts: &Crafts,
    ) {
        let mut volumes = [None; MAPS];
        for (map, volume) in around_crafts(scene).enumerate() {
            crafts.draw_shadows(&mut self.begin(gpu, encoder, map, volume));
            volumes[map] = Some(volume);
        }
        self.place(
            gpu,
            volumes.map(|at| at.map(|at: Volume| at.seen_from(Vec3::ZERO, Quat::IDENTITY))),
        );
    }
}

/// A box around each of the craft that are largest in the picture.
fn around_crafts(scene: &Scene) -> impl Iterator<Item = Volume> {
    let pixels_per_radian = scene.lens.pixels_per_radian(scene.viewport);
    let pixels = |craft: &CraftView| pixels_per_radian * craft.radius / craft.offset.length();
    let mut crafts: Vec<_> = scene.crafts.iter().filter(|one| pixels(one) > LEAST_CRAFT).collect();
    crafts.sort_by(|a, b| pixels(b).total_cmp(&pixels(a)));
    let around = |craft: &CraftView| {
        // A landed craft stands on its centre, so it reaches twice as far.
        let reach = craft.radius * if craft.landed { 2.1 } else { 1.1 };
        let axes = light_axes(craft.light?.direction, craft.orientation * Vec3::UP);
        let low = axes.map(|axis| axis.dot(craft.offset) - reach);
        Some(Volume { axes, low, size: [2.0 * reach; 3] })
    };
    crafts.into_iter().filter_map(around).take(CRAFT_MAPS)
}

/// A map's axes, with `up` at its top as nearly as can be.
fn light_axes(to_star: Vec3, up: Vec3) -> [Vec3; 3] {
    let across =
        [up, Vec3::UP, Vec3::RIGHT].iter().find_map(|up| up.cross(to_star).try_normalize());
    let across = across.unwrap_or(Vec3::RIGHT);
    [across, across.cross(to_star), -to_star]
}
