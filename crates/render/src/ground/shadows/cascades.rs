//! Where the ground's shadow maps lie, and when they are drawn again.
//!
//! Each map holds the ground of one band of distance. It is fixed to the body, so it stays good until
//! the ground, the star or the view has moved, and an eye that stands still draws none.

use farpoint_math::Vec3;
use farpoint_math::portable::{ln, max, min, pow};
use farpoint_universe::BodyId;
use farpoint_view::ground::{Node, Selection};
use farpoint_view::{BodyView, Scene};

use super::light_axes;
use super::maps::{CASCADES, Volume};

/// Each band ends this many times further off than the last, but the last takes all that is left.
const RATIO: f64 = 4.0;
/// The first band ends no nearer than this share of the deepest tiles' width.
const LEAST_REACH: f64 = 0.6;
/// A map's box has this share to spare on each side when it is new.
const SPARE: f64 = 0.08;
/// It is fitted again once it is this many times larger than it need be.
const SLACK: f64 = 1.7;
/// The star may move this far, and the eye this far round the body, before the maps turn, in radians.
const DRIFT: [f64; 2] = [3e-4, 0.1];
/// The most maps that a frame draws, unless it is a still.
const MAPS_PER_FRAME: usize = 3;

/// The least and the greatest along each of a map's axes, m.
#[derive(Clone, Copy)]
struct Extent([[f64; 2]; 3]);

impl Extent {
    const EMPTY: Self = Self([[f64::MAX, f64::MIN]; 3]);

    fn around(axes: [Vec3; 3], centre: Vec3, reach: impl Fn(Vec3) -> f64) -> Self {
        Self(axes.map(|axis| {
            let (middle, reach) = (axis.dot(centre), reach(axis));
            [middle - reach, middle + reach]
        }))
    }

    fn with(self, Self(other): Self) -> Self {
        Self(
            [0, 1, 2]
                .map(|at| [min(self.0[at][0], other[at][0]), max(self.0[at][1], other[at][1])]),
        )
    }

    fn within(self, Self(other): Self) -> Option<Self> {
        let shared = [0, 1, 2]
            .map(|at| [max(self.0[at][0], other[at][0]), min(self.0[at][1], other[at][1])]);
        shared.iter().all(|[low, high]| low <= high).then_some(Self(shared))
    }

    /// With each side at least a share of the longest, since level ground under a low star is thin.
    fn thickened(self) -> Self {
        let longest =
            self.0.iter().fold(f64::MIN_POSITIVE, |most, [low, high]| max(most, high - low));
        Self(self.0.map(|[low, high]| {
            let short = 0.5 * max(longest / 16.0 - (high - low), 0.0);
            [low - short, high + short]
        }))
    }

    fn suits(self, volume: &Volume) -> bool {
        (0..3).all(|at| {
            let ([low, high], start, size) = (self.0[at], volume.low[at], volume.size[at]);
            let margin = 0.3 * SPARE * size;
            start + margin <= low
                && high <= start + size - margin
                && (at == 2 || size < SLACK * (high - low))
        })
    }

    /// Sizes go in steps and corners in whole texels, so that shadows' edges seldom crawl.
    fn volume(self, axes: [Vec3; 3], side: u32) -> Volume {
        const STEP: f64 = 1.2;
        let mut size = self.0.map(|[low, high]| {
            pow(STEP, (ln((high - low) * (1.0 + 2.0 * SPARE)) / ln(STEP)).ceil())
        });
        let mut low = [0, 1, 2].map(|at| {
            let texel = size[at] / f64::from(side);
            (0.5 * (self.0[at][0] + self.0[at][1] - size[at]) / texel).round() * texel
        });
        // Room toward the star, where casters are pressed flat, and behind, to fade out in.
        (low[2], size[2]) = (low[2] - 0.2 * size[2], 1.25 * size[2]);
        Volume { axes, low, size }
    }
}

#[derive(Clone, Copy)]
struct Cascade {
    volume: Volume,
    /// Of the selection that it was drawn from.
    revision: u64,
    /// The frame that drew it.
    drawn: u64,
}

#[derive(Default)]
pub(super) struct Cascades {
    /// Whose ground, and the maps' axes and its up, all body-fixed.
    aim: Option<(BodyId, [Vec3; 3], Vec3)>,
    cascades: [Option<Cascade>; CASCADES],
    frame: u64,
}

impl Cascades {
    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// Each cascade's box, body-fixed.
    pub fn volumes(&self) -> [Option<Volume>; CASCADES] {
        self.cascades.map(|cascade| Some(cascade?.volume))
    }

