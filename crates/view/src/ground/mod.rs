//! Terrain for any renderer: which tiles to draw, how they arrive, and their meshes.
//!
//! A [`Streamer`] keeps a quadtree on each solid body that is more than a dot. Once a frame it hands
//! over the [`Tile`]s that have arrived, each with a slot to keep it in, and names the [`Node`]s to
//! draw. It never waits: until finer tiles are ready, their ancestor is drawn. [`Meshes`] adds the
//! triangles, for a renderer that wants no more than those.
//!
//! ```no_run
//! # fn frame(scene: &farpoint_view::Scene) {
//! use farpoint_tasks::{InlineWorker, Pool, Registry};
//! use farpoint_universe::heightfields::{HeightfieldTask, PooledSource};
//! use farpoint_view::ground::{Detail, Meshes};
//!
//! let mut ground = Meshes::new(Detail::default());
//!
//! // On each frame:
//! let open = |universe: &_| {
//!     let worker = InlineWorker::new(Registry::new().with(HeightfieldTask::new(universe)));
//!     PooledSource::new(universe, Pool::new(worker))
//! };
//! ground.update(scene, open, |patch| {
//!     // Upload `patch.mesh` to `patch.slot` if `patch.is_new`, and draw it at `patch.transform`.
//! });
//! # }
//! ```

mod bounds;
mod mesh;
mod meshes;
mod selection;
mod sight;
mod store;
mod streamer;
mod tile;
mod tree;

use core::hash::{BuildHasherDefault, Hasher};

use farpoint_terrain::Region;

pub use bounds::Bounds;
pub use mesh::PatchMesh;
pub use meshes::{Meshes, ShownPatch};
pub use selection::{Node, Selection};
pub use streamer::{Detail, Progress, Streamer};
pub use tile::Tile;

type ByRegion<T> = hashbrown::HashMap<Region, T, BuildHasherDefault<RegionHasher>>;

/// Mixes a region's four small numbers, alike on every platform.
#[derive(Default)]
struct RegionHasher(u64);

impl Hasher for RegionHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u32(byte.into()));
    }

    fn write_u32(&mut self, number: u32) {
        self.0 = (self.0.rotate_left(26) ^ u64::from(number)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    fn finish(&self) -> u64 {
        self.0 ^ (self.0 >> 32)
    }
}
