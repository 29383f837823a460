//! From keys and a gamepad to what the player means.

mod bindings;
mod gamepad;
mod helm;

use std::collections::{BTreeSet, VecDeque};

use bindings::{AXES, BUTTONS, Effect, effect_of};
pub(super) use bindings::{Axis, BINDINGS, Deed, Scope};
use egui::{Event, Key, RawInput};
use farpoint_harness::Mode;
pub use gamepad::{Button, Gamepad};
pub(super) use helm::Helm;

/// What the player asks for in one frame.
#[derive(Default)]
pub(super) struct Intent {
    pub deeds: Vec<Deed>,
    /// Keys that were pressed, and mean nothing to the viewer.
    pub spare_keys: Vec<Key>,
    axes: [f32; AXES],
}

impl Intent {
    /// From -1 to 1.
    pub fn axis(&self, axis: Axis) -> f32 {
        self.axes[axis as usize].clamp(-1.0, 1.0)
    }

    pub fn push(&mut self, axis: Axis, by: f32) {
        self.axes[axis as usize] += by;
    }
}

/// Who has the keyboard.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Focus {
    Controls,
    Text,
    /// A text field that is not on the screen yet.
    Coming,
}

#[derive(Default)]
pub(super) struct Controls {
    /// Events that must wait to see what an earlier one does to the focus or the mode.
    queue: VecDeque<Event>,
    held: BTreeSet<Key>,
    gamepad: Gamepad,
}

impl Controls {
    /// Takes the events that are the controls' out of `input`, and leaves the rest for the panels.
    pub fn read(
        &mut self,
        input: &mut RawInput,
        pad: &Gamepad,
        mode: Mode,
        focus: Focus,
    ) -> Intent {
        let (mut intent, mut tapped) = (Intent::default(), BTreeSet::new());
        self.queue.extend(input.events.drain(..));
        while let Some(event) = self.queue.pop_front_if(|_| focus != Focus::Coming) {
            let ends_frame = match key_of(&event) {
                Some((key, false)) => {
                    self.held.remove(&key);
                    input.events.push(event);
                    false
                }
                Some((key, true)) => match effect_of(key, mode) {
                    Some((scope, effect)) if focus == Focus::Controls || scope == Scope::Always => {
                        self.press(key, effect, &event, &mut intent, &mut tapped)
                    }
                    None if focus == Focus::Controls => {
                        intent.spare_keys.extend(self.held.insert(key).then_some(key));
                        false
                    }
                    _ => {
                        input.events.extend((focus == Focus::Text).then_some(event));
                        focus == Focus::Text && ends_typing(key)
                    }
                },
                None => {
                    if event == Event::WindowFocused(false) {
                        self.held.clear();
                    }
                    let is_click = matches!(event, Event::PointerButton { .. });
                    let is_wanted = focus == Focus::Text || !matches!(event, Event::Text(_));
                    input.events.extend(is_wanted.then_some(event));
                    is_click
                }
            };
            if ends_frame {
                break;
            }
        }
        if focus == Focus::Controls {
            tapped.extend(&self.held);
            self.read_gamepad(pad, mode, &mut intent, &mut tapped);
            for key in tapped {
                if let Some((_, Effect::Hold(axis, by))) = effect_of(key, mode) {
                    intent.push(axis, by);
                }
            }
        }
        intent
    }

    /// Returns whether the key may change what the next one means.
    fn press(
        &mut self,
        key: Key,
        effect: Effect,
        event: &Event,
        intent: &mut Intent,
        tapped: &mut BTreeSet<Key>,
    ) -> bool {
        // The letter that a key would have typed comes next.
        self.queue.pop_front_if(|next| matches!(next, Event::Text(_)));
        let Event::Key { modifiers, .. } = event else {
            intent.deeds.extend(effect.deed());
            return false;
        };
        let is_the_desktops = modifiers.alt || modifiers.mac_cmd;
        if is_the_desktops || !self.held.insert(key) {
            return false;
        }
        tapped.insert(key);
        intent.deeds.extend(effect.deed());
        matches!(
            effect.deed(),
            Some(Deed::Toggle(_) | Deed::Console | Deed::Search | Deed::Dismiss)
        )
    }

    fn read_gamepad(
        &mut self,
        pad: &Gamepad,
        mode: Mode,
        intent: &mut Intent,
        down: &mut BTreeSet<Key>,
    ) {
        let before = core::mem::replace(&mut self.gamepad, pad.shaped());
        for &(button, key) in BUTTONS.iter().filter(|(button, _)| pad.is_down(*button)) {
            let effect = effect_of(key, mode).filter(|_| !before.is_down(button));
            intent.deeds.extend(effect.and_then(|(_, effect)| effect.deed()));
            down.insert(key);
        }
        let Gamepad { left_stick, right_stick, triggers, .. } = self.gamepad;
        intent.push(Axis::Swing, right_stick[0]);
        intent.push(Axis::Tilt, right_stick[1]);
        if Scope::Helm.covers(mode) {
            intent.push(Axis::Yaw, -left_stick[0]);
            intent.push(Axis::Pitch, -left_stick[1]);
            intent.push(Axis::Throttle, triggers[1] - triggers[0]);
        } else {
            intent.push(Axis::Sidestep, left_stick[0]);
            intent.push(Axis::Walk, left_stick[1]);
            intent.push(Axis::Zoom, triggers[1] - triggers[0]);
        }
    }
}

impl Effect {
    fn deed(self) -> Option<Deed> {
        if let Self::Press(deed) = self { Some(deed) } else { None }
    }
}

/// A key's place, and whether it went down.
fn key_of(event: &Event) -> Option<(Key, bool)> {
    match *event {
        Event::Key { key, physical_key, pressed, .. } => {
            Some((physical_key.unwrap_or(key), pressed))
        }
        // What X becomes while Ctrl is easing the throttle.
        Event::Cut => Some((Key::X, true)),
        _ => None,
    }
}

/// Whether a text field's owner must act on a key before the field gets another.
fn ends_typing(key: Key) -> bool {
    matches!(key, Key::Enter | Key::Escape | Key::Tab | Key::ArrowUp | Key::ArrowDown)
}
