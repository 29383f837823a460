//! Grids that ride on craft, and shots that find their cells.

use core::f64::consts::TAU;

use farpoint_grid::{
    GridConfiguration, GridError, GridId, HexOrientation, ObstacleId, OccupantId, Point, Storage,
    Topology, VoxelAddress,
};
use farpoint_math::portable::sin_cos;
use farpoint_math::{State, Vec3, vec3};
use farpoint_sim::{
    Action, Collider, Command, Craft, Deck, EntityId, Event, EventKind, GridEdit, Hold, Location,
    Refusal, Ruleset, Salvo, Solidity, World,
};
use farpoint_space::{Frame, FrameTree, Pose, Site};

use crate::contacts::free;
use crate::support::*;

const HULL: GridId = GridId(1);

fn cell(index: [i32; 3]) -> VoxelAddress {
    VoxelAddress::new(HULL, index)
}

/// A hull of these cells, in a grid of 21 a side whose first is at -10.5.
pub fn hull(topology: Topology, cells: impl IntoIterator<Item = [i32; 3]>) -> Deck {
    let grid = GridConfiguration::from_counts(Point::new(-10.5, -10.5, -10.5), [21; 3]);
    let grid = grid.with_topology(topology).with_storage(Storage::Sparse);
    let first =
        [GridEdit::add_grid(HULL, grid), GridEdit::SetSolidity(HULL, Some(Solidity::Cells))];
    Deck::default()
        .edited(first.into_iter().chain(cells.into_iter().map(|at| GridEdit::AddVoxel(cell(at)))))
        .unwrap()
}

/// A wall of metre cubes from z = -0.5 to 0.5, with a hole in its middle.
fn wall() -> Deck {
    let square = (5..16).flat_map(|x| (5..16).map(move |y| [x, y, 10]));
    hull(Topology::cubes(1), square.filter(|at| *at != [10; 3]))
}

#[test]
fn a_cut_hull_is_in_pieces_with_the_largest_first() {
    let (stern, bow) = ([[1, 1, 1], [2, 1, 1]], [[4, 1, 1], [5, 2, 2], [6, 2, 2]]);
    let cut = hull(Topology::cubes(1), stern.into_iter().chain(bow));
    assert_eq!(cut.pieces(), [bow.map(cell).to_vec(), stern.map(cell).to_vec()]);
    assert_eq!(cut.edited([GridEdit::AddVoxel(cell([3, 1, 1]))]).unwrap().pieces().len(), 1);
}

fn carrying(deck: Deck, velocity: Vec3, spin: Vec3) -> Craft {
    free(Vec3::ZERO, velocity, Collider::default()).with(|craft| {
        (craft.deck, craft.angular_velocity, craft.assist, craft.mass) =
            (Some(deck), spin, false, 1e24);
    })
}

fn shoot(world: &mut World, at: EntityId, radius: f64, states: &[State]) {
    let mut salvo = Salvo::new(get(world, at).frame, states.into());
    salvo.round.radius = radius;
    world.apply(Command::Launch(Box::new(salvo))).unwrap();
}

/// Each contact's cell, point and normal.
fn hits(events: &[Event]) -> Vec<(VoxelAddress, Vec3, Vec3)> {
    let hit = |event: &Event| match event.kind {
        EventKind::Contact { cell: Some(cell), point, normal, .. } => (cell, point, normal),
        _ => panic!("{event:?}"),
    };
    events.iter().map(hit).collect()
}

#[test]
fn a_shot_names_its_cell_and_one_through_a_hole_flies_on_at_any_shared_velocity() {
    for (shared, radius) in [(0.0, 0.01), (7800.0, 0.01), (30e3, 0.3)] {
        let (mut world, drift) = (world(), vec3(0.6, 0.8, 0.0) * shared);
        let ship = world.spawn(carrying(wall(), drift, Vec3::ZERO)).unwrap();
        let at = |x, y| State::new(vec3(x, y, 700.0), drift + Vec3::FORWARD * 2e4);
        shoot(&mut world, ship, radius, &[at(3.1, -2.0), at(0.1, 0.1), at(6.0, 0.0)]);
        let [(struck, point, normal)] = hits(&run_both_ways(&mut world, 1.0))[..] else { panic!() };
        assert_eq!((struck, world.projectile_count()), (cell([13, 8, 10]), 2));
        assert!(
            point.distance(vec3(3.1, -2.0, 0.5)) < 1e-5 && normal.distance(-Vec3::FORWARD) < 1e-6
        );
    }
}

