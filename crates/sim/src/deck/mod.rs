//! The grids that ride on a craft.

mod edit;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use farpoint_grid::{Fixed, GridId, GridWorld, Point, Scope, Voxel, VoxelAddress};
use farpoint_math::portable::max;
use farpoint_math::{Vec3, vec3};
use serde::{Deserialize, Serialize};

pub use edit::GridEdit;

use crate::contact::CellTree;
use crate::refusal::check_range;
use crate::{Refusal, limits};

/// Which cells of a grid stop shots and other craft.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Solidity {
    /// Every cell that it has, as in a hull of blocks. A hole in a sparse grid lets shots through.
    Cells,
    /// The cells under an obstacle or a blocker, as on a deck with walls.
    Blocked,
}

/// A craft's grids, in its own axes and in metres, and which of them are solid. Clones share them.
///
/// While any grid is solid, those grids are the craft's collider. In a world a deck changes only by
/// [`GridEdit`]s. The grids' versions and runtime handles are not canonical state, so rules must go by
/// durable ids.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Deck(Arc<Contents>);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Contents {
    grids: GridWorld,
    solid: BTreeMap<GridId, Solidity>,
    /// Both follow from the above.
    #[serde(skip)]
    half_extents: OnceLock<Vec3>,
    #[serde(skip)]
    tree: OnceLock<Arc<CellTree>>,
}

impl Deck {
    /// A deck of these grids, none of them solid.
    pub fn new(mut grids: GridWorld) -> Self {
        grids.record_events(false);
        Self(Arc::new(Contents { grids, ..Contents::default() }))
    }

    /// The same deck after some edits, or the reason why one cannot be made.
    pub fn edited(mut self, edits: impl IntoIterator<Item = GridEdit>) -> Result<Self, Refusal> {
        let contents = Arc::make_mut(&mut self.0);
        for edit in edits {
            if edit.may_reshape() {
                (contents.half_extents, contents.tree) = Default::default();
            }
            edit.apply(&mut contents.grids, &mut contents.solid)?;
        }
        self.check().map(|()| self)
    }

    /// Its grids, with their obstacles, blockers, occupants and partitions.
    pub fn grids(&self) -> &GridWorld {
        &self.0.grids
    }

    /// Which cells of a grid are solid, if any are.
    pub fn solidity(&self, grid: GridId) -> Option<Solidity> {
        self.0.solid.get(&grid).copied()
    }

    /// Whether a cell of its grids stops shots and other craft.
    #[inline]
    pub fn is_solid(&self, voxel: Voxel<'_>) -> bool {
        self.solidity(voxel.grid().id())
            .is_some_and(|kind| kind == Solidity::Cells || voxel.is_blocked())
    }

    /// Every solid cell, by address.
    pub fn solid_cells(&self) -> impl Iterator<Item = Voxel<'_>> {
        self.0
            .solid
            .keys()
            .flat_map(|&id| self.grids().voxels(id))
            .filter(|&voxel| self.is_solid(voxel))
    }

    /// The middle of a cell that it has, in its craft's axes, m.
    pub fn centre_of(&self, cell: VoxelAddress) -> Option<Vec3> {
        self.grids().voxel(cell).map(|voxel| to_metres(voxel.centre()))
    }

    /// The solid cells, in groups that hang together, if only by a corner. A hull that has been cut in
    /// two has two. The largest comes first, then by their lowest addresses, and each is in order.
    pub fn pieces(&self) -> Vec<Vec<VoxelAddress>> {
        let mut left = BTreeMap::from_iter(self.solid_cells().map(|cell| (cell.address(), cell)));
        let grow = || {
            let (mut piece, mut edge) = (Vec::new(), vec![left.pop_first()?.1]);
            while let Some(cell) = edge.pop() {
                piece.push(cell.address());
                edge.extend(
                    cell.contacts(Scope::ALL).filter_map(|next| left.remove(&next.address())),
                );
            }
            piece.sort_unstable();
            Some(piece)
        };
        let mut pieces: Vec<_> = core::iter::from_fn(grow).collect();
        pieces.sort_by_key(|piece| core::cmp::Reverse(piece.len()));
        pieces
    }

    pub(crate) fn is_hull(&self) -> bool {
        !self.0.solid.is_empty()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.grids().grids().len() == 0 && self.grids().blockers().len() == 0
    }

    /// The box about the craft's centre that holds the cells of its solid grids.
    pub(crate) fn half_extents(&self) -> Vec3 {
        *self.0.half_extents.get_or_init(|| {
            let bounds =
                self.0.solid.keys().filter_map(|&id| self.grids().grid(id)?.physical_bounds());
            bounds.flat_map(|bounds| [bounds.min(), bounds.max()]).map(to_metres).fold(
                Vec3::ZERO,
                |half, corner| {
                    vec3(
                        max(half.x, corner.x.abs()),
                        max(half.y, corner.y.abs()),
                        max(half.z, corner.z.abs()),
                    )
                },
            )
        })
    }

    pub(crate) fn tree(&self) -> &CellTree {
        self.0.tree.get_or_init(|| Arc::new(CellTree::of(self)))
    }

    pub(crate) fn check(&self) -> Result<(), Refusal> {
        let mut cells = 0;
        for &id in self.0.solid.keys() {
            cells += u64::from(
                self.grids().grid(id).ok_or(farpoint_grid::GridError::NoSuchGrid)?.voxel_count(),
            );
        }
        if cells > limits::HULL_CELLS as u64 {
            return Err(Refusal::TooMany {
                what: "cells in a craft's solid grids",
                limit: limits::HULL_CELLS,
            });
        }
        let reach = self.half_extents().to_array().into_iter().fold(0.0, max);
        check_range("a solid grid's reach", reach, 0.0..=limits::SIZE)
    }
}

impl PartialEq for Deck {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.0.solid == other.0.solid && self.0.grids == other.0.grids)
    }
}

/// A point of a grid as a position in its craft's axes.
pub(crate) fn to_metres(point: Point) -> Vec3 {
    vec3(point.x.to_num(), point.y.to_num(), point.z.to_num())
}

/// The nearest point of a grid's space to a finite position.
pub(crate) fn to_point(position: Vec3) -> Point {
    let [x, y, z] = position.to_array().map(Fixed::saturating_from_num);
    Point { x, y, z }
}
