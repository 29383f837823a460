//! Gamepads through the kernel's event devices.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::viewer::{Button, Gamepad};
use evdev::{AbsoluteAxisCode as Axis, Device, EventSummary, InputEvent, KeyCode as Key};

/// Between looks for a gamepad, while there is none.
const LOOK_AGAIN: Duration = Duration::from_secs(2);

pub struct Gamepads(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    now: Gamepad,
    /// Pressed since the last reading, so that a tap between two frames counts.
    tapped: Vec<Button>,
}

/// How one device reports itself.
struct Layout {
    /// The least and greatest value of each axis, by its code.
    ranges: BTreeMap<u16, (i32, i32)>,
    /// Xbox pads name their buttons by letter, which swaps west and north. They alone have no
    /// buttons for their triggers.
    is_lettered: bool,
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Gamepads {
    pub fn watch() -> Self {
        let state = Arc::new(Mutex::default());
        let shared = Arc::clone(&state);
        std::thread::spawn(move || {
            while Arc::strong_count(&shared) > 1 {
                let mut devices = evdev::enumerate().map(|(_, device)| device);
                if let Some(device) = devices.find(|device| has(device, Key::BTN_SOUTH)) {
                    _ = follow(device, &shared);
                    *lock(&shared) = State::default();
                }
                std::thread::sleep(LOOK_AGAIN);
            }
        });
        Self(state)
    }

    /// The state now, with any button that was tapped since the last call.
    pub fn read(&mut self) -> Gamepad {
        lock(&self.0).read()
    }
}

fn has(device: &Device, key: Key) -> bool {
    device.supported_keys().is_some_and(|keys| keys.contains(key))
}

/// Returns when the device is unplugged.
fn follow(mut device: Device, state: &Mutex<State>) -> std::io::Result<()> {
    let axes = device.get_absinfo()?;
    let ranges = axes.map(|(axis, info)| (axis.0, (info.minimum(), info.maximum()))).collect();
    let layout = Layout { ranges, is_lettered: !has(&device, Key::BTN_TL2) };
    loop {
        device.fetch_events()?.for_each(|event| lock(state).take(&layout, event));
    }
}

impl State {
    fn read(&mut self) -> Gamepad {
        let mut pad = self.now;
        self.tapped.drain(..).for_each(|button| pad.set(button, true));
        pad
    }

    fn take(&mut self, layout: &Layout, event: InputEvent) {
        match event.destructure() {
            EventSummary::Key(_, key, value) => self.key(layout, key, value != 0),
            EventSummary::AbsoluteAxis(_, axis, value) => self.axis(layout, axis, value),
            _ => {}
        }
    }

    fn press(&mut self, button: Button, down: bool) {
        self.now.set(button, down);
        self.tapped.extend(Some(button).filter(|button| down && !self.tapped.contains(button)));
    }

    fn key(&mut self, layout: &Layout, key: Key, down: bool) {
        let has_analogue_triggers = layout.has(Axis::ABS_Z);
        let button = match (key, layout.is_lettered) {
            (Key::BTN_TL2 | Key::BTN_TR2, _) if !has_analogue_triggers => {
                self.now.triggers[usize::from(key == Key::BTN_TR2)] = f32::from(u8::from(down));
                return;
            }
            (Key::BTN_SOUTH, _) => Button::South,
            (Key::BTN_EAST, _) => Button::East,
            (Key::BTN_WEST, false) | (Key::BTN_NORTH, true) => Button::West,
            (Key::BTN_NORTH, false) | (Key::BTN_WEST, true) => Button::North,
            (Key::BTN_TL, _) => Button::LeftBumper,
            (Key::BTN_TR, _) => Button::RightBumper,
            (Key::BTN_SELECT, _) => Button::Select,
            (Key::BTN_START, _) => Button::Start,
            (Key::BTN_DPAD_UP, _) => Button::Up,
            (Key::BTN_DPAD_DOWN, _) => Button::Down,
            (Key::BTN_DPAD_LEFT, _) => Button::Left,
            (Key::BTN_DPAD_RIGHT, _) => Button::Right,
            _ => return,
        };
        self.press(button, down);
    }

