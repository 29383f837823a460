//! The largest shapes: continents and basins, mountain belts, and the climate.

use farpoint_math::Vec3;
use farpoint_math::lanes::{Simd, Singles};
use farpoint_math::portable::{max, min, sin_cos};
use farpoint_procedural::noise::{Fractal, Point, Sloped};

use super::grammar::{Grammar, ramp};
use super::land::{Land, wave};
use super::program::{Program, words};
use super::survey;
use crate::Survey;

/// Brings a fractal's deviation to about 1.
const SPREAD: f32 = 4.0;

pub(super) struct Continents {
    survey: Option<Survey>,
    warp: Fractal,
    crust: Fractal,

    weather: Fractal,
    /// The crust's value at the shore, if there is a sea.
    shore: Option<f32>,
    belts: Option<Belts>,
    relief: f32,
    /// Of a dry world's highlands, m.
    swell: f32,
    /// Of the ground away from belts.
    rugged: f32,
    /// The age of the lowlands.
    youth: f32,
    /// The inverse square of the sine of the latitude where the caps begin.
    caps: f32,
    rain: f32,
    arid: f32,
    /// Whether there are gullies to steer.
    eroded: bool,
    per_metre: f32,
}

/// Chains of mountains along the lines where a noise is zero.
struct Belts {
    lines: Fractal,
    /// Where along the lines there are mountains.
    stretches: Fractal,
    /// m.
    height: f32,
    strength: f32,
}

impl Continents {
    pub fn new(grammar: &Grammar) -> Self {
        let seed = grammar.seed.child("continents");
        let frequency = seed.child("frequency").rng().uniform(0.6, 0.95);
        let strength = ramp(grammar.activity, 0.1, 0.6) * grammar.round * (1.0 - 0.8 * grammar.icy);
        let belts = (strength > 0.0 && grammar.survey.is_none()).then(|| Belts {
            lines: Fractal::new(seed.child("belts"), 0.8, 5, 0.42),
            stretches: Fractal::new(seed.child("stretches"), 1.5, 1, 1.0),
            height: (0.34 * grammar.relief * strength) as f32,
            strength: strength.sqrt() as f32,
        });
        let edge = 1.0 - grammar.caps;
        let mut continents = Self {
            survey: grammar.survey,
            warp: Fractal::new(seed.child("warp"), 1.2, 2, 0.3),
            crust: Fractal::new(seed.child("crust"), frequency, 8, 0.56),

            weather: Fractal::new(seed.child("weather"), 1.3, 2, 0.7),
            shore: None,
            belts,
            relief: grammar.relief as f32,
            swell: (grammar.relief * (0.05 + (0.06 + 0.06 * grammar.erosion) * grammar.round))
                as f32,
            rugged: (0.22 + 0.08 * grammar.air) as f32,
            youth: (1.0 - min(1.0, 4.0 * grammar.activity) * 0.9) as f32,
            caps: if grammar.caps > 0.0 { 1.0 / max(edge * edge, 0.01) as f32 } else { 0.0 },
            rain: (grammar.air * (1.0 - grammar.arid)) as f32,
            arid: grammar.arid as f32,
            eroded: grammar.erosion > 0.0,
            per_metre: (1.0 / grammar.size) as f32,
        };
        if grammar.seas > 0.0 && grammar.survey.is_none() {
            continents.shore = Some(continents.shore_for(grammar.seas));
        }
        continents
    }

    pub fn write(&self, program: &mut Program) {
        let Self { shore, relief, swell, rugged, youth, caps, rain, arid, eroded, .. } = *self;
        let [warp, crust, weather] =
            [&self.warp, &self.crust, &self.weather].map(|fractal| program.fractal(fractal));
        program.put(words![warp, crust, weather, shore.is_some(), shore.unwrap_or(0.0), relief]);
        program.put(words![swell, rugged, youth, caps, rain, arid, eroded, self.per_metre]);
        program.list(1, &self.belts, |program, Belts { lines, stretches, height, strength }| {
            words![program.fractal(lines), program.fractal(stretches), *height, *strength]
        });
        survey::write(self.survey, program);
    }

    /// The crust's value that this share of the surface lies below.
    fn shore_for(&self, seas: f64) -> f32 {
        const PROBES: usize = 512;
        const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;
        let (turn_sin, turn_cos) = sin_cos(GOLDEN_ANGLE);
        let mut heading = (1.0, 0.0);
        let points: [Point; PROBES] = core::array::from_fn(|index| {
            let (x, z) = heading;
            heading = (x * turn_cos - z * turn_sin, x * turn_sin + z * turn_cos);
            let y = (2 * index + 1) as f64 / PROBES as f64 - 1.0;
            let ring = (1.0 - y * y).sqrt();
            Point::new(Vec3::new(x * ring, y, z * ring))
        });
        let mut values = [0.0; PROBES];
        self.crust.fill(Simd::Auto, &points, &mut values);
        let rank = ((seas * PROBES as f64) as usize).min(PROBES - 1);
        let drowned = 6.0 * ramp(seas, 0.995, 1.0) as f32;
        *values.select_nth_unstable_by(rank, f32::total_cmp).1 * SPREAD + drowned
    }

