//! What to draw of one body.

use farpoint_math::Vec3;
use farpoint_terrain::Region;

use super::Bounds;

/// A tile's place in a [`Selection`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Node {
    /// Where it is.
    pub region: Region,
    /// The slot that its tile was handed over with.
    pub slot: usize,
    /// That of its parent, or its own if it is a whole face.
    pub parent_slot: usize,
    /// At each corner, in the order of [`Region::children`], how far it has morphed from its parent's
    /// shape at 0 to its own at 1. Interpolated between the corners, these leave no crack.
    pub detail: [f32; 4],
    /// The box around it.
    pub bounds: Bounds,
    /// Whether it is in the picture and this side of the horizon. The others only cast shadows.
    pub in_view: bool,
}

/// What to draw of one body.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub(super) leaves: Vec<Node>,
    pub(super) ancestors: Vec<Node>,
    pub(super) deepest: u8,
    pub(super) revision: u64,
}

impl Selection {
    /// The tiles that cover the body once, roughly from the nearest to the farthest. Those that touch
    /// differ by one level at most.
    pub fn leaves(&self) -> &[Node] {
        &self.leaves
    }

    /// The tiles that they stand in for.
    pub fn ancestors(&self) -> &[Node] {
        &self.ancestors
    }

    /// The level past which this body has no more detail.
    pub fn deepest(&self) -> u8 {
        self.deepest
    }

    /// Rises whenever the leaves' shape changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }
}

/// Orders siblings so that near ground hides far ground before it is shaded.
pub(super) fn nearest_first(nodes: &mut [Node], eye: Vec3) {
    let distance = |node: &Node| (node.bounds.centre - eye).length_squared();
    nodes.sort_unstable_by(|a, b| distance(a).total_cmp(&distance(b)));
}
