//! The plugin in an app with no window.

use std::time::Duration;

use bevy::mesh::VertexAttributeValues;
use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use farpoint::{Scenario, Session, Tick};
use farpoint_bevy::{
    Farpoint, FarpointCamera, FarpointCraft, FarpointPlugin, GroundPatch, GroundStatus, WorldEvent,
};

fn session(lines: &[&str]) -> Session {
    let mut session = Session::open(&Scenario::built_in("orbit").unwrap()).unwrap();
    lines.iter().for_each(|line| drop(session.execute(line).unwrap()));
    session
}

fn app(session: Session, cell_pixels: Option<f64>) -> (App, Entity) {
    let (mut app, mut plugin) = (App::new(), FarpointPlugin::default());
    plugin.ground = plugin
        .ground
        .zip(cell_pixels)
        .map(|(mut detail, pixels)| (detail.cell_pixels = pixels, detail).1);
    app.add_plugins((TimePlugin, plugin))
        .init_resource::<Assets<Mesh>>()
        .insert_resource(Farpoint::new(session));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(20)));
    let eye = app.world_mut().spawn(FarpointCamera).id();
    (app, eye)
}

#[test]
fn it_steps_on_bevys_clock_to_the_same_hash_and_keeps_the_ship_near_the_origin() {
    let lines = ["in 10s burn ship prograde 50", "warp 100", "look ship from 50m in 0s"];
    let ((mut app, eye), mut kinds) = (app(session(&lines), None), Vec::new());
    // Bevy's first frame has no length.
    for _ in 0..=50 {
        app.update();
        kinds.extend(
            app.world_mut().resource_mut::<Messages<WorldEvent>>().drain().map(|it| it.kind.name()),
        );
    }
    assert_eq!(kinds, ["ignition", "cutoff"]);
    let (mut plain, world) = (session(&lines), app.world_mut());
    plain.run_to(Tick::new(100 * 64));
    assert_eq!(world.resource_mut::<Farpoint>().session().world().hash(), plain.world().hash());

    // It has flown 770 km, at 6,800 km from Earth's centre.
    let ship = *world.query_filtered::<&Transform, With<FarpointCraft>>().single(world).unwrap();
    let eye = world.get::<Transform>(eye).unwrap();
    assert!(ship.translation.length() < 5000.0);
    assert!(ship.translation.distance(eye.translation + eye.forward() * 50.0) < 0.01);

    world.resource_mut::<Farpoint>().session().execute("remove ship").unwrap();
    app.update();
    assert_eq!(app.world_mut().query::<&FarpointCraft>().iter(app.world()).count(), 0);
}

#[test]
fn the_ground_is_as_far_under_the_eye_as_its_stance_says() {
    let (mut app, eye) = app(session(&["visit moon 10 20 height 500m in 0s"]), Some(64.0));
    while !app.world().resource::<GroundStatus>().is_settled {
        app.update();
    }
    let mut patches =
        app.world_mut().query_filtered::<(&Mesh3d, &Transform, &Visibility), With<GroundPatch>>();
    let (world, mut nearest) = (app.world(), f32::INFINITY);
    for (mesh, place, _) in
        patches.iter(world).filter(|(.., visibility)| **visibility != Visibility::Hidden)
    {
        let mesh = world.resource::<Assets<Mesh>>().get(&mesh.0).unwrap();
        let Some(VertexAttributeValues::Float32x3(points)) =
            mesh.attribute(Mesh::ATTRIBUTE_POSITION)
        else {
            panic!()
        };
        let eye = world.get::<Transform>(eye).unwrap().translation;
        nearest = points
            .iter()
            .map(|&it| place.transform_point(it.into()).distance(eye))
            .fold(nearest, f32::min);
    }
    assert!((450.0..650.0).contains(&nearest), "{nearest} m");
}
