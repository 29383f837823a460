//! A craft's solid grids as triangles, in metres.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use farpoint_grid::Voxel;
use farpoint_math::{Quat, Vec3, vec3};
use farpoint_sim::Deck;

use super::mesh::{Finish, Mesh, faces_of, middle_of};

/// The floor of a cell that is not solid is this thick, as a share of the cell's height.
const FLOOR: f64 = 0.04;
/// Faces whose middles round to the same multiple of this are one wall between two cells, m.
const JOINED: f64 = 1.0 / 1024.0;

/// The outside of its solid cells, and the floors and occupants between its walls.
pub(super) fn mesh_of(deck: &Deck) -> Mesh {
    let (mut mesh, mut open) = (Mesh::default(), BTreeMap::new());
    let grids = deck.grids().grids().filter(|grid| deck.solidity(grid.id()).is_some());
    for cell in grids.flat_map(|grid| deck.grids().voxels(grid.id())) {
        let (floor, height) = shape_of(cell);
        if !deck.is_solid(cell) {
            furnish(&mut mesh, &floor, height, cell.is_occupied());
            continue;
        }
        for face in faces_of(&floor, height) {
            match open.entry(middle_of(&face).to_array().map(|at| (at / JOINED).round() as i64)) {
                Entry::Occupied(wall) => drop(wall.remove()),
                Entry::Vacant(wall) => drop(wall.insert((face, middle_of(&floor)))),
            }
        }
    }
    for (face, cell) in open.into_values() {
        let middle = middle_of(&face);
        let is_wall = face.iter().any(|corner| (corner.y - middle.y).abs() > JOINED);
        // The livery runs in bands across the craft, and is the same to port and starboard.
        let finish = match chance(vec3(0.0, 0.0, cell.z)) {
            ..0.22 => Finish::Livery,
            _ if is_wall && chance(vec3(middle.x.abs(), middle.y, middle.z)) < 0.45 => {
                Finish::Cabin
            }
            _ => Finish::Plating,
        };
        mesh.plate(&face, chance(middle), finish);
    }
    mesh
}

fn shape_of(cell: Voxel<'_>) -> (Vec<Vec3>, f64) {
    let prism = cell.prism();
    let [bottom, top] = [prism.bottom(), prism.top()].map(|height| height.to_num::<f64>());
    let floor = prism.outline().map(|corner| vec3(corner.x.to_num(), bottom, corner.z.to_num()));
    (floor.collect(), top - bottom)
}

fn furnish(mesh: &mut Mesh, floor: &[Vec3], height: f64, is_occupied: bool) {
    let middle = middle_of(floor);
    faces_of(floor, FLOOR * height)
        .for_each(|face| mesh.plate(&face, chance(middle), Finish::Steel));
    if is_occupied {
        use Finish::{Glass, Livery, Paint};
        let figure = [
            (0.0, 0.06, Paint),
            (0.3, 0.085, Livery),
            (0.44, 0.095, Paint),
            (0.49, 0.04, Glass),
            (0.55, 0.06, Paint),
            (0.61, 0.0, Paint),
        ];
        let figure = figure.map(|(up, out, finish)| (up * height, out * height, finish));
        mesh.lathe((Quat::from_arc(-Vec3::FORWARD, Vec3::UP), middle), 10, &figure);
    }
}

/// From 0 to 1, and always the same for a place.
fn chance(place: Vec3) -> f32 {
    let mix = |sum: u64, at: f64| {
        let stirred = (sum ^ (at * 16.0).round() as i64 as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (stirred ^ stirred >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
    };
    (place.to_array().into_iter().fold(1, mix) >> 40) as f32 / (1 << 24) as f32
}

#[cfg(test)]
mod tests {
    use farpoint_harness::{Scenario, Session};

    use super::*;

    /// By the divergence theorem, which also fails if a face is missing or inside out.
    fn volume(mesh: &Mesh) -> f64 {
        let corners: &[[f32; 9]] = bytemuck::cast_slice(&mesh.corners);
        let place = |at: [f32; 9]| vec3(at[0].into(), at[1].into(), at[2].into()) + Vec3::ONE * 7.0;
        let triangles = corners.as_chunks().0.iter().map(|three: &[_; 3]| three.map(place));
        triangles.map(|[a, b, c]| a.cross(b).dot(c) / 6.0).sum()
    }

    #[test]
    fn a_hull_s_mesh_encloses_its_cells_and_has_no_walls_inside() {
        let session = Session::open(&Scenario::built_in("skirmish").unwrap()).unwrap();
        // Cubes of 3 m, and hexagons of 3 m from centre to corner that are 12 m high.
        for (name, cell, faces) in
            [("red-1", 27.0, 6), ("blue-1", 1.5 * 3_f64.sqrt() * 9.0 * 12.0, 9)]
        {
            let craft = session.world().entity(name).unwrap();
            let (deck, mesh) = (craft.deck().unwrap(), mesh_of(craft.deck().unwrap()));
            let cells = deck.solid_cells().count();
            assert!((volume(&mesh) / (cell * cells as f64) - 1.0).abs() < 1e-4, "{name}");
            assert!(mesh.corners.len() < 12 * faces * cells * 2 / 3, "{name}");
        }
    }
}
