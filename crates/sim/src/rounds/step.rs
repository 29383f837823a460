//! One tick of flight for blocks of projectiles.

use farpoint_math::Vec3;
use farpoint_math::lanes::{Kernel, Lanes, MAX_WIDTH, Mask, Vec3Lanes};

use super::Field;
use super::cloud::Block;
use crate::flight::{Air, Midway};

/// Blocks whose roots and quotients are found together, before the rest. In one loop, each block is
/// too long a chain for a CPU to overlap with the next.
const RUN: usize = 8;

/// What acts on a cloud for one tick.
pub(crate) struct Forces {
    pub mu: f64,
    pub air: Option<Air<f64>>,
    /// Each with its centre at the middle of the tick, in the order of their craft's ids.
    pub fields: Vec<(Vec3, Field)>,
}

pub(super) struct Step<'a> {
    pub blocks: &'a mut [Block],
    pub forces: &'a Forces,
    pub usual: Vec3,
}

impl Kernel for Step<'_> {
    /// The greatest squared difference from the usual velocity.
    type Output = f64;

    #[inline(always)]
    fn run<L: Lanes>(self, zero: L) -> f64 {
        let (&Forces { mu, air, ref fields }, mut spread) = (self.forces, zero);
        let (fields, usual) = (&fields[..], Vec3Lanes::splat(zero, self.usual));
        let mut depths = [[[0.0; MAX_WIDTH]; 2]; RUN];
        for blocks in self.blocks.chunks_mut(RUN) {
            for (block, [radii, pulls]) in blocks.iter().zip(&mut depths) {
                for at in (0..MAX_WIDTH).step_by(L::WIDTH) {
                    let (position, velocity) = (block.position(zero, at), block.velocity(zero, at));
                    let [radius, pull] = Midway::depth(position, velocity, zero.splat(mu));
                    radius.store(&mut radii[at..]);
                    pull.store(&mut pulls[at..]);
                }
            }
            for (block, [radii, pulls]) in blocks.iter_mut().zip(&depths) {
                for at in (0..MAX_WIDTH).step_by(L::WIDTH) {
                    let depth = [zero.load(&radii[at..]), zero.load(&pulls[at..])];
                    let velocity = finish(block, at, depth, air.as_ref(), fields);
                    spread = spread.greater_of((velocity - usual).length_squared());
                }
            }
        }
        let mut lanes = [0.0; MAX_WIDTH];
        spread.store(&mut lanes);
        lanes.into_iter().fold(0.0, farpoint_math::portable::max)
    }
}

/// Moves the projectiles from lane `at` on, and gives their new velocities.
#[inline(always)]
fn finish<L: Lanes>(
    block: &mut Block,
    at: usize,
    depth: [L; 2],
    air: Option<&Air<f64>>,
    fields: &[(Vec3, Field)],
) -> Vec3Lanes<L> {
    let zero = depth[0].splat(0.0);
    let midway = Midway::at(block.position(zero, at), block.velocity(zero, at), depth);
    let air = match air {
        Some(air) if (midway.radius - air.datum).less(zero.splat(air.ceiling)).any() => {
            Some(air.splat(zero.load(&block.0[6][at..])))
        }
        _ => None,
    };
    let push = pull(fields, midway.position);
    let (position, velocity) = midway.finish(push, air);
    block.set_motion(at, position, velocity);
    velocity
}

/// The sum of the fields at a position.
#[inline(always)]
fn pull<L: Lanes>(fields: &[(Vec3, Field)], position: Vec3Lanes<L>) -> Vec3Lanes<L> {
    /// Within this squared distance of a centre, m², the pull falls off to zero.
    const CORE: f64 = 1e-8;

    let mut sum = Vec3Lanes::splat(position.x, Vec3::ZERO);
    for &(centre, Field { strength, radius }) in fields {
        let toward = Vec3Lanes::splat(position.x, centre) - position;
        let squared = toward.length_squared();
        let inside = squared.less(squared.splat(radius * radius));
        if inside.any() {
            let per_metre =
                (squared.greater_of(squared.splat(CORE)).sqrt().recip() - 1.0 / radius) * strength;
            sum = Vec3Lanes::select(inside, sum + toward * per_metre, sum);
        }
    }
    sum
}
