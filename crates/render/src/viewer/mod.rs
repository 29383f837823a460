//! The game that `farpoint view` plays: flight, a map and a planetarium, with their panels.
//!
//! A [`Viewer`] has no window, clock, thread or file, so one serves a desktop and a page alike. For
//! each frame its host gives it egui's input and the time that has passed, and then a texture.
//!
//! ```
//! use farpoint_harness::{Scenario, Session};
//! use farpoint_render::viewer::{Gamepad, Viewer};
//!
//! # fn main() -> Result<(), farpoint_harness::Error> {
//! let mut viewer = Viewer::new(Session::open(&Scenario::built_in("orbit")?)?);
//! viewer.execute("warp 100")?;
//! viewer.update(egui::RawInput::default(), &Gamepad::default(), [1280, 720], 0.5);
//! assert_eq!(viewer.session().world().tick().get(), 50 * 64);
//! # Ok(()) }
//! ```

mod camera;
mod canvas;
mod chrome;
mod deeds;
mod desk;
mod extension;
mod flight;
mod input;
mod jobs;
mod layout;
mod map;
mod panels;
mod planetarium;
mod projection;
mod theme;
mod words;

use egui::{Context, PlatformOutput, RawInput, vec2};
use farpoint_harness::{Error, Reply, Session};
use farpoint_tasks::Pool;
use farpoint_universe::Universe;
use farpoint_view::{FoundSky, Scene, Subject, Viewport};

use self::camera::Director;
use self::canvas::{Canvas, Overlay};
use self::chrome::Chrome;
use self::desk::Desk;
pub use self::desk::Exchange;
pub use self::extension::Extension;
use self::extension::consult;
pub use self::input::{Button, Gamepad};
use self::input::{Controls, Helm};
pub use self::jobs::Job;
use self::jobs::{Jobs, Task};
use crate::{Gpu, Options};

/// A longer frame, as after a sleep, counts as this long, s.
const LONGEST_FRAME: f64 = 5.0;
/// The share that a frame has in the timings that are shown.
const TIMING_WEIGHT: f64 = 0.15;

/// A session, with the controls that fly it and the panels that show it.
///
/// Every button, key and drag calls one of the session's verbs.
pub struct Viewer {
    desk: Desk,
    context: Context,
    controls: Controls,
    helm: Helm,
    director: Director,
    chrome: Chrome,
    sky: Task<FoundSky>,
    resolution: f32,
    /// What the next drawing will show.
    scene: Option<Scene>,
    overlay: Overlay,
    canvas: Option<Canvas>,
}

impl Viewer {
    /// A viewer that draws nothing until it is [attached](Self::attach) to a GPU.
    pub fn new(session: Session) -> Self {
        let mut viewer = Self {
            desk: Desk::new(session),
            context: Context::default(),
            controls: Controls::default(),
            helm: Helm::default(),
            director: Director::default(),
            chrome: Chrome::default(),
            sky: Task::default(),
            resolution: 1.0,
            scene: None,
            overlay: Overlay::default(),
            canvas: None,
        };
        theme::apply(&viewer.context);
        // A press and its release get a frame each, and a slow frame must not turn them into a drag.
        viewer.context.options_mut(|all| all.input_options.max_click_duration = LONGEST_FRAME);
        viewer.desk.host().observer_mut().defer_skies(true);
        viewer.director.stage(&mut viewer.desk);
        viewer
    }

    /// Gives it the device that it draws with. A later one takes its place, as when the first is lost.
    pub fn attach(&mut self, gpu: &Gpu, options: Options) {
        if self.canvas.take().is_some() {
            self.overlay.send_again(&self.context);
        }
        self.canvas = Some(Canvas::new(gpu, options));
        self.desk.host().render_host_mut().adapter = Some(gpu.name());
    }

    /// As [`Renderer::set_workers`](crate::Renderer::set_workers), for the device that is attached.
    pub fn set_workers(&mut self, hire: impl Fn(&Universe) -> Pool + Send + Sync + 'static) {
        if let Some(canvas) = &mut self.canvas {
            canvas.renderer.set_workers(hire);
        }
    }

    /// Has `start` begin each piece of slow work, such as a search or a prediction, on another thread.
    /// Otherwise they are done within the frame.
    pub fn offload(&mut self, start: impl Fn(Job) + 'static) {
        self.desk.jobs = Jobs(Box::new(start));
    }

    /// Adds a game's own panel and keys.
    pub fn extend(&mut self, extension: impl Extension) {
        self.chrome.extensions.push(Box::new(extension));
    }

    /// Draws the world at a share of the frame's width and height, from 0.1 to 1. Panels stay sharp.
    pub fn set_resolution(&mut self, share: f32) {
        self.resolution = if share.is_nan() { 1.0 } else { share.clamp(0.1, 1.0) };
    }

    /// The panels' context, which a host needs to gather their input.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// The session.
    pub fn session(&self) -> &Session {
        self.desk.session()
    }

    /// Carries out a line of the host's own. Unlike at the console, a run goes to its end at once.
    pub fn execute(&mut self, line: &str) -> Result<Reply, Error> {
        self.desk.host().spread_runs(false);
        let outcome = self.enter(line);
        self.desk.host().spread_runs(true);
        outcome
    }

    /// Carries out a line as the console does: a run goes on over the frames to come, and nothing waits
    /// for a server.
    pub fn enter(&mut self, line: &str) -> Result<Reply, Error> {
        let outcome = self.desk.execute(line);
        self.director.stage(&mut self.desk);
        outcome
    }

