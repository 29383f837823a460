//! The ground of one region, as a grid of samples.

use core::ops::RangeInclusive;

use farpoint_math::Vec3;
use farpoint_space::BodyFixedDirection;
use serde::{Deserialize, Serialize};

use crate::{Cover, Figure, Ground, Region};

/// The ground of one [`Region`]: 65×65 samples, with two more rings around them for normals.
///
/// A sample is named by `i` and `j` in [`Self::RANGE`], and 0 to 64 are the region's own. Every
/// level and face reads the same function in the same directions, so the samples that two
/// heightfields share have equal bits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Heightfield {
    region: Region,
    heights: Vec<f32>,
    /// Each cover's bytes, least significant first.
    covers: Vec<u64>,
}

impl Ground<'_> {
    /// The samples of a region.
    pub fn heightfield(self, region: Region) -> Heightfield {
        let mut directions = Vec::with_capacity(Heightfield::SAMPLES);
        for j in Heightfield::RANGE {
            directions.extend(
                Heightfield::RANGE.map(|i| region.grid_direction(Heightfield::CELLS, i, j)),
            );
        }
        let mut heights = Vec::with_capacity(Heightfield::SAMPLES);
        let mut covers = vec![Cover::default(); Heightfield::SAMPLES];
        self.survey(&directions, &mut covers, |column| heights.push(column.height as f32));
        let covers = covers.into_iter().map(|cover| u64::from_le_bytes(cover.to_bytes())).collect();
        Heightfield { region, heights, covers }
    }
}

impl Heightfield {
    /// The cells along a region's side.
    pub const CELLS: i32 = 64;
    /// The rings of samples outside the region. Over an edge of the cube they lie on the next face.
    pub const BORDER: i32 = 2;
    /// Every `i` and `j`.
    pub const RANGE: RangeInclusive<i32> = -Self::BORDER..=Self::CELLS + Self::BORDER;
    /// The samples in a row, borders included.
    pub const STRIDE: usize = (Self::CELLS + 1 + 2 * Self::BORDER) as usize;
    const SAMPLES: usize = Self::STRIDE * Self::STRIDE;

    pub(crate) fn new(region: Region, heights: Vec<f32>, covers: Vec<u64>) -> Self {
        Self { region, heights, covers }
    }

    /// Where it is.
    pub const fn region(&self) -> Region {
        self.region
    }

    /// Every [`height`](Self::height), in rows of [`Self::STRIDE`] from the lowest `i` and `j`.
    pub fn heights(&self) -> &[f32] {
        &self.heights
    }

    /// Every [`cover`](Self::cover), in the same order.
    pub fn covers(&self) -> impl ExactSizeIterator<Item = Cover> + '_ {
        self.covers.iter().map(|bits| Cover::from_bytes(bits.to_le_bytes()))
    }

    /// A sample's [`Ground::height`], which only edited ground has to round.
    ///
    /// # Panics
    /// If `i` or `j` is outside [`Self::RANGE`].
    pub fn height(&self, i: i32, j: i32) -> f32 {
        self.heights[Self::place(i, j)]
    }

    /// A sample's [`Ground::cover`]. It panics as [`height`](Self::height) does.
    pub fn cover(&self, i: i32, j: i32) -> Cover {
        Cover::from_bytes(self.covers[Self::place(i, j)].to_le_bytes())
    }

    /// Where a sample was taken.
    pub fn direction(&self, i: i32, j: i32) -> BodyFixedDirection {
        self.region.grid_direction(Self::CELLS, i, j)
    }

    /// A sample's body-fixed position over the terrain's figure, m. It panics as
    /// [`height`](Self::height) does.
    pub fn position(&self, figure: &Figure, i: i32, j: i32) -> Vec3 {
        let (height, direction) = (self.height(i, j), self.direction(i, j));
        direction.to_vec3() * (figure.radius(direction) + f64::from(height))
    }

    /// The unit normal at a sample, from its four neighbours. Heightfields of one level agree on
    /// it, also at the cube's edges and corners.
    ///
    /// # Panics
    /// On the outermost ring, or beyond.
    pub fn normal(&self, figure: &Figure, i: i32, j: i32) -> Vec3 {
        let at = |i, j| self.position(figure, i, j);
        (at(i + 1, j) - at(i - 1, j)).cross(at(i, j + 1) - at(i, j - 1)).normalize()
    }

    /// The least and greatest height of the region's own samples, m.
    pub fn bounds(&self) -> (f32, f32) {
        let own = (0..=Self::CELLS)
            .flat_map(|j| &self.heights[Self::place(0, j)..=Self::place(Self::CELLS, j)]);
        own.fold((f32::MAX, f32::MIN), |(low, high), &height| (low.min(height), high.max(height)))
    }

    fn place(i: i32, j: i32) -> usize {
        assert!(
            Self::RANGE.contains(&i) && Self::RANGE.contains(&j),
            "there is no sample {i}, {j}"
        );
        (j + Self::BORDER) as usize * Self::STRIDE + (i + Self::BORDER) as usize
    }
}

#[derive(Deserialize)]
#[serde(rename = "Heightfield", deny_unknown_fields)]
struct Unchecked {
    region: Region,
    heights: Vec<f32>,
    covers: Vec<u64>,
}

impl TryFrom<Unchecked> for Heightfield {
    type Error = &'static str;

    fn try_from(Unchecked { region, heights, covers }: Unchecked) -> Result<Self, Self::Error> {
        let whole = heights.len() == Self::SAMPLES && covers.len() == Self::SAMPLES;
        if whole && heights.iter().all(|height| height.is_finite()) {
            Ok(Self { region, heights, covers })
        } else {
            Err("a heightfield needs 69×69 finite heights, and as many covers")
        }
    }
}
