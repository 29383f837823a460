//! A viewer with no window, and a player who can read its screen.

use std::sync::{Arc, Mutex};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Shape, Vec2, vec2};
use farpoint_harness::{Scenario, Session};
use farpoint_render::viewer::{Gamepad, Viewer};
use farpoint_sim::EntityState;

/// Of a frame, s.
pub const FRAME: f64 = 1.0 / 32.0;

pub struct Rig {
    pub viewer: Viewer,
    pub gamepad: Gamepad,
    pub size: [u32; 2],
    /// The lines of the verbs that have been called.
    verbs: Vec<String>,
    /// What the latest frame wrote, and where.
    texts: Arc<Mutex<Vec<(String, Rect)>>>,
    time: f64,
}

pub fn key(key: Key, pressed: bool) -> Event {
    Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers: Modifiers::NONE }
}

pub fn tap(which: Key) -> [Event; 2] {
    [key(which, true), key(which, false)]
}

/// As a keyboard sends it: each letter's key, with its text.
pub fn typed(text: &str) -> Vec<Event> {
    let stroke = |letter: char| {
        let which = Key::from_name(&letter.to_string()).unwrap();
        [key(which, true), Event::Text(letter.into()), key(which, false)]
    };
    text.chars().flat_map(stroke).collect()
}

pub fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    }
}

fn written(context: &egui::Context) -> Vec<(String, Rect)> {
    let layers: Vec<_> = context.memory(|memory| memory.layer_ids().collect());
    context.graphics(|graphics| {
        let shapes = layers.iter().filter_map(|&layer| graphics.get(layer));
        let text = |clipped: &egui::epaint::ClippedShape| match &clipped.shape {
            Shape::Text(text) => {
                let rect = text.galley.rect.translate(text.pos.to_vec2());
                clipped.clip_rect.intersects(rect).then(|| (text.galley.text().into(), rect))
            }
            _ => None,
        };
        shapes.flat_map(|list| list.all_entries().filter_map(text)).collect()
    })
}

impl Rig {
    pub fn new(scenario: &str, verbs: &[&str]) -> Self {
        let mut viewer =
            Viewer::new(Session::open(&Scenario::built_in(scenario).unwrap()).unwrap());
        verbs.iter().for_each(|line| drop(viewer.execute(line).unwrap()));
        let texts = Arc::new(Mutex::default());
        let shared = Arc::clone(&texts);
        let read = move |ui: &mut egui::Ui| *shared.lock().unwrap() = written(ui.ctx());
        viewer.context().on_end_pass("read", Arc::new(read));
        viewer.context().set_missing_glyph_policy(egui::epaint::text::MissingGlyphPolicy::Panic);
        let (gamepad, verbs) = Default::default();
        let mut rig = Self { viewer, gamepad, size: [1280, 720], verbs, texts, time: 0.0 };
        rig.wait(4);
        rig.verbs.clear();
        rig
    }

    pub fn frame(&mut self, events: impl IntoIterator<Item = Event>) {
        self.time += FRAME;
        let points =
            vec2(self.size[0] as f32, self.size[1] as f32) / self.viewer.context().zoom_factor();
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, points)),
            time: Some(self.time),
            events: events.into_iter().collect(),
            ..Default::default()
        };
        self.viewer.update(input, &self.gamepad, self.size, FRAME);
        self.verbs.extend(self.viewer.take_log().into_iter().map(|exchange| exchange.line));
    }

    pub fn wait(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.frame([]));
    }

    /// All in one frame, as on a slow machine, with time for them to take effect.
    pub fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        self.frame(events);
        self.wait(12);
    }

    pub fn press(&mut self, which: Key) {
        self.send(tap(which));
    }

    pub fn click_at(&mut self, at: Pos2) {
        self.frame([Event::PointerMoved(at)]);
        self.send([button(at, true), button(at, false)]);
    }

    pub fn click(&mut self, text: &str) {
        self.click_at(self.place_of(text).center());
    }

    /// Pulls, and holds there for some frames before letting go.
    pub fn drag(&mut self, from: Pos2, by: Vec2, frames: usize) {
        self.frame([Event::PointerMoved(from)]);
        self.frame([button(from, true)]);
        self.frame([Event::PointerMoved(from + by)]);
        self.wait(frames);
        self.send([button(from + by, false)]);
    }

    pub fn texts(&self) -> Vec<(String, Rect)> {
        self.texts.lock().unwrap().clone()
    }

    #[track_caller]
    pub fn place_of(&self, text: &str) -> Rect {
        let texts = self.texts();
        let found = texts.iter().find(|(written, _)| written == text);
        found.unwrap_or_else(|| panic!("{text:?} is not among {:?}", self.words())).1
    }

    pub fn words(&self) -> Vec<String> {
        self.texts().into_iter().map(|(text, _)| text).collect()
    }

    pub fn shows(&self, part: &str) -> bool {
        self.words().iter().any(|text| text.contains(part))
    }

    /// The verbs since the last call.
    pub fn verbs(&mut self) -> Vec<String> {
        std::mem::take(&mut self.verbs)
    }

    pub fn session(&self) -> &Session {
        self.viewer.session()
    }

    pub fn craft(&self, name: &str) -> EntityState {
        self.session().world().entity(name).unwrap()
    }
}
