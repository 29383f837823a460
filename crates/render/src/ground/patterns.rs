//! The repeating patterns of fine relief that `patterns.wgsl` reads.

use core::f32::consts::TAU;

use farpoint_procedural::{Rng, Seed};

use crate::Gpu;
use crate::pipeline::texture;

const SIDE: usize = 512;
/// What a texel's 1 stands for: a slope, and a height in texels.
const SLOPE: f32 = 1.5;
const HEIGHT: f32 = 8.0;

/// In the order of the shader's layers.
const LAYERS: [fn(&mut Pattern); 6] = [grit, pocks, craters, lumps, pebbles, waves];

fn grit(pattern: &mut Pattern) {
    pattern.roughen(&[2, 4, 8, 16], 0.13, 0.3);
}

fn pocks(pattern: &mut Pattern) {
    pattern.roughen(&[2, 4, 8], 0.09, 0.25);
    pattern.dig(5000, [1.3, 6.0]);
}

fn craters(pattern: &mut Pattern) {
    pattern.roughen(&[4, 8, 16, 32], 0.035, 0.08);
    pattern.dig(900, [2.5, 24.0]);
}

fn lumps(pattern: &mut Pattern) {
    pattern.roughen(&[4, 8, 16, 32, 64], 0.06, 0.3);
}

fn pebbles(pattern: &mut Pattern) {
    pattern.roughen(&[2, 4], 0.05, 0.05);
    pattern.strew(1500, [0.9, 6.0]);
}

fn waves(pattern: &mut Pattern) {
    pattern.stir(40, 0.5);
}

/// Heights in texels and tones from -1 to 1, on a torus.
struct Pattern {
    heights: Vec<f32>,
    tones: Vec<f32>,
    rng: Rng,
}

impl Pattern {
    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.rng.unit() as f32
    }

    /// Adds value noise with cells of each width, to heights by a slope and to tones.
    fn roughen(&mut self, widths: &[usize], slope: f32, tone: f32) {
        for &width in widths {
            let cells = SIDE / width;
            let lattice: Vec<_> =
                (0..cells * cells).map(|_| [0; 2].map(|_| self.between(-1.0, 1.0))).collect();
            // Each octave is shifted, so that their lattices do not line up.
            let shift = self.rng.below(SIDE as u32) as usize;
            let steps: Vec<_> = (shift..shift + SIDE)
                .map(|at| {
                    let share = (at % width) as f32 / width as f32;
                    (
                        at / width % cells,
                        (at / width + 1) % cells,
                        share * share * (3.0 - 2.0 * share),
                    )
                })
                .collect();
            for (y, &(top, bottom, down)) in steps.iter().enumerate() {
                let blend =
                    |a: [f32; 2], b: [f32; 2], by| [0, 1].map(|k| a[k] + (b[k] - a[k]) * by);
                let row: Vec<_> = (0..cells)
                    .map(|x| blend(lattice[top * cells + x], lattice[bottom * cells + x], down))
                    .collect();
                for (x, &(left, right, across)) in steps.iter().enumerate() {
                    let [height, shade] = blend(row[left], row[right], across);
                    self.heights[y * SIDE + x] += height * slope * width as f32;
                    self.tones[y * SIDE + x] += shade * tone;
                }
            }
        }
    }

    /// Calls `stamp` on the height and tone of each texel near a random place, with the way to it in radii.
    fn stamp(&mut self, radius: f32, stamp: impl Fn([f32; 2], &mut f32, &mut f32)) {
        let centre = [0; 2].map(|_| self.between(SIDE as f32, 2.0 * SIDE as f32));
        let span =
            |middle: f32| (middle - 2.0 * radius) as usize..=(middle + 2.0 * radius) as usize;
        for y in span(centre[1]) {
            for x in span(centre[0]) {
                let way = [(x as f32 - centre[0]) / radius, (y as f32 - centre[1]) / radius];
                let at = y % SIDE * SIDE + x % SIDE;
                stamp(way, &mut self.heights[at], &mut self.tones[at]);
            }
        }
    }

    /// A radius between two, with as much area in each octave of size.
    fn radius(&mut self, [least, most]: [f32; 2]) -> f32 {
        self.between(most.powi(-2), least.powi(-2)).sqrt().recip()
    }

    /// Most craters are old and shallow.
    fn dig(&mut self, count: u32, radii: [f32; 2]) {
        for _ in 0..count {
            let (radius, youth) = (self.radius(radii), self.between(0.0, 1.0).powi(3));
            let depth = radius * (0.1 + 0.26 * youth);
            self.stamp(radius, |[x, y], height, tone| {
                let square = x * x + y * y;
                let bowl = (1.0 - square / 1.2).max(0.0).powi(2);
                let rim = (1.0 - square / 4.0).max(0.0).powi(3);
                *height += depth * (0.5 * rim - 1.3 * bowl);
                *tone += 0.3 * youth * rim;
            });
        }
    }

    /// Stones with five flat sides.
    fn strew(&mut self, count: u32, radii: [f32; 2]) {
        for _ in 0..count {
            let (radius, shade) = (self.radius(radii), self.between(-0.4, 0.7));
            let (top, turn) = (self.between(0.4, 0.9), self.between(0.0, TAU));
            let sides = [0.0, 1.0, 2.0, 3.0, 4.0].map(|side| {
                let (sin, cos) = (turn + (side + self.between(-0.3, 0.3)) * TAU / 5.0).sin_cos();
                [cos, sin].map(|part| part / self.between(0.7, 1.3))
            });
            self.stamp(radius, |[x, y], height, tone| {
                let out = sides.iter().fold(0.0, |out, [a, b]| f32::max(out, a * x + b * y));
                let inside = (1.0 - out * out).max(0.0);
                *height += radius * top * inside.sqrt().min(2.0 * inside);
                *tone += shade * (3.0 * inside).min(1.0);
            });
        }
    }

    /// Trains of waves that run roughly along x, with this root mean square slope in all.
    fn stir(&mut self, trains: u32, slope: f32) {
        for _ in 0..trains {
            let (count, heading) = (self.between(2.0, 5.3).exp2(), self.between(-1.1, 1.1));
            let [along, across] = [heading.cos(), heading.sin()].map(|part| (part * count).round());
            let [along, across] = [along, across].map(|count| count * TAU / SIDE as f32);
            let height = slope * (2.0 / trains as f32).sqrt() / along.hypot(across);
            let phase = self.between(0.0, TAU);
            let columns: Vec<_> = (0..SIDE).map(|x| (along * x as f32 + phase).sin_cos()).collect();
            for (y, row) in self.heights.chunks_exact_mut(SIDE).enumerate() {
                let (sin, cos) = (across * y as f32).sin_cos();
                for (texel, column) in row.iter_mut().zip(&columns) {
                    *texel += height * (column.0 * cos + column.1 * sin);
                }
            }
        }
    }

    /// Two slopes, the height and the tone, each from -1 to 1.
    fn texels(&self) -> Vec<[f32; 4]> {
        let height = |x: usize, y: usize| self.heights[y % SIDE * SIDE + x % SIDE];
        let mean_tone = self.tones.iter().sum::<f32>() / self.tones.len() as f32;
        let texel = |at: usize| {
            let (x, y) = (at % SIDE + SIDE, at / SIDE + SIDE);
            [
                (height(x + 1, y) - height(x - 1, y)) * (0.5 / SLOPE),
                (height(x, y + 1) - height(x, y - 1)) * (0.5 / SLOPE),
                self.heights[at] / HEIGHT,
                self.tones[at] - mean_tone,
            ]
        };
        (0..SIDE * SIDE).map(texel).collect()
    }
}

