//! Checks of voxel and hex grids.

use farpoint_grid::{
    Blocker, BlockerId, Body, Bounds, Fixed, GridConfiguration, GridId, GridWorld, HexOrientation,
    PathSearch, Point, Topology, Trace, Unblocked,
};

use super::{Definition, Measurement};
use crate::Error;

pub(super) const CHECKS: &[Definition] = &[
    Definition {
        name: "grid_trace",
        unit: "cells",
        claim: "the diagonal of a box of 37×23×11 cells passes through a + b + c - 2 of them",
        measure: grid_trace,
    },
    Definition {
        name: "grid_leaks",
        unit: "hits",
        claim: "a wall stops all 361 shots that are aimed exactly at the corners where its cells meet",
        measure: grid_leaks,
    },
    Definition {
        name: "hex_path",
        unit: "m",
        claim: "the shortest walk over hexes is their axial distance times √3 radii",
        measure: hex_path,
    },
];

const GRID: GridId = GridId(1);

fn world_of(grid: GridConfiguration) -> Result<GridWorld, Error> {
    let mut world = GridWorld::new();
    world.add_grid(GRID, &grid).map_err(Error::new)?;
    Ok(world)
}

fn grid_trace() -> Result<Measurement, Error> {
    let (world, mut cells) =
        (world_of(GridConfiguration::from_counts(Point::ZERO, [37, 23, 11]))?, Vec::new());
    world.trace(Point::ZERO, Point::new(37, 23, 11), Trace::Thin, &mut cells);
    Ok(Measurement { measured: cells.len() as f64, predicted: 69.0, tolerance: 0.0 })
}

fn grid_leaks() -> Result<Measurement, Error> {
    let mut world = world_of(GridConfiguration::from_counts(Point::ZERO, [20, 20, 20]))?;
    let wall = Bounds::new(Point::new(10, 0, 0), Point::new(11, 20, 20));
    world.add_blocker(BlockerId(1), Blocker::volume(wall)).map_err(Error::new)?;
    let stopped = |&(y, z): &(i32, i32)| {
        let (muzzle, beyond) = (Point::new(0, 10, 10), Point::new(20, 2 * y - 10, 2 * z - 10));
        let hit = world.first_hit(muzzle, beyond, |voxel| voxel.is_blocked());
        hit.is_some_and(|hit| hit.normal == Some(Point::new(-1, 0, 0)))
    };
    let corners = (1..20).flat_map(|y| (1..20).map(move |z| (y, z)));
    Ok(Measurement {
        measured: corners.filter(stopped).count() as f64,
        predicted: 361.0,
        tolerance: 0.0,
    })
}

fn hex_path() -> Result<Measurement, Error> {
    let hexes = Topology::hex(1, 2, HexOrientation::PointyTop);
    let world =
        world_of(GridConfiguration::from_counts(Point::ZERO, [30, 1, 30]).with_topology(hexes))?;
    let search = PathSearch::new(Body::new(Fixed::from_num(0.4), Fixed::ONE).map_err(Error::new)?);
    let path = world.find_path((GRID, [2, 0, 25]), (GRID, [22, 0, 12]), &search, &Unblocked);
    let path = path.map_err(Error::new)?.ok_or_else(|| Error::new("no path was found"))?;
    // (|20| + |-13| + |20 - 13|) / 2 steps.
    let predicted = 20.0 * 3.0_f64.sqrt();
    Ok(Measurement { measured: path.cost.to_num(), predicted, tolerance: 1e-6 })
}
