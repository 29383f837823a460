//! From held controls to the verbs that fly a craft.

use farpoint_sim::{EntityId, EntityState};

use super::{Axis, Intent};
use crate::viewer::desk::Desk;
use crate::viewer::words;

/// A stick has this many steps each way, so that a steady hand sends few orders.
const STEPS: f32 = 25.0;
/// From idle to full, s.
const THROTTLE_TIME: f64 = 2.0;
/// A stalled frame moves the throttle no more than one this long, s.
const LONGEST_FRAME: f64 = 0.25;
/// Steering by hand at a higher warp would only spin the craft, so it ends the warp.
const STEERABLE_WARP: f64 = 10.0;
/// Between rounds, s.
const RELOAD: f64 = 0.12;
const SHOT: &str = "1km/s life 15s";

/// Sends an order only when a control moves, so that a planned burn or the autopilot is left alone.
#[derive(Default)]
pub struct Helm {
    craft: Option<EntityId>,
    rotation: [f32; 3],
    translation: [f32; 3],
    reloading: f64,
}

impl Helm {
    pub fn fly(&mut self, desk: &mut Desk, intent: &Intent, elapsed: f64) {
        let craft = desk.craft().filter(|_| desk.session().playback().is_none());
        if self.craft != craft.as_ref().map(|craft| craft.id) {
            self.steer(desk, [0.0; 3], [0.0; 3]);
            self.craft = craft.as_ref().map(|craft| craft.id);
        }
        let Some(craft) = craft else { return };
        let stepped = |axis| (intent.axis(axis) * STEPS).round() / STEPS + 0.0;
        let rotation = [Axis::Pitch, Axis::Yaw, Axis::Roll].map(stepped);
        self.steer(desk, rotation, [Axis::Right, Axis::Up, Axis::Back].map(stepped));
        ease_throttle(desk, &craft, intent.axis(Axis::Throttle), elapsed);
        self.reloading -= elapsed;
        if intent.axis(Axis::Fire) > 0.0 && self.reloading <= 0.0 {
            let gun = craft.parts().iter().find(|part| part.name.starts_with("gun"));
            let from = gun.map(|gun| format!("from {}", words::quoted(&gun.name)));
            desk.order("fire", format!("{SHOT} {}", from.unwrap_or_default()));
            self.reloading = RELOAD;
        }
    }

    fn steer(&mut self, desk: &mut Desk, rotation: [f32; 3], translation: [f32; 3]) {
        let is_live =
            |id: &EntityId| desk.world().entity(*id).is_ok() && desk.session().playback().is_none();
        let craft = self.craft.filter(is_live);
        for (verb, sent, wanted) in [
            ("rotate", &mut self.rotation, rotation),
            ("translate", &mut self.translation, translation),
        ] {
            let has_moved = core::mem::replace(sent, wanted) != wanted;
            let Some(craft) = craft.filter(|_| has_moved) else { continue };
            if wanted != [0.0; 3] && desk.session().clock().warp() > STEERABLE_WARP {
                desk.call("warp 1");
            }
            let [x, y, z] = wanted;
            desk.call(format!("{verb} {} {x} {y} {z}", words::entity(desk.world(), craft)));
        }
    }
}

fn ease_throttle(desk: &mut Desk, craft: &EntityState, push: f32, elapsed: f64) {
    let change = f64::from(push) * elapsed.clamp(0.0, LONGEST_FRAME) / THROTTLE_TIME;
    let throttle = (craft.controls.throttle + change).clamp(0.0, 1.0);
    if throttle != craft.controls.throttle {
        desk.order("throttle", format_args!("{throttle:.4}"));
    }
}
