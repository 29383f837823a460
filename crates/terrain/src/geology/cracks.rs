//! Long fractures: canyons in dry rock, and double ridges in a crust of ice.

use farpoint_math::lanes::{Mask, Singles, Vec3Singles};
use farpoint_math::portable::{max, min};
use farpoint_procedural::Seed;
use farpoint_procedural::noise::Simplex;

use super::grain;
use super::grammar::{Grammar, ramp, sizes};
use super::land::{Land, wave};
use super::program::{Program, words};

/// The lines where a stretched noise is zero, each fading in and out along its length.
struct Lines {
    noise: Simplex,
    /// The grain that fades them.
    presence: usize,
    /// Lines show where the presence is above this.
    threshold: f32,
    /// Turns the grain over, so that sizes which share it need not fade together.
    sign: f32,
}

impl Lines {
    fn new(grammar: &Grammar, seed: Seed, cell: f64, threshold: f64) -> Self {
        Self {
            noise: Simplex::stretched(seed, grammar.frequency(cell), 7.0),
            presence: grain::octave(grammar, 3.5 * cell),
            threshold: threshold as f32,
            sign: if seed.child("sign").rng().chance(0.5) { 1.0 } else { -1.0 },
        }
    }

    /// The words of a record that has these lines, and then three more fields.
    fn record(&self, program: &mut Program, [a, b, c]: [u32; 3]) -> [u32; 7] {
        let [noise, presence, threshold, sign] =
            words![program.simplex(&self.noise), self.presence, self.threshold, self.sign];
        [noise, presence, threshold, sign, a, b, c]
    }

    /// The signed distance to the nearest line in cells, the way in which it grows, and the line's
    /// share of its full size. Beyond `reach` in every lane, there is no line.
    #[inline(never)]
    fn nearest<L: Singles>(&self, land: &Land<L>, reach: f32) -> Option<(L, Vec3Singles<L>, L)> {
        land.zero.apart(
            #[inline(always)]
            || self.find(land, reach),
        )
    }

    #[inline(always)]
    fn find<L: Singles>(&self, land: &Land<L>, reach: f32) -> Option<(L, Vec3Singles<L>, L)> {
        let presence = land.grain.values[self.presence] * self.sign;
        if !land.zero.splat(self.threshold).less(presence).any() {
            return None;
        }
        let noise = self.noise.cell(land.points).sloped();
        let rise = noise.gradient.flatten(land.up);
        let squared = rise.length_squared();
        let per_rate = land.zero.splat(1.0) / (squared + 0.03).sqrt();
        let distance = noise.value * per_rate;
        if !distance.abs().less(land.zero.splat(reach)).any() {
            return None;
        }
        // Where the noise is level its lines curl up, so they are left out.
        let share = presence.ease(self.threshold, self.threshold + 0.25) * squared.ease(0.01, 0.25);
        Some((distance, rise * per_rate, share * distance.abs().ease(reach, 0.7 * reach)))
    }
}

/// Rifts with flat floors and ragged walls.
#[derive(Default)]
pub(super) struct Canyons {
    sizes: Vec<Canyon>,
    /// The middle of the one province that they split.
    province: [f32; 3],
}

struct Canyon {
    lines: Lines,
    /// The grain that makes the walls ragged.
    walls: usize,
    /// m.
    depth: f32,
    /// The depth over the half-width.
    slope: f32,
}

impl Canyons {
    /// From the middle of the floor to the brink, in cells.
    const HALF_WIDTH: f32 = 0.075;

    pub fn new(grammar: &Grammar) -> Self {
        let strength = ramp(grammar.activity, 0.08, 0.25) * grammar.round;
        if strength * max(grammar.arid, grammar.icy) < 0.2 || grammar.seas > 0.0 {
            return Self::default();
        }
        let canyon = |(seed, cell): (Seed, f64)| {
            let half_width = cell * f64::from(Self::HALF_WIDTH);
            let depth = strength * min(0.4 * grammar.relief, 0.13 * half_width);
            Canyon {
                lines: Lines::new(grammar, seed, cell, 0.18 - 1.5 * cell / grammar.size),
                walls: grain::octave(grammar, cell / 7.0),
                depth: depth as f32,
                slope: (depth / half_width) as f32,
            }
        };
        let seed = grammar.seed.child("canyons");
        Self {
            sizes: sizes(seed, grammar.size / 3.0, grammar.size / 50.0, 3.3).map(canyon).collect(),
            province: seed.child("province").rng().direction().to_array().map(|part| part as f32),
        }
    }

