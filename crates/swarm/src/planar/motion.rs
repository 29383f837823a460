//! Fields and semi-implicit Euler. Ymir's bits depend on every grouping here.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::{MAX_LENGTH, World};
use crate::broad::hull::greater;
use crate::workers::{Team, dispatch, fit};

/// The bodies in a job.
const CHUNK: usize = 2048;

/// Where the bodies will be, until the step has succeeded and the world takes it over.
#[derive(Debug, Default)]
pub struct Next {
    pub position: [Vec<f32>; 2],
    pub velocity: [Vec<f32>; 2],
}

impl Next {
    /// Moves `world`'s bodies for `dt`, without contacts. Gives the first that leaves the range.
    pub fn integrate(&mut self, team: Team, world: &World, dt: f32) -> Option<usize> {
        let overflow = AtomicUsize::new(usize::MAX);
        let Self { position: [x, y], velocity: [vx, vy] } = self;
        let [x, y, vx, vy] = [x, y, vx, vy].map(|column| {
            fit(column, world.radius.len());
            column.chunks_mut(CHUNK)
        });
        team.share(x.zip(y).zip(vx.zip(vy)).enumerate(), |(n, ((x, y), (vx, vy)))| {
            dispatch!(team.level, _simd => {
                integrate(world, n * CHUNK, dt, [x, y], [vx, vy]);
                // A velocity that is not finite makes the position so too.
                let within = |(x, y): (&f32, &f32)| (x.abs() <= MAX_LENGTH) & (y.abs() <= MAX_LENGTH);
                if !x.iter().zip(&*y).fold(true, |all, position| all & within(position)) {
                    let good = x.iter().zip(&*y).take_while(|&position| within(position)).count();
                    overflow.fetch_min(n * CHUNK + good, Relaxed);
                }
            });
        });
        Some(overflow.into_inner()).filter(|&body| body != usize::MAX)
    }

    pub fn commit(&mut self, world: &mut World) {
        core::mem::swap(&mut self.position, &mut world.position);
        core::mem::swap(&mut self.velocity, &mut world.velocity);
    }
}

/// The loops are plain so that the compiler can use the lanes of whatever CPU they are built for.
#[inline(always)]
fn integrate(
    world: &World,
    start: usize,
    dt: f32,
    position: [&mut [f32]; 2],
    mut velocity: [&mut [f32]; 2],
) {
    let bodies = start..start + position[0].len();
    let [xs, ys] = world.position.each_ref().map(|column| &column[bodies.clone()]);
    // The new velocities' columns hold the accelerations first.
    let [pull_x, pull_y] = &mut velocity;
    pull_x.fill(0.0);
    pull_y.fill(0.0);
    for field in 0..world.fields[0].len() {
        let [field_x, field_y, strength, radius] =
            world.fields.each_ref().map(|column| column[field]);
        if radius <= 0.0 || strength == 0.0 {
            continue;
        }
        for ((x, y), (ax, ay)) in xs.iter().zip(ys).zip(pull_x.iter_mut().zip(pull_y.iter_mut())) {
            let (dx, dy) = (field_x - x, field_y - y);
            let distance = greater(dx * dx + dy * dy, 1e-8).sqrt();
            let pull = strength * greater(1.0 - distance / radius, 0.0);
            let (more_x, more_y) = (dx / distance * pull, dy / distance * pull);
            // A sum that starts at +0 is never -0, so adding +0 leaves its bits alone.
            *ax += if distance > radius { 0.0 } else { more_x };
            *ay += if distance > radius { 0.0 } else { more_y };
        }
    }
    for (k, (position, velocity)) in position.into_iter().zip(velocity).enumerate() {
        let old = world.position[k][bodies.clone()].iter().zip(&world.velocity[k][bodies.clone()]);
        let new = position.iter_mut().zip(velocity);
        for (((p, v), (old_p, old_v)), moves) in new.zip(old).zip(&world.dynamic[bodies.clone()]) {
            *v = old_v + *v * dt * moves;
            *p = old_p + *v * dt * moves;
        }
    }
}
