//! The same noise in a shader.

use super::{Scatter, Simplex};

/// The noise in plain WGSL, with no bindings. It has a `Simplex`, a `Scatter` and a fractal's
/// `Octave`, which each `to_words` fills. It finds the same cells as this module does, and its
/// values differ only by a GPU's rounding.
pub const WGSL: &str = include_str!("noise.wgsl");

impl Simplex {
    /// The layer, as the `Simplex` of [`WGSL`] lies in a storage buffer.
    pub fn to_words(&self) -> [u32; 34] {
        joined(&[&self.lattice.to_words(), &bits(self.inward), &bits(self.outward)])
    }
}

impl Scatter {
    /// The layer, as the `Scatter` of [`WGSL`] lies in a storage buffer.
    pub fn to_words(&self) -> [u32; 26] {
        joined(&[&self.lattice.to_words(), &bits(self.outward), &[self.share.to_bits()]])
    }
}

pub(super) fn joined<const N: usize>(parts: &[&[u32]]) -> [u32; N] {
    parts.concat().try_into().expect("the parts fill the words")
}

fn bits(rows: [[f32; 3]; 3]) -> [u32; 9] {
    core::array::from_fn(|at| rows[at / 3][at % 3].to_bits())
}
