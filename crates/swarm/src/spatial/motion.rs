//! Semi-implicit Euler: fields change the velocity, and the new velocity changes the position.

use farpoint_math::lanes::{Kernel, Lanes, Mask, Vec3Lanes};

use super::Field;
use super::store::{CHUNK, Store};
use crate::workers::{Team, dispatch};

/// The square of the distance within which a field's pull fades to nothing at its centre, in m².
const CORE: f64 = 1e-8;

/// Adds the fields' pull over `dt` to each velocity, and keeps the old ones in `before`.
pub fn kick(team: Team, store: &mut Store, fields: &[Field], dt: f64, before: &mut [[f64; 4]]) {
    let Store { position, velocity: [vx, vy, vz], movable, .. } = store;
    let velocities = vx.chunks_mut(CHUNK).zip(vy.chunks_mut(CHUNK)).zip(vz.chunks_mut(CHUNK));
    team.share(
        velocities.zip(before.chunks_mut(CHUNK)).enumerate(),
        |(n, (((x, y), z), before))| {
            let slots = n * CHUNK..n * CHUNK + x.len();
            for (slot, before) in before.iter_mut().enumerate() {
                *before = [x[slot], y[slot], z[slot], 0.0];
            }
            let position = position.each_ref().map(|column| &column[slots.clone()]);
            team.simd.run(Kick {
                position,
                velocity: [x, y, z],
                movable: &movable[slots],
                fields,
                dt,
            });
        },
    );
}

/// Puts back the velocities that [`kick`] kept.
pub fn undo_kick(store: &mut Store, before: &[[f64; 4]]) {
    for (k, column) in store.velocity.iter_mut().enumerate() {
        column.iter_mut().zip(before).for_each(|(velocity, before)| *velocity = before[k]);
    }
}

/// Moves every body in a straight line for `dt`.
pub fn drift(team: Team, store: &mut Store, dt: f64) {
    let Store { position, velocity, .. } = store;
    let [x, y, z] = position.each_mut().map(|column| column.chunks_mut(CHUNK));
    team.share(x.zip(y).zip(z).enumerate(), |(n, ((x, y), z))| {
        dispatch!(team.level, _simd => for (positions, velocities) in [x, y, z].into_iter().zip(&*velocity) {
            for (position, velocity) in positions.iter_mut().zip(&velocities[n * CHUNK..]) {
                *position += velocity * dt;
            }
        });
    });
}

struct Kick<'a> {
    position: [&'a [f64]; 3],
    velocity: [&'a mut [f64]; 3],
    movable: &'a [u8],
    fields: &'a [Field],
    dt: f64,
}

impl Kernel for Kick<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(mut self, zero: L) {
        let len = self.movable.len();
        let whole = len - len % L::WIDTH;
        for slot in (0..whole).step_by(L::WIDTH) {
            self.pull(zero, slot);
        }
        for slot in whole..len {
            self.pull(0.0, slot);
        }
    }
}

impl Kick<'_> {
    #[inline(always)]
    fn pull<L: Lanes>(&mut self, zero: L, slot: usize) {
        let [x, y, z] = self.position;
        let position = Vec3Lanes {
            x: zero.load(&x[slot..]),
            y: zero.load(&y[slot..]),
            z: zero.load(&z[slot..]),
        };
        let mut sum = Vec3Lanes { x: zero, y: zero, z: zero };
        for field in self.fields {
            let toward = Vec3Lanes::splat(zero, field.position) - position;
            let squared = toward.length_squared().greater_of(zero.splat(CORE));
            let inside = squared.less(zero.splat(field.radius * field.radius));
            if inside.any() {
                let per_metre = (squared.sqrt().recip() - 1.0 / field.radius) * field.strength;
                sum = Vec3Lanes::select(inside, sum + toward * per_metre, sum);
            }
        }
        let mut movable = [0.0; farpoint_math::lanes::MAX_WIDTH];
        for (lane, &flag) in movable.iter_mut().zip(&self.movable[slot..slot + L::WIDTH]) {
            *lane = f64::from(flag);
        }
        let movable = zero.less(zero.load(&movable));
        for (column, pull) in self.velocity.iter_mut().zip([sum.x, sum.y, sum.z]) {
            let old = zero.load(&column[slot..]);
            L::select(movable, old + pull * self.dt, old).store(&mut column[slot..]);
        }
    }
}
