//! The ground that is drawn, against the ground that craft touch.

use std::collections::BTreeMap;

use farpoint_math::portable::{atan2, hypot, max};
use farpoint_math::{Vec3, vec3};
use farpoint_sim::Status;
use farpoint_space::BodyFixedDirection;
use farpoint_tasks::{InlineWorker, Pool, Registry};
use farpoint_terrain::Region;
use farpoint_universe::Universe;
use farpoint_universe::heightfields::{HeightfieldTask, PooledSource};
use farpoint_view::ground::{Detail, Node, PatchMesh, Streamer, Tile};
use farpoint_view::{BodyView, Scene};

use super::{FRAME, body, screen, seen, still};
use crate::{ask, sandbox};

pub fn under(point: Vec3) -> BodyFixedDirection {
    let latitude = atan2(point.y, hypot(point.x, point.z));
    BodyFixedDirection::from_lat_lon(latitude, atan2(-point.z, point.x))
}

/// A renderer's side of a streamer.
struct Host {
    streamer: Streamer<PooledSource<InlineWorker>>,
    tiles: BTreeMap<usize, Tile>,
    made: usize,
}

fn source(universe: &Universe) -> PooledSource<InlineWorker> {
    let worker = InlineWorker::new(Registry::new().with(HeightfieldTask::new(universe)));
    PooledSource::new(universe, Pool::new(worker))
}

impl Host {
    fn new(cell_pixels: f64, slots: usize) -> Self {
        let mut detail = Detail::default();
        (detail.cell_pixels, detail.slots) = (cell_pixels, slots);
        Self { streamer: Streamer::new(detail), tiles: BTreeMap::new(), made: 0 }
    }

    fn work(&mut self, scene: &Scene, to_the_end: bool) {
        let keep = |slot, tile| {
            self.tiles.insert(slot, tile);
            self.made += 1;
        };
        match to_the_end {
            true => self.streamer.settle(scene, source, keep, || ()),
            false => self.streamer.update(scene, source, keep),
        }
    }

    fn settled(scene: &Scene, cell_pixels: f64) -> Self {
        let mut host = Self::new(cell_pixels, 1024);
        host.work(scene, true);
        host
    }

    /// Each leaf's mesh, with its vertices brought back to the body's axes.
    fn meshes(&self, scene: &Scene, body: &BodyView) -> Meshes {
        let leaves = self.streamer.selection(body.id).unwrap().leaves().iter();
        let fixed = |point: Vec3| {
            body.eye
                + body.orientation.inverse() * (point - scene.eye.position) / body.placement.scale
        };
        let mesh = |leaf: &Node| {
            let mesh = PatchMesh::new(&self.tiles[&leaf.slot], leaf, body, scene);
            (leaf.region, (mesh.placed().map(fixed).collect(), mesh))
        };
        Meshes(leaves.map(mesh).collect())
    }
}

struct Meshes(BTreeMap<Region, (Vec<Vec3>, PatchMesh)>);

impl Meshes {
    fn region_under(&self, point: Vec3) -> Region {
        let mut regions = (0..=24).map(|level| Region::containing(under(point), level).unwrap());
        regions.find(|region| self.0.contains_key(region)).expect("a leaf is everywhere")
    }

    /// Where a ray from the body's centre meets the triangles.
    fn radius_toward(&self, point: Vec3) -> Option<f64> {
        let (ray, (points, _)) = (point.normalize(), &self.0[&self.region_under(point)]);
        PatchMesh::triangles().find_map(|corners| {
            let [a, b, c] = corners.map(|at| points[usize::from(at)] - point);
            let weights = [(b, c), (c, a), (a, b)].map(|(p, q)| p.cross(q).dot(ray));
            let total: f64 = weights.iter().sum();
            let over = (a * weights[0] + b * weights[1] + c * weights[2]).dot(ray) / total;
            weights.iter().all(|weight| weight / total > -1e-3).then_some(point.length() + over)
        })
    }

    /// Steps just over each edge of each leaf, and looks for the ground there at the same height.
    fn assert_whole(&self) {
        let area = |region: &Region| 1.0 / (1_u64 << (2 * region.level())) as f64;
        assert_eq!(self.0.keys().map(area).sum::<f64>(), 6.0);
        let side = Tile::VERTICES;
        for (region, (points, _)) in &self.0 {
            let (middle, cell) = (points[side * side / 2], points[0].distance(points[1]));
            for along in [3, 16, 29] {
                for at in [along, along * side, side * side - 1 - along, (along + 1) * side - 1] {
                    let beyond = points[at] + (points[at] - middle).normalize() * 2e-3 * cell;
                    assert!(self.region_under(beyond).level().abs_diff(region.level()) <= 1);
                    let gap = self.radius_toward(beyond).unwrap() - points[at].length();
                    assert!(gap.abs() < 0.01 * cell, "{gap} m beside {region}, of {cell} m cells");
                }
            }
        }
    }
}

