//! Seas of sand, where there is wind and no rain.

use farpoint_math::lanes::{Mask, Singles, Vec3Singles};
use farpoint_math::portable::min;
use farpoint_procedural::noise::Simplex;

use super::grammar::{Grammar, ramp};
use super::land::Land;
use super::program::{Program, words};

pub(super) struct Dunes {
    /// Each size's layer, its height in metres, and the axis that its wind circles.
    sizes: Vec<(Simplex, f32, [f32; 3])>,
    /// Sand gathers where [`Land::upland`] is below this.
    upland: f32,
}

impl Dunes {
    /// The wavelength and the height of ridges, of the dunes on their backs, and of ripples, m.
    const SIZES: [(f64, f64); 3] = [(1700.0, 100.0), (150.0, 14.0), (3.0, 0.06)];

    pub fn new(grammar: &Grammar) -> Option<Self> {
        let seed = grammar.seed.child("dunes");
        let size = |(index, &(wavelength, height)): (u64, &(f64, f64))| {
            let seed = seed.index(index);
            let axis =
                (seed.child("wind").rng().direction() * 0.45 + farpoint_math::Vec3::UP).normalize();

            let layer = Simplex::new(seed, grammar.frequency(1.2 * wavelength));
            let height = height * min(1.0, grammar.relief / 2000.0);
            (layer, height as f32, axis.to_array().map(|part| part as f32))
        };
        (grammar.air > 0.2 && grammar.round > 0.0).then(|| Self {
            sizes: (0..).zip(&Self::SIZES).map(size).collect(),
            upland: (0.7 - 1.0 * grammar.arid + 0.9 * grammar.arid * ramp(grammar.air, 0.5, 1.0))
                as f32,
        })
    }

    pub fn write(dunes: Option<&Self>, program: &mut Program) {
        program.put(words![dunes.map_or(0.0, |dunes| dunes.upland)]);
        let sizes = dunes.into_iter().flat_map(|dunes| &dunes.sizes);
        program.list(Self::SIZES.len(), sizes, |program, &(ref layer, height, [x, y, z])| {
            words![program.simplex(layer), height, x, y, z]
        });
    }

    #[inline(always)]
    pub fn gather<L: Singles>(&self, land: &mut Land<L>) {
        let basin = land.upland.ease(self.upland, self.upland - 1.0);
        let calm = land.rugged[0].ease(0.2, 0.07) * land.wet.ease(0.16, 0.04);
        land.sand = basin * calm * land.cold.ease(0.95, 0.75);
    }

    #[inline(always)]
    pub fn heap<L: Singles>(&self, land: &mut Land<L>) {
        if !land.zero.less(land.sand).any() {
            return;
        }
        let (mut heaped, mut room) = (land.zero, land.zero.splat(1.0));
        for (layer, height, axis) in &self.sizes {
            let wind = Vec3Singles::splat(land.zero, *axis).cross(land.up);
            let wind = wind * (room.splat(1.2) / (wind.length_squared() + 0.01).sqrt());
            let (cosine, sine) = layer.cell(land.points).stripes(wind);
            // A sharp crest, with a long back and a short face.
            let rise = cosine / (cosine.abs() + (sine * sine + 0.002).sqrt() + 0.1) * 0.55 + 0.5;
            let dune = rise * (rise * 0.6 + 0.4) + sine * 0.1;
            heaped = heaped + dune * room * *height;
            room = dune.saturate() * 0.7 + 0.45;
        }
        land.height = land.height + heaped * land.sand;
        // A thin sea of sand leaves the ground bare between its dunes.
        land.sand = (land.sand * (land.mottle * 0.2 + heaped * 0.012 + 0.8)).ease(0.0, 0.9);
    }
}
