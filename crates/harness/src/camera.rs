//! A session's camera. Nothing here is saved, hashed or able to change the world.

use std::sync::OnceLock;

use farpoint_view::{Observer, RenderHost, Scene, Viewport};

use crate::Session;

#[derive(Debug, Default)]
pub(crate) struct Camera {
    /// Made when it is first wanted, so that a session that draws nothing takes no snapshots.
    observer: OnceLock<Observer>,
    host: RenderHost,
    /// Whether the clock moved the world last, so that its alpha means something.
    pub is_paced: bool,
}

impl Session {
    /// What the camera sees now, `elapsed` seconds of wall time after its last scene.
    ///
    /// After [`frame`](Self::frame) that is the clock's render time. After a run, it is the tick reached.
    pub fn scene(&mut self, viewport: Viewport, elapsed: f64) -> Scene {
        let paced = self.authority().map_or(self.clock.alpha(), |authority| authority.alpha());
        let alpha = if self.camera.is_paced { paced } else { 1.0 };
        self.watching().scene(viewport, alpha, elapsed)
    }

    /// The camera, which knows the world as of the last scene or camera verb.
    pub fn observer(&self) -> &Observer {
        self.camera.observer.get_or_init(|| Observer::new(self.world.snapshot()))
    }

    /// The camera, for what changes on every frame: a drag, a dolly, a histogram.
    pub fn observer_mut(&mut self) -> &mut Observer {
        self.observer();
        self.camera.observer.get_mut().expect("it has just been made")
    }

    /// What the host that draws has reported.
    pub fn render_host(&self) -> &RenderHost {
        &self.camera.host
    }

    /// Where a host that draws reports, for the verbs `terrain` and `timing`.
    pub fn render_host_mut(&mut self) -> &mut RenderHost {
        &mut self.camera.host
    }

    /// The camera, brought up to date with the world.
    pub(crate) fn watching(&mut self) -> &mut Observer {
        if let Some(observer) = self.camera.observer.get_mut() {
            observer.observe(self.world.snapshot());
        }
        self.observer_mut()
    }
}
