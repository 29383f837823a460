//! Where Sol is, and how the sky's coordinates lie in the galaxy.

use farpoint_math::portable::{atan2, hypot, sin_cos};
use farpoint_math::units::{LIGHT_YEAR, PARSEC};
use farpoint_math::{Vec3, vec3};
use farpoint_space::UniverseVector;

/// Parsecs from Sol to the galactic centre.
pub const SOL_RADIUS: f64 = 8178.0;

/// Light-years in a parsec.
pub const LY_PER_PC: f64 = PARSEC / LIGHT_YEAR;

/// Sol, in light-years from the centre.
pub const SOL: Vec3 = vec3(-SOL_RADIUS * LY_PER_PC, 0.0, 0.0);

/// The galaxy's +X, +Y and +Z in J2000 equatorial axes with +Z north. They follow from the pole at
/// 192.85948°, 27.12825° and the node at longitude 32.93192°.
const AXES: [Vec3; 3] = [
    vec3(-0.054_875_560_416_215_4, -0.873_437_090_234_885, -0.483_835_015_548_713_2),
    vec3(-0.867_666_149_019_004_7, -0.198_076_373_431_201_5, 0.455_983_776_175_066_9),
    vec3(-0.494_109_427_875_583_7, 0.444_829_629_960_011_2, -0.746_982_244_497_219),
];

/// Where the Sun is: in the galactic plane, 8,178 parsecs from the centre.
pub fn sol_position() -> UniverseVector {
    UniverseVector::from_metres(vec3(-SOL_RADIUS * PARSEC, 0.0, 0.0))
        .expect("Sol is inside the universe")
}

/// The unit vector, in the galaxy's axes, toward a J2000 right ascension and declination in radians.
pub fn from_equatorial(right_ascension: f64, declination: f64) -> Vec3 {
    let ((sin_ra, cos_ra), (sin_dec, cos_dec)) = (sin_cos(right_ascension), sin_cos(declination));
    let toward = vec3(cos_dec * cos_ra, cos_dec * sin_ra, sin_dec);
    vec3(AXES[0].dot(toward), AXES[1].dot(toward), AXES[2].dot(toward))
}

/// The J2000 right ascension, from zero, and declination of a direction in the galaxy's axes, in
/// radians.
pub fn to_equatorial(direction: Vec3) -> (f64, f64) {
    let toward = AXES[0] * direction.x + AXES[1] * direction.y + AXES[2] * direction.z;
    let right_ascension = atan2(toward.y, toward.x).rem_euclid(core::f64::consts::TAU);
    (right_ascension, atan2(toward.z, hypot(toward.x, toward.y)))
}

/// Light-years from the centre, to within a few hundred kilometres. Searches run on these, and
/// only their answers are measured exactly.
#[inline]
pub fn in_light_years(point: UniverseVector) -> Vec3 {
    point.displacement_from(UniverseVector::ORIGIN) * (1.0 / LIGHT_YEAR)
}

/// The position of a point of the galaxy, given in light-years from its centre.
#[inline]
pub fn from_light_years(at: Vec3) -> UniverseVector {
    UniverseVector::from_metres(at * LIGHT_YEAR).expect("the galaxy is inside the universe")
}
