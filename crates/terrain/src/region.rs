//! The cells of a quadtree on each face of a cube, seen from its centre.

use core::fmt;
use core::str::FromStr;

use farpoint_math::Vec3;
use farpoint_math::lanes::{Lanes, Vec3Lanes};
use farpoint_math::portable::{asin, max};
use farpoint_space::BodyFixedDirection;
use serde::{Deserialize, Serialize};

use crate::TerrainError;
use crate::error::check;
use crate::ground::toward;

/// One cell of the cube-sphere, written `face.level.i.j`.
///
/// Faces 0 to 5 look along +X, -X, +Y (north), -Y, +Z and -Z. A face has 2^level cells each way.
/// Seen from outside, `i` runs right and `j` up: east and north on the four faces of the equator.
///
/// ```
/// use farpoint_terrain::Region;
///
/// let region: Region = "0.2.3.1".parse()?;
/// assert_eq!(region.neighbour(1, 0).unwrap().to_string(), "5.2.0.1");
/// assert_eq!(Region::containing(region.centre(), 1)?, region.parent().unwrap());
/// # Ok::<(), farpoint_terrain::TerrainError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Region {
    face: u8,
    level: u8,
    i: u32,
    j: u32,
}

impl Region {
    /// The deepest level. Its regions are 0.76 m wide at most on Earth.
    pub const MAX_LEVEL: u8 = 24;

    /// The six regions of level 0.
    pub const FACES: [Self; 6] = {
        let (mut faces, mut face) = ([Self { face: 0, level: 0, i: 0, j: 0 }; 6], 0);
        while face < 6 {
            faces[face].face = face as u8;
            face += 1;
        }
        faces
    };

    /// The region with these numbers.
    pub fn new(face: u8, level: u8, i: u32, j: u32) -> Result<Self, TerrainError> {
        Self::checked([face.into(), level.into(), i.into(), j.into()])
    }

    fn checked([face, level, i, j]: [f64; 4]) -> Result<Self, TerrainError> {
        check("region's face", face, 0.0..=5.0)?;
        check("region's level", level, 0.0..=Self::MAX_LEVEL.into())?;
        let last = f64::from((1 << level as u32) - 1);
        check("region's i", i, 0.0..=last)?;
        check("region's j", j, 0.0..=last)?;
        Ok(Self { face: face as u8, level: level as u8, i: i as u32, j: j as u32 })
    }

    /// The region of a level that holds a direction. On an edge between faces it is the lower face's.
    pub fn containing(direction: BodyFixedDirection, level: u8) -> Result<Self, TerrainError> {
        Self::new(0, level, 0, 0).map(|_| Self::holding(direction.to_vec3(), level))
    }

    fn holding(point: Vec3, level: u8) -> Self {
        let on = |face: usize| {
            let axes = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
            axes.map(|axis| Self::FACES[face].place(axis).dot(point))
        };
        let face = (1..6).fold(0, |best, face| if on(face)[2] > on(best)[2] { face } else { best });
        let ([u, v, out], cells) = (on(face), 1_u32 << level);
        let cell =
            |along: f64| (((along / out + 1.0) * 0.5 * f64::from(cells)) as u32).min(cells - 1);
        Self { face: face as u8, level, i: cell(u), j: cell(v) }
    }

    /// From 0 to 5.
    pub const fn face(self) -> u8 {
        self.face
    }

    /// From 0, a whole face, to [`Self::MAX_LEVEL`].
    pub const fn level(self) -> u8 {
        self.level
    }

    /// The column.
    pub const fn i(self) -> u32 {
        self.i
    }

    /// The row.
    pub const fn j(self) -> u32 {
        self.j
    }

    /// The region of the level above that holds it, unless it is a face.
    pub fn parent(self) -> Option<Self> {
        Some(Self { level: self.level.checked_sub(1)?, i: self.i / 2, j: self.j / 2, ..self })
    }

    /// Its quarters, row by row, unless it is of the deepest level.
    pub fn children(self) -> Option<[Self; 4]> {
        let child = |(di, dj)| Self {
            level: self.level + 1,
            i: 2 * self.i + di,
            j: 2 * self.j + dj,
            ..self
        };
        (self.level < Self::MAX_LEVEL).then(|| [(0, 0), (1, 0), (0, 1), (1, 1)].map(child))
    }

    /// The region of its level one step away, by the signs of `di` and `dj`, over the cube's edge if
    /// need be. Only three regions meet at a corner of the cube, so there is none across one.
    pub fn neighbour(self, di: i32, dj: i32) -> Option<Self> {
        let half = 1_i64 << self.level;
        let middle =
            |cell: u32, step: i32| 2 * (i64::from(cell) + i64::from(step.signum())) + 1 - half;
        let (u, v) = (middle(self.i, di), middle(self.j, dj));
        (u.abs() < half || v.abs() < half)
            .then(|| Self::holding(self.on_cube(u, v, half), self.level))
    }

