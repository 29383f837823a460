//! The height function: one kernel, for one point or for a register of them.
//!
//! It takes a point in 32-bit fixed point and uses only `i32` and `f32`, so the `.wgsl` file beside
//! each stage follows it line by line. Change the two together. A stage may be skipped only when it
//! would change no lane.

mod continents;
mod cracks;
mod craters;
mod dunes;
mod grain;
mod grammar;
mod hills;
mod land;
mod mantle;
mod program;
mod rays;
#[cfg(test)]
mod rounding;
mod survey;
mod valleys;
mod volcanoes;

use farpoint_math::lanes::{Simd, SingleKernel, Singles};
use farpoint_procedural::noise::{Point, Points};

use self::continents::Continents;
use self::cracks::{Canyons, Ridges};
use self::craters::Bombardment;
use self::dunes::Dunes;
use self::grain::{Bank, Grain};
pub(crate) use self::grammar::{Grammar, ramp};
use self::hills::Hills;
use self::land::{Land, soft_limit};
use self::mantle::Mantle;
use self::program::{Program, words};
use self::volcanoes::{Maria, Volcanoes};
use crate::{Cover, Figure};

/// The stages in WGSL, less the noise that they call.
pub(crate) const WGSL: &str = concat!(
    include_str!("mod.wgsl"),
    include_str!("land.wgsl"),
    include_str!("grain.wgsl"),
    include_str!("continents.wgsl"),
    include_str!("survey.wgsl"),
    include_str!("cracks.wgsl"),
    include_str!("volcanoes.wgsl"),
    include_str!("craters.wgsl"),
    include_str!("rays.wgsl"),
    include_str!("hills.wgsl"),
    include_str!("valleys.wgsl"),
    include_str!("dunes.wgsl"),
    include_str!("mantle.wgsl"),
);

/// The stages of one body's history.
pub(crate) struct Geology {
    squash: [f32; 3],
    /// No height is further from zero, m.
    limit: f32,
    bank: Bank,
    continents: Continents,
    canyons: Canyons,
    volcanoes: Volcanoes,
    craters: Bombardment,
    maria: Option<Maria>,
    dunes: Option<Dunes>,
    hills: Hills,
    ridges: Ridges,
    mantle: Mantle,
}

impl Geology {
    pub fn new(figure: &Figure, grammar: &Grammar, limit: f64) -> Self {
        let [a, b, c] = figure.semi_axes();
        let hills = Hills::new(grammar);
        Self {
            bank: Bank::new(grammar, hills.steering()),
            squash: [a, c, b].map(|axis| (a * a / (axis * axis)) as f32),
            limit: limit as f32,
            continents: Continents::new(grammar),
            canyons: Canyons::new(grammar),
            volcanoes: Volcanoes::new(grammar),
            craters: Bombardment::new(grammar),
            maria: Maria::new(grammar),
            dunes: Dunes::new(grammar),
            hills,
            ridges: Ridges::new(grammar),
            mantle: Mantle::new(grammar),
        }
    }

    /// The words of the `Program` in [`WGSL`].
    pub fn program(&self) -> Vec<u32> {
        let (mut program, [x, y, z]) = (Program::default(), self.squash);
        program.put(words![x, y, z, self.limit]);
        self.bank.write(&mut program);
        self.continents.write(&mut program);
        self.canyons.write(&mut program);
        self.volcanoes.write(&mut program);
        self.craters.write(&mut program);
        Maria::write(self.maria.as_ref(), &mut program);
        Dunes::write(self.dunes.as_ref(), &mut program);
        self.hills.write(&mut program);
        self.ridges.write(&mut program);
        self.mantle.write(&mut program);
        program.finish()
    }

    /// The height of the solid ground at each point and, unless `covers` is empty, what lies on it.
    pub fn sample(&self, simd: Simd, points: &[Point], heights: &mut [f32], covers: &mut [Cover]) {
        // Without lanes nothing is sifted, so that path is the plain definition.
        let (mut near, alone) = ([u64::MAX; 3], simd == Simd::Auto && points.len() == 1);
        if simd == Simd::Auto {
            let ((centre, distance), craters) = (Point::around(points), &self.craters);
            near = [&craters.basins, &craters.early, &craters.late]
                .map(|era| era.sieve.near(centre, distance));
        }
        let sample = Sample { geology: self, alone, near, points, heights, covers };
        if alone { Simd::Off } else { simd }.run_singles(sample);
    }

    #[inline(always)]
    fn shape<L: Singles>(&self, land: &mut Land<L>, near: [u64; 3], with_cover: bool) {
        self.continents.raise(land);
        self.canyons.open(land);
        self.volcanoes.erupt(land);

        // One loop, so that the craters' code is inlined once.
        let mut floor = land.zero;
        let Bombardment { basins, early, late, rays } = &self.craters;
        for (era, craters) in [basins, early, late].into_iter().enumerate() {
            craters.strike(land, near[era]);
            if era == 0 {
                floor = land.height;
                self.hills.raise(land);
            } else if let (1, Some(maria)) = (era, &self.maria) {
                maria.flood(land, floor);
            }
        }

        if let Some(dunes) = &self.dunes {
            dunes.gather(land);
        }
        self.hills.roughen(land);
        if let Some(dunes) = &self.dunes {
            dunes.heap(land);
        }
        self.ridges.heave(land);
        rays.strike(land, with_cover);
        // Adding zero gives a zero height one sign, whichever stages were skipped.
        land.height = soft_limit(land.height, self.limit) + 0.0;
    }
}

struct Sample<'a> {
    geology: &'a Geology,
    alone: bool,
    /// For each era, the layers of craters that come near the points.
    near: [u64; 3],
    points: &'a [Point],
    heights: &'a mut [f32],
    covers: &'a mut [Cover],
}

impl SingleKernel for Sample<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Singles>(self, zero: L) {
        let Self { geology, alone, near, points, heights, covers } = self;
        let (mut covers, mut grain) = (covers.chunks_mut(L::WIDTH), Grain::new(zero));
        for (points, heights) in points.chunks(L::WIDTH).zip(heights.chunks_mut(L::WIDTH)) {
            let covers = covers.next();
            let points = Points::load(zero, points);
            match L::WIDTH == 1 && alone {
                true => geology.bank.read_one(zero, points.first(), &mut grain),
                false => geology.bank.read(points, &mut grain),
            }
            let mut land = Land::new(zero, alone, points, &grain, geology.squash);
            geology.shape(&mut land, near, covers.is_some());
            land.height.store_up_to(heights);
            if let Some(covers) = covers {
                geology.mantle.lay(&land, covers);
            }
        }
    }
}
