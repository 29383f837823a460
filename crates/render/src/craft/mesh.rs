//! Triangles in the making, and the shapes that craft are made of.

use core::f64::consts::TAU;

use bytemuck::{Pod, Zeroable};
use farpoint_math::portable::sin_cos;
use farpoint_math::{Quat, Vec3, vec3};

use crate::frame::single;

/// A finish. The numbers are those of `hulls.wgsl`.
#[derive(Clone, Copy)]
pub(super) enum Finish {
    Paint,
    Livery,
    Steel,
    Foil,
    Glass,
    Solar,
    Plating,
    /// Plating with windows.
    Cabin,
}

/// `Corner` in `hulls.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Corner {
    position: [f32; 3],
    normal: [f32; 3],
    /// The share of the way from a plate's edge to its middle, and its shade.
    plate: [f32; 2],
    finish: u32,
}

#[derive(Default)]
pub(super) struct Mesh {
    /// Three to a triangle, anticlockwise from outside.
    pub corners: Vec<Corner>,
}

impl Mesh {
    fn corner(&mut self, position: Vec3, normal: Vec3, plate: [f32; 2], finish: Finish) {
        let [position, normal] = [position, normal].map(single);
        self.corners.push(Corner { position, normal, plate, finish: finish as u32 });
    }

    /// A flat, convex plate with a seam round it. Its outline runs anticlockwise from outside.
    pub fn plate(&mut self, outline: &[Vec3], shade: f32, finish: Finish) {
        let middle = middle_of(outline);
        for (at, &from) in outline.iter().enumerate() {
            let to = outline[(at + 1) % outline.len()];
            let normal = (from - middle).cross(to - middle).normalize();
            for (position, inset) in [(from, 0.0), (to, 0.0), (middle, 1.0)] {
                self.corner(position, normal, [inset, shade], finish);
            }
        }
    }

    /// A box, turned about the craft's centre.
    pub fn block(&mut self, turn: Quat, centre: Vec3, half: Vec3, finish: Finish) {
        let corner = |x: f64, z: f64| centre + half.component_mul(vec3(x, -1.0, z));
        let floor = [corner(-1.0, -1.0), corner(1.0, -1.0), corner(1.0, 1.0), corner(-1.0, 1.0)];
        for face in faces_of(&floor, 2.0 * half.y) {
            self.plate(&face.into_iter().map(|at| turn * at).collect::<Vec<_>>(), 0.5, finish);
        }
    }

    /// Spins a profile about the Z axis of a place. Each of its points is a distance along the axis
    /// and a radius, with the finish from there to the next. The outside is on its left.
    pub fn lathe(
        &mut self,
        (turn, origin): (Quat, Vec3),
        sides: u32,
        profile: &[(f64, f64, Finish)],
    ) {
        /// Neighbours whose normals have at least this cosine are one smooth surface.
        const SMOOTH: f64 = 0.85;
        let flats: Vec<_> = profile
            .windows(2)
            .map(|ends| vec3(ends[1].0 - ends[0].0, 0.0, ends[0].1 - ends[1].1).normalize())
            .collect();
        for (band, &flat) in flats.iter().enumerate() {
            let blend = |other: Option<&Vec3>| {
                other.filter(|it| it.dot(flat) > SMOOTH).map_or(flat, |it| (*it + flat).normalize())
            };
            let normals = [blend(flats.get(band.wrapping_sub(1))), blend(flats.get(band + 1))];
            for side in 0..sides {
                for (end, step) in [(0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0)] {
                    let (sine, cosine) = sin_cos(TAU * f64::from(side + step) / f64::from(sides));
                    let spun = |out: f64, along: f64| turn * vec3(out * cosine, out * sine, along);
                    let ((along, radius, _), normal) = (profile[band + end], normals[end]);
                    let (position, finish) = (origin + spun(radius, along), profile[band].2);
                    self.corner(position, spun(normal.x, normal.z), [1.0, 0.5], finish);
                }
            }
        }
    }

    pub fn strut(&mut self, from: Vec3, to: Vec3, radius: f64, finish: Finish) {
        let turn = Quat::from_arc(-Vec3::FORWARD, (to - from).normalize());
        self.lathe((turn, from), 8, &[(0.0, radius, finish), (from.distance(to), radius, finish)]);
    }
}

pub(super) fn middle_of(outline: &[Vec3]) -> Vec3 {
    outline.iter().fold(Vec3::ZERO, |sum, &at| sum + at) / outline.len() as f64
}

/// The floor, the roof and the walls of an upright prism, whose floor turns from +X to +Z.
pub(super) fn faces_of(floor: &[Vec3], height: f64) -> impl Iterator<Item = Vec<Vec3>> {
    let rise = Vec3::UP * height;
    let walls = (0..floor.len()).map(move |at| {
        let (from, to) = (floor[at], floor[(at + 1) % floor.len()]);
        vec![to, from, from + rise, to + rise]
    });
    [floor.to_vec(), floor.iter().rev().map(|&at| at + rise).collect()].into_iter().chain(walls)
}
