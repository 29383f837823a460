//! Why a camera cannot do as it is asked.

use core::ops::RangeInclusive;

use farpoint_sim::EntityId;

/// Why a camera cannot do as it is asked. It is left as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ViewError {
    /// A number is out of its range, or is no number.
    #[error("{what} must be from {} to {}{unit}, not {}", short(*least), short(*most), short(*value))]
    Range {
        /// What it stands for.
        what: &'static str,
        /// As given.
        value: f64,
        /// The least allowed.
        least: f64,
        /// The most allowed.
        most: f64,
        /// Of all three, with a space before it.
        unit: &'static str,
    },
    /// The id is of no body in this universe.
    #[error("the universe has no such body")]
    UnknownBody,
    /// The snapshot has no such entity.
    #[error("there is no entity {0}")]
    UnknownEntity(EntityId),
    /// The body with this name is gone.
    #[error("{0} has been destroyed")]
    Destroyed(String),
    /// The body with this name is a star.
    #[error("{0} is a star, and has nowhere to stand")]
    NoGround(String),
    /// What was asked for does not exist, for this reason.
    #[error("{0}")]
    Impossible(String),
}

/// A number to about five figures.
fn short(number: f64) -> String {
    let rounded = format!("{number:.4e}").parse().unwrap_or(number);
    match rounded.abs() {
        0.0 | 1e-4..1e9 => format!("{rounded}"),
        _ => format!("{rounded:e}"),
    }
}

pub(crate) fn check_range(
    what: &'static str,
    value: f64,
    range: RangeInclusive<f64>,
    unit: &'static str,
) -> Result<(), ViewError> {
    let (least, most) = (*range.start(), *range.end());
    range.contains(&value).then_some(()).ok_or(ViewError::Range { what, value, least, most, unit })
}

/// Checks radians against a range of degrees.
pub(crate) fn check_angle(
    what: &'static str,
    angle: f64,
    degrees: RangeInclusive<f64>,
) -> Result<(), ViewError> {
    // Degrees that were turned into radians may not come back exactly.
    check_range(what, (angle.to_degrees() * 1e9).round() / 1e9, degrees, " degrees")
}
