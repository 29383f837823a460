//! Everything from massifs down to grit.

use core::ops::Range;

use farpoint_math::lanes::{Singles, Vec3Singles};
use farpoint_math::portable::{max, min, pow};
use farpoint_procedural::noise::Simplex;

use super::grain;
use super::grammar::{Grammar, ramp};
use super::land::Land;
use super::program::{Program, words};
use super::valleys::{Drainage, Valleys};

pub(super) struct Hills {
    /// The grain of the first octave.
    first: usize,
    octaves: Vec<Octave>,
    /// How many of them lie under lava and silt. The rest lie on top.
    coarse: usize,
    silt: Option<Silt>,
}

struct Octave {
    /// m.
    cell: f32,
    /// The slope of its lumps on a plain, and what high mountains add to it.
    slope: (f32, f32),
    valleys: Option<Valleys>,
    /// Its share of the mottle.
    mottle: f32,
}

/// What is worn from the crests fills the valleys. None is deeper than the sum of these, m.
#[derive(Clone, Copy)]
struct Silt {
    /// Then the height over the sea counts too.
    has_sea: bool,
    /// In high mountains.
    from_rugged: f32,
    least: f32,
}

impl Hills {
    pub fn new(grammar: &Grammar) -> Self {
        let Grammar { relief, erosion, finest, .. } = *grammar;
        let massif = min(6.0 * relief, grammar.size / 3.0);
        let first = grain::octave(grammar, max(massif, min(grammar.size / 100.0, 60e3)));
        let (trunk, furrow) = (grain::octave(grammar, massif / 5.0), 12.0 * finest);
        let octave = |(index, cell): (usize, f64)| {
            // No octave may use more than its part of the relief, however wide it is.
            let room = |share: f64, slope: f64| 1.0 / (1.0 / slope + cell / (share * relief));
            let [fine, grit] = [20.0, 1.0].map(|size| 1.0 / (1.0 + cell / (size * finest)));
            let carved =
                if index < trunk { 0.0 } else { erosion * ramp(cell, furrow, 5.0 * furrow) };
            // Slopes are steepest at the size of a main valley, and smaller ones only furrow them.
            let steep = 0.14 + 0.86 * pow(min(1.0, cell / (1.5 * relief)), 0.45);
            // Small impacts keep turning the soil over, which smooths it.
            let lumps = room(0.7, 0.2 - 0.09 * (1.0 - erosion) * ramp(cell, 3000.0, 100.0));
            let lumps = lumps * (1.0 - carved * (1.0 - 0.2 * steep)) * (1.0 - 0.5 * fine * erosion);
            let valleys = || Valleys {
                layer: Simplex::new(
                    grammar.seed.child("valleys").index(index as u64),
                    grammar.frequency(cell),
                ),
                slope: (
                    (room(0.05, 0.03) * carved * steep) as f32,
                    (room(2.2, 0.9) * carved * steep) as f32,
                ),
                trunk: index == trunk,
            };
            Octave {
                cell: cell as f32,
                slope: ((room(0.02, 0.008) + 0.025 * fine + 0.05 * grit) as f32, lumps as f32),
                valleys: (carved > 0.0).then(valleys),
                mottle: (2.2 * pow(cell / massif, 0.13)) as f32,
            }
        };
        let octaves: Vec<_> = grain::cells(grammar).enumerate().skip(first).map(octave).collect();
        let least_coarse = if erosion > 0.0 { furrow } else { 1500.0 };
        let coarse =
            octaves.iter().take_while(|octave| f64::from(octave.cell) > least_coarse).count();
        let (wet, relief) = (f32::from(grammar.seas > 0.0), relief as f32);
        let silt = Silt {
            has_sea: grammar.seas > 0.0,
            from_rugged: (1.0 - wet) * 0.3 * relief,
            least: (0.03 - 0.0285 * wet) * relief,
        };
        Self { first, octaves, coarse, silt: (erosion > 0.0).then_some(silt) }
    }

    pub fn write(&self, program: &mut Program) {
        program.put(words![self.first, self.coarse]);
        program.list(grain::OCTAVES, &self.octaves, |program, octave| {
            let Octave { cell, slope, ref valleys, mottle } = *octave;
            let (layer, flanks, trunk) = valleys.as_ref().map_or_else(Default::default, |own| {
                (program.simplex(&own.layer), own.slope, own.trunk)
            });
            let carved = valleys.is_some();
            words![cell, slope.0, slope.1, mottle, carved, layer, flanks.0, flanks.1, trunk]
        });
        program.list(1, self.silt, |_, silt| words![silt.has_sea, silt.from_rugged, silt.least]);
    }

    /// The grain whose gradients steer valleys. Smaller lumps are too slight to turn them.
    pub fn steering(&self) -> Range<usize> {
        let trunk = self.octaves.iter().position(|octave| octave.valleys.is_some());
        self.first..self.first + trunk.map_or(0, |trunk| trunk + 2)
    }

    /// Adds the coarse octaves, and cuts the valleys.
    #[inline(always)]
    pub fn raise<L: Singles>(&self, land: &mut Land<L>) {
        let (mut height, mut drainage) = (land.zero, Drainage::new(land));
        let level = Vec3Singles::splat(land.zero, [0.0; 3]);
        let mut flank = level;
        for &tilt in &land.tilts[..self.first] {
            flank = flank + tilt;
        }
        for (index, octave) in (self.first..).zip(&self.octaves[..self.coarse]) {
            let rugged = land.rugged[index];
            flank = flank + land.tilts[index];
            if let Some(valleys) = &octave.valleys {
                drainage.add_flank(flank, octave.cell);
                land.gradient = land.gradient + flank;
                flank = level;
                height = height + valleys.cut(land, &mut drainage, rugged, octave.cell, height);
            }
            let slope = rugged * octave.slope.1 + octave.slope.0;
            height = height + land.grain.values[index] * slope * octave.cell;
            drainage.tilt(land.grain.gradients[index] * slope);
            land.mottle = land.mottle + land.grain.values[index] * octave.mottle;
        }
        if let Some(Silt { has_sea, from_rugged, least }) = self.silt {
            let mut room = land.rugged[0] * from_rugged + least;
            if has_sea {
                // Waves plane the coast, so few hollows sink below the sea and few hills rise out of it.
                let (over, under) = (land.height.at_least(0.0), -land.height.up_to(0.0));
                room = room + under + L::select(height.less(land.zero), over * 1.1, over * 8.0);
            } else {
                room = L::select(height.less(land.zero), room, room.splat(1e9));
            }
            let kept = room / (room + height.abs());
            (height, land.gradient) = (height * kept, land.gradient * (kept * kept));
        }
        land.height = land.height + height;
    }

    /// Adds the rest, down to the finest.
    #[inline(always)]
    pub fn roughen<L: Singles>(&self, land: &mut Land<L>) {
        let bare = land.sand * -0.85 + 1.0;
        for (index, octave) in (self.first..).zip(&self.octaves).skip(self.coarse) {
            let slope = (land.rugged[index] * octave.slope.1 + octave.slope.0) * bare;
            land.height = land.height + land.grain.values[index] * slope * octave.cell;
            land.mottle = land.mottle + land.grain.values[index] * octave.mottle;
        }
    }
}