    /// The eight regions that touch it, or seven at a corner of the cube, or four for a face.
    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]
            .into_iter()
            .filter_map(move |(di, dj)| self.neighbour(di, dj))
    }

    /// The direction of its middle.
    pub fn centre(self) -> BodyFixedDirection {
        self.direction(0.5, 0.5)
    }

    /// The direction at shares `u` and `v` of the way along `i` and `j`. A share that is not finite
    /// gives the centre.
    pub fn direction(self, u: f64, v: f64) -> BodyFixedDirection {
        let along =
            |cell: u32, share| (f64::from(cell) + share) * 2.0 / f64::from(1 << self.level) - 1.0;
        toward(self.place([along(self.i, u), along(self.j, v), 1.0]))
            .unwrap_or_else(|| self.centre())
    }

    /// No part of it is more radians than this from its [`centre`](Self::centre).
    pub fn angular_radius(self) -> f64 {
        let centre = self.centre().to_vec3();
        let corners = [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)];
        let chords = corners.map(|(u, v)| self.direction(u, v).to_vec3().distance(centre));
        2.0 * asin(0.5 * chords.into_iter().fold(0.0, max))
    }

    /// The direction of a point of a grid of `cells` each way, a power of two. Points past the
    /// face's edge are those of the next face's own grid.
    #[inline]
    pub(crate) fn grid_direction(self, cells: i32, i: i32, j: i32) -> BodyFixedDirection {
        let half = i64::from(cells) << self.level;
        let along = |cell: u32, step: i32| {
            2 * (i64::from(cell) * i64::from(cells) + i64::from(step)) - half
        };
        toward(self.on_cube(along(self.i, i), along(self.j, j), half))
            .expect("a point of the cube is not its centre")
    }

    /// The [`grid_direction`](Self::grid_direction) of the whole numbers in each lane.
    #[inline(always)]
    pub(crate) fn grid_directions<L: Lanes>(self, cells: i32, i: L, j: L) -> Vec3Lanes<L> {
        let (cells, zero) = (f64::from(cells), i.splat(0.0));
        let half = i.splat(cells * f64::from(1 << self.level));
        let u = (i + f64::from(self.i) * cells) * 2.0 - half;
        let v = (j + f64::from(self.j) * cells) * 2.0 - half;
        let past = (u.abs().greater_of(v.abs()) - half).greater_of(zero);
        let [x, y, z] = self.turn(zero, [u.within(half), v.within(half), half - past]);
        let length = Vec3Lanes { x, y, z }.length_squared().sqrt();
        Vec3Lanes { x: x / length, y: y / length, z: z / length }
    }

    /// The point of the cube at `u` and `v` on this face, whose edges are at ±`half`. What is past
    /// an edge folds over it. Levels differ only by a power of two, so all faces and levels agree on a shared point.
    #[inline]
    fn on_cube(self, u: i64, v: i64, half: i64) -> Vec3 {
        let past = (u.abs().max(v.abs()) - half).max(0);
        let folded = [u.clamp(-half, half), v.clamp(-half, half), half - past];
        self.place(folded.map(|part| part as f64))
    }

    /// From the face's axes, which are along `i`, along `j` and out, to the body's.
    #[inline]
    fn place(self, on_face: [f64; 3]) -> Vec3 {
        let [x, y, z] = self.turn(0.0, on_face);
        Vec3::new(x, y, z)
    }

    #[inline(always)]
    fn turn<L: Lanes>(self, zero: L, [u, v, out]: [L; 3]) -> [L; 3] {
        // Subtracting, not negating, gives a zero the same sign from every face.
        match self.face {
            0 => [out, v, zero - u],
            1 => [zero - out, v, u],
            2 => [u, out, zero - v],
            3 => [u, zero - out, v],
            4 => [u, v, out],
            _ => [zero - u, v, zero - out],
        }
    }
}

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}.{}.{}", self.face, self.level, self.i, self.j)
    }
}

/// Reads `face.level.i.j`.
impl FromStr for Region {
    type Err = TerrainError;

    fn from_str(text: &str) -> Result<Self, TerrainError> {
        let numbers: Option<Vec<_>> = text
            .trim()
            .splitn(5, '.')
            .map(|part| part.parse::<u32>().ok().map(f64::from))
            .collect();
        match numbers.and_then(|numbers| numbers.try_into().ok()) {
            Some(numbers) => Self::checked(numbers),
            None => Err(TerrainError::MalformedRegion(text.chars().take(60).collect())),
        }
    }
}

impl TryFrom<String> for Region {
    type Error = TerrainError;

    fn try_from(text: String) -> Result<Self, TerrainError> {
        text.parse()
    }
}

impl From<Region> for String {
    fn from(region: Region) -> Self {
        region.to_string()
    }
}
