//! Exact traces of segments through cells.

mod hit;
mod line;
mod spans;
mod walk;

use core::ops::ControlFlow;

pub use hit::Hit;
pub(crate) use line::Line;
pub use spans::{Coverage, Span, TraceLimits};

use crate::{VoxelGrid, VoxelIndex};

/// Which cells a segment is said to pass through. Neither depends on the segment's direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trace {
    /// The cells that hold a point of it. Cells are half-open, so in one grid no two share a point.
    Thin,
    /// Every cell that it touches, even at one corner.
    Covering,
}

/// Testing one voxel against a segment costs about as much as walking through this many.
const STEPS_PER_TEST: u128 = 16;

impl VoxelGrid {
    /// Calls `visit` as [`walk::walk`] does, with holes among the cells. If the line is long and the
    /// voxels are few, it instead gives each voxel on the line alone, in no order, and `visit`'s
    /// second argument is false.
    #[inline]
    fn along(
        &self,
        line: &Line,
        trace: Trace,
        mut visit: impl FnMut(&[VoxelIndex], bool) -> ControlFlow<()>,
    ) {
        let Some(range) = self.physical_range() else { return };
        let Some(clip) = line.clip_to_range(&range) else { return };
        let budget = 256 + STEPS_PER_TEST * u128::from(self.voxel_count());
        let longest = (0..3)
            .map(|axis| 4 * u128::from(range.max[axis].abs_diff(range.min[axis])))
            .sum::<u128>();
        if longest <= budget || line.crossings(&clip) <= budget {
            _ = walk::walk(line, &clip, &range, trace, |cells| visit(cells, true));
        } else {
            let on_line =
                |index: &VoxelIndex| line.clip(*index).is_some_and(|clip| clip.counts_for(trace));
            _ = self.indices_in(range).filter(on_line).try_for_each(|index| visit(&[index], false));
        }
    }
}
