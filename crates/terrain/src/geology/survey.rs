//! Real maps, in place of generated continents.
//!
//! A map is the globe as seen from far along each of the six axes. Those views are linear in a
//! point's coordinates, so a sample's cell is a shift of an integer. They overlap and are blended,
//! so there is no seam and no pole.

use farpoint_math::lanes::{MAX_SINGLES, Mask, Singles, Vec3Singles};
use farpoint_procedural::noise::{Point, Sloped};

use super::land::Land;
use super::program::{Program, words};
use crate::Survey;

/// A fine raster has 2⁹ samples to the body's radius, and a coarse one 2⁷.
const FINE: u32 = 9;
const COARSE: u32 = 7;

static EARTH_HEIGHT: &[u8] = include_bytes!("../../data/earth-height.bin");
static EARTH_RUGGED: &[u8] = include_bytes!("../../data/earth-rugged.bin");
static EARTH_PLANTS: &[u8] = include_bytes!("../../data/earth-plants.bin");
static EARTH_ICE: &[u8] = include_bytes!("../../data/earth-ice.bin");
static MOON_BRIGHTNESS: &[u8] = include_bytes!("../../data/moon-brightness.bin");

/// Heights are coded finely near sea level and coarsely far from it, and depths more coarsely still.
const SEA_LEVEL_CODE: f32 = 63.5;
const METRES_PER_CODE: f32 = 4.0;
const LAND_PER_CODE_SQUARED: f32 = 0.165;
const SEA_PER_CODE_SQUARED: f32 = 1.6;

/// A view counts until its coordinate is this far below the greatest: 1/32 of the radius.
const OVERLAP: i32 = 1 << 25;

/// Where the points lie in the views of rasters of one size.
struct Footing<L> {
    /// By axis. There is none for an axis that no lane reads.
    views: [Option<Seat<L>>; 3],
    per_radius: f32,
    side: usize,
}

struct Seat<L> {
    /// Zero in lanes that do not read this view.
    weight: L,
    /// The first of each lane's nine samples.
    corners: [usize; MAX_SINGLES],
    /// The shares of the way across and down the middle sample.
    shares: [L; 2],
}

impl<L: Singles> Footing<L> {
    #[inline(never)]
    fn new(land: &Land<L>, bits: u32) -> Self {
        land.zero.apart(
            #[inline(always)]
            || Self::find(land, bits),
        )
    }

    #[inline(always)]
    fn find(land: &Land<L>, bits: u32) -> Self {
        let (zero, points) = (land.zero, land.points.to_array());
        let (half, shift) = ((3 << bits) / 4 + 2, Point::FRACTION_BITS - bits);
        let (side, mut views) = (2 * half as usize, [None, None, None]);
        for (axis, view) in views.iter_mut().enumerate() {
            let ([mut weights, mut across, mut down], mut corners) =
                ([[0; MAX_SINGLES]; 3], [0; MAX_SINGLES]);
            for (lane, &Point(point)) in points[..L::WIDTH].iter().enumerate() {
                let greatest = point[0].abs().max(point[1].abs()).max(point[2].abs());
                weights[lane] = (point[axis].abs() - greatest + OVERLAP).max(0);
                if weights[lane] > 0 {
                    let (u, v) = (point[(axis + 1) % 3], point[(axis + 2) % 3]);
                    let [column, row] = [(u >> shift) + half - 1, (v >> shift) + half - 1];
                    let first_row = (2 * axis + usize::from(point[axis] < 0)) * side;
                    corners[lane] = (first_row + row as usize) * side + column as usize;
                    (across[lane], down[lane]) = (u & ((1 << shift) - 1), v & ((1 << shift) - 1));
                }
            }
            let (weight, step) =
                (L::from_words(zero.load_words(&weights)), 1.0 / (1 << shift) as f32);
            if zero.less(weight).any() {
                let shares = [
                    L::from_words(zero.load_words(&across)) * step,
                    L::from_words(zero.load_words(&down)) * step,
                ];
                *view = Some(Seat { weight, corners, shares });
            }
        }
        Self { views, per_radius: (1 << bits) as f32, side }
    }

    /// A raster's quadratic B-spline, and its gradient for each radius of distance.
    #[inline(never)]
    fn read(&self, zero: L, raster: &[u8]) -> Sloped<L> {
        zero.apart(
            #[inline(always)]
            || {
                let (mut value, mut gradient, mut total) = (zero, [zero; 3], zero);
                for (axis, view) in self.views.iter().enumerate() {
                    let Some(seat) = view else { continue };
                    let [code, along_u, along_v] = seat.spline(zero, raster, self.side);
                    let (u, v) = ((axis + 1) % 3, (axis + 2) % 3);
                    value = value + code * seat.weight;
                    gradient[u] = gradient[u] + along_u * self.per_radius * seat.weight;
                    gradient[v] = gradient[v] + along_v * self.per_radius * seat.weight;
                    total = total + seat.weight;
                }
                let [x, y, z] = gradient;
                Sloped {
                    value: value / total,
                    gradient: Vec3Singles { x: x / total, y: y / total, z: z / total },
                }
            },
        )
    }
}

