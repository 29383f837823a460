//! The autopilot that takes a ship from the ground to orbit.

use farpoint::sim::{Apsis, Context, Manoeuvre, Status};
use farpoint::{Action, Command, EntityId, EntityState, Hold, Quat, Vec3};

/// Ticks between corrections.
pub const BEAT: u64 = 16;
/// Of the orbit that it makes, m.
const ALTITUDE: f64 = 40e3;
/// It climbs at this speed, m/s, and spends the rest of its thrust on going east.
const CLIMB: f64 = 120.0;
/// The time over which it takes out an error, s.
const LAG: f64 = 4.0;

/// Works a ship's controls for one beat, and returns whether it has more to do.
pub fn steer(ship: EntityId, world: &mut Context<'_>) -> bool {
    let Ok(craft) = world.entity(ship) else { return false };
    let (actions, goes_on) = match heading(&craft, world) {
        _ if craft.status == Status::Landed => {
            // Its back is to the west, so that it leans over into level flight.
            (
                vec![Action::Orient(Quat::look_at(Vec3::UP, -Vec3::RIGHT)), Action::Throttle(1.0)],
                true,
            )
        }
        Some(nose) => (vec![Action::Hold(Some(Hold::Inertial(nose)))], true),
        None => {
            let round_off = Manoeuvre::Circularize { apsis: Apsis::Apoapsis, body: None };
            (vec![Action::Throttle(0.0), Action::Plan(round_off)], false)
        }
    };
    actions.into_iter().all(|action| world.apply(Command::act(ship, action)).is_ok()) && goes_on
}

/// Where to point, until the top of the path is high enough.
fn heading(craft: &EntityState, world: &Context<'_>) -> Option<Vec3> {
    let body = world.universe().body(craft.body?);
    let top = craft.orbit(world.universe())?.apoapsis()?;
    let (position, velocity, main) =
        (craft.pose.position, craft.pose.velocity, craft.thrusters().main);
    let (radius, up) = (position.length(), position.normalize());
    let east = (body.orientation_at(world.date()).rotation() * Vec3::UP).cross(up).normalize();

    let climb = velocity.dot(up);
    let weight = (body.mu() / radius - (velocity.length_squared() - climb * climb)) / radius;
    let lift = (weight + (CLIMB - climb) / LAG).clamp(0.0, main);
    (top < body.radius() + ALTITUDE).then(|| up * lift + east * (main * main - lift * lift).sqrt())
}
