//! The kernel on the worst arithmetic that WGSL allows, which no one GPU can show.
//!
//! `KERNEL_ROUNDS=20` looks 20 times as hard, and `--nocapture` shows what was measured.

#[allow(dead_code)]
#[path = "../../tests/terrain/worlds.rs"]
mod worlds;

use core::ops::{Add, Div, Mul, Neg, Sub};

use farpoint_math::lanes::{Simd, SingleKernel, Singles, Word};
use farpoint_procedural::noise::Point;

use super::Sample;
use crate::kernel::height_error;
use crate::{Cover, Terrain};

/// Each sum, product and conversion rounds up or down at random, which errs by more than fusing
/// them does. A quotient is up to 2.5 units in the last place off, and a root up to 4.5.
#[derive(Clone, Copy)]
struct Sloppy(f32);

impl Sloppy {
    fn round(exact: f64) -> Self {
        let nearest = exact as f32;
        Self(match (f64::from(nearest) - exact, coin(exact) < 0.0) {
            (error, true) if error > 0.0 => nearest.next_down(),
            (error, true) if error < 0.0 => nearest.next_up(),
            _ => nearest,
        })
    }

    fn within(exact: f64, units: f64) -> Self {
        let size = exact.abs() as f32;
        let unit = if size == 0.0 { 0.0 } else { f64::from(size.next_up() - size) };
        Self((exact + coin(exact) * units * unit) as f32)
    }
}

/// From -1 to 1.
fn coin(exact: f64) -> f64 {
    let bits = exact.to_bits();
    let hash = (bits ^ bits >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    f64::from((hash >> 32) as i32) / f64::from(i32::MAX)
}

macro_rules! operators {
    ($($op:ident $method:ident $round:expr),+) => {$(
        impl $op<f32> for Sloppy {
            type Output = Self;
            fn $method(self, other: f32) -> Self {
                $round(f64::from(self.0).$method(f64::from(other)))
            }
        }
        impl $op for Sloppy {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                self.$method(other.0)
            }
        }
    )+};
}
operators!(
    Add add Self::round,
    Sub sub Self::round,
    Mul mul Self::round,
    Div div |exact| Self::within(exact, 2.5)
);

impl Neg for Sloppy {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Singles for Sloppy {
    const WIDTH: usize = 1;
    type Mask = bool;
    type Words = Word;

    fn splat(self, value: f32) -> Self {
        Self(value)
    }
    fn load(self, values: &[f32]) -> Self {
        Self(values[0])
    }
    fn load_words(self, values: &[i32]) -> Word {
        Word(values[0])
    }
    fn store(self, out: &mut [f32]) {
        out[0] = self.0;
    }
    fn from_words(words: Word) -> Self {
        Self::round(words.0.into())
    }
    fn truncate(self) -> Word {
        self.0.truncate()
    }
    fn sqrt(self) -> Self {
        Self::within(f64::from(self.0).sqrt(), 4.5)
    }
    fn abs(self) -> Self {
        Self(self.0.abs())
    }
    fn copysign(self, sign: Self) -> Self {
        Self(self.0.copysign(sign.0))
    }
    fn less(self, other: Self) -> bool {
        self.0 < other.0
    }
    fn select(mask: bool, yes: Self, no: Self) -> Self {
        if mask { yes } else { no }
    }
    fn select_words(mask: bool, yes: Word, no: Word) -> Word {
        if mask { yes } else { no }
    }
    fn mask_bits(mask: bool) -> u64 {
        mask.into()
    }
    fn only(self, mask: bool) -> Self {
        Self(self.0.only(mask))
    }
    fn apart<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
    /// The shader uses `round`, which is exact.
    fn off_whole(self) -> Self {
        Self(self.0.off_whole())
    }
}

/// The greatest errors of a height, m, and of a byte of cover, over many places.
fn worst_errors(terrain: &Terrain) -> (f32, u8) {
    const POINTS: usize = 2000;
    let (geology, mut rng) = (terrain.geology(), terrain.facts().seed.child("places").rng());
    let points = &[(); POINTS].map(|()| {
        let unit = rng.direction();
        Point::new(unit * (terrain.figure().radius_along(unit) / terrain.size()))
    });
    let [mut exact, mut sloppy] = [([0.0; POINTS], [Cover::default(); POINTS]); 2];
    geology.sample(Simd::Auto, points, &mut exact.0, &mut exact.1);
    let (heights, covers) = (&mut sloppy.0, &mut sloppy.1);
    Sample { geology, alone: false, near: [u64::MAX; 3], points, heights, covers }.run(Sloppy(0.0));

    let heights = exact.0.iter().zip(sloppy.0).map(|(a, b)| (a - b).abs());
    let [ours, theirs] = [exact.1, sloppy.1].map(|all| all.into_iter().flat_map(Cover::to_bytes));
    let bytes = ours.zip(theirs).map(|(a, b)| a.abs_diff(b));
    (heights.max_by(f32::total_cmp).unwrap(), bytes.max().unwrap())
}

#[test]
fn the_worst_rounding_that_wgsl_allows_stays_within_the_bound() {
    let rounds = std::env::var("KERNEL_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    for (name, variant) in (0..rounds).flat_map(|round| worlds::NAMES.map(|name| (name, round))) {
        let terrain = Terrain::new(&worlds::facts(name, variant)).unwrap();
        let ((height, cover), bound) = (worst_errors(&terrain), height_error(&terrain));
        println!("{name} {variant}: {height:.2e} m of {bound:.2e}, cover by {cover}");
        assert!(height > 0.0 && f64::from(height) <= bound && cover <= 1, "{name} {variant}");
    }
}
