//! What a renderer is handed, with no renderer.

mod cameras;
mod ground;
mod lens;
mod marks;
mod space;

use farpoint_harness::Session;
use farpoint_universe::BodyId;
use farpoint_view::{BodyView, Scene, Viewport};

use crate::{ask, sandbox};

const FRAME: f64 = 1.0 / 60.0;

fn screen() -> Viewport {
    Viewport::new(1920, 1080)
}

/// The scene once every move has ended.
fn still(session: &mut Session) -> Scene {
    session.observer_mut().arrive();
    session.scene(screen(), 0.0)
}

/// The sandbox after some lines, and what its camera then sees.
fn seen(lines: &str) -> (Session, Scene) {
    let mut session = sandbox();
    ask(&mut session, lines);
    let scene = still(&mut session);
    (session, scene)
}

fn id(scene: &Scene, name: &str) -> BodyId {
    scene.universe.find(name).unwrap()
}

fn body<'a>(scene: &'a Scene, name: &str) -> &'a BodyView {
    scene.body(id(scene, name)).unwrap()
}

fn pixels_apart([x, y]: [f32; 2], [u, v]: [f32; 2]) -> f32 {
    ((x - u) * (x - u) + (y - v) * (y - v)).sqrt()
}
