//! An exposure that follows from where the eye is, with no metering and no memory.

use core::f64::consts::{FRAC_PI_2, PI};

use farpoint_math::portable::{acos, exp, ln, max, min};
use farpoint_universe::{Atmosphere, Body, Universe};

use crate::curve::{angle_between, angular_radius, exp2, log2, mix_ratio, smoothstep};
use crate::{BodyView, Exposure, KeyLight, Tier};

/// What a white surface that faces the key light comes to.
const WHITE: f64 = 1.15;
/// The multiplier that shows a dark sky.
const SKY: f64 = (1 << 23) as f64 / 30_000.0;
/// The most that anything but the sky's glow is multiplied by.
const MOST: f64 = SKY * Exposure::POINT_SHARE;
/// The stops that the sky loses to bright worlds, as their exposed light at the eye goes from the first
/// figure to the second.
const DAZZLE: (f64, f64, f64) = (1e-3, 0.1, 1.2);
/// An eye that is down on dark ground opens up as if for this albedo, by no more than this many stops.
const GROUND: (f64, f64) = (0.17, 0.45);
/// Bodies darker than this albedo are lifted toward it, by no more than [`MOST_LIFT`].
const DARK_ALBEDO: f64 = 0.12;
const MOST_LIFT: f64 = 3.0;
/// What the disc of a star that fills the picture comes to.
const STAR_DISC: f64 = 1.3;
/// The angular radii between which a star becomes the thing to expose for.
const STAR_FILLS: (f64, f64) = (0.02, 0.14);
/// The air over Earth's seas, kg/m², and its scale height over Earth's radius.
const EARTH_COLUMN: f64 = 10_300.0;
const EARTH_THICKNESS: f64 = 1.33e-3;
/// The stops that are added under a sky, which is far dimmer than what the sun lights.
const DAY: f64 = 0.6;
/// The stops that are added as the sun goes from the first elevation to the second, in degrees.
const DUSK: [(f64, f64, f64); 3] = [(25.0, 0.0, 0.8), (4.0, -4.0, 2.0), (-2.0, -12.0, 4.0)];

/// The two multipliers of enhanced exposure, before compensation.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Enhanced {
    pub multiplier: f64,
    pub sky_multiplier: f64,
}

impl Enhanced {
    /// For an eye with this key light, among bodies whose nearest is the last.
    pub fn at_eye(universe: &Universe, light: Option<KeyLight>, bodies: &[BodyView]) -> Self {
        let Some(light) = light else { return Self { multiplier: MOST, sky_multiplier: SKY } };
        let sunlit = min(WHITE * PI / light.illuminance, MOST);
        let disc = STAR_DISC * PI * light.angular_radius * light.angular_radius / light.illuminance;
        let multiplier = mix_ratio(sunlit, min(disc, sunlit), star_dominance(&light, bodies));

        let nearest = bodies.last().filter(|view| view.light.is_some());
        let air = nearest.and_then(|view| Overhead::of(&universe.body(view.id), view, &light));
        let (stops, daylight) = air.map_or((0.0, 0.0), |air| (air.stops(), air.daylight()));
        let ground = nearest.map_or(0.0, |view| ground_stops(&universe.body(view.id), view));
        let multiplier = min(multiplier * exp2(stops + ground), MOST);

        let worlds = bodies.iter().filter(|body| body.light.is_some());
        let glare = multiplier * worlds.map(|body| body.illuminance * body.gain).sum::<f64>();
        let sky = SKY * exp2(-DAZZLE.2 * smoothstep(ln(DAZZLE.0), ln(DAZZLE.1), ln(glare + 1e-9)));
        Self { multiplier, sky_multiplier: mix_ratio(sky, multiplier, daylight) }
    }

    /// What a body's light is multiplied by.
    pub fn gain(albedo: f64) -> f64 {
        (DARK_ALBEDO / albedo).clamp(1.0, MOST_LIFT)
    }
}

/// What makes up for dark, airless ground that fills the picture.
fn ground_stops(body: &Body, view: &BodyView) -> f64 {
    let albedo = body.facts().albedo.filter(|_| body.atmosphere().is_none());
    let stops = albedo.map_or(0.0, |albedo| log2(GROUND.0 / (albedo * view.gain)));
    max(min(stops, GROUND.1), 0.0) * smoothstep(1.4, 1.02, view.offset.length() / view.radius)
}

/// From 0 to 1: how far the key star is large, and larger than any world in sight.
fn star_dominance(light: &KeyLight, bodies: &[BodyView]) -> f64 {
    let worlds = bodies.iter().filter(|body| body.light.is_some() && body.tier > Tier::Point);
    let largest =
        worlds.map(|body| angular_radius(body.radius, body.offset.length())).fold(0.0, max);
    smoothstep(ln(STAR_FILLS.0), ln(STAR_FILLS.1), ln(light.angular_radius))
        * smoothstep(0.5, 0.02, largest / light.angular_radius)
}

/// The air above an eye.
struct Overhead {
    /// Its mass over that above Earth's seas.
    column: f64,
    /// Degrees. Under the horizon, they are those that give the same twilight on Earth.
    sun: f64,
}

impl Overhead {
    fn of(body: &Body, view: &BodyView, light: &KeyLight) -> Option<Self> {
        let air: Atmosphere = body.atmosphere()?;
        let distance = view.offset.length();
        let column = air.density(max(distance - body.radius(), 0.0)) * air.scale_height();
        let dip = acos(min(body.radius() / distance, 1.0));
        let sun = FRAC_PI_2 - angle_between(-view.offset, light.direction) + dip;
        let twilight = (air.scale_height() / body.radius() / EARTH_THICKNESS).sqrt();
        let sun = if sun < 0.0 { sun / twilight } else { sun }.to_degrees();
        (column > 0.0).then_some(Self { column: column / EARTH_COLUMN, sun })
    }

    /// What makes up for a low sun and for deep air.
    fn stops(&self) -> f64 {
        let dusk = DUSK.iter().map(|&(from, to, stops)| stops * smoothstep(from, to, self.sun));
        let is_inside = smoothstep(ln(1e-3), ln(0.2), ln(self.column));
        is_inside * (DAY + dusk.sum::<f64>()) + 0.6 * log2(max(self.column / 2.0, 1.0))
    }

    /// From 0, where every star shows, to 1, where the sky is bright.
    fn daylight(&self) -> f64 {
        let glow = (1.0 - exp(-self.column)) * exp(min(self.sun, 0.0));
        smoothstep(ln(1e-7), ln(1e-2), ln(glow))
    }
}
