//! A streamer's tiles as meshes, each built once.

use farpoint_math::Transform;
use farpoint_universe::Universe;
use farpoint_universe::heightfields::HeightfieldSource;

use super::{Detail, PatchMesh, Streamer, Tile};
use crate::{Rgb, Scene};

/// The ground of a scene as triangles, for a renderer that has no terrain of its own.
pub struct Meshes<S: HeightfieldSource> {
    streamer: Streamer<S>,
    slots: Vec<Option<Slot>>,
}

struct Slot {
    tile: Tile,
    /// With the morph that it was built for.
    built: Option<([f32; 4], PatchMesh, Vec<Rgb>)>,
}

/// One mesh to draw.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ShownPatch<'a> {
    /// Where to keep what is made of it, from 0 to [`Detail::slots`].
    pub slot: usize,
    /// Its body's place among the scene's.
    pub body: usize,
    /// Whether its vertices differ from those last given for this slot.
    pub is_new: bool,
    /// Its vertices.
    pub mesh: &'a PatchMesh,
    /// The linear colour of the ground at each.
    pub albedos: &'a [Rgb],
    /// From the mesh's own axes to render space.
    pub transform: Transform,
}

impl<S: HeightfieldSource> Meshes<S> {
    /// With no tiles yet.
    pub fn new(detail: Detail) -> Self {
        let streamer = Streamer::new(detail);
        Self { slots: (0..streamer.detail().slots).map(|_| None).collect(), streamer }
    }

    /// Does a frame's streaming, as [`Streamer::update`] does, and shows each patch that is in view.
    pub fn update(
        &mut self,
        scene: &Scene,
        open: impl FnOnce(&Universe) -> S,
        mut show: impl FnMut(ShownPatch<'_>),
    ) {
        self.streamer
            .update(scene, open, |slot, tile| self.slots[slot] = Some(Slot { tile, built: None }));
        for (place, body) in scene.bodies.iter().enumerate() {
            let (Some(selection), facts) =
                (self.streamer.selection(body.id), scene.universe.body(body.id))
            else {
                continue;
            };
            let Some(palette) = facts.terrain().map(|terrain| terrain.palette()) else { continue };
            for leaf in selection.leaves().iter().filter(|leaf| leaf.in_view) {
                let Some(Slot { tile, built }) = &mut self.slots[leaf.slot] else { continue };
                built.take_if(|(detail, ..)| *detail != leaf.detail);
                let is_new = built.is_none();
                let (_, mesh, albedos) = built.get_or_insert_with(|| {
                    let mesh = PatchMesh::new(tile, leaf, body, scene);
                    let albedos = mesh.covers.iter().map(|&cover| palette.albedo(cover)).collect();
                    (leaf.detail, mesh, albedos)
                });
                mesh.follow(body, scene);
                let transform = mesh.placement.transform(mesh.orientation);
                show(ShownPatch { slot: leaf.slot, body: place, is_new, mesh, albedos, transform });
            }
        }
    }

    /// What chooses the tiles, and knows how far they have come.
    pub fn streamer(&self) -> &Streamer<S> {
        &self.streamer
    }
}

impl<S: HeightfieldSource> core::fmt::Debug for Meshes<S> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Meshes").field("detail", &self.streamer.detail()).finish_non_exhaustive()
    }
}
