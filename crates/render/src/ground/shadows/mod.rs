//! Shadows that craft and the ground cast on each other.

mod cascades;
mod maps;

use core::ops::Range;

use farpoint_math::{Quat, Vec3};
use farpoint_view::ground::Selection;
use farpoint_view::{BodyView, CraftView, Scene};

use self::cascades::{Cascades, casts_into};
pub(crate) use self::maps::ShadowMaps;
use self::maps::{CRAFT_MAPS, MAPS, Volume};
use super::CASTER_WGSL;
use super::atlas::Atlas;
use super::leaves::{Leaf, Leaves};
use super::materials::RISES;
use crate::Gpu;
use crate::craft::Crafts;
use crate::pipeline::{bind, layout, shader};

/// A craft of a smaller radius, in pixels, gets no map.
const LEAST_CRAFT: f64 = 4.0;

/// A cascade that is to be drawn on this frame.
struct Due {
    map: usize,
    /// Measured from the eye, in the body's axes.
    volume: Volume,
    leaves: Range<u32>,
}

/// Draws the maps.
pub(super) struct Casters {
    tiles: wgpu::RenderPipeline,
    rises: wgpu::BindGroup,
    cascades: Cascades,
    due: Vec<Due>,
    volumes: [Option<Volume>; MAPS],
}

impl Casters {
    pub fn new(gpu: &Gpu, maps: &ShadowMaps, atlas: &Atlas) -> Self {
        let sources = [CASTER_WGSL, include_str!("../mesh.wgsl"), include_str!("tiles.wgsl")];
        let (module, own) = (shader(gpu, "ground shadows", &sources), layout(gpu, &[RISES]));
        let groups = [&maps.caster_layout, &own];
        let mut tiles = ShadowMaps::caster(&module, "tile_shadow", &groups);
        tiles.buffers = &[Some(Leaf::LAYOUT)];
        // Only slopes that face away from the star cast, so lit ground can never shade itself.
        tiles.primitive.cull_mode = Some(wgpu::Face::Front);
        Self {
            tiles: tiles.build(gpu),
            rises: bind(gpu, &own, &[&atlas.rises.create_view(&Default::default())]),
            cascades: Cascades::default(),
            due: Vec::new(),
            volumes: [None; MAPS],
        }
    }

    /// Fits the cascades to the one body whose ground casts shadows, and lists their leaves.
    pub fn plan(
        &mut self,
        scene: &Scene,
        ground: Option<(&BodyView, &Selection)>,
        maps: &ShadowMaps,
        leaves: &mut Leaves,
        afresh: bool,
    ) {
        self.volumes = [None; MAPS];
        let lit = ground.and_then(|(body, selection)| Some((body, selection, body.light?)));
        if afresh || lit.is_none() {
            self.cascades.clear();
        }
        let Some((body, selection, light)) = lit else { return };
        let to_star = body.orientation.inverse() * light.direction;
        for (index, volume) in self.cascades.fit(scene, body, selection, to_star, maps.side, afresh)
        {
            let casting = selection.leaves().iter().filter(|it| casts_into(&volume, maps.side, it));
            self.due.push(Due {
                map: CRAFT_MAPS + index,
                volume: volume.seen_from(body.eye, Quat::IDENTITY),
                leaves: leaves.list(casting, body.eye),
            });
        }
        let placed = |volume: Option<Volume>| Some(volume?.seen_from(body.eye, body.orientation));
        self.volumes[CRAFT_MAPS..].copy_from_slice(&self.cascades.volumes().map(placed));
    }

    pub fn draw_ground(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        maps: &ShadowMaps,
        leaves: &Leaves,
    ) {
        for due in self.due.drain(..) {
            let mut pass = maps.begin(gpu, encoder, due.map, due.volume);
            pass.set_pipeline(&self.tiles);
            pass.set_bind_group(1, &self.rises, &[]);
            leaves.draw(&mut pass, due.leaves, false);
        }
    }

    /// Draws the crafts' maps, and places all the maps for this frame.
    pub fn draw_crafts(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        maps: &ShadowMaps,
        scene: &Scene,
        crafts: &Crafts,
    ) {
        for (map, volume) in around_crafts(scene).enumerate() {
            crafts.draw_shadows(&mut maps.begin(gpu, encoder, map, volume));
            self.volumes[map] = Some(volume);
        }
        maps.place(gpu, self.volumes);
    }
}

/// A box around each of the craft that are largest in the picture.
fn around_crafts(scene: &Scene) -> impl Iterator<Item = Volume> {
    let pixels_per_radian = scene.lens.pixels_per_radian(scene.viewport);
    let pixels = |craft: &CraftView| pixels_per_radian * craft.radius / craft.offset.length();
    let mut crafts: Vec<_> = scene.crafts.iter().filter(|one| pixels(one) > LEAST_CRAFT).collect();
    crafts.sort_by(|a, b| pixels(b).total_cmp(&pixels(a)));
    let around = |craft: &CraftView| {
        let reach = 1.1 * craft.radius;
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
