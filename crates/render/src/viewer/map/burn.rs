//! A planned burn as three speeds, and the verbs that change it.

use farpoint_math::{State, Vec3, vec3};
use farpoint_sim::{Burn, Hold};
use farpoint_space::{Span, Tick};

use crate::viewer::desk::Desk;
use crate::viewer::flight::orbital_axes;
use crate::viewer::words;

/// A burn with no other time is planned this many seconds ahead.
const LEAD: u64 = 600;

#[derive(Clone, Copy, PartialEq)]
pub struct Draft {
    pub start: Tick,
    /// Prograde, normal and outward, m/s.
    pub speeds: [f64; 3],
    throttle: f64,
}

impl Draft {
    /// `state` is the craft's at ignition. A burn at a target has no such speeds.
    pub fn of(burn: &Burn, state: Option<State>) -> Option<Self> {
        let along = |direction: Vec3| {
            let [prograde, normal, outward] = orbital_axes(state?)?.map(|axis| axis.dot(direction));
            Some(vec3(prograde, normal, outward))
        };
        let mix = match burn.hold {
            Hold::Prograde => vec3(1.0, 0.0, 0.0),
            Hold::Retrograde => vec3(-1.0, 0.0, 0.0),
            Hold::Normal => vec3(0.0, 1.0, 0.0),
            Hold::AntiNormal => vec3(0.0, -1.0, 0.0),
            Hold::RadialOut => along(state?.position)?,
            Hold::RadialIn => along(-state?.position)?,
            Hold::Orbital { prograde, normal, outward } => vec3(prograde, normal, outward),
            Hold::Inertial(direction) => along(direction)?,
            _ => return None,
        };
        let speeds = (mix.normalize() * burn.delta_v).to_array();
        Some(Self { start: burn.start, speeds, throttle: burn.throttle })
    }

    /// Puts it in place of a planned burn, and keeps it selected if that changes their order.
    pub fn amend(self, desk: &mut Desk, index: usize) {
        let start = self.start.max(desk.world().tick() + 1);
        let place = place_of(desk, start, Some(index));
        let [prograde, normal, outward] =
            self.speeds.map(|speed| (speed * 1e4).round() / 1e4 + 0.0);
        let size = vec3(prograde, normal, outward).length();
        let direction = match size > 0.0 {
            true => format!("orbital {prograde} {normal} {outward}"),
            false => "prograde".into(),
        };
        let (at, throttle) = (words::tick(start), self.throttle);
        let words = format!("{} {direction} {size:.4} at {at} throttle {throttle}", index + 1);
        if desk.order("amend", words).is_some() && place != index {
            desk.call(format!("select {}", place + 1));
        }
    }
}

/// Where a burn that starts on a tick goes among the craft's, leaving one out.
fn place_of(desk: &Desk, start: Tick, without: Option<usize>) -> usize {
    let burns = desk.craft().map(|craft| craft.burns).unwrap_or_default();
    let others = burns.iter().enumerate().filter(|(index, _)| Some(*index) != without);
    others.filter(|(_, other)| other.start <= start).count()
}

/// Plans a burn of no size yet, and selects it. By default it comes a little after the last.
pub fn add(desk: &mut Desk, start: Option<Tick>) {
    let last = desk.craft().and_then(|craft| craft.burns.last().map(|burn| burn.start));
    let lead = Span::from_ticks(LEAD * Tick::PER_SECOND);
    let start = start.unwrap_or(last.max(Some(desk.world().tick())).unwrap_or_default() + lead);
    let place = place_of(desk, start, None);
    if desk.order("burn", format!("prograde 0 at {}", words::tick(start))).is_some() {
        desk.call(format!("select {}", place + 1));
    }
}

pub fn drop_selected(desk: &mut Desk) {
    if let Some(index) = desk.session().seat().burn(desk.world()) {
        desk.call("select off");
        desk.order("cancel", index + 1);
    }
}
