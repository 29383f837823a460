//! From a point to its cell, in 32-bit integers.

use farpoint_math::Vec3;
use farpoint_math::lanes::{MAX_SINGLES, Singles, Vec3Singles, Words};
use farpoint_math::portable::max;

use super::shader::joined;
use super::{Point, Points};
use crate::Rng;

/// Odd numbers with well-mixed bits, one for each axis.
const SPREAD: [i32; 3] = [0x1DDE_90C9, 0x43C4_2E4D, 0x668B_6E2F];

/// The most bits of a coordinate that lie within a cell. The other four number the cell, so a
/// lattice repeats after 16 cells at the soonest, in directions that no other lattice shares.
const MOST_FRACTION_BITS: u32 = 28;

/// Cubic cells under a linear map.
#[derive(Clone, Debug)]
pub(super) struct Lattice {
    matrix: [[i32; 3]; 3],
    offset: [i32; 3],
    salt: i32,
    /// The bits by which a turned point is too long for a word.
    spare_bits: u32,
    fraction_bits: u32,
    /// The share of a cell in one step of a coordinate.
    step: f32,
}

/// Where points lie in a lattice.
pub(super) struct Place<L: Singles> {
    /// From the cell's low corner, in cells.
    pub within: Vec3Singles<L>,
    cell: [L::Words; 3],
    /// The cell after this one is the first again.
    last_cell: L::Words,
    salt: L::Words,
}

impl Lattice {
    /// The lattice whose coordinates are about `rows` times a point. Also returns the rows as they
    /// came out: they are rounded to whole numbers, the longest from `row_length` to twice that. Long
    /// rows keep shapes true, and short ones make the lattice repeat less often.
    pub fn new(rng: &mut Rng, rows: [Vec3; 3], row_length: f64) -> (Self, [Vec3; 3]) {
        let longest = rows.iter().fold(0.0, |most, row| max(most, row.length()));
        let (mut bits, mut scale) = (Point::FRACTION_BITS, 1.0);
        while longest * scale < row_length {
            (bits, scale) = (bits + 1, scale * 2.0);
        }
        while longest * scale >= 2.0 * row_length {
            (bits, scale) = (bits - 1, scale / 2.0);
        }
        let matrix = rows.map(|row| (row * scale).to_array().map(|entry| entry.round() as i32));
        let fraction_bits = bits.min(MOST_FRACTION_BITS);
        let mut word = || rng.bits() as i32;
        let lattice = Self {
            matrix,
            offset: [word(), word(), word()],
            salt: word(),
            spare_bits: bits - fraction_bits,
            fraction_bits,
            step: 1.0 / (1 << fraction_bits) as f32,
        };
        (lattice, matrix.map(|[x, y, z]| Vec3::new(x.into(), y.into(), z.into()) / scale))
    }

    pub fn to_words(&self) -> [u32; 16] {
        let [x, y, z] = [0, 1, 2].map(|axis| {
            let [a, b, c] = self.matrix[axis];
            [a, b, c, self.offset[axis]].map(i32::cast_unsigned)
        });
        let rest =
            [self.salt.cast_unsigned(), self.spare_bits, self.fraction_bits, self.step.to_bits()];
        joined(&[&x, &y, &z, &rest])
    }

    #[inline(always)]
    pub fn locate<L: Singles>(&self, Points([x, y, z]): Points<L>) -> Place<L> {
        let [x, y, z] = match self.spare_bits {
            0 => self.turn([x, y, z]),
            // A large cell does not fit in a word, so the point is turned in two parts.
            bits => {
                let (high, rest) = (self.turn([x >> bits, y >> bits, z >> bits]), (1 << bits) - 1);
                let low = self.turn([x & rest, y & rest, z & rest]);
                [high[0] + (low[0] >> bits), high[1] + (low[1] >> bits), high[2] + (low[2] >> bits)]
            }
        };
        let (x, y, z) = (self.split::<L>(x, 0), self.split(y, 1), self.split(z, 2));
        let (within, none) = (Vec3Singles { x: x.1, y: y.1, z: z.1 }, x.1.splat(0.0).truncate());
        Place {
            within,
            cell: [x.0, y.0, z.0],
            last_cell: none + self.last_cell(),
            salt: none + self.salt,
        }
    }

    #[inline(always)]
    fn last_cell(&self) -> i32 {
        (u32::MAX >> self.fraction_bits).cast_signed()
    }

    #[inline(always)]
    fn turn<W: Words>(&self, [x, y, z]: [W; 3]) -> [W; 3] {
        let [a, b, c] = self.matrix;
        [
            x * a[0] + y * a[1] + z * a[2],
            x * b[0] + y * b[1] + z * b[2],
            x * c[0] + y * c[1] + z * c[2],
        ]
    }

    #[inline(always)]
    fn split<L: Singles>(&self, turned: L::Words, axis: usize) -> (L::Words, L) {
        let coordinate = turned + self.offset[axis];
        let within = L::from_words(coordinate & ((1 << self.fraction_bits) - 1));
        (coordinate.shift_bits_right(self.fraction_bits), within * self.step)
    }
}

impl<L: Singles> Place<L> {
    /// Each axis's part of the key of the cell's low corner. A key is the parts' exclusive or.
    #[inline(always)]
    pub fn low_keys(&self) -> [L::Words; 3] {
        self.keys(self.cell)
    }