    /// The word that names a subject in a verb: its name if that can mean nothing else, or else its id.
    #[doc(hidden)]
    pub fn word_for(&self, subject: Subject) -> String {
        words::subject(self.desk.world(), subject)
    }

    /// Shows the player a message for a few seconds.
    pub fn notify(&mut self, text: &str) {
        self.desk.toasts.notice(text);
    }

    /// The verbs that were called since the last time, or at most the latest 1,024.
    pub fn take_log(&mut self) -> Vec<Exchange> {
        self.desk.log.drain(..).collect()
    }

    /// Takes a frame's input, runs the world for `elapsed` seconds of wall time, and lays out a frame
    /// of `size` pixels.
    pub fn update(
        &mut self,
        mut input: RawInput,
        gamepad: &Gamepad,
        size: [u32; 2],
        elapsed: f64,
    ) -> PlatformOutput {
        let elapsed = if elapsed.is_nan() { 0.0 } else { elapsed.clamp(0.0, LONGEST_FRAME) };
        let viewport = self.fit(&input, size);
        let (mode, focus) = (self.session().seat().mode(), self.chrome.focus(&self.context));
        let mut intent = self.controls.read(&mut input, gamepad, mode, focus);
        self.chrome.steer(&mut intent);

        for &deed in &intent.deeds {
            deeds::carry_out(deed, &mut self.desk, &mut self.chrome);
        }
        self.helm.fly(&mut self.desk, &intent, elapsed);
        self.desk.host().frame(elapsed);
        self.desk.host().take_news().iter().for_each(|news| self.desk.toasts.notice(news));
        for extension in &mut self.chrome.extensions {
            consult(&mut self.desk, |session, verbs| {
                intent.spare_keys.iter().for_each(|&key| extension.key(key, session, verbs));
                extension.update(session, verbs);
            });
        }
        self.chrome.update(&mut self.desk, elapsed);
        self.director.stage(&mut self.desk);
        camera::steer(&mut self.desk, &intent, elapsed);

        let scene = self.desk.host().scene(viewport, elapsed);
        self.find_stars();
        let show = |ui: &mut egui::Ui| self.chrome.show(ui, &mut self.desk, &scene, elapsed);
        let output = self.context.run_ui(input, show);
        self.overlay.primitives = self.context.tessellate(output.shapes, output.pixels_per_point);
        self.overlay.textures.append(output.textures_delta);
        (self.overlay.pixels_per_point, self.scene) = (output.pixels_per_point, Some(scene));
        output.platform_output
    }

    /// Draws the frame that was last laid out, once, onto a texture of its size.
    pub fn draw(&mut self, onto: &wgpu::Texture) {
        let Some((canvas, scene)) = self.canvas.as_mut().zip(self.scene.take()) else { return };
        canvas.draw(&scene, &mut self.overlay, onto);
        let session = self.desk.host();
        if let Some(histogram) = canvas.renderer.take_histogram() {
            session.observer_mut().meter(histogram);
        }
        let host = session.render_host_mut();
        (host.frames, host.terrain) = (host.frames + 1, Some(canvas.renderer.terrain()));
    }

    /// Streams the ground and clouds of the frame that was last laid out without drawing it, as a
    /// loading screen would, and returns whether they are all there.
    pub fn stream(&mut self) -> bool {
        self.canvas.as_mut().zip(self.scene.as_ref()).is_some_and(|(canvas, scene)| {
            canvas.renderer.stream(scene);
            self.desk.host().render_host_mut().terrain = Some(canvas.renderer.terrain());
            canvas.renderer.is_settled()
        })
    }

    /// The frame that was last laid out, until it is drawn.
    pub fn scene(&self) -> Option<&Scene> {
        self.scene.as_ref()
    }

    /// Tells it the seconds that each part of the last frame took, for the debug overlay and `timing`.
    pub fn report_timings(&mut self, parts: &[(&'static str, f64)]) {
        let shown = &mut self.desk.host().render_host_mut().timings;
        let smoothed = |&(name, seconds): &(&'static str, f64)| {
            let before = shown.iter().find(|part| part.0 == name).map_or(seconds, |part| part.1);
            (name, before + TIMING_WEIGHT * (seconds - before))
        };
        *shown = parts.iter().map(smoothed).collect();
    }

    /// Zooms the panels to fit, and returns the size at which the world is drawn.
    fn fit(&self, input: &RawInput, size: [u32; 2]) -> Viewport {
        let ratio = input.viewport().native_pixels_per_point.unwrap_or(1.0);
        let pixels = vec2(size[0] as f32, size[1] as f32);
        if !size.contains(&0) {
            self.context.set_zoom_factor(layout::zoom_to_fit(pixels / ratio));
        }
        let reduced = (pixels * self.resolution).round();
        Viewport::new(reduced.x as u32, reduced.y as u32).with_pixel_ratio(ratio * self.resolution)
    }

    fn find_stars(&mut self) {
        if self.sky.is_idle()
            && let Some(job) = self.desk.host().observer_mut().take_sky_job()
        {
            self.sky = Task::start(&self.desk.jobs, || job.run());
        }
        if let Some(found) = self.sky.poll() {
            self.desk.host().observer_mut().accept_sky(found);
        }
    }
}

impl core::fmt::Debug for Viewer {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Viewer").field("session", self.session()).finish_non_exhaustive()
    }
}