#[test]
fn a_round_wider_than_the_hole_is_stopped_by_its_rim() {
    let mut world = world();
    let ship = world.spawn(carrying(wall(), Vec3::ZERO, Vec3::ZERO)).unwrap();
    shoot(&mut world, ship, 0.45, &[State::new(vec3(0.1, 0.0, 50.0), Vec3::FORWARD * 900.0)]);
    let [(struck, point, _)] = hits(&run_both_ways(&mut world, 1.0))[..] else { panic!() };
    assert!(struck == cell([11, 10, 10]) && point.distance(vec3(0.5, 0.0, 0.5)) < 1e-5);
}

#[test]
fn a_shot_at_the_join_of_two_or_four_cells_is_one_contact() {
    for (x, y, radius) in [(2.5, 2.0, 0.0), (2.5, 2.5, 0.0), (-3.5, -3.5, 0.01), (2.5, 2.5, 0.2)] {
        let mut world = world();
        let ship = world.spawn(carrying(wall(), Vec3::ZERO, Vec3::ZERO)).unwrap();
        shoot(&mut world, ship, radius, &[State::new(vec3(x, y, 64.0), Vec3::FORWARD * 4096.0)]);
        let [(_, point, normal)] = hits(&run_both_ways(&mut world, 1.0))[..] else { panic!() };
        assert!(point.distance(vec3(x, y, 0.5)) < 1e-5 && normal.distance(-Vec3::FORWARD) < 1e-6);
    }
}

/// The twin walks the round in steps of a millimetre or less, through a hull turned by formula.
#[test]
fn a_shot_through_a_spinning_hull_finds_the_cell_that_small_steps_do() {
    let mut struck = 0;
    for seed in seeds(150) {
        let (mut random, mut world) = (Random(seed), world());
        let hexes = [HexOrientation::PointyTop, HexOrientation::FlatTop]
            .map(|top| Topology::hex(0.6, 1, top));
        let cells: Vec<_> = (0..500).map(|_| [(); 3].map(|()| random.below(21) as i32)).collect();
        let deck = hull(random.pick(&[Topology::cubes(1), hexes[0], hexes[1]]), cells);
        let (rate, speed) = (random.pick(&[0.0, 0.3, 3.0]), random.scale(200.0, 2e4));
        let ship = world.spawn(carrying(deck.clone(), Vec3::ZERO, Vec3::UP * rate)).unwrap();
        let from = random.direction() * 45.0;
        let round = State::new(from, (random.direction() * 8.0 - from).normalize() * speed);
        shoot(&mut world, ship, 0.0, &[round]);
        world.run_for(span(90.0 / speed + DT));

        let expected = (0..90_000).map(|step| f64::from(step) * 1e-3 / speed).find_map(|time| {
            let (Vec3 { x, y, z }, (sine, cosine)) =
                (from + round.velocity * time, sin_cos(rate * time));
            let own = vec3(x * cosine - z * sine, y, x * sine + z * cosine);
            deck.grids()
                .voxel_at(Point::new(own.x, own.y, own.z))
                .map(|voxel| (voxel.address(), own))
        });
        let found = hits(&world.take_events());
        assert_eq!(found.first().map(|hit| hit.0), expected.map(|hit| hit.0), "seed {seed}");
        if let Some((_, point)) = expected {
            assert!(found[0].1.distance(point) < 0.02, "seed {seed}");
            struck += 1;
        }
    }
    assert!(struck > 50);
}

#[test]
fn a_ball_meets_a_hex_on_each_side_and_corner_at_the_distance_that_geometry_gives() {
    for (top, first_side) in [(HexOrientation::PointyTop, 0), (HexOrientation::FlatTop, 1)] {
        for twelfth in 0..12 {
            let (mut world, deck) = (world(), hull(Topology::hex(2, 1, top), [[0; 3]]));
            let ship = world.spawn(carrying(deck, Vec3::ZERO, Vec3::ZERO)).unwrap();
            let (centre, (sine, cosine)) =
                (vec3(-10.5, -10.0, -10.5), sin_cos(f64::from(twelfth) * TAU / 12.0));
            let outward = vec3(cosine, 0.0, sine);
            shoot(&mut world, ship, 0.5, &[State::new(centre + outward * 40.0, outward * -500.0)]);
            let [(_, point, _)] = hits(&run_both_ways(&mut world, 0.2))[..] else { panic!() };
            let reach = if twelfth % 2 == first_side { 3.0_f64.sqrt() } else { 2.0 };
            assert!(
                point.distance(centre + outward * reach) < 1e-5,
                "{top:?} {twelfth}: {point:?}"
            );
        }
    }
}

