//! A terrain with its edits: what craft touch and what is drawn.

use farpoint_math::Vec3;
use farpoint_math::lanes::Simd;
use farpoint_math::portable::{atan2, max};
use farpoint_procedural::noise::Point;
use farpoint_space::{BodyFixedDirection, BodyOrientation};

use crate::edits::{Edit, reshape};
use crate::{Cover, Edits, Terrain};

/// A [`Terrain`] with its [`Edits`]: what craft touch and what is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Ground<'a> {
    pub(crate) terrain: &'a Terrain,
    pub(crate) edits: &'a Edits,
    simd: Simd,
}

/// The ground in one direction, m.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Column {
    /// From the centre.
    pub datum: f64,
    /// The solid ground over the datum, before edits.
    pub natural: f64,
    /// The same after them.
    pub solid: f64,
    /// The solid ground or the sea, whichever is higher.
    pub height: f64,
}

impl Column {
    pub fn radius(self) -> f64 {
        self.datum + self.height
    }
}

impl<'a> Ground<'a> {
    pub(crate) fn new(terrain: &'a Terrain, edits: &'a Edits) -> Self {
        Self { terrain, edits, simd: Simd::Auto }
    }

    /// The same ground, worked out on these lanes. The choice changes no result.
    pub fn simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    /// The terrain under the edits.
    pub fn terrain(self) -> &'a Terrain {
        self.terrain
    }

    /// The surface's height over the datum, m. The sea is a surface at zero.
    pub fn height(self, direction: BodyFixedDirection) -> f64 {
        self.column(direction, &mut []).height
    }

    /// From the body's centre to the surface, m.
    pub fn radius(self, direction: BodyFixedDirection) -> f64 {
        self.column(direction, &mut []).radius()
    }

    /// What lies on the surface.
    pub fn cover(self, direction: BodyFixedDirection) -> Cover {
        let mut cover = [Cover::default()];
        self.column(direction, &mut cover);
        cover[0]
    }

    /// The [`height`](Self::height) in each direction, several times as fast as one by one.
    pub fn heights(self, directions: &[BodyFixedDirection]) -> Vec<f64> {
        let mut heights = Vec::with_capacity(directions.len());
        self.survey(directions, &mut [], |column| heights.push(column.height));
        heights
    }

    /// The unit vector out of the surface in body-fixed axes, as a footprint `span` metres wide
    /// feels it. A span under a quarter of [`Terrain::finest`] counts as that.
    pub fn normal(self, direction: BodyFixedDirection, span: f64) -> Vec3 {
        let reach = max(0.125 * self.terrain.finest(), 0.5 * span) / self.terrain.size();
        let directions = ring::<4>(direction, if reach < 1.0 { reach } else { 1.0 });
        let mut columns = [Column::default(); 4];
        self.sample::<4>(
            &directions,
            &self.edits.near(direction, 2.0 * reach),
            &mut columns,
            &mut [],
        );
        let [a, b, c, d] = [0, 1, 2, 3].map(|i| directions[i].to_vec3() * columns[i].radius());
        (a - c).cross(b - d).try_normalize().unwrap_or(direction.to_vec3())
    }

    /// The angle of the [`normal`](Self::normal) from straight up, in radians.
    pub fn slope(self, direction: BodyFixedDirection, span: f64) -> f64 {
        let (normal, up) = (self.normal(direction, span), direction.to_vec3());
        atan2(normal.cross(up).length(), normal.dot(up))
    }

    pub(crate) fn column(self, direction: BodyFixedDirection, cover: &mut [Cover]) -> Column {
        let (mut column, edits) = ([Column::default()], self.edits.near(direction, 0.0));
        self.sample::<1>(&[direction], &edits, &mut column, cover);
        column[0]
    }

    /// Hands over the column in each direction in turn, and fills `covers` unless it is empty.
    pub(crate) fn survey(
        self,
        directions: &[BodyFixedDirection],
        covers: &mut [Cover],
        mut each: impl FnMut(Column),
    ) {
        const BATCH: usize = 64;
        let (mut covers, mut columns) = (covers.chunks_mut(BATCH), [Column::default(); BATCH]);
        for batch in directions.chunks(BATCH) {
            let covers = covers.next().unwrap_or_default();
            self.sample::<BATCH>(batch, &[], &mut columns, covers);
            if self.edits.as_slice().is_empty() {
                columns[..batch.len()].iter().copied().for_each(&mut each);
                continue;
            }
            for (index, (&direction, &column)) in batch.iter().zip(&columns).enumerate() {
                let edits = self.edits.near(direction, 0.0);
                each(self.edited(direction, &edits, column, covers.get_mut(index)));
            }
        }
    }

    /// Fills a column, and a cover if there are any, for each of up to `N` directions. `edits` are
    /// those to apply, oldest first.
    pub(crate) fn sample<const N: usize>(
        self,
        directions: &[BodyFixedDirection],
        edits: &[Edit],
        columns: &mut [Column; N],
        covers: &mut [Cover],
    ) {
        let (count, per_metre) = (directions.len(), 1.0 / self.terrain.size());
        let (mut points, mut heights) = ([Point::default(); N], [0.0; N]);
        for (index, &direction) in directions.iter().enumerate() {
            // Noise is read on the figure itself, so craters are round on a long body too.
            columns[index].datum = self.terrain.datum_radius(direction);
            points[index] = Point::new(direction.to_vec3() * (columns[index].datum * per_metre));
        }
        if self.terrain.highest() > 0.0 || !covers.is_empty() {
            self.terrain.geology().sample(
                self.simd,
                &points[..count],
                &mut heights[..count],
                covers,
            );
        }
        for (index, &direction) in directions.iter().enumerate() {
            let natural = f64::from(heights[index]);
            let column = Column { natural, solid: natural, height: natural, ..columns[index] };
            columns[index] = self.edited(direction, edits, column, covers.get_mut(index));
        }
    }

    /// The column with these edits applied, and then the sea.
    #[inline(always)]
    pub(crate) fn edited(
        self,
        direction: BodyFixedDirection,
        edits: &[Edit],
        column: Column,
        mut cover: Option<&mut Cover>,
    ) -> Column {
        let (mut solid, mut scraped) = (column.solid, 0.0);
        if let Some(shaped) = reshape(edits, direction, column.datum + solid) {
            let floor = self.terrain.figure().radius_bounds().0 - self.terrain.limit();
            solid = shaped.radius.clamp(floor, self.terrain.outer_radius()) - column.datum;
            scraped = shaped.scraped;
        }
        if let Some(cover) = cover.as_deref_mut().filter(|_| scraped > 0.0) {
            *cover = cover.scraped(scraped);
        }
        Column { solid, height: self.flooded(solid, cover), ..column }
    }

    /// The height of the sea or of the `solid` ground, whichever is on top.
    #[inline(always)]
    pub(crate) fn flooded(self, solid: f64, cover: Option<&mut Cover>) -> f64 {
        let drowned = solid < 0.0 && self.terrain.has_sea();
        if let Some(cover) = cover {
            cover.flood(drowned.then_some(-solid));
        }
        if drowned { 0.0 } else { solid }
    }
}

