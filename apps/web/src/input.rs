//! A page's events, as egui and the viewer take them.

use egui::{
    Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, RawInput, TouchPhase,
    pos2, vec2,
};
use farpoint_render::viewer::{Button, Gamepad};
use wasm_bindgen::prelude::*;

/// Where each is in the standard mapping of the Gamepad API.
const BUTTONS: [(usize, Button); 12] = [
    (0, Button::South),
    (1, Button::East),
    (2, Button::West),
    (3, Button::North),
    (4, Button::LeftBumper),
    (5, Button::RightBumper),
    (8, Button::Select),
    (9, Button::Start),
    (12, Button::Up),
    (13, Button::Down),
    (14, Button::Left),
    (15, Button::Right),
];
const TRIGGERS: [usize; 2] = [6, 7];

/// What has happened since the last frame. Places are in CSS pixels.
#[wasm_bindgen]
#[derive(Default)]
pub struct Input {
    events: Vec<Event>,
    modifiers: Modifiers,
    is_unfocused: bool,
    pub(crate) gamepad: Gamepad,
}

#[wasm_bindgen]
impl Input {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn modifiers(&mut self, alt: bool, ctrl: bool, shift: bool, meta: bool) {
        let modifiers = Modifiers { alt, ctrl, shift, mac_cmd: meta, command: ctrl || meta };
        if core::mem::replace(&mut self.modifiers, modifiers) != modifiers {
            self.events.push(Event::ModifiersChanged(modifiers));
        }
    }

    /// `code` is the key's place, and `name` what the layout makes of it.
    pub fn key(&mut self, code: &str, name: &str, pressed: bool, repeat: bool) {
        let (physical_key, modifiers) = (Key::from_name(code), self.modifiers);
        if let Some(key) = Key::from_name(name).or(physical_key) {
            self.events.push(Event::Key { key, physical_key, pressed, repeat, modifiers });
        }
    }

    pub fn text(&mut self, text: String) {
        self.events.push(Event::Text(text));
    }

    pub fn paste(&mut self, text: String) {
        self.events.push(Event::Paste(text));
    }

    pub fn copy(&mut self) {
        self.events.push(Event::Copy);
    }

    pub fn pointer(&mut self, x: f32, y: f32) {
        self.events.push(Event::PointerMoved(pos2(x, y)));
    }

    pub fn leave(&mut self) {
        self.events.push(Event::PointerGone);
    }

    pub fn button(&mut self, x: f32, y: f32, number: usize, pressed: bool) {
        let buttons = [PointerButton::Primary, PointerButton::Middle, PointerButton::Secondary];
        let (pos, modifiers) = (pos2(x, y), self.modifiers);
        let event = |&button| Event::PointerButton { pos, button, pressed, modifiers };
        self.events.extend(buttons.get(number).map(event));
    }

    /// `mode` is the event's `deltaMode`.
    pub fn wheel(&mut self, right: f32, down: f32, mode: u32) {
        let unit = match mode {
            0 => MouseWheelUnit::Point,
            1 => MouseWheelUnit::Line,
            _ => MouseWheelUnit::Page,
        };
        let (delta, phase, modifiers) = (-vec2(right, down), TouchPhase::Move, self.modifiers);
        self.events.push(Event::MouseWheel {
            unit,
            delta,
            phase,
            modifiers,
            source: MouseWheelSource::Unknown,
        });
    }

    pub fn focus(&mut self, is_focused: bool) {
        self.is_unfocused = !is_focused;
        self.events.push(Event::WindowFocused(is_focused));
    }

    /// A gamepad in the standard mapping. With no axes or buttons, it is at rest.
    #[wasm_bindgen(js_name = gamepad)]
    pub fn set_gamepad(&mut self, axes: &[f32], buttons: &[f32]) {
        let at = |all: &[f32], index: usize| all.get(index).copied().unwrap_or(0.0);
        let stick = |first| [at(axes, first), -at(axes, first + 1)];
        (self.gamepad.left_stick, self.gamepad.right_stick) = (stick(0), stick(2));
        self.gamepad.triggers = TRIGGERS.map(|index| at(buttons, index));
        for (index, button) in BUTTONS {
            self.gamepad.set(button, at(buttons, index) > 0.5);
        }
    }
}

impl Input {
    /// A frame's input, for panels whose points are `zoom` CSS pixels.
    pub(crate) fn take(&mut self, zoom: f32) -> RawInput {
        let mut events = core::mem::take(&mut self.events);
        for event in &mut events {
            if let Event::PointerMoved(pos) | Event::PointerButton { pos, .. } = event {
                *pos = *pos / zoom;
            }
        }
        RawInput { events, focused: !self.is_unfocused, ..RawInput::default() }
    }
}
