use farpoint_math::units::LightYears;

use crate::{SystemId, limits};

/// Why a galaxy cannot be made, or a question about it answered.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GalaxyError {
    /// A radius, in metres, is negative, not a number, or past [`limits::REACH`].
    #[error(
        "the radius is {:.1}; it must be from 0 to {:.0}",
        LightYears::from_metres(*.0),
        LightYears::from_metres(limits::REACH)
    )]
    Radius(f64),
    /// The answer would hold more than [`limits::SYSTEMS`].
    #[error("that is more than {} systems; ask for fewer, or a smaller radius", limits::SYSTEMS)]
    TooMany,
    /// A magnitude is not a number, or is fainter than [`limits::MAGNITUDE`].
    #[error("the magnitude is {0}; it must be a number no greater than {max}", max = limits::MAGNITUDE)]
    Magnitude(f64),
    /// An authored system has an id that belongs to the catalogue or the generator.
    #[error("{0} cannot be authored: an authored system's id starts with `X-`")]
    NotAuthored(SystemId),
    /// Two authored systems have one id.
    #[error("two authored systems have the id {0}")]
    Duplicate(SystemId),
    /// An authored star's mass, luminosity or temperature is not a positive number.
    #[error("the mass, luminosity and temperature of {0} must be positive numbers")]
    Figures(SystemId),
}