/// The direction of a vector in body-fixed axes, unless it is zero or not finite.
#[inline]
pub(crate) fn toward(body_fixed: Vec3) -> Option<BodyFixedDirection> {
    BodyOrientation::new(farpoint_math::Quat::IDENTITY, Vec3::ZERO).direction_of(body_fixed)
}

/// East and north at a direction. At a pole they are those of the prime meridian.
pub(crate) fn tangents(direction: BodyFixedDirection) -> [Vec3; 2] {
    let up = direction.to_vec3();
    let east = Vec3::UP.cross(up).try_normalize().unwrap_or(Vec3::FORWARD);
    [east, up.cross(east)]
}

/// Four or eight directions around `centre`, anticlockwise, each `reach` along its tangent plane.
pub(crate) fn ring<const N: usize>(
    centre: BodyFixedDirection,
    reach: f64,
) -> [BodyFixedDirection; N] {
    const S: f64 = core::f64::consts::FRAC_1_SQRT_2;
    const COSINES: [f64; 8] = [1.0, S, 0.0, -S, -1.0, -S, 0.0, S];
    let [east, north] = tangents(centre);
    core::array::from_fn(|index| {
        let eighth = index * 8 / N;
        let way = east * COSINES[eighth] + north * COSINES[(eighth + 6) % 8];
        toward(centre.to_vec3() + way * reach).unwrap_or(centre)
    })
}
