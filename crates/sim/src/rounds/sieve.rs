//! Finds, several at a time, the few projectiles that may have met something.

use farpoint_math::lanes::{Kernel, Lanes, MAX_WIDTH, Mask};

use super::cloud::Block;
use super::{Clearing, Targets};

/// It keeps the projectiles that are near a target or outside the clearing.
#[derive(Clone, Copy)]
pub(crate) struct Sieve<'a> {
    pub targets: &'a Targets,
    pub clearing: &'a Clearing,
}

/// A projectile that a sieve has kept.
#[derive(Clone, Copy)]
pub(crate) struct Suspect {
    pub index: usize,
    /// For [`Targets::near`].
    pub key: f64,
    pub is_in_clearing: bool,
}

/// Lanes past the end of a cloud can be kept too.
pub(super) struct Sifting<'a> {
    pub sieve: Sieve<'a>,
    pub blocks: &'a [Block],
    /// The index of the first block's first projectile.
    pub first: usize,
}

impl Kernel for Sifting<'_> {
    type Output = Vec<Suspect>;

    #[inline(always)]
    fn run<L: Lanes>(self, zero: L) -> Vec<Suspect> {
        let (Sieve { targets, clearing }, mut suspects) = (self.sieve, Vec::new());
        for (n, block) in self.blocks.iter().enumerate() {
            let (mut keys, mut inside, mut is_quiet) = ([0.0; MAX_WIDTH], [0.0; MAX_WIDTH], true);
            for at in (0..MAX_WIDTH).step_by(L::WIDTH) {
                let position = block.position(zero, at);
                let holds = clearing.holds(position);
                is_quiet &= holds.all();
                L::select(holds, zero.splat(1.0), zero).store(&mut inside[at..]);
                targets.key(position).store(&mut keys[at..]);
            }
            for key in keys {
                is_quiet &= !targets.any_near(key);
            }
            if is_quiet {
                continue;
            }
            for lane in 0..MAX_WIDTH {
                let (key, is_in_clearing) = (keys[lane], inside[lane] > 0.0);
                if !is_in_clearing || targets.any_near(key) {
                    let index = self.first + n * MAX_WIDTH + lane;
                    suspects.push(Suspect { index, key, is_in_clearing });
                }
            }
        }
        suspects
    }
}