    fn axis(&mut self, layout: &Layout, axis: Axis, value: i32) {
        let Some(share) = layout.share(axis, value) else { return };
        let lean = 2.0 * share - 1.0;
        // A pad with no RX, as over Bluetooth, has its right stick where others have their triggers.
        match (axis, layout.has(Axis::ABS_RX)) {
            (Axis::ABS_X, _) => self.now.left_stick[0] = lean,
            (Axis::ABS_Y, _) => self.now.left_stick[1] = -lean,
            (Axis::ABS_RX, _) | (Axis::ABS_Z, false) => self.now.right_stick[0] = lean,
            (Axis::ABS_RY, _) | (Axis::ABS_RZ, false) => self.now.right_stick[1] = -lean,
            (Axis::ABS_Z | Axis::ABS_BRAKE, _) => self.now.triggers[0] = share,
            (Axis::ABS_RZ | Axis::ABS_GAS, _) => self.now.triggers[1] = share,
            (Axis::ABS_HAT0X, _) => self.rock([Button::Left, Button::Right], lean),
            (Axis::ABS_HAT0Y, _) => self.rock([Button::Up, Button::Down], lean),
            _ => {}
        }
    }

    fn rock(&mut self, [low, high]: [Button; 2], lean: f32) {
        self.press(low, lean < -0.5);
        self.press(high, lean > 0.5);
    }
}

impl Layout {
    fn has(&self, axis: Axis) -> bool {
        self.ranges.contains_key(&axis.0)
    }

    /// How far along its range a value is, from 0 to 1.
    fn share(&self, axis: Axis, value: i32) -> Option<f32> {
        let &(least, most) = self.ranges.get(&axis.0).filter(|(least, most)| least < most)?;
        Some(((value as f32 - least as f32) / (most as f32 - least as f32)).clamp(0.0, 1.0))
    }
}

#[cfg(test)]
mod tests {
    use evdev::EventType;

    use super::*;

    fn layout(axes: &[(Axis, i32, i32)], is_lettered: bool) -> Layout {
        let ranges = axes.iter().map(|&(axis, least, most)| (axis.0, (least, most))).collect();
        Layout { ranges, is_lettered }
    }

    fn after(layout: &Layout, axes: &[(Axis, i32)], keys: &[(Key, i32)]) -> State {
        let axes =
            axes.iter().map(|(axis, to)| InputEvent::new(EventType::ABSOLUTE.0, axis.0, *to));
        let keys = keys.iter().map(|(key, to)| InputEvent::new(EventType::KEY.0, key.0, *to));
        let mut state = State::default();
        axes.chain(keys).for_each(|event| state.take(layout, event));
        state
    }

    #[test]
    fn a_wired_xbox_pad_reads_by_position() {
        let sticks = [Axis::ABS_Y, Axis::ABS_RX].map(|axis| (axis, -32768, 32767));
        let others = [(Axis::ABS_RZ, 0, 1023), (Axis::ABS_HAT0X, -1, 1)];
        let moves = [
            (Axis::ABS_Y, -32768),
            (Axis::ABS_RX, 32767),
            (Axis::ABS_RZ, 1023),
            (Axis::ABS_HAT0X, -1),
        ];
        let xbox = layout(&[sticks, others].concat(), true);
        let pad = after(&xbox, &moves, &[(Key::BTN_NORTH, 1)]).read();
        assert_eq!([pad.left_stick, pad.right_stick, pad.triggers], [[0., 1.], [1., 0.], [0., 1.]]);
        assert!(pad.is_down(Button::Left) && pad.is_down(Button::West));
        assert!(!pad.is_down(Button::Right) && !pad.is_down(Button::North));
    }

    #[test]
    fn a_pad_with_no_rx_has_its_right_stick_on_z() {
        let axes = [(Axis::ABS_Z, 0, 255), (Axis::ABS_GAS, 0, 100), (Axis::ABS_X, 7, 7)];
        let moves = [(Axis::ABS_Z, 0), (Axis::ABS_GAS, 25), (Axis::ABS_X, 7)];
        let pad = after(&layout(&axes, false), &moves, &[]).read();
        assert_eq!([pad.left_stick, pad.right_stick], [[0.0, 0.0], [-1.0, 0.0]]);
        assert_eq!(pad.triggers, [0.0, 0.25]);
    }

    #[test]
    fn a_tap_between_frames_is_read_once() {
        let mut state =
            after(&layout(&[], false), &[], &[(Key::BTN_NORTH, 1), (Key::BTN_NORTH, 0)]);
        assert!(state.read().is_down(Button::North));
        assert!(!state.read().is_down(Button::North));
    }
}
