//! A gamepad, as any host can report one.

/// A stick or a trigger reads zero within this share of its travel.
const DEAD_ZONE: f32 = 0.15;

/// A gamepad at one instant, with no dead zones. The default is one at rest, or none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gamepad {
    /// Rightward and upward, each from -1 to 1.
    pub left_stick: [f32; 2],
    /// The same.
    pub right_stick: [f32; 2],
    /// The left and the right, each from 0 to 1.
    pub triggers: [f32; 2],
    buttons: u32,
}

/// A gamepad's button, by where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Button {
    /// A, or the cross.
    South,
    /// B, or the circle.
    East,
    /// X, or the square.
    West,
    /// Y, or the triangle.
    North,
    /// Over the left trigger.
    LeftBumper,
    /// Over the right trigger.
    RightBumper,
    /// Left of the middle.
    Select,
    /// Right of the middle.
    Start,
    /// On the direction pad.
    Up,
    /// On the direction pad.
    Down,
    /// On the direction pad.
    Left,
    /// On the direction pad.
    Right,
}

impl Gamepad {
    /// Presses or releases a button.
    pub fn set(&mut self, button: Button, down: bool) {
        self.buttons = self.buttons & !(1 << button as u32) | u32::from(down) << button as u32;
    }

    /// Whether a button is down.
    pub fn is_down(&self, button: Button) -> bool {
        self.buttons >> button as u32 & 1 == 1
    }

    /// With dead zones, beyond which each axis rises from zero, gently at first.
    pub(super) fn shaped(&self) -> Self {
        let shape = |travel: f32| {
            let beyond = ((travel.abs() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0);
            if travel.is_finite() { (beyond * (1.0 + beyond) / 2.0).copysign(travel) } else { 0.0 }
        };
        let [left_stick, right_stick, triggers] =
            [self.left_stick, self.right_stick, self.triggers].map(|pair| pair.map(shape));
        Self { left_stick, right_stick, triggers, ..*self }
    }
}