impl<L: Singles> Seat<L> {
    /// The spline of one view, and its slopes across and down.
    #[inline(always)]
    fn spline(&self, zero: L, raster: &[u8], side: usize) -> [L; 3] {
        let ((across, across_rate), (down, down_rate)) =
            (basis(self.shares[0]), basis(self.shares[1]));
        let (mut codes, mut rates) = ([zero; 3], [zero; 3]);
        for row in 0..3 {
            // One word holds a row's three samples, and a byte that is not wanted.
            let mut words = [0; MAX_SINGLES];
            for (word, corner) in words.iter_mut().zip(&self.corners[..L::WIDTH]) {
                let bytes = &raster[corner + row * side..][..4];
                *word = i32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]);
            }
            let words = zero.load_words(&words);
            let samples = Vec3Singles {
                x: L::from_words(words & 0xFF),
                y: L::from_words((words >> 8) & 0xFF),
                z: L::from_words((words >> 16) & 0xFF),
            };
            (codes[row], rates[row]) = (samples.dot(across), samples.dot(across_rate));
        }
        let codes = Vec3Singles { x: codes[0], y: codes[1], z: codes[2] };
        let rates = Vec3Singles { x: rates[0], y: rates[1], z: rates[2] };
        [codes.dot(down), rates.dot(down), codes.dot(down_rate)]
    }
}

/// The weights of three samples, and their rates of change.
#[inline(always)]
fn basis<L: Singles>(t: L) -> (Vec3Singles<L>, Vec3Singles<L>) {
    let rest = t.complement();
    (
        Vec3Singles { x: rest * 0.5 * rest, y: t * rest + 0.5, z: t * 0.5 * t },
        Vec3Singles { x: t - 1.0, y: (t * 2.0).complement(), z: t },
    )
}

pub(super) fn write(survey: Option<Survey>, program: &mut Program) {
    program.list(1, survey.filter(|&survey| survey == Survey::Earth), |program, _| {
        let rasters = [EARTH_HEIGHT, EARTH_RUGGED, EARTH_PLANTS, EARTH_ICE];
        rasters.map(|raster| program.raster(raster) as u32)
    });
    program.list(1, survey.filter(|&survey| survey == Survey::Moon), |program, _| {
        words![program.raster(MOON_BRIGHTNESS)]
    });
}

/// `per_metre` is the inverse of the body's radius.
#[inline(always)]
pub(super) fn earth<L: Singles>(land: &mut Land<L>, per_metre: f32) {
    let (zero, coarse) = (land.zero, Footing::new(land, COARSE));
    let Sloped { value, gradient } = Footing::new(land, FINE).read(zero, EARTH_HEIGHT);
    let code = value - SEA_LEVEL_CODE;
    let growth = (code * LAND_PER_CODE_SQUARED).greater_of(code * -SEA_PER_CODE_SQUARED);
    land.height = code * (growth + METRES_PER_CODE);
    land.gradient = gradient * ((growth * 2.0 + METRES_PER_CODE) * per_metre);

    let ice = coarse.read(zero, EARTH_ICE).value / 255.0;
    let root = coarse.read(zero, EARTH_RUGGED).value / 255.0;
    // Mountains rise from their own foothills, and never out of the sea.
    let headroom = (land.height.at_least(0.0) + 40.0) / 1500.0;
    let rugged = (root * root * 1.5).up_to(1.0) * (ice.ease(0.7, 1.0) * -0.7 + 1.0);
    land.rugged.fill(rugged.lesser_of(headroom));
    land.wet = coarse.read(zero, EARTH_PLANTS).value / 255.0;
    let pack_ice = land.up.y.abs().ease(0.9, 1.0) * land.height.ease(0.0, -100.0) * 1.25;
    land.cold = (land.up.y * land.up.y * 0.75 + ice * 0.5).greater_of(pack_ice);
}

/// `relief` is in metres.
#[inline(always)]
pub(super) fn moon<L: Singles>(land: &mut Land<L>, relief: f32) {
    let brightness = Footing::new(land, COARSE).read(land.zero, MOON_BRIGHTNESS).value / 128.0;
    let highland = brightness.ease(0.55, 0.9);
    land.height = (land.height * 0.5 + 0.04 * relief).at_least(-0.08 * relief) * highland
        - highland.complement() * (0.25 * relief);
    land.tone = brightness.mix(brightness - 0.45, highland) * 3.0 - 1.6;
    land.ejecta = brightness.ease(1.1, 1.9);
}