#[test]
fn no_crack_opens_between_levels_or_faces_even_while_tiles_arrive() {
    for lines in ["visit moon corner height 300m pitch -30", "visit phobos 0 45 height 50m"] {
        let (mut session, scene) = seen(lines);
        let (mut host, ground) = (Host::new(40.0, 1024), scene.bodies.last().unwrap().id);
        let mut morphs = 0;
        while !host.streamer.is_settled() {
            let scene = session.scene(screen(), FRAME);
            host.work(&scene, false);
            let leaves = host.streamer.selection(ground).map_or(&[][..], |all| all.leaves());
            let is_morphing = leaves.iter().flat_map(|leaf| leaf.detail).any(|it| it.fract() > 0.0);
            morphs += usize::from(is_morphing);
            if (is_morphing && morphs % 16 == 3) || host.streamer.is_settled() {
                host.meshes(&scene, scene.body(ground).unwrap()).assert_whole();
            }
        }
        assert!(morphs > 3 && host.streamer.progress().deepest >= 3, "{lines}");
    }
}

#[test]
fn triangles_face_outward_on_every_face_and_normals_follow_them() {
    let (_, scene) = seen("visit mars rough pitch -60");
    let meshes = Host::settled(&scene, 64.0).meshes(&scene, body(&scene, "mars"));
    let (mut with_slope, mut with_level) = (0.0, 0.0);
    for (points, mesh) in meshes.0.values() {
        for corners in PatchMesh::triangles().step_by(37) {
            let [a, b, c] = corners.map(|at| points[usize::from(at)]);
            let face = (b - a).cross(c - a).normalize();
            assert!(face.dot(a) > 0.0);
            let [x, y, z] = mesh.normals[usize::from(corners[0])].map(f64::from);
            // Between the vertices of a coarser mesh the ground has slopes of its own.
            if a.distance(b) < 2.0 {
                with_slope += face.distance(vec3(x, y, z));
                with_level += face.distance(a.normalize());
            }
        }
    }
    assert!(with_slope < 0.3 * with_level, "{with_slope} against {with_level}");
}

#[test]
fn the_finest_mesh_is_within_a_quarter_metre_of_what_craft_touch() {
    for (name, place) in
        [("moon", "rough"), ("miranda", "summit"), ("earth", "shore"), ("mars", "5 9")]
    {
        let (mut session, _) = seen("pad mars 5 9 3m");
        ask(&mut session, &format!("visit {name} {place} pitch -60"));
        let scene = still(&mut session);
        let (ground, host) = (body(&scene, name), Host::settled(&scene, 48.0));
        let meshes = host.meshes(&scene, ground);
        let deepest = host.streamer.selection(ground.id).unwrap().deepest();
        assert_eq!(meshes.region_under(ground.eye).level(), deepest, "{name}");

        let errors = (0..400).map(|n| {
            let step = vec3(f64::from(n % 7), f64::from(n % 11), f64::from(n % 13)) * 0.31;
            let point = ground.eye + step - Vec3::ONE;
            let touched = session.world().ground_radius(ground.id, under(point));
            (meshes.radius_toward(point).unwrap() - touched).abs()
        });
        let worst = errors.fold(0.0, max);
        assert!(worst < 0.25, "{name}: {worst} m");
    }
}

#[test]
fn a_landing_has_one_hash_headless_and_at_every_detail() {
    let lines = "teleport ship orbit moon 15km; land ship moon 0 60; warp 2000";
    let mut headless = sandbox();
    ask(&mut headless, &format!("{lines}; run 3h"));
    assert_eq!(headless.world().entity("ship").unwrap().status, Status::Landed);
    for cell_pixels in [1.0, 4.0, 64.0] {
        let (mut session, mut host) = (seen(lines).0, Host::new(cell_pixels, 512));
        while session.world().entity("ship").unwrap().status != Status::Landed {
            session.frame(FRAME);
            host.work(&session.scene(screen(), FRAME), false);
        }
        assert!(host.made > 20);
        session.run_to(headless.world().tick());
        assert_eq!(session.world().hash(), headless.world().hash());
    }
}

#[test]
fn ground_that_has_settled_asks_for_nothing_more_even_when_slots_are_short() {
    for slots in [1024, 120] {
        let (mut session, scene) = seen("visit moon 10 10");
        let mut host = Host::new(48.0, slots);
        host.work(&scene, true);
        let made = host.made;
        for _ in 0..100 {
            session.frame(FRAME);
            host.work(&session.scene(screen(), FRAME), false);
        }
        assert_eq!(host.made, made);
        assert!(host.tiles.len() <= slots);
        assert_eq!(host.streamer.progress().coarsening > 1.0, slots == 120);
    }
}

#[test]
fn the_way_there_makes_no_difference_to_the_ground() {
    let (mut session, first) = seen("visit europa 20 20 height 5km");
    let mut host = Host::settled(&first, 64.0);
    ask(&mut session, "visit europa 20.5 20 height 1km");
    let scene = still(&mut session);
    host.work(&scene, true);
    let [came, fresh] =
        [host, Host::settled(&scene, 64.0)].map(|host| host.meshes(&scene, body(&scene, "europa")));
    assert!(came.0 == fresh.0);
}

#[test]
fn a_new_crater_shows_in_ground_that_was_already_drawn() {
    let (mut session, scene) = seen("visit moon 10 10 height 200m pitch -90");
    let (mut host, moon) = (Host::settled(&scene, 64.0), body(&scene, "moon"));
    let before = host.meshes(&scene, moon).radius_toward(moon.eye).unwrap();
    ask(&mut session, "crater moon 10 10 100m 30m");
    let scene = still(&mut session);
    host.work(&scene, true);
    let after = host.meshes(&scene, body(&scene, "moon")).radius_toward(moon.eye).unwrap();
    assert!((before - after - 30.0).abs() < 3.0, "{before} to {after}");
}
