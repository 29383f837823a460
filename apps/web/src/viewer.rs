//! The viewer's frame, in the steps that a page calls.

use egui::{OutputCommand, Pos2, Rect, vec2};
use farpoint::harness::Mode;
use farpoint_render::viewer::Viewer;
use farpoint_render::{Options, Producer};
use farpoint_wasm::{Crew, Fault, RawSession, reply_to_js, to_js};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::input::Input;
use crate::screen::Screen;

#[wasm_bindgen]
pub struct RawViewer {
    viewer: Viewer,
    screen: Option<Screen>,
    /// Of the frame that was last laid out.
    size: [u32; 2],
    /// Wall time so far, s.
    time: f64,
    copied: Option<String>,
}

#[wasm_bindgen]
impl RawViewer {
    #[wasm_bindgen(constructor)]
    pub fn new(session: RawSession, resolution: f32) -> Self {
        let mut viewer = Viewer::new(session.into());
        viewer.set_resolution(resolution);
        Self { viewer, screen: None, size: [0; 2], time: 0.0, copied: None }
    }

    pub fn attach(&mut self, screen: Screen, crew: Crew, producer: &str, detail: Option<f64>) {
        let mut options = Options::default();
        options.cell_pixels = detail.unwrap_or(options.cell_pixels);
        options.producer = match producer {
            "cpu" => Producer::Cpu,
            "gpu" => Producer::Gpu,
            _ => Producer::Auto,
        };
        self.viewer.attach(&screen.gpu, options);
        self.viewer.set_workers(move |universe| crew.pool(universe));
        self.screen = Some(screen);
    }

    /// Why the device was lost, if it has been. The viewer then has no screen.
    #[wasm_bindgen(js_name = takeLoss)]
    pub fn take_loss(&mut self) -> Option<String> {
        self.screen.take_if(|screen| screen.lost().is_some())?.lost()
    }

    /// Carries out a line. With `spread`, a run goes on over the frames to come.
    pub fn execute(&mut self, line: &str, spread: bool) -> Result<JsValue, Fault> {
        // Nothing may wait for the server on the thread that hears from it.
        let reply = match spread || self.viewer.session().authority().is_some() {
            true => self.viewer.enter(line),
            false => self.viewer.execute(line),
        };
        Ok(reply_to_js(&reply?))
    }

    pub fn notify(&mut self, text: &str) {
        self.viewer.notify(text);
    }

    /// Runs the world, and lays out a frame for a canvas of a size in device pixels.
    pub fn update(&mut self, input: &mut Input, width: u32, height: u32, ratio: f32, elapsed: f64) {
        let share = self.screen.as_ref().map_or(1.0, |it| it.share_that_fits([width, height]));
        self.size = [width, height].map(|side| (side as f32 * share) as u32);
        self.time += elapsed;

        let (zoom, ratio) = (self.viewer.context().zoom_factor(), ratio * share);
        let points = vec2(self.size[0] as f32, self.size[1] as f32) / (ratio * zoom);
        let mut raw = input.take(zoom);
        (raw.screen_rect, raw.time) =
            (Some(Rect::from_min_size(Pos2::ZERO, points)), Some(self.time));
        raw.viewports.entry(raw.viewport_id).or_default().native_pixels_per_point = Some(ratio);

        for command in self.viewer.update(raw, &input.gamepad, self.size, elapsed).commands {
            if let OutputCommand::CopyText(text) = command {
                self.copied = Some(text);
            }
        }
    }

    /// Draws that frame, unless the GPU is behind, and returns whether it did.
    pub fn draw(&mut self) -> bool {
        let Some(screen) = &mut self.screen else { return false };
        let Some(texture) = screen.acquire(self.size) else { return false };
        self.viewer.draw(&texture.texture);
        screen.present(texture);
        true
    }

    /// Streams that frame's ground without drawing it, and returns whether it is all there.
    pub fn stream(&mut self) -> bool {
        self.screen.is_some() && self.viewer.stream()
    }

    /// Whether the GPU has finished every frame.
    #[wasm_bindgen(js_name = isIdle)]
    pub fn is_idle(&self) -> bool {
        self.screen.as_ref().is_none_or(Screen::is_idle)
    }

    #[wasm_bindgen(js_name = takeCopied)]
    pub fn take_copied(&mut self) -> Option<String> {
        self.copied.take()
    }

    /// In seconds.
    #[wasm_bindgen(js_name = reportTimings)]
    pub fn report_timings(&mut self, frame: f64, updating: f64, drawing: f64) {
        let parts = [("frame", frame), ("world and panels", updating), ("drawing", drawing)];
        self.viewer.report_timings(&parts);
    }

    /// What an address needs besides the verb `camera`, and what the page waits for.
    pub fn state(&self) -> JsValue {
        let session = self.viewer.session();
        let mode = match session.seat().mode() {
            Mode::Map => "map",
            Mode::Planetarium => "planetarium",
            _ => "flight",
        };
        to_js(&json!({
            "seed": session.world().universe().seed(),
            "mode": mode,
            // The camera's own date is up to a tick behind the world's.
            "date": session.observer().held().unwrap_or(session.world().date()).to_string(),
            "fieldOfView": session.observer().lens().field_of_view(),
            "isHeld": session.observer().held().is_some(),
            "isMoving": session.observer().is_moving(),
            "isRunning": session.progress().is_some(),
            "hasPanels": session.observer().stance().chrome,
        }))
    }

    /// The word by which a verb would name what the camera is on or looks at.
    pub fn subject(&self) -> Option<String> {
        let subject = self.viewer.session().observer().vantage().subject()?;
        Some(self.viewer.word_for(subject))
    }
}