#[test]
fn hulls_meet_cell_to_cell_and_a_small_craft_flies_through_a_hole() {
    let pass = |guest: Craft| {
        let mut world = world();
        world.spawn(carrying(wall(), Vec3::ZERO, Vec3::ZERO)).unwrap();
        let guest = world.spawn(guest).unwrap();
        let cells = |event: &Event| match event.kind {
            EventKind::Contact { cell, other_cell, .. } => (cell, other_cell),
            _ => panic!(),
        };
        let events: Vec<_> = run_both_ways(&mut world, 10.0).iter().map(cells).collect();
        (events, get(&world, guest).pose.velocity.z)
    };
    let coming = |x: f64, collider| free(vec3(x, 0.0, 30.0), Vec3::FORWARD * 10.0, collider);
    assert_eq!(pass(coming(0.0, Collider::sphere(0.4))), (vec![], -10.0));

    let ram = hull(Topology::cubes(1), [[10, 10, 10], [10, 10, 11], [10, 10, 9]]);
    let (cells, speed) =
        pass(coming(-2.0, Collider::default()).with(|craft| craft.deck = Some(ram)));
    assert_eq!(cells.len(), 1);
    assert_eq!((cells[0].0.map(|it| it.index.z), cells[0].1), (Some(10), Some(cell([10, 10, 9]))));
    assert_near(speed, 2.0, 1e-6);
}

#[test]
fn on_a_deck_only_the_walls_stop_a_shot_and_only_while_they_stand() {
    let floor = GridConfiguration::from_counts(Point::new(-0.5, -0.5, -2.5), [1, 1, 5]);
    let deck = Deck::default().edited([
        GridEdit::add_grid(HULL, floor),
        GridEdit::AddObstacle(ObstacleId(7), cell([0, 0, 1])),
        GridEdit::SetSolidity(HULL, Some(Solidity::Blocked)),
    ]);
    let mut world = world();
    let ship = world.spawn(carrying(deck.unwrap(), Vec3::ZERO, Vec3::ZERO)).unwrap();
    for expected in [vec![cell([0, 0, 1]); 2], vec![]] {
        for radius in [0.01, 0.2] {
            shoot(
                &mut world,
                ship,
                radius,
                &[State::new(vec3(0.0, 0.0, 9.0), Vec3::FORWARD * 100.0)],
            );
        }
        assert_eq!(
            hits(&run_both_ways(&mut world, 1.0)).iter().map(|hit| hit.0).collect::<Vec<_>>(),
            expected
        );
        _ = world.apply(Command::edit(ship, [GridEdit::RemoveObstacle(ObstacleId(7))]));
    }
}

/// A dense deck of metre cubes, with one occupant.
fn crewed(position: Vec3) -> Deck {
    let floor = GridConfiguration::from_counts(Point::new(-110, -1, -110), [220, 2, 220]);
    let crew =
        GridEdit::AddOccupant(OccupantId(1), Point::new(position.x, position.y, position.z), 0);
    Deck::default().edited([GridEdit::add_grid(HULL, floor), crew]).unwrap()
}

#[test]
fn crew_stay_in_their_cell_through_burns_spins_frames_warp_and_saves() {
    let (mut world, moon) = (world(), body("moon"));
    let nearing = State::new(Vec3::UP * 0.9 * moon.sphere_of_influence(), Vec3::UP * -2000.0);
    let craft = bound_for(&world, moon, nearing, HOUR)
        .with(|craft| craft.deck = Some(crewed(vec3(3.25, 0.5, -7.75))));
    let ship = world.spawn(craft).unwrap();
    let aboard = |world: &World| {
        get(world, ship)
            .deck()
            .unwrap()
            .grids()
            .occupants()
            .map(|it| (it.voxel, it.position))
            .collect::<Vec<_>>()
    };

    let orders = [
        Action::Hold(Some(Hold::Normal)),
        Action::Throttle(0.5),
        Action::Rotate(Vec3::ONE),
        Action::Throttle(0.0),
        Action::Rotate(Vec3::ZERO),
    ];
    for (order, seconds) in orders.into_iter().zip([5.0, 5.0, 5.0, 5.0, YEAR]) {
        act(&mut world, ship, order);
        world.run_for(span(seconds));
        let (hash, events) = (world.hash(), world.take_events());
        assert_eq!(kinds(&events).contains(&"frame_change"), seconds == YEAR);
        let bytes = rmp_serde::to_vec(&world.image()).unwrap();
        assert!(bytes.len() < 700, "96,800 cells take {} bytes", bytes.len());
        world = World::from_image(rmp_serde::from_slice(&bytes).unwrap(), Ruleset::NONE).unwrap();
        assert_eq!(
            (world.hash(), aboard(&world)),
            (hash, vec![(cell([113, 1, 102]), Point::new(3.25, 0.5, -7.75))])
        );
    }
}

