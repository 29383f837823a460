//! What each key does. Keys go by their place on a US keyboard, whatever is printed on them.

use egui::Key;
use farpoint_harness::Mode;

use super::Button;

/// Where a binding applies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// Even in a text field.
    Always,
    /// In every mode.
    Anywhere,
    /// In flight and on the map.
    Helm,
    Map,
    Planetarium,
}

/// What a key moves while it is held.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Axis {
    Pitch,
    Yaw,
    Roll,
    Right,
    Up,
    Back,
    Throttle,
    Fire,
    Swing,
    Tilt,
    Zoom,
    Walk,
    Sidestep,
}

pub const AXES: usize = Axis::Sidestep as usize + 1;

/// What a key does once.
#[derive(Clone, Copy, PartialEq)]
pub enum Deed {
    /// A verb, as it stands.
    Call(&'static str),
    /// A verb whose reply is shown.
    Announce(&'static str),
    /// A verb for the craft, and the words that follow its name.
    Order(&'static str, &'static str),
    /// Goes to a mode, or back to flight from it.
    Toggle(Mode),
    Faster,
    Slower,
    Pause,
    Assist,
    HoldTarget,
    AddBurn,
    DropBurn,
    NextView,
    Recentre,
    Chrome,
    Console,
    Search,
    GoTo,
    Dismiss,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Press(Deed),
    Hold(Axis, f32),
}

/// A line of the help, with the keys that it explains.
pub struct Binding {
    pub scope: Scope,
    pub keys: &'static str,
    pub meaning: &'static str,
    pub effects: &'static [(Key, Effect)],
}

impl Scope {
    pub fn covers(self, mode: Mode) -> bool {
        match self {
            Self::Always | Self::Anywhere => true,
            Self::Helm => mode != Mode::Planetarium,
            Self::Map => mode == Mode::Map,
            Self::Planetarium => mode == Mode::Planetarium,
        }
    }
}

macro_rules! bindings {
    ($($scope:ident $keys:literal $meaning:literal $($key:ident $effect:expr),*;)+) => {{
        use {Axis::*, Deed::*, Effect::*};
        &[$(Binding {
            scope: Scope::$scope,
            keys: $keys,
            meaning: $meaning,
            effects: &[$((Key::$key, $effect)),*],
        }),+]
    }};
}

pub const BINDINGS: &[Binding] = bindings! {
    Helm "W S" "Pitch down, up" W Hold(Pitch, -1.0), S Hold(Pitch, 1.0);
    Helm "A D" "Yaw" A Hold(Yaw, 1.0), D Hold(Yaw, -1.0);
    Helm "Q E" "Roll" Q Hold(Roll, 1.0), E Hold(Roll, -1.0);
    Helm "Shift Ctrl" "Throttle up, down"
        ShiftLeft Hold(Throttle, 1.0), ControlLeft Hold(Throttle, -1.0);
    Helm "Z X" "Full throttle, cut" Z Press(Order("throttle", "1")), X Press(Order("throttle", "0"));
    Helm "H N" "Thrust ahead, back" H Hold(Back, -1.0), N Hold(Back, 1.0);
    Helm "J L" "Thrust left, right" J Hold(Right, -1.0), L Hold(Right, 1.0);
    Helm "I K" "Thrust down, up" I Hold(Up, -1.0), K Hold(Up, 1.0);
    Helm "1 2" "Prograde, retrograde"
        Num1 Press(Order("hold", "prograde")), Num2 Press(Order("hold", "retrograde"));
    Helm "3 4" "Normal, antinormal"
        Num3 Press(Order("hold", "normal")), Num4 Press(Order("hold", "antinormal"));
    Helm "5 6" "Radial out, in"
        Num5 Press(Order("hold", "radial-out")), Num6 Press(Order("hold", "radial-in"));
    Helm "7 0" "Hold on target, let go" Num7 Press(HoldTarget), Num0 Press(Order("hold", "off"));
    Helm "T" "Flight assist" T Press(Assist);
    Helm "Space" "Fire" Space Hold(Fire, 1.0);
    Helm "[ ]" "Previous, next craft"
        OpenBracket Press(Announce("pilot previous")), CloseBracket Press(Announce("pilot next"));
    Helm "V" "Change the view" V Press(NextView);
    Map "B Delete" "Add, drop a burn" B Press(AddBurn), Delete Press(DropBurn);
    Planetarium "G" "Go to the selection" G Press(GoTo);
    Planetarium "Y" "See the galaxy" Y Press(Call("look galaxy"));
    Planetarium "W A S D" "Move over the ground"
        W Hold(Walk, 1.0), S Hold(Walk, -1.0), A Hold(Sidestep, -1.0), D Hold(Sidestep, 1.0);
    Anywhere "M O" "Map, planetarium" M Press(Toggle(Mode::Map)), O Press(Toggle(Mode::Planetarium));
    Anywhere "F" "Find a star or body" F Press(Search);
    Anywhere ", ." "Less, more warp" Comma Press(Slower), Period Press(Faster);
    Anywhere "/ P" "Real time, pause" Slash Press(Call("warp 1")), P Press(Pause);
    Anywhere "Arrows" "Turn the camera"
        ArrowLeft Hold(Swing, -1.0), ArrowRight Hold(Swing, 1.0),
        ArrowDown Hold(Tilt, -1.0), ArrowUp Hold(Tilt, 1.0);
    Anywhere "- =" "Farther, nearer" Minus Hold(Zoom, -1.0), Equals Hold(Zoom, 1.0);
    Anywhere "Backspace" "Reset the camera" Backspace Press(Recentre);
    Anywhere "Tab C" "Craft list, camera" Tab Press(Call("panel crafts")), C Press(Call("panel camera"));
    Anywhere "Esc" "Close a panel" Escape Press(Dismiss);
    Always "`" "Console" Backtick Press(Console);
    Always "F1 F2" "Help, hide the panels" F1 Press(Call("panel help")), F2 Press(Chrome);
    Always "F3 F4" "Debug, saves" F3 Press(Call("panel debug")), F4 Press(Call("panel saves"));
    Always "F5 F9" "Quick save, load" F5 Press(Announce("save quick")), F9 Press(Announce("load quick"));
    Always "F11" "Full screen";
};

/// The gamepad's buttons, each as the key that it stands for.
pub const BUTTONS: &[(Button, Key)] = &[
    (Button::South, Key::Space),
    (Button::East, Key::X),
    (Button::West, Key::Num1),
    (Button::North, Key::M),
    (Button::LeftBumper, Key::Q),
    (Button::RightBumper, Key::E),
    (Button::Select, Key::V),
    (Button::Start, Key::P),
    (Button::Up, Key::Equals),
    (Button::Down, Key::Minus),
    (Button::Left, Key::Comma),
    (Button::Right, Key::Period),
];

/// What a key does in a mode, and how widely.
pub fn effect_of(key: Key, mode: Mode) -> Option<(Scope, Effect)> {
    let mut bindings = BINDINGS.iter().filter(|binding| binding.scope.covers(mode));
    bindings.find_map(|binding| {
        let (_, effect) = binding.effects.iter().find(|(bound, _)| *bound == key)?;
        Some((binding.scope, *effect))
    })
}
