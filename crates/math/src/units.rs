//! Lengths for people to read. The engine itself works in metres.
//!
//! ```
//! use farpoint_math::units::{Au, LIGHT_YEAR};
//!
//! assert_eq!(format!("{:.1}", Au::from_metres(LIGHT_YEAR)), "63241.1 AU");
//! ```
//!
//! These types have no arithmetic, so one cannot slip into a formula that expects metres:
//!
//! ```compile_fail,E0369
//! use farpoint_math::units::{Au, LIGHT_YEAR};
//!
//! let farther = Au::from_metres(LIGHT_YEAR) + 1000.0;
//! ```

use core::f64::consts::PI;
use core::fmt;

/// The speed of light, in metres a second.
pub const SPEED_OF_LIGHT: f64 = 299_792_458.0;
/// The astronomical unit, in metres.
pub const AU: f64 = 149_597_870_700.0;
/// The distance that light covers in a Julian year, in metres.
pub const LIGHT_YEAR: f64 = SPEED_OF_LIGHT * 365.25 * 86_400.0;
/// The parsec, in metres.
pub const PARSEC: f64 = AU * 648_000.0 / PI;

macro_rules! lengths {
    ($($(#[$doc:meta])* $name:ident = $meters:expr, $symbol:literal;)+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
        pub struct $name(pub f64);

        impl $name {
            /// A length in metres, in this unit.
            pub const fn from_metres(meters: f64) -> Self {
                Self(meters / $meters)
            }

            /// This length in metres.
            pub const fn to_metres(self) -> f64 {
                self.0 * $meters
            }
        }

        /// The number, with the formatter's width and precision, and then the symbol.
        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(&self.0, f)?;
                f.write_str(concat!(" ", $symbol))
            }
        }
    )+};
}

lengths! {
    /// A length in astronomical units.
    Au = AU, "AU";
    /// A length in light-years.
    LightYears = LIGHT_YEAR, "ly";
    /// A length in parsecs.
    Parsecs = PARSEC, "pc";
    /// A length in international feet.
    Feet = 0.3048, "ft";
    /// A length in international inches.
    Inches = 0.0254, "in";
}
