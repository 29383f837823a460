//! A tile as triangles in render space.

use farpoint_math::{Quat, Vec3};
use farpoint_terrain::Cover;

use super::{Node, Tile};
use crate::{BodyView, Placement, Scene};

const SIDE: usize = Tile::VERTICES;

/// One leaf's triangles, morphed to meet its neighbours'.
///
/// The vertices are measured from an anchor on the tile, so single floats hold them on any planet. Build
/// it again when its node's [`detail`](Node::detail) or its slot's tile changes. On other frames,
/// [`follow`](Self::follow) is enough.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PatchMesh {
    /// From the anchor, in body-fixed axes and in rows from the lowest `i` and `j`, m.
    pub positions: Vec<[f32; 3]>,
    /// Unit vectors, in the same axes.
    pub normals: Vec<[f32; 3]>,
    /// What lies at each vertex.
    pub covers: Vec<Cover>,
    /// The anchor in render space.
    pub placement: Placement,
    /// From body-fixed axes to render space's.
    pub orientation: Quat,
    /// The [generation](crate::FloatingOrigin::generation) of the origin that it is placed for.
    pub generation: u64,
    anchor: Vec3,
}

impl PatchMesh {
    /// The mesh of a leaf of a body, from the tile in the leaf's slot.
    pub fn new(tile: &Tile, leaf: &Node, body: &BodyView, scene: &Scene) -> Self {
        let single = |vector: Vec3| vector.to_array().map(|part| part as f32);
        let grid = || (0..SIDE).flat_map(|j| (0..SIDE).map(move |i| (i, j)));
        let anchor = tile.bounds().centre;
        let cover = |(i, j)| tile.heightfield().cover(2 * i as i32, 2 * j as i32);
        let mut mesh = Self {
            positions: grid().map(|(i, j)| single(morphed(tile, leaf, i, j) - anchor)).collect(),
            normals: grid().map(|(i, j)| single(tile.normal(2 * i, 2 * j))).collect(),
            covers: grid().map(cover).collect(),
            placement: body.placement,
            orientation: body.orientation,
            generation: 0,
            anchor,
        };
        mesh.follow(body, scene);
        mesh
    }

    /// Places it in a later scene, in which its body or the origin may have moved.
    pub fn follow(&mut self, body: &BodyView, scene: &Scene) {
        let scale = body.placement.scale;
        let position = scene.eye.position + body.orientation * (self.anchor - body.eye) * scale;
        self.placement = Placement { position, scale };
        (self.orientation, self.generation) = (body.orientation, scene.origin.generation());
    }

    /// Each vertex in render space.
    pub fn placed(&self) -> impl ExactSizeIterator<Item = Vec3> {
        self.positions.iter().map(|position| {
            let [x, y, z] = position.map(f64::from);
            self.placement.position + self.orientation * Vec3::new(x, y, z) * self.placement.scale
        })
    }

    /// The triangles of every mesh, anticlockwise from above.
    pub fn triangles() -> impl Iterator<Item = [u16; 3]> {
        let side = SIDE as u16;
        let cells = (0..side - 1).flat_map(move |j| (0..side - 1).map(move |i| j * side + i));
        cells.flat_map(move |at| [[at, at + 1, at + side + 1], [at, at + side + 1, at + side]])
    }
}

/// A vertex that the parent lacks starts halfway along the parent's edge or diagonal.
fn morphed(tile: &Tile, leaf: &Node, i: usize, j: usize) -> Vec3 {
    let [u, v] = [i, j].map(|step| step as f64 / (SIDE - 1) as f64);
    let [a, b, c, d] = leaf.detail.map(f64::from);
    let detail = (a * (1.0 - u) + b * u) * (1.0 - v) + (c * (1.0 - u) + d * u) * v;
    let (di, dj) = (i % 2, j % 2);
    let coarse = tile.vertex(i - di, j - dj).lerp(tile.vertex(i + di, j + dj), 0.5);
    coarse.lerp(tile.vertex(i, j), detail)
}
