use farpoint_math::units::{LIGHT_YEAR, PARSEC};
use farpoint_math::{Camera, Quat, State, Vec3, vec2, vec3};
use farpoint_space::{Date, FrameTree, Pose, PositionError, Site, Tick, UniverseVector};
use proptest::prelude::*;
use proptest::sample::select;

use crate::small_tree::{Body, EARTH_RADIUS, Frame, SmallTree};
use crate::{assert_near, assert_survives_saving, poses, seeded};

fn out(meters: f64) -> UniverseVector {
    UniverseVector::from_metres(vec3(0.6, 0.0, 0.8) * meters).unwrap()
}

fn sol() -> UniverseVector {
    out(8178.0 * PARSEC)
}

fn today() -> Date {
    Date::J2000.plus_seconds(1e6)
}

fn at(position: Vec3) -> Pose {
    Pose { position, ..Pose::IDENTITY }
}

fn surface(body: (UniverseVector, Body), latitude: f64, longitude: f64) -> Frame {
    Frame::Surface(body, Site::new(latitude, longitude).unwrap())
}

/// Frames of every kind but the root, within a few AU of each other.
fn neighbourhood() -> Vec<Frame> {
    let nearby = |meters| sol().translate(meters).unwrap();
    let other = nearby(vec3(3e11, -1e11, 2e11));
    let mut frames = vec![Frame::Anchor(nearby(Vec3::ONE * -1e11))];
    for system in [sol(), other] {
        frames.push(Frame::System(system));
        for body in [Body::Star, Body::Planet, Body::Moon].map(|body| (system, body)) {
            frames.extend([Frame::Inertial(body), Frame::BodyFixed(body)]);
            frames.extend([surface(body, 0.9, -2.0), surface(body, -0.1, 0.3)]);
        }
    }
    frames
}

#[test]
fn a_chain_runs_from_the_root_down() {
    let (star, planet) = ((sol(), Body::Star), (sol(), Body::Planet));
    let chain = [
        Frame::Universe,
        Frame::System(sol()),
        Frame::Inertial(star),
        Frame::Inertial(planet),
        Frame::BodyFixed(planet),
        surface(planet, 0.5, 1.0),
    ];
    assert_eq!(SmallTree::default().chain(chain[5]), chain);
    assert_eq!(SmallTree::default().chain(Frame::Universe), [Frame::Universe]);
    assert_eq!(
        chain.map(Frame::body),
        [None, None, Some(star), Some(planet), Some(planet), Some(planet)]
    );
    assert_survives_saving(chain);
}

#[test]
fn standing_on_the_equator_is_moving_east_at_465_metres_a_second() {
    let (tree, earth) = (SmallTree::default(), (sol(), Body::Planet));
    for (latitude, speed) in [(0.0, 465.1), (60_f64.to_radians(), 232.55)] {
        let ground = surface(earth, latitude, 2.0);
        let seen = tree.reframe(Pose::IDENTITY, ground, Frame::Inertial(earth), today());
        assert_near(seen.velocity, seen.orientation * Vec3::RIGHT * speed, 0.01);
        assert_near(seen.position, seen.orientation * Vec3::UP * EARTH_RADIUS, 1e-7);
    }
}

#[test]
fn an_inch_on_the_ground_is_resolved_8_kiloparsecs_out() {
    let (tree, ground) = (SmallTree::default(), surface((sol(), Body::Planet), 0.5, 1.0));
    let locate = |position| tree.locate(position, ground, today()).unwrap();
    assert!(locate(Vec3::ZERO).displacement_from(UniverseVector::ORIGIN).length() > 8e3 * PARSEC);
    for axis in [Vec3::RIGHT, Vec3::UP, Vec3::FORWARD] {
        let inch = locate(axis * 0.0254).displacement_from(locate(Vec3::ZERO));
        assert!((inch.length() - 0.0254).abs() < 0.24e-3, "{inch:?}");
    }
}

#[test]
fn the_root_holds_absolute_coordinates() {
    let (tree, anchor) = (SmallTree::default(), Frame::Anchor(out(5e12)));
    let (local, absolute) = (at(Vec3::UP), at(vec3(3e12, 1.0, 4e12)));
    assert_eq!(tree.reframe(local, anchor, Frame::Universe, today()), absolute);
    assert_eq!(tree.reframe(absolute, Frame::Universe, anchor, today()), local);
    assert_eq!(tree.locate(vec3(3e12, 0.0, 4e12), Frame::Universe, today()), Ok(out(5e12)));
    assert_eq!(tree.locate(Vec3::UP * 1e22, anchor, today()), Err(PositionError::OutOfRange));
}

