//! Things as a verb takes them, and as a player reads them.

use farpoint_math::units::{AU, LIGHT_YEAR};
use farpoint_sim::{EntityId, World};
use farpoint_space::{Date, Tick};
use farpoint_universe::{BodyId, SystemId};
use farpoint_view::Subject;

const YEAR: f64 = 365.25 * 86_400.0;

fn is_one_word(name: &str) -> bool {
    name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
}

/// Whatever was typed, as one word.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.trim().replace('"', ""))
}

pub fn entity(world: &World, id: EntityId) -> String {
    let name = world.entity(id).ok().and_then(|entity| entity.name);
    name.filter(|name| is_one_word(name)).map_or_else(|| id.to_string(), |name| name.to_string())
}

/// Its name where that can mean nothing else, and otherwise its address.
pub fn body(world: &World, id: BodyId) -> String {
    let body = world.universe().body(id);
    let name = body.name().to_lowercase();
    let is_clear = id.system() == SystemId::SOL
        && is_one_word(&name)
        && world.entity(name.as_str()).is_err()
        && world.universe().find(&name).is_ok_and(|found| found == id);
    if is_clear { name } else { body.address().to_string() }
}

pub fn subject(world: &World, subject: Subject) -> String {
    match subject {
        Subject::Entity(id) => entity(world, id),
        other => other.body().map_or_else(String::new, |id| body(world, id)),
    }
}

pub fn tick(tick: Tick) -> String {
    format!("{}ticks", tick.get())
}

/// What a player calls it.
pub fn name(world: &World, subject: Subject) -> String {
    match subject {
        Subject::Entity(id) => {
            let name = world.entity(id).ok().and_then(|entity| entity.name);
            name.map_or_else(|| id.to_string(), |name| name.to_string())
        }
        other => {
            other.body().map_or_else(String::new, |id| world.universe().body(id).name().into())
        }
    }
}

/// `12,345.6`, and never `-0`.
pub fn grouped(number: f64, decimals: usize) -> String {
    let mut text = format!("{:.decimals$}", number.abs());
    let mut at = text.find('.').unwrap_or(text.len());
    while number.is_finite() && at > 3 {
        at -= 3;
        text.insert(at, ',');
    }
    let is_negative = number < 0.0 && text.contains(|digit| ('1'..='9').contains(&digit));
    if is_negative { format!("-{text}") } else { text }
}

pub fn length(metres: f64) -> String {
    let (size, decimals, unit) = match metres.abs() {
        ..100.0 => (1.0, 1, "m"),
        ..1e4 => (1.0, 0, "m"),
        ..1e7 => (1e3, 1, "km"),
        ..1e10 => (1e3, 0, "km"),
        ..1e15 => (AU, 2, "au"),
        ..1e19 => (LIGHT_YEAR, 2, "ly"),
        _ => (LIGHT_YEAR, 0, "ly"),
    };
    format!("{} {unit}", grouped(metres / size, decimals))
}

pub fn speed(metres_a_second: f64) -> String {
    match metres_a_second.abs() {
        ..1e5 => format!("{} m/s", grouped(metres_a_second, 1)),
        _ => format!("{} km/s", grouped(metres_a_second / 1e3, 1)),
    }
}

/// In its two largest units.
pub fn duration(seconds: f64) -> String {
    let [whole, year] = [seconds.round() as u64, YEAR as u64];
    match whole {
        0..60 => format!("{whole}s"),
        60..3600 => format!("{}min {:02}s", whole / 60, whole % 60),
        3600..86_400 => format!("{}h {:02}min", whole / 3600, whole / 60 % 60),
        _ if whole < year => format!("{}d {:02}h", whole / 86_400, whole / 3600 % 24),
        _ => format!("{}y {}d", whole / year, whole % year / 86_400),
    }
}

/// From radians.
pub fn coordinates(latitude: f64, longitude: f64) -> String {
    let part = |angle: f64, sides: [char; 2]| {
        format!("{:.2}°{}", angle.abs().to_degrees(), sides[usize::from(angle < 0.0)])
    };
    format!("{} {}", part(latitude, ['N', 'S']), part(longitude, ['E', 'W']))
}

pub fn date(date: Date) -> String {
    format!("{date:.0}").replacen('T', " ", 1).replace('Z', " UTC")
}

pub fn warp(rate: f64) -> String {
    match rate {
        ..0.95 => format!("{}×", (rate * 1e3).round() / 1e3),
        ..1e7 => format!("{}×", grouped(rate, usize::from(rate < 9.95)).trim_end_matches(".0")),
        _ => format!("{rate:.0e}×"),
    }
}

pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