    /// The same for the cell's high corner.
    #[inline(always)]
    pub fn high_keys(&self) -> [L::Words; 3] {
        let [x, y, z] = self.cell;
        self.keys([(x + 1) & self.last_cell, (y + 1) & self.last_cell, (z + 1) & self.last_cell])
    }

    #[inline(always)]
    fn keys(&self, [x, y, z]: [L::Words; 3]) -> [L::Words; 3] {
        [x * SPREAD[0] + self.salt, y * SPREAD[1], z * SPREAD[2]]
    }
}

/// One number of each of several layers.
pub(super) type Column<T> = [T; MAX_SINGLES];

/// Some of a few things, one to a lane. Spare lanes repeat the last.
pub(super) fn column<T, N>(things: &[T], number: impl Fn(&T) -> N) -> Column<N> {
    core::array::from_fn(|lane| number(&things[lane.min(things.len() - 1)]))
}

/// Several lattices side by side, to place one point in all of them at once.
#[derive(Clone, Debug)]
pub(super) struct Lattices {
    matrix: [[Column<i32>; 3]; 3],
    offset: [Column<i32>; 3],
    salt: Column<i32>,
    spare_bits: Column<i32>,
    spare_mask: Column<i32>,
    fraction_bits: Column<i32>,
    fraction_mask: Column<i32>,
    last_cell: Column<i32>,
    step: Column<f32>,
}

impl Lattices {
    pub fn new(all: &[&Lattice]) -> Self {
        Self {
            matrix: [0, 1, 2].map(|row| [0, 1, 2].map(|at| column(all, |one| one.matrix[row][at]))),
            offset: [0, 1, 2].map(|axis| column(all, |one| one.offset[axis])),
            salt: column(all, |one| one.salt),
            spare_bits: column(all, |one| one.spare_bits.cast_signed()),
            spare_mask: column(all, |one| (1 << one.spare_bits) - 1),
            fraction_bits: column(all, |one| one.fraction_bits.cast_signed()),
            fraction_mask: column(all, |one| (1 << one.fraction_bits) - 1),
            last_cell: column(all, |one| one.last_cell()),
            step: column(all, |one| one.step),
        }
    }

    /// What [`Lattice::locate`] gives, for the lattices from `first` on.
    #[inline(always)]
    pub fn locate<L: Singles>(&self, zero: L, first: usize, Point([x, y, z]): Point) -> Place<L> {
        let (none, bits) = (zero.truncate(), zero.load_words(&self.spare_bits[first..]));
        let mask = zero.load_words(&self.spare_mask[first..]);
        let high = [
            (none + x).shift_each_right(bits),
            (none + y).shift_each_right(bits),
            (none + z).shift_each_right(bits),
        ];
        let low = [mask & x, mask & y, mask & z];
        let last_cell = zero.load_words(&self.last_cell[first..]);

        let (mut within, mut cell) = ([zero; 3], [none; 3]);
        for axis in 0..3 {
            let (mut whole, mut rest) = (zero.load_words(&self.offset[axis][first..]), none);
            for part in 0..3 {
                let entry = zero.load_words(&self.matrix[axis][part][first..]);
                (whole, rest) = (whole + high[part] * entry, rest + low[part] * entry);
            }
            let coordinate = whole + rest.shift_each_right(bits);
            let fraction = coordinate & zero.load_words(&self.fraction_mask[first..]);
            within[axis] = L::from_words(fraction) * zero.load(&self.step[first..]);
            cell[axis] = coordinate.shift_each_right(zero.load_words(&self.fraction_bits[first..]))
                & last_cell;
        }
        let [x, y, z] = within;
        Place {
            within: Vec3Singles { x, y, z },
            cell,
            last_cell,
            salt: zero.load_words(&self.salt[first..]),
        }
    }
}

/// Stirs a key, so that every bit of the result's upper part depends on all of it.
#[inline(always)]
pub(super) fn stir<W: Words>(key: W) -> W {
    (key ^ key.shift_bits_right(15)) * 0x2C1B_3C6D
}

/// Three axes square to each other, turned at random.
pub(super) fn random_axes(rng: &mut Rng) -> [Vec3; 3] {
    let x = rng.direction();
    loop {
        let across = x.cross(rng.direction());
        if across.length_squared() > 0.01 {
            let y = across.normalize();
            return [x, y, x.cross(y)];
        }
    }
}

/// The frequency, or the nearest that a lattice can have. NaN becomes the lowest.
pub(super) fn usable(frequency: f64) -> f64 {
    const RANGE: (f64, f64) = (1.0 / 64.0, (1 << 27) as f64);
    if frequency.is_nan() { RANGE.0 } else { frequency.clamp(RANGE.0, RANGE.1) }
}

pub(super) fn narrow(rows: [Vec3; 3]) -> [[f32; 3]; 3] {
    rows.map(|row| row.to_array().map(|entry| entry as f32))
}

pub(super) fn transpose([x, y, z]: [Vec3; 3]) -> [Vec3; 3] {
    [Vec3::new(x.x, y.x, z.x), Vec3::new(x.y, y.y, z.y), Vec3::new(x.z, y.z, z.z)]
}