    #[inline(always)]
    pub fn raise<L: Singles>(&self, land: &mut Land<L>) {
        let (zero, points) = (land.zero, land.points);

        if self.survey == Some(Survey::Earth) {
            land.tone = land.district * 0.4;
            return survey::earth(land, self.per_metre);
        }

        // A swirl moves ground about without squeezing it, so the seas keep their share.
        let swirl = land.sloped(&self.warp, points).gradient.cross(land.up);
        let warped = points.moved(swirl.scale(0.035));
        let crust = match self.eroded {
            true => land.sloped(&self.crust, warped),
            false => Sloped::level(land.value(&self.crust, warped)),
        };
        let crust = crust.scale(SPREAD, SPREAD * self.per_metre);
        let weather = (land.value(&self.weather, warped) - land.grain.band(2) * 0.45) * 3.6;
        let inland = crust.value - self.shore.unwrap_or(0.0);
        let rise = if self.shore.is_some() { self.flooded(inland) } else { self.dry(inland) };
        (land.height, land.gradient) = (rise.0, crust.gradient * rise.1);

        let hilly = (land.district * 0.6 + inland * 0.4 + land.grain.band(4) * 2.6).ease(-0.4, 2.0);
        let rugged = match self.shore {
            Some(_) => hilly * self.rugged * (inland.ease(0.0, 0.7) * 0.9 + 0.1),
            None => (hilly * 0.8 + 0.2) * self.rugged,
        };
        if self.shore.is_some() {
            // Hills stand on high ground, or their valleys would all be lakes.
            land.height = land.height + rugged * (0.1 * self.relief);
        }
        land.rugged.fill(rugged);
        land.age.fill(zero.splat(self.youth).mix(zero.splat(1.0), inland.ease(-0.6, 0.2)));
        land.upland = inland * 0.85 + land.district * 0.3;
        // Wind strips the highlands to dark rock, and drops the dust in the lowlands.
        let stripped = (inland + weather * 0.6).ease(0.1, 1.2) * -1.5 + 0.35;
        land.tone =
            (weather * 0.45 + inland * 0.2).mix(stripped + weather * 0.15, zero.splat(self.arid));
        if let Some(belts) = &self.belts {
            let lines = land.sloped(&belts.lines, warped).scale(SPREAD, SPREAD * self.per_metre);
            belts.fold(land, lines, inland);
        }
        self.weather(land, weather, inland);
        if self.survey == Some(Survey::Moon) {
            survey::moon(land, self.relief);
        }
    }

    /// The height where there is a sea, and its rate of change: abyss, shelf, coastal plain, plateau.
    #[inline(always)]
    fn flooded<L: Singles>(&self, inland: L) -> (L, L) {
        let shelf = inland / (inland.abs() * 0.3 + 1.0) * 0.06;
        let height = shelf + inland.ease(0.5, 1.9) * 0.07 - inland.ease(-0.15, -0.7) * 0.35;
        (height * self.relief, (inland.ease(0.4, 0.9) * 0.04 + 0.06) * self.relief)
    }

    /// The height on a dry world, and its rate of change: lowlands, an escarpment, highlands.
    #[inline(always)]
    fn dry<L: Singles>(&self, inland: L) -> (L, L) {
        let height = inland * 0.6 + inland.ease(-0.45, 0.05) * 0.8 - 0.5;
        let scarp = (inland + 0.2).abs().ease(0.25, 0.0);
        (height * self.swell, (scarp * 2.4 + 0.6) * self.swell)
    }

    /// Rain falls at the equator and in the middle latitudes, and less of it far from the sea.
    #[inline(always)]
    fn weather<L: Singles>(&self, land: &mut Land<L>, weather: L, inland: L) {
        let sine = land.up.y + weather * ((land.up.y * land.up.y).complement() * 0.05 + 0.004);
        let bands = wave(sine * 1.2) * 0.2 + 0.72;
        land.wet = (bands + weather * 0.2 - inland.at_least(0.0) * 0.17).saturate() * self.rain;
        land.cold = sine * sine * self.caps;
    }
}

impl Belts {
    #[inline(always)]
    fn fold<L: Singles>(&self, land: &mut Land<L>, lines: Sloped<L>, inland: L) {
        let stretch = (land.value(&self.stretches, land.points) * SPREAD).ease(-0.45, 0.6);
        let per_width = (land.district * -0.7 + 3.8).at_least(1.8);
        let knots = land.grain.band(4);
        let across = lines.value * per_width + land.grain.band(3) * 1.1;
        let bell = land.zero.splat(1.0) / (across * across + 1.0);
        // Ranges run side by side along the belt, with valleys between.
        let ranges = wave(across * 1.3) * 0.22 + 0.78;
        let belt = bell * bell * stretch * (knots * 1.3 + 0.9).at_least(0.2).up_to(1.25);
        let rate = (across * bell * ranges * -4.0 + wave(across * 1.3 + 0.25) * 1.8) * per_width;
        let height = (inland.ease(-0.6, 0.3) * 0.25 + 0.75) * belt * self.height;
        land.height = land.height + height * ranges;
        land.gradient = land.gradient + lines.gradient * (height * rate);
        let core = belt * (belt * -0.35 + 1.25) * (ranges * 0.5 + 0.5);
        land.resurface(0, land.zero.splat(1.0), core * self.strength);
    }
}
