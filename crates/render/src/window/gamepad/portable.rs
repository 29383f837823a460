//! Gamepads through gilrs.

use crate::viewer::{Button, Gamepad};
use gilrs::{Axis, Button as Key, EventType, Gilrs};

const BUTTONS: [(Key, Button); 12] = [
    (Key::South, Button::South),
    (Key::East, Button::East),
    (Key::West, Button::West),
    (Key::North, Button::North),
    (Key::LeftTrigger, Button::LeftBumper),
    (Key::RightTrigger, Button::RightBumper),
    (Key::Select, Button::Select),
    (Key::Start, Button::Start),
    (Key::DPadUp, Button::Up),
    (Key::DPadDown, Button::Down),
    (Key::DPadLeft, Button::Left),
    (Key::DPadRight, Button::Right),
];

pub struct Gamepads(Option<Gilrs>);

impl Gamepads {
    pub fn watch() -> Self {
        Self(Gilrs::new().ok())
    }

    /// The state now, with any button that was tapped since the last call.
    pub fn read(&mut self) -> Gamepad {
        let (mut state, mut tapped) = (Gamepad::default(), Vec::new());
        let Some(gilrs) = &mut self.0 else { return state };
        while let Some(event) = gilrs.next_event() {
            if let EventType::ButtonPressed(key, _) = event.event {
                tapped.push(key);
            }
        }
        let Some((_, pad)) = gilrs.gamepads().next() else { return state };
        let pull = |key| pad.button_data(key).map_or(0.0, |data| data.value());
        state.left_stick = [Axis::LeftStickX, Axis::LeftStickY].map(|axis| pad.value(axis));
        state.right_stick = [Axis::RightStickX, Axis::RightStickY].map(|axis| pad.value(axis));
        state.triggers = [Key::LeftTrigger2, Key::RightTrigger2].map(pull);
        for (key, button) in BUTTONS {
            state.set(button, pad.is_pressed(key) || tapped.contains(&key));
        }
        state
    }
}
