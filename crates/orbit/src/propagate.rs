//! The state on a conic at another time.

use farpoint_math::State;
use farpoint_math::lanes::{Lanes, Mask, Vec3Lanes};

use crate::OrbitError;
use crate::apsis::{Apsides, Place, Shape};
use crate::functions::ROUND;
use crate::kepler::{Equation, LEAST_TIME, Root};
use crate::limits::{self, MAX_RADIUS, MAX_SPEED, MAX_TIME, MIN_MU, MIN_RADIUS};

/// The state `dt` seconds later, or earlier when `dt` is negative, on any conic.
///
/// `dt == 0` gives `state` back bit for bit. With `mu == 0`, or from the very centre, the path is
/// a straight line. A fall through the centre comes back out the way it went in, as the thinnest
/// ellipse does.
///
/// The result is finite for all input within the [`limits`]. Use [`try_propagate`] for input
/// that may not be.
pub fn propagate(mu: f64, state: State, dt: f64) -> State {
    Orbit::new(mu, state.into()).at(dt).into()
}

/// [`propagate`], after checking that the input is finite and within the [`limits`].
///
/// `mu` may be zero, and then the position may be too.
pub fn try_propagate(mu: f64, state: State, dt: f64) -> Result<State, OrbitError> {
    check_propagation(mu, state, dt).map(|()| propagate(mu, state, dt))
}

/// The check that [`try_propagate`] makes, for input that is then to go in a batch.
pub fn check_propagation(mu: f64, state: State, dt: f64) -> Result<(), OrbitError> {
    if mu == 0.0 {
        limits::check_length("position", state.position, 0.0, MAX_RADIUS)?;
        limits::check_length("velocity", state.velocity, 0.0, MAX_SPEED)?;
    } else {
        limits::check_mu(mu)?;
        limits::check_state(state)?;
    }
    limits::check_range("dt", dt, -MAX_TIME, MAX_TIME)
}

/// One orbit, ready to be asked for many times: the part of [`propagate`] that does not depend on
/// the time is done once.
///
/// ```
/// use farpoint_orbit::{Propagator, State, Vec3, propagate};
///
/// let start = State::new(Vec3::new(7.0e6, 0.0, 0.0), Vec3::new(0.0, 0.0, -9000.0));
/// let orbit = Propagator::new(3.986e14, start);
/// assert_eq!(orbit.at(600.0), propagate(3.986e14, start, 600.0));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Propagator(Orbit<f64>);

impl Propagator {
    /// The orbit through `state`.
    pub fn new(mu: f64, state: State) -> Self {
        Self(Orbit::new(mu, state.into()))
    }

    /// The state `dt` seconds after the first, with the very bits that [`propagate`] gives.
    pub fn at(&self, dt: f64) -> State {
        self.0.at(dt).into()
    }
}

/// A [`State`] in each lane.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StateLanes<L> {
    pub position: Vec3Lanes<L>,
    pub velocity: Vec3Lanes<L>,
}

impl From<State> for StateLanes<f64> {
    #[inline(always)]
    fn from(state: State) -> Self {
        Self { position: state.position.into(), velocity: state.velocity.into() }
    }
}

impl From<StateLanes<f64>> for State {
    #[inline(always)]
    fn from(state: StateLanes<f64>) -> Self {
        Self::new(state.position.into(), state.velocity.into())
    }
}

/// Whether gravity is too weak to count, or has no direction.
#[inline(always)]
pub(crate) fn is_straight<L: Lanes>(mu: L, position: Vec3Lanes<L>) -> L::Mask {
    let centre = mu.splat(0.5 * MIN_RADIUS * MIN_RADIUS);
    mu.less(mu.splat(MIN_MU)) | position.length_squared().less(centre)
}

/// An orbit in each lane.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Orbit<L> {
    start: StateLanes<L>,
    mu: L,
    beta: L,
    /// `μe`, negated when the start is measured from apoapsis.
    mu_e: L,
    apsides: Apsides<L>,
    place: Place<L>,
}

/// The stretch from the apsis that is nearest in time to the state that is wanted.
#[derive(Clone, Copy)]
struct Leg<L> {
    equation: Equation<L>,
    /// 1 when the apsis is the one that the start is measured from, and -1 for the other.
    side: L,
    /// 1 after the apsis and -1 before it.
    direction: L,
}

/// Beyond this many half periods, a float of seconds no longer tells where in its orbit a craft is.
const MAX_HALF_PERIODS: f64 = (1_u64 << 50) as f64;

/// A share of the time that is far below its rounding error. Adding it after whole half periods are
/// taken out keeps a straight fall off the very centre, where its speed is infinite.
const OFF_CENTRE: f64 = f64::EPSILON / 256.0;

impl<L: Lanes> Orbit<L> {
    #[inline(always)]
    pub fn new(mu: L, start: StateLanes<L>) -> Self {
        let shape = Shape::new(mu, start.position, start.velocity);
        let apsides = shape.apsides();
        let mu_e = shape.mu_e.copysign(shape.zeta);
        Self { start, mu, beta: shape.beta, mu_e, apsides, place: shape.place(&apsides) }
    }

    #[inline(always)]
    pub fn at(&self, dt: L) -> StateLanes<L> {
        let leg = self.leg(dt);
        self.arrive(dt, &leg, leg.equation.solve())
    }

    /// Takes whole half periods out of the time.
    #[inline(always)]
    fn leg(&self, dt: L) -> Leg<L> {
        let Self { beta, apsides, .. } = *self;
        let (zero, one) = (dt.splat(0.0), dt.splat(1.0));
        let bound = beta.greater(zero);
        let time = self.place.time + dt;

        let halves = (time * apsides.per_half_period).within(dt.splat(MAX_HALF_PERIODS));
        let rounded = halves + ROUND;
        let rest = halves - (rounded - ROUND) + halves * OFF_CENTRE;
        let time = L::select(bound, rest * apsides.half_period, time + dt * OFF_CENTRE);
        // The lowest bit of the count becomes the sign.
        let side = L::select(bound, one.add_bits(rounded.shift_bits_left(63)), one);

        let mu_e = self.mu_e * side;
        let apsis = L::select(mu_e.less(zero), apsides.apoapsis, apsides.periapsis);
        let equation = Equation { beta, apsis, mu_e, time: time.abs() + LEAST_TIME };
        Leg { equation, side, direction: one.copysign(time) }
    }

    #[inline(always)]
    fn arrive(&self, dt: L, leg: &Leg<L>, root: Root<L>) -> StateLanes<L> {
        let Self { start, mu, beta, place: Place { axis, ahead, .. }, .. } = *self;
        let Leg { equation: Equation { apsis, mu_e, .. }, side, direction } = *leg;
        let g1 = root.g1 * (side * direction);
        let g0 = (dt.splat(1.0) - beta * root.g2) * side;
        let per_radius = (apsis + mu_e * root.g2).recip();
        let position = axis * ((apsis - mu * root.g2) * side) + ahead * g1;
        let velocity = ahead * (g0 * per_radius) - axis * (mu * g1 * per_radius);

        let still = dt.equals(dt.splat(0.0));
        let plain = still | is_straight(mu, start.position);
        if !plain.any() {
            return StateLanes { position, velocity };
        }
        let line = Vec3Lanes::select(still, start.position, start.position + start.velocity * dt);
        StateLanes {
            position: Vec3Lanes::select(plain, line, position),
            velocity: Vec3Lanes::select(plain, start.velocity, velocity),
        }
    }
}