#[test]
fn anchors_are_related_by_their_exact_difference() {
    let here = out(200_000.0 * LIGHT_YEAR);
    let there = here.translate(vec3(0.5, -0.25, 3.0)).unwrap();
    let pose = at(vec3(0.0, 0.0, 1e-9));
    let seen =
        SmallTree::default().reframe(pose, Frame::Anchor(there), Frame::Anchor(here), today());
    assert_eq!(seen, at(vec3(0.5, -0.25, 3.0 + 1e-9)));
}

/// A ship in a planet's inertial frame closes on a port in geostationary orbit at 1 mm/s. Gives its
/// place as the port sees it, and how far apart the two are in absolute coordinates, each second.
fn dock(system: UniverseVector, star_offset: f64) -> Vec<(State, f64)> {
    let tree = SmallTree { star_offset, ..SmallTree::default() };
    let planet = (system, Body::Planet);
    let (inertial, ground) = (Frame::Inertial(planet), surface(planet, 0.0, 0.7));
    let port = at(Vec3::UP * 35_786e3);
    (0..1000)
        .map(|second| {
            let date = today().after(Tick::new(second * Tick::PER_SECOND));
            let berth = tree.reframe(port, ground, inertial, date);
            let ship = Pose::from_state(berth.to_parent(approach(second)));
            let seen = tree.reframe(ship, inertial, ground, date).relative_to(port);
            let ship_at = tree.locate(ship.position, inertial, date).unwrap();
            let port_at = tree.locate(port.position, ground, date).unwrap();
            (seen.state(), ship_at.displacement_from(port_at).length())
        })
        .collect()
}

fn approach(second: u64) -> State {
    State::new(vec3(0.2, 0.1, -1.5 + second as f64 * 1e-3), vec3(0.0, 0.0, 1e-3))
}

#[test]
fn docking_is_the_same_at_the_origin_in_a_wide_binary_and_200_000_light_years_out() {
    let camera = Camera::new(Vec3::ZERO, Quat::IDENTITY, 65.0, vec2(1920.0, 1080.0)).unwrap();
    let pixel = |state: State| camera.world_to_logical(state.position).unwrap();
    let at_the_origin = dock(UniverseVector::ORIGIN, 0.0);
    for (system, star_offset) in [(sol(), 0.29 * LIGHT_YEAR), (out(200_000.0 * LIGHT_YEAR), 0.0)] {
        for (second, (seen, apart)) in dock(system, star_offset).into_iter().enumerate() {
            let planned = approach(second as u64);
            assert_eq!(seen, at_the_origin[second].0);
            assert_near(seen.position, planned.position, 1e-7);
            assert_near(seen.velocity, planned.velocity, 1e-10);
            assert!(pixel(seen).distance(pixel(planned)) < 0.1);
            assert!((apart - planned.position.length()).abs() < 0.5e-3);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, ..seeded() })]

    #[test]
    fn reframing_preserves_canonical_position_and_velocity(
        pose in poses(), from in select(neighbourhood()), to in select(neighbourhood()),
    ) {
        let (tree, date) = (SmallTree::default(), today());
        let moved = tree.reframe(pose, from, to, date);
        let [before, after] = [(pose, from), (moved, to)].map(|(pose, frame)| {
            let position = tree.locate(pose.position, frame, date).unwrap();
            (position.displacement_from(sol()), tree.reframe(pose, frame, Frame::Universe, date))
        });
        assert_near(after.0, before.0, 2e-3);
        assert_near(after.1.velocity, before.1.velocity, 1e-6);
        assert_near(after.1.angular_velocity, before.1.angular_velocity, 1e-14);
        prop_assert!(after.1.orientation.angle_to(before.1.orientation) < 1e-14);
    }

    #[test]
    fn canonical_velocity_is_the_rate_of_change_of_canonical_position(
        pose in poses(), frame in select(neighbourhood()),
    ) {
        let tree = SmallTree::default();
        let [before, after] = [-1.0, 1.0].map(|t| {
            tree.locate(pose.position + pose.velocity * t, frame, today().plus_seconds(t)).unwrap()
        });
        let velocity = tree.reframe(pose, frame, Frame::Universe, today()).velocity;
        assert_near(velocity, after.displacement_from(before) / 2.0, 1e-3);
    }

    #[test]
    fn only_the_frames_below_the_nearest_shared_one_are_placed(
        from in select(neighbourhood()), to in select(neighbourhood()),
    ) {
        let tree = SmallTree::default();
        tree.reframe(Pose::IDENTITY, from, to, today());
        let (up, down, placed) = (tree.chain(from), tree.chain(to), tree.placed.take());
        for frame in up.iter().chain(&down) {
            let times = placed.iter().filter(|&placed| placed == frame).count();
            prop_assert_eq!(times, usize::from(up.contains(frame) != down.contains(frame)));
        }
    }
}
