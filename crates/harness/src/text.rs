//! Figures as people read them.

use farpoint_math::Vec3;
use farpoint_math::units::{Au, LightYears};
use farpoint_space::{Span, Tick};

/// A number with its thousands set apart: `12,345.6`.
pub(crate) fn grouped(number: f64, decimals: usize) -> String {
    let mut text = format!("{number:.decimals$}");
    let first = usize::from(text.starts_with('-'));
    let mut at = text.find('.').unwrap_or(text.len());
    while number.is_finite() && at > first + 3 {
        at -= 3;
        text.insert(at, ',');
    }
    text
}

/// A length in the unit that suits it.
pub(crate) fn length(metres: f64) -> String {
    match metres.abs() {
        ..1e3 => format!("{metres:.1} m"),
        ..1e7 => format!("{} km", grouped(metres / 1e3, 1)),
        ..1e10 => format!("{} km", grouped(metres / 1e3, 0)),
        ..1e15 => format!("{} au", grouped(Au::from_metres(metres).0, 3)),
        _ => format!("{} ly", grouped(LightYears::from_metres(metres).0, 3)),
    }
}

pub(crate) fn speed(metres_a_second: f64) -> String {
    format!("{} m/s", grouped(metres_a_second, 1))
}

/// A duration to the nearest second.
pub(crate) fn duration(seconds: f64) -> String {
    Span::from_seconds(seconds.round())
        .map_or_else(|_| "over 2 million years".into(), |s| s.to_string())
}

/// The time since tick zero to the nearest second, like a mission clock: `3d 04:05:06`.
pub(crate) fn elapsed(tick: Tick) -> String {
    let seconds = (tick + Tick::PER_SECOND / 2).get() / Tick::PER_SECOND;
    let (days, hours, minutes) = (seconds / 86_400, seconds / 3600 % 24, seconds / 60 % 60);
    format!("{days}d {hours:02}:{minutes:02}:{:02}", seconds % 60)
}

pub(crate) fn coordinates(latitude: f64, longitude: f64) -> String {
    let north = if latitude < 0.0 { 'S' } else { 'N' };
    let east = if longitude < 0.0 { 'W' } else { 'E' };
    format!(
        "{:.3}° {north}, {:.3}° {east}",
        latitude.abs().to_degrees(),
        longitude.abs().to_degrees()
    )
}

pub(crate) fn vector(v: Vec3, decimals: usize) -> String {
    let [x, y, z] = v.to_array().map(|component| format!("{:.decimals$}", component + 0.0));
    format!("({x}, {y}, {z})")
}

/// Lines whose cells line up in columns.
pub(crate) fn table<const N: usize>(rows: impl IntoIterator<Item = [String; N]>) -> String {
    let rows: Vec<_> = rows.into_iter().collect();
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: [usize; N] = core::array::from_fn(width);
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  "));
        format!("{}\n", cells.collect::<String>().trim_end())
    };
    rows.iter().map(line).collect()
}
