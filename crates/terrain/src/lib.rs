//! The ground of planets, moons and asteroids, from continents down to a metre.
//!
//! A body's [`Facts`] decide its geology, and its [`Terrain`] is one function from a direction to a
//! height. Contact, heightfields and maps all read that function, and get the same bits from it at
//! any level of detail, alone or in vector lanes, on every platform. Nothing is stored but
//! [`Edits`]: the pads and craters that players make.
//!
//! ```
//! use farpoint_procedural::Seed;
//! use farpoint_space::BodyFixedDirection;
//! use farpoint_terrain::{Edits, Facts, Figure, Region, Terrain};
//!
//! let moon = Terrain::new(&Facts::new(Seed::new("selene"), Figure::sphere(1.7e6)))?;
//! let site = BodyFixedDirection::from_lat_lon(0.3, 1.1);
//!
//! // Level a pad, and drop onto it from 20 km.
//! let mut edits = Edits::new();
//! edits.push(moon.ground().pad(site, 30.0, Some(250.0))?);
//! let ground = moon.with(&edits);
//! let hit = ground.sweep(site.to_vec3() * 1.72e6, site.to_vec3() * 1.68e6, 0.0).unwrap();
//! assert!((hit.fraction * 40_000.0 - 19_750.0).abs() < 0.01);
//!
//! // What is drawn there is what was hit.
//! let patch = ground.heightfield(Region::containing(site, 20)?);
//! assert!((patch.height(32, 32) - 250.0).abs() < 0.001);
//! # Ok::<(), farpoint_terrain::TerrainError>(())
//! ```

mod cover;
mod edits;
mod error;
mod facts;
mod figure;
mod geology;
mod ground;
mod heightfield;
#[doc(hidden)]
pub mod kernel;
pub mod limits;
mod map;
mod region;
mod sweep;
mod terrain;

pub use cover::{Cover, Palette};
pub use edits::{Edit, Edits};
pub use error::TerrainError;
pub use facts::{Facts, Survey};
pub use farpoint_math::lanes::Simd;
pub use figure::{
    Figure, ImportedShape, ShapeError, ShapeFormat, ShapeModel, ShapeOptions, ShapePack,
    import_shape,
};
pub use ground::Ground;
pub use heightfield::Heightfield;
pub use map::{Map, View};
pub use region::Region;
pub use sweep::Hit;
pub use terrain::Terrain;

// For the test worlds, which name this crate.
#[cfg(test)]
extern crate self as farpoint_terrain;
