//! How near the kernel's field is to the canonical one. `KERNEL_ROUNDS=20` looks 20 times as hard,
//! and `--nocapture` shows what was measured.

use farpoint_procedural::{Rng, Seed};
use farpoint_space::BodyFixedDirection;
use farpoint_terrain::kernel::height_error;
use farpoint_terrain::{Edits, Facts, Figure, Heightfield, Region, Terrain};
use farpoint_universe::Universe;

use crate::{GPU, tiles, worlds};

/// The most by which a byte of cover may differ.
const COVER_ERROR: u8 = 1;

fn rounds() -> usize {
    std::env::var("KERNEL_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}

/// A region at a corner of the cube, on an edge or anywhere.
fn region(rng: &mut Rng, level: u8) -> Region {
    let (face, last) = ((rng.bits() % 6) as u8, (1 << level) - 1);
    let mut cell = || match rng.bits() % 6 {
        0 => 0,
        1 => last,
        _ => rng.bits() as u32 & last,
    };
    Region::new(face, level, cell(), cell()).unwrap()
}

/// Holds each sample of these regions to the bound.
fn compare(name: &str, terrain: &Terrain, edits: &Edits, regions: &[Region]) {
    let (mut height, mut cover, mut unequal) = (0.0_f32, 0, 0);
    for tile in tiles(terrain, edits.as_slice(), regions) {
        let canonical = terrain.with(edits).heightfield(tile.region());
        for (ours, theirs) in tile.heights().iter().zip(canonical.heights()) {
            height = height.max((ours - theirs).abs());
        }
        for (ours, theirs) in tile.covers().zip(canonical.covers()) {
            let bytes = ours.to_bytes().into_iter().zip(theirs.to_bytes());
            cover = bytes.fold(cover, |most, (a, b)| most.max(a.abs_diff(b)));
            unequal += usize::from(ours != theirs);
        }
    }
    let (bound, tiles, adapter) = (height_error(terrain), regions.len(), GPU.name());
    let report = format!(
        "{name}: {height:.2e} m of {bound:.2e}, cover by {cover} in {unequal}, {tiles} tiles, {adapter}"
    );
    assert!(f64::from(height) <= bound && cover <= COVER_ERROR, "{report}");
    println!("{report}");
}

/// A face is 4,761 places far apart, so it meets whatever landforms a world has. The rest of the
/// regions take every level in turn.
fn compare_world(name: &str, terrain: &Terrain, faces: usize, deeper: usize) {
    let mut rng = Seed::new(name).rng();
    let mut regions = Region::FACES[..faces].to_vec();
    let first = rng.bits() as usize % 24;
    let levels = (first..first + deeper).map(|turn| 1 + (7 * turn % 24) as u8);
    regions.extend(levels.map(|level| region(&mut rng, level)));
    compare(name, terrain, &Edits::new(), &regions);
}

#[test]
#[ignore = "needs a GPU driver"]
fn every_kind_of_world_is_within_the_bound_on_every_face_and_level() {
    for name in worlds::NAMES {
        for variant in 0..rounds() as u64 {
            let terrain = Terrain::new(&worlds::facts(name, variant)).unwrap();
            compare_world(&format!("{name} {variant}"), &terrain, 6, 12);
        }
    }
}

#[test]
#[ignore = "needs a GPU driver"]
fn the_bodies_of_sol_and_of_generated_systems_are_within_the_bound() {
    let universe = Universe::new();
    let stars = universe.galaxy().nearest(universe.sol().position(), 1 + 2 * rounds()).unwrap();
    for star in stars {
        let system = universe.system(star.id());
        let solid = system.bodies().filter_map(|body| Some((body.name(), body.terrain()?)));
        for (name, terrain) in solid.step_by(6_usize.div_ceil(rounds())) {
            compare_world(name, terrain, 1, rounds().min(6));
        }
    }
}

#[test]
#[ignore = "needs a GPU driver"]
fn the_least_and_greatest_bodies_fit_the_program_and_the_bound() {
    for radius in [0.1, 1e13] {
        for kind in ["airless", "desert", "ice", "volcanic"] {
            let mut facts = worlds::facts(kind, 0);
            facts.figure = Figure::sphere(radius);
            facts.relief = Facts::new(facts.seed, facts.figure.clone()).relief;
            compare_world(&format!("{kind} of {radius:e} m"), &Terrain::new(&facts).unwrap(), 1, 1);
        }
    }
    let mut smooth = worlds::facts("desert", 0);
    smooth.relief = 0.0;
    compare_world("no relief", &Terrain::new(&smooth).unwrap(), 1, 1);
}

#[test]
#[ignore = "needs a GPU driver"]
fn pads_and_dug_craters_are_within_the_bound_on_land_at_sea_and_on_a_rock() {
    let site = BodyFixedDirection::from_lat_lon(0.3, 1.1);
    let beside = BodyFixedDirection::from_lat_lon(0.3, 1.100_01);
    for name in ["airless", "ocean", "asteroid"] {
        let (terrain, mut edits) = (worlds::world(name), Edits::new());
        edits.push(terrain.ground().pad(site, 30.0, None).unwrap());
        edits.push(terrain.with(&edits).crater(beside, 20.0, 10.0).unwrap());
        let regions = [8, 15, 18].map(|level| Region::containing(site, level).unwrap());
        assert_ne!(terrain.with(&edits).heightfield(regions[1]), terrain.heightfield(regions[1]));
        compare(&format!("{name}, edited"), &terrain, &edits, &regions);
    }
}

#[test]
#[ignore = "needs a GPU driver"]
fn tiles_of_any_face_and_level_agree_to_the_bit_on_the_samples_that_they_share() {
    for (name, corner) in [("ocean", "0.9.511.511"), ("asteroid", "3.24.0.16777215")] {
        let corner: Region = corner.parse().unwrap();
        let regions: Vec<_> =
            [corner].into_iter().chain(corner.neighbours()).chain(corner.parent()).collect();
        let samples = |tile: &Heightfield| {
            let places = Heightfield::RANGE.flat_map(|i| Heightfield::RANGE.map(move |j| (i, j)));
            let sample = |(i, j)| {
                let direction = tile.direction(i, j).to_vec3().to_array().map(f64::to_bits);
                (direction, (tile.height(i, j).to_bits(), tile.cover(i, j)))
            };
            places.map(sample).collect::<std::collections::BTreeMap<_, _>>()
        };
        let made = tiles(&worlds::world(name), &[], &regions);
        let own = samples(&made[0]);
        for other in &made[1..] {
            let pairs =
                samples(other).into_iter().filter_map(|(at, it)| Some((*own.get(&at)?, it)));
            let (ours, theirs): (Vec<_>, Vec<_>) = pairs.unzip();
            assert!(ours.len() >= 9 && ours == theirs, "{corner} and {}", other.region());
        }
    }
}
