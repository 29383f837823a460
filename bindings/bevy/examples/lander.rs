//! Flies a lander over the Moon: Space thrusts, and W, A, S and D turn.
//!
//! `cargo run --release --features example --example lander`. Given a file's name, it waits for the ground,
//! saves a picture there and ends.

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured, save_to_disk};
use farpoint::{Action, Command, Scenario, Session};
use farpoint_bevy::{
    Farpoint, FarpointCamera, FarpointCraft, FarpointPlugin, GroundPatch, GroundStatus, Sunlight,
    WorldEvent,
};

const SCENARIO: &str = r#"
start = "2026-03-27T00:00:00Z"

[[entity]]
name = "eagle"
frame = "moon"
landed = { latitude = 26.13, longitude = 3.63 }
thrusters = { main = 5 }
"#;

#[derive(Resource)]
struct Soil(Handle<StandardMaterial>);

fn main() -> Result {
    let mut session = Session::open(&Scenario::parse(SCENARIO)?)?;
    session.execute("burn eagle radial-out 25")?;
    session.execute("look eagle from 40m phase 75 tilt 12 in 0s")?;
    let picture = std::env::args().nth(1);
    if picture.is_some() {
        session.execute("run 14s")?;
        session.execute("pause")?;
    }
    App::new()
        .add_plugins((DefaultPlugins, FarpointPlugin::default()))
        .insert_resource(Farpoint::new(session))
        .insert_resource(ClearColor(Color::BLACK))
        .add_systems(Startup, set_up)
        .add_systems(Update, (fly, tell, take_picture.run_if(move || picture.is_some())))
        .add_observer(dress_craft)
        .add_observer(dress_ground)
        .run();
    Ok(())
}

fn set_up(mut commands: Commands, mut materials: ResMut<Assets<StandardMaterial>>) {
    commands.spawn((Camera3d::default(), Tonemapping::None, Msaa::Off, FarpointCamera));
    commands.spawn((DirectionalLight { illuminance: 14_000.0, ..default() }, Sunlight));
    let soil = StandardMaterial { perceptual_roughness: 1.0, reflectance: 0.0, ..default() };
    commands.insert_resource(Soil(materials.add(soil)));
}

fn dress_craft(
    new: On<Add, FarpointCraft>,
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let nose_ahead = Quat::from_rotation_arc(Vec3::Y, Vec3::NEG_Z);
    let hull = meshes.add(Mesh::from(Cone::new(1.8, 5.0)).rotated_by(nose_ahead));
    commands
        .entity(new.entity)
        .insert((Mesh3d(hull), MeshMaterial3d(materials.add(Color::srgb(0.55, 0.45, 0.2)))));
}

fn dress_ground(new: On<Add, GroundPatch>, mut commands: Commands, soil: Res<Soil>) {
    commands.entity(new.entity).insert(MeshMaterial3d(soil.0.clone()));
}

/// Each key becomes a command, so the flight could be saved, replayed or sent to a server.
fn fly(keys: Res<ButtonInput<KeyCode>>, mut farpoint: ResMut<Farpoint>) -> Result {
    if keys.get_just_pressed().chain(keys.get_just_released()).next().is_some() {
        let held = |key| f64::from(keys.pressed(key));
        let turn = farpoint::vec3(
            held(KeyCode::KeyS) - held(KeyCode::KeyW),
            held(KeyCode::KeyA) - held(KeyCode::KeyD),
            0.0,
        );
        farpoint.session().apply(Command::throttle("eagle", held(KeyCode::Space)))?;
        farpoint.session().apply(Command::act("eagle", Action::Rotate(turn)))?;
    }
    Ok(())
}

fn tell(mut events: MessageReader<WorldEvent>, mut farpoint: ResMut<Farpoint>) {
    events.read().for_each(|event| println!("eagle {}", farpoint.session().describe(event)));
}

/// It waits some frames more, since Bevy compiles its shaders in the background.
fn take_picture(ground: Res<GroundStatus>, mut frames: Local<u32>, mut commands: Commands) {
    *frames += u32::from(ground.is_settled);
    if *frames == 20 {
        commands
            .spawn(Screenshot::primary_window())
            .observe(save_to_disk(std::env::args().nth(1).unwrap_or_default()))
            .observe(|_: On<ScreenshotCaptured>, mut exit: MessageWriter<AppExit>| {
                _ = exit.write(AppExit::Success)
            });
    }
}
