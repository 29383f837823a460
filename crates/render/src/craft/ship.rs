//! The ship that stands for any craft with no grids. Its radius is 1, and its nose is toward -Z.

use core::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use farpoint_math::{Quat, Vec3, vec3};
use farpoint_view::CraftView;

use super::mesh::Finish::{Foil, Glass, Livery, Paint, Solar, Steel};
use super::mesh::{Finish, Mesh};

/// The main engine's mouth: how far aft it is, and its radius.
pub(super) const NOZZLE: (f64, f64) = (0.7, 0.17);
/// The four clusters of thrusters: how far aft they are, and how far out.
pub(super) const CLUSTERS: (f64, f64) = (-0.3, 0.35);

#[rustfmt::skip]
const FUSELAGE: &[(f64, f64, Finish)] = &[
    // The docking ring and the cabin.
    (-0.95, 0.0, Steel), (-0.95, 0.075, Steel), (-0.9, 0.075, Paint), (-0.9, 0.1, Paint),
    (-0.85, 0.145, Paint), (-0.77, 0.195, Glass), (-0.7, 0.232, Paint), (-0.6, 0.272, Paint),
    (-0.47, 0.3, Steel), (-0.47, 0.285, Steel), (-0.44, 0.285, Steel),
    // The service module.
    (-0.44, 0.305, Livery), (-0.37, 0.305, Paint), (0.0, 0.305, Livery), (0.025, 0.305, Paint),
    (0.07, 0.305, Steel), (0.07, 0.26, Steel),
    // The tanks' skirt, and the engine outside and in.
    (0.38, 0.26, Foil), (0.38, 0.33, Foil), (0.43, 0.31, Foil), (0.46, 0.1, Steel),
    (0.46, 0.06, Steel), (0.52, 0.1, Steel), (0.6, 0.14, Steel), (NOZZLE.0, NOZZLE.1, Steel),
    (NOZZLE.0, 0.16, Steel), (0.58, 0.12, Steel), (0.48, 0.0, Steel),
];

pub(super) fn ship() -> Mesh {
    let mut mesh = Mesh::default();
    mesh.lathe((Quat::IDENTITY, Vec3::ZERO), 40, FUSELAGE);
    for quarter in 0..4 {
        let about = |angle: f64| {
            Quat::from_axis_angle(Vec3::FORWARD, f64::from(quarter) * FRAC_PI_2 + angle)
        };
        leg(&mut mesh, about(FRAC_PI_4));
        tank(&mut mesh, about(0.0));
        cluster(&mut mesh, about(0.0));
        mesh.strut(
            about(FRAC_PI_4) * vec3(0.195, 0.0, -0.772),
            about(FRAC_PI_4) * vec3(0.234, 0.0, -0.696),
            0.012,
            Paint,
        );
        if quarter % 2 == 0 {
            wing(&mut mesh, about(0.0));
        }
    }
    dish(&mut mesh);
    mesh
}

fn leg(mesh: &mut Mesh, turn: Quat) {
    const SOLE: f64 = CraftView::CLEARANCE;
    let (knee, foot) = (vec3(0.48, 0.0, 0.44), vec3(0.56, 0.0, SOLE - 0.02));
    mesh.strut(turn * vec3(0.29, 0.0, 0.05), turn * knee, 0.016, Steel);
    mesh.strut(turn * knee, turn * knee.lerp(foot, 0.55), 0.022, Foil);
    mesh.strut(turn * knee, turn * foot, 0.012, Paint);
    for side in [-0.13, 0.13] {
        mesh.strut(turn * vec3(0.29, side, 0.4), turn * knee, 0.011, Steel);
    }
    let pad = [(-0.01, 0.0, Foil), (0.0, 0.07, Foil), (0.02, 0.055, Foil), (0.02, 0.0, Foil)];
    mesh.lathe((turn, turn * foot), 14, &pad);
}

fn tank(mesh: &mut Mesh, turn: Quat) {
    let profile = [
        (0.08, 0.0),
        (0.09, 0.05),
        (0.12, 0.095),
        (0.17, 0.115),
        (0.3, 0.115),
        (0.35, 0.095),
        (0.38, 0.05),
    ];
    mesh.lathe(
        (turn, turn * vec3(0.235, 0.0, 0.0)),
        20,
        &profile.map(|(along, radius)| (along, radius, Foil)),
    );
}

fn cluster(mesh: &mut Mesh, turn: Quat) {
    let centre = vec3(CLUSTERS.1 - 0.02, 0.0, CLUSTERS.0);
    mesh.block(turn, centre, vec3(0.028, 0.026, 0.032), Paint);
    for way in [Vec3::UP, -Vec3::UP, Vec3::FORWARD, -Vec3::FORWARD] {
        let place = (turn * Quat::from_arc(-Vec3::FORWARD, way), turn * centre);
        mesh.lathe(place, 8, &[(0.025, 0.006, Steel), (0.065, 0.017, Steel), (0.04, 0.0, Steel)]);
    }
}

fn wing(mesh: &mut Mesh, turn: Quat) {
    const AFT: f64 = -0.11;
    mesh.strut(turn * vec3(0.3, 0.0, AFT), turn * vec3(0.95, 0.0, AFT), 0.009, Steel);
    for middle in [0.49, 0.68, 0.87] {
        mesh.block(turn, vec3(middle, 0.012, AFT), vec3(0.09, 0.004, 0.125), Solar);
    }
}

/// It shows which way is up.
fn dish(mesh: &mut Mesh) {
    let hub = vec3(0.0, 0.44, -0.08);
    mesh.strut(vec3(0.0, 0.3, -0.04), hub, 0.009, Steel);
    let turn = Quat::from_arc(-Vec3::FORWARD, vec3(0.0, 0.6, -0.8));
    let bowl = [(0.0, 0.0), (0.012, 0.05), (0.04, 0.09), (0.018, 0.05), (0.008, 0.0)];
    mesh.lathe((turn, hub), 18, &bowl.map(|(along, radius)| (along, radius, Paint)));
    mesh.strut(hub, hub + turn * vec3(0.0, 0.0, 0.08), 0.004, Steel);
}