    /// Fits the cascades to a view, and gives those that must be drawn now.
    pub fn fit(
        &mut self,
        scene: &Scene,
        body: &BodyView,
        selection: &Selection,
        to_star: Vec3,
        side: u32,
        still: bool,
    ) -> Vec<(usize, Volume)> {
        let axes = self.turn(body, to_star);
        self.frame += 1;
        let mut due = Vec::new();
        for (index, needed) in bands(scene, body, selection, axes).into_iter().enumerate() {
            let kept = self.cascades[index].filter(|_| needed.is_some());
            self.cascades[index] = kept;
            let Some(needed) = needed.map(Extent::thickened) else { continue };
            let fitting =
                kept.filter(|kept| kept.volume.axes == axes && needed.suits(&kept.volume));
            if fitting.is_none_or(|kept| kept.revision != selection.revision()) {
                due.push((
                    index,
                    fitting.map_or_else(|| needed.volume(axes, side), |it| it.volume),
                ));
            }
        }
        due.sort_by_key(|&(index, _)| self.cascades[index].map(|cascade| cascade.drawn));
        due.truncate(if still { CASCADES } else { MAPS_PER_FRAME });
        for &(index, volume) in &due {
            let revision = selection.revision();
            self.cascades[index] = Some(Cascade { volume, revision, drawn: self.frame });
        }
        due
    }

    fn turn(&mut self, body: &BodyView, to_star: Vec3) -> [Vec3; 3] {
        if self.aim.is_some_and(|(id, ..)| id != body.id) {
            self.clear();
        }
        let here = body.eye.try_normalize().unwrap_or(Vec3::UP);
        let up = self.aim.map(|(.., up)| up).filter(|up| up.distance(here) < DRIFT[1]);
        let axes = self.aim.map(|(_, axes, _)| axes);
        let axes = axes.filter(|axes| up.is_some() && axes[2].distance(-to_star) < DRIFT[0]);
        let up = up.unwrap_or(here);
        self.aim.insert((body.id, axes.unwrap_or_else(|| light_axes(to_star, up)), up)).1
    }
}

/// What each band has of the ground in view, and of the craft over it.
fn bands(
    scene: &Scene,
    body: &BodyView,
    selection: &Selection,
    axes: [Vec3; 3],
) -> [Option<Extent>; CASCADES] {
    let seen = || selection.leaves().iter().filter(|leaf| leaf.in_view);
    let nearest = seen().map(|leaf| leaf.bounds.distance(body.eye)).fold(f64::MAX, min);
    let finest = LEAST_REACH * 2.0 * body.radius / f64::from(1 << selection.deepest());
    let first = finest * pow(2.0, max(ln(0.75 * RATIO * nearest / finest) / ln(2.0), 0.0).ceil());
    let mut ends = [first; CASCADES];
    (1..CASCADES).for_each(|band| ends[band] = RATIO * ends[band - 1]);
    ends[CASCADES - 1] = max(ends[CASCADES - 1], body.eye.length() + body.radius);
    let start = |band: usize| band.checked_sub(1).map_or(0.0, |before| ends[before]);
    let slices: [_; CASCADES] =
        core::array::from_fn(|band| slice(scene, body, axes, [start(band), ends[band]]));

    let mut bands = [None; CASCADES];
    let mut add = |extent: Extent, near: f64, far: f64| {
        for band in (0..CASCADES).filter(|&band| near < ends[band] && far > start(band)) {
            if let Some(part) = extent.within(slices[band]) {
                bands[band] = Some(bands[band].unwrap_or(Extent::EMPTY).with(part));
            }
        }
    };
    for Node { bounds, .. } in seen() {
        let near = bounds.distance(body.eye);
        // Boulders stand a little above the mesh.
        let extent =
            Extent::around(axes, bounds.centre, |axis| bounds.reach(axis) + bounds.width() / 64.0);
        add(extent, near, near + 1.5 * bounds.width() + 2.0 * bounds.half[2]);
    }
    for craft in scene.crafts.iter().filter(|craft| craft.body == Some(body.id)) {
        let centre = body.eye + body.orientation.inverse() * craft.offset;
        let (distance, reach) = (craft.offset.length(), 2.0 * craft.radius);
        if centre.length() < 1.01 * body.radius {
            add(Extent::around(axes, centre, |_| reach), distance - reach, distance + reach);
        }
    }
    bands
}

/// The part of the picture's pyramid between two distances.
fn slice(scene: &Scene, body: &BodyView, axes: [Vec3; 3], distances: [f64; 2]) -> Extent {
    let pixels_per_radian = scene.lens.pixels_per_radian(scene.viewport);
    let [wide, tall] = [scene.viewport.width, scene.viewport.height]
        .map(|side| 0.5 * f64::from(side) / pixels_per_radian);
    let to_body = body.orientation.inverse() * scene.eye.orientation;
    let mut extent = Extent::EMPTY;
    for (x, y) in [-wide, 0.0, wide].into_iter().flat_map(|x| [(x, -tall), (x, 0.0), (x, tall)]) {
        let ray = to_body * Vec3::new(x, y, -1.0).normalize();
        for distance in distances {
            extent = extent.with(Extent::around(axes, body.eye + ray * distance, |_| 0.0));
        }
    }
    extent
}

/// Whether a tile can shade anything in a box, by more than a few texels.
pub(super) fn casts_into(volume: &Volume, side: u32, node: &Node) -> bool {
    let Extent(reach) =
        Extent::around(volume.axes, node.bounds.centre, |axis| node.bounds.reach(axis));
    let before_end = |at: usize| reach[at][0] < volume.low[at] + volume.size[at];
    let is_beside = (0..2).any(|at| reach[at][1] < volume.low[at]);
    (0..3).all(before_end)
        && !is_beside
        && node.bounds.width() > 8.0 * volume.size[0] / f64::from(side)
}