/// Every pattern, with its mips.
pub(super) fn bake(gpu: &Gpu) -> wgpu::TextureView {
    let (size, mips) = ([SIDE as u32, SIDE as u32, LAYERS.len() as u32], SIDE.ilog2() + 1);
    let format = wgpu::TextureFormat::Rgba8Snorm;
    let patterns = texture(gpu, size, mips, format, wgpu::TextureUsages::COPY_DST);
    for (layer, make) in (0..).zip(LAYERS) {
        let (flat, rng) = (vec![0.0; SIDE * SIDE], Seed::new("patterns").index(layer).rng());
        let mut pattern = Pattern { heights: flat.clone(), tones: flat, rng };
        make(&mut pattern);
        let mut texels = pattern.texels();
        for mip_level in 0..mips {
            let side = SIDE as u32 >> mip_level;
            let byte = |part: &f32| (part.clamp(-1.0, 1.0) * 127.0 + 128.5) as u8 ^ 0x80;
            let origin = wgpu::Origin3d { x: 0, y: 0, z: layer as u32 };
            gpu.queue.write_texture(
                wgpu::TexelCopyTextureInfo { origin, mip_level, ..patterns.as_image_copy() },
                &texels.as_flattened().iter().map(byte).collect::<Vec<_>>(),
                wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * side), ..Default::default() },
                wgpu::Extent3d { width: side, height: side, depth_or_array_layers: 1 },
            );
            texels = halved(&texels, side as usize);
        }
    }
    patterns.create_view(&Default::default())
}

fn halved(texels: &[[f32; 4]], side: usize) -> Vec<[f32; 4]> {
    let mean = |at: usize| {
        let [a, b, c, d] = [at, at + 1, at + side, at + side + 1].map(|at| texels[at]);
        [0, 1, 2, 3].map(|part| 0.25 * (a[part] + b[part] + c[part] + d[part]))
    };
    (0..side / 2).flat_map(|y| (0..side / 2).map(move |x| 2 * (y * side + x))).map(mean).collect()
}