    pub fn write(&self, program: &mut Program) {
        program.put(self.province.map(f32::to_bits));
        program.list(4, &self.sizes, |program, &Canyon { ref lines, walls, depth, slope }| {
            lines.record(program, words![walls, depth, slope])
        });
    }

    #[inline(always)]
    pub fn open<L: Singles>(&self, land: &mut Land<L>) {
        let province = (land.up.along(self.province) + land.district * 0.08).ease(0.45, 0.85);
        if !land.zero.less(province).any() {
            return;
        }
        for canyon in &self.sizes {
            let Some((distance, way, share)) = canyon.lines.nearest(land, 0.16) else { continue };
            let share = share * province;
            let ragged = land.grain.band(canyon.walls) * 0.7;
            let out = distance.abs() / Self::HALF_WIDTH + ragged + share.complement() * 0.6;
            let inside = out.ease(1.0, 0.35);
            land.height = land.height - inside * share * canyon.depth;
            let wall = inside * inside.complement() * share * 4.0;
            let side = (distance * 50.0).up_to(1.0).at_least(-1.0);
            let tilt = &mut land.tilts[canyon.walls + 2];
            *tilt = *tilt + way * (wall * side * (2.3 * canyon.slope));
            land.resurface(canyon.walls + 3, out.splat(0.25 + 3.0 * canyon.slope), wall);
            land.renew(canyon.walls + 5, inside * share * 0.8);
            land.tone = land.tone - inside * share * 0.5;
        }
    }
}

/// Double ridges, smallest first, since the larger ones are younger and lie over them.
pub(super) struct Ridges(Vec<Ridge>);

struct Ridge {
    lines: Lines,
    /// From the trough to the outer foot, in cells.
    half_width: f32,
    /// m.
    height: f32,
    /// How darkly what wells up stains the ice.
    stain: f32,
}

impl Ridges {
    pub fn new(grammar: &Grammar) -> Self {
        let strength = ramp(grammar.activity, 0.15, 0.7) * ramp(grammar.icy, 0.3, 0.8);
        if strength * grammar.round * (1.0 - grammar.air) < 0.05 {
            return Self(Vec::new());
        }
        let ridge = |(seed, cell): (Seed, f64)| {
            // The small ones crowd together, and cover the plains.
            let large = ramp(cell / grammar.size, 0.0, 0.1).sqrt();
            let half_width = 0.12 - 0.075 * large;
            let height = 1.0 / (1.0 / (0.13 * half_width * cell) + 1.0 / (0.2 * grammar.relief));
            Ridge {
                lines: Lines::new(grammar, seed, cell, 0.05 - 0.3 * strength),
                half_width: half_width as f32,
                height: height as f32,
                stain: (0.05 + 0.8 * large) as f32,
            }
        };
        let seed = grammar.seed.child("ridges");
        let all = sizes(seed, grammar.size / 3.0, 120.0 * grammar.finest, 1.6);
        let mut ridges: Vec<_> = all.map(ridge).collect();
        ridges.reverse();
        Self(ridges)
    }

    pub fn write(&self, program: &mut Program) {
        program.list(24, &self.0, |program, &Ridge { ref lines, half_width, height, stain }| {
            lines.record(program, words![half_width, height, stain])
        });
    }

    #[inline(always)]
    pub fn heave<L: Singles>(&self, land: &mut Land<L>) {
        let (mut height, mut stain) = (land.zero, land.zero);
        for ridge in &self.0 {
            let Some((distance, _, share)) = ridge.lines.nearest(land, 1.8 * ridge.half_width)
            else {
                continue;
            };
            let out = (distance.abs() / ridge.half_width).up_to(2.4);
            let body = out.ease(1.0, 0.25) * share;
            let crests = wave(out * 1.5) * -0.33 + 0.67;
            height = height * (body * -0.7 + 1.0) + body * crests * ridge.height;
            let flanks =
                (out + land.mottle * 0.15).ease(1.5, 0.3) * (out.ease(0.0, 0.25) * 0.5 + 0.5);
            stain = stain.mix(out.splat(1.0), flanks * share * ridge.stain);
        }
        land.height = land.height + height;
        land.lava = land.lava.greater_of(stain);
    }
}
