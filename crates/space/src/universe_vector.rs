use core::cmp::Ordering;
use core::hash::{Hash, Hasher};

use farpoint_math::{Vec3, vec3};
use serde::{Deserialize, Serialize};

const SIZE: f64 = UniverseVector::SECTOR_SIZE;

/// Why a position is not a [`UniverseVector`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// A component is NaN or infinite.
    #[error("the position has a component that is not a finite number")]
    NotFinite,
    /// The sector index overflows.
    #[error("the position is outside the universe, which ends 249,000 light-years from its centre")]
    OutOfRange,
}

/// An absolute position: a sector, and an offset inside it.
///
/// It resolves 0.13 mm or better out to 249,000 light-years from the origin on each axis. Each
/// position has one representation, so it can serve as a key; the order has no spatial meaning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct UniverseVector {
    sector: [i32; 3],
    offset: Vec3,
}

impl UniverseVector {
    /// The centre of the universe.
    pub const ORIGIN: Self = Self { sector: [0; 3], offset: Vec3::ZERO };
    /// The edge of a sector in metres, about 7.35 AU. It is a power of two so that whole sectors
    /// leave an offset without rounding.
    pub const SECTOR_SIZE: f64 = (1_u64 << 40) as f64;

    /// The point `offset` metres from the lowest corner of `sector`. The offset may reach into
    /// other sectors.
    pub fn new(sector: [i32; 3], offset: Vec3) -> Result<Self, PositionError> {
        Self { sector, offset: Vec3::ZERO }.translate(offset)
    }

    /// The point this many metres from the origin.
    pub fn from_metres(meters: Vec3) -> Result<Self, PositionError> {
        Self::ORIGIN.translate(meters)
    }

    /// This point moved by `meters`, to within 0.13 mm on each axis however long the move.
    pub fn translate(self, meters: Vec3) -> Result<Self, PositionError> {
        if !meters.is_finite() {
            return Err(PositionError::NotFinite);
        }
        let (i, x) = shift(self.sector[0], self.offset.x, meters.x)?;
        let (j, y) = shift(self.sector[1], self.offset.y, meters.y)?;
        let (k, z) = shift(self.sector[2], self.offset.z, meters.z)?;
        Ok(Self { sector: [i, j, k], offset: vec3(x, y, z) })
    }

    /// The metres from `other` to this point. The error depends on how far apart they are, and not
    /// on where they are.
    pub fn displacement_from(self, other: Self) -> Vec3 {
        let along = |axis: usize, to: f64, from: f64| {
            let corners = (f64::from(self.sector[axis]) - f64::from(other.sector[axis])) * SIZE;
            // Across a border the two large terms cancel first, and exactly.
            if corners > 0.0 { (corners - from) + to } else { (corners + to) - from }
        };
        let (to, from) = (self.offset, other.offset);
        vec3(along(0, to.x, from.x), along(1, to.y, from.y), along(2, to.z, from.z))
    }

    /// The sector's index on each axis.
    #[inline]
    pub const fn sector(self) -> [i32; 3] {
        self.sector
    }

    /// Metres from the sector's lowest corner, each in `0.0..SECTOR_SIZE`.
    #[inline]
    pub const fn offset(self) -> Vec3 {
        self.offset
    }

    /// Offsets are never NaN or negative zero, so their bits compare as they do.
    fn key(self) -> ([i32; 3], [u64; 3]) {
        (self.sector, self.offset.to_array().map(f64::to_bits))
    }
}

/// Moves along one axis.
fn shift(sector: i32, offset: f64, meters: f64) -> Result<(i32, f64), PositionError> {
    let mut sectors = (meters / SIZE).trunc();
    let mut offset = offset + (meters - sectors * SIZE);
    if offset < 0.0 {
        sectors -= 1.0;
        offset += SIZE;
    }
    // Not an `else`: a tiny negative offset plus SIZE rounds to SIZE.
    if offset >= SIZE {
        sectors += 1.0;
        offset -= SIZE;
    }
    let sector = i32::try_from((f64::from(sector) + sectors) as i64);
    Ok((sector.map_err(|_| PositionError::OutOfRange)?, offset))
}

impl Eq for UniverseVector {}

impl Ord for UniverseVector {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key().cmp(&other.key())
    }
}

impl PartialOrd for UniverseVector {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for UniverseVector {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

#[derive(Deserialize)]
#[serde(rename = "UniverseVector", deny_unknown_fields)]
struct Unchecked {
    sector: [i32; 3],
    offset: Vec3,
}

impl TryFrom<Unchecked> for UniverseVector {
    type Error = PositionError;

    fn try_from(Unchecked { sector, offset }: Unchecked) -> Result<Self, PositionError> {
        Self::new(sector, offset)
    }
}