#[test]
fn stepping_off_a_ring_of_100_metres_at_one_g_adds_31_32_metres_a_second_along_the_tangent() {
    let (mut world, rate) = (world(), (9.80665_f64 / 100.0).sqrt());
    let ring = circling(body("earth"), 400e3).with(|craft| {
        (craft.deck, craft.angular_velocity, craft.assist) =
            (Some(crewed(Vec3::RIGHT * 100.0)), Vec3::UP * rate, false);
    });
    let ring = world.spawn(ring).unwrap();
    world.run_for(span(1234.5));
    let alight = Command::Alight(ring.into(), OccupantId(1), Some("ann".into()));
    world.apply(alight.clone()).unwrap();

    let State { position, velocity } = world.relative_state("ann", ring).unwrap();
    let (sine, cosine) = sin_cos(rate * 1234.5);
    assert!(position.distance(vec3(cosine, 0.0, -sine) * 100.0) < 1e-6);
    assert!(velocity.distance(vec3(-sine, 0.0, -cosine) * 31.32) < 0.005);
    assert_eq!(world.apply(alight), Err(Refusal::Grid(GridError::NoSuchOccupant)));
}

#[test]
fn a_base_lies_in_its_surface_frame_and_is_hit_there() {
    let (mut world, moon, site) = (world(), body("moon"), Site::new(0.4, 2.0).unwrap());
    let base = world
        .spawn(Craft::new(Location::Base(moon.id(), site)).with(|craft| craft.deck = Some(wall())))
        .unwrap();
    world.run_for(span(10.0 * DAY));
    let lying = get(&world, base);
    assert_eq!(lying.frame, Frame::Surface(moon.id(), site));
    let up = world
        .universe()
        .reframe(Pose::IDENTITY, lying.frame, Frame::BodyFixed(moon.id()), world.date())
        .orientation;
    assert!((up * lying.pose.orientation * Vec3::UP).distance(site.direction().to_vec3()) < 1e-12);

    shoot(
        &mut world,
        base,
        0.01,
        &[State::new(lying.pose.position + vec3(-2.0, 4.0, 3.0), Vec3::FORWARD * 800.0)],
    );
    assert_eq!(hits(&run_both_ways(&mut world, 1.0))[0].0, cell([8, 14, 10]));
}

#[test]
fn edits_are_all_or_nothing_and_the_hash_follows_the_contents_alone() {
    let mut world = world();
    let ship = world.spawn(carrying(wall(), Vec3::ZERO, Vec3::ZERO)).unwrap();
    let (before, plate) = (world.hash(), cell([5, 5, 10]));
    let twice = Command::edit(ship, [GridEdit::DestroyVoxel(plate), GridEdit::DestroyVoxel(plate)]);
    assert_eq!(
        (world.apply(twice), world.hash()),
        (Err(Refusal::Grid(GridError::Hole(plate))), before)
    );

    let (crew, place) = (OccupantId(u128::MAX), Point::new(-5, -5, 0));
    for (change, undo) in [
        (GridEdit::DestroyVoxel(plate), GridEdit::AddVoxel(plate)),
        (GridEdit::AddObstacle(ObstacleId(1), plate), GridEdit::ClearObstacles(plate)),
        (GridEdit::AddOccupant(crew, place, 3), GridEdit::RemoveOccupant(crew)),
        (
            GridEdit::SetPartition(plate, "heat".into(), vec![9]),
            GridEdit::RemovePartition(plate, "heat".into()),
        ),
        (GridEdit::SetSolidity(HULL, None), GridEdit::SetSolidity(HULL, Some(Solidity::Cells))),
    ] {
        world.apply(Command::edit(ship, [change.clone()])).unwrap();
        assert_ne!(world.hash(), before, "{change:?}");
        world.apply(Command::edit(ship, [undo])).unwrap();
        assert_eq!(world.hash(), before, "{change:?}");
    }

    let vast = GridConfiguration::from_counts(Point::ZERO, [1000; 3]);
    let solid = [
        GridEdit::add_grid(GridId(2), vast),
        GridEdit::SetSolidity(GridId(2), Some(Solidity::Cells)),
    ];
    assert!(matches!(world.apply(Command::edit(ship, solid)), Err(Refusal::TooMany { .. })));
}
