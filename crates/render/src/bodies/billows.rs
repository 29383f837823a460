//! A block of noise that repeats, for the detail of clouds.

use farpoint_procedural::{Rng, Seed};

pub(super) const SIDE: usize = 64;
/// The cells along a side, and the weight, of each octave.
const OCTAVES: [(usize, f32); 3] = [(5, 1.0), (11, 0.7), (21, 0.5)];

/// Smooth noise and billowing noise, each with a mean of 0 and a deviation of a half.
pub(super) fn billows() -> Vec<[f32; 2]> {
    let mut rng = Seed::new("billows").rng();
    let mut texels = vec![[0.0; 2]; SIDE * SIDE * SIDE];
    for (cells, weight) in OCTAVES {
        for (texel, value) in texels.iter_mut().zip(gradient_noise(cells, &mut rng)) {
            texel[0] += weight * value;
            texel[1] += weight * (0.55 * value + value.abs());
        }
    }
    for part in 0..2 {
        let count = texels.len() as f32;
        let mean = texels.iter().map(|texel| texel[part]).sum::<f32>() / count;
        let squares = texels.iter().map(|texel| (texel[part] - mean) * (texel[part] - mean));
        let scale = 0.5 / (squares.sum::<f32>() / count).sqrt();
        texels.iter_mut().for_each(|texel| texel[part] = (texel[part] - mean) * scale);
    }
    texels
}

/// Perlin's noise on a lattice that wraps.
fn gradient_noise(cells: usize, rng: &mut Rng) -> Vec<f32> {
    let slope = |_| rng.direction().to_array().map(|part| part as f32);
    let slopes: Vec<_> = (0..cells * cells * cells).map(slope).collect();
    // Along any axis: a texel's two lattice planes, each with its distance and weight.
    let planes: [_; SIDE] = core::array::from_fn(|texel| {
        let at = (texel * cells) as f32 / SIDE as f32;
        let (cell, within) = (at as usize, at.fract());
        let ease = within * within * (3.0 - 2.0 * within);
        [(cell, within, 1.0 - ease), ((cell + 1) % cells, within - 1.0, ease)]
    });
    let mut values = vec![0.0; SIDE * SIDE * SIDE];
    for (index, row) in values.chunks_mut(SIDE).enumerate() {
        for (z, dz, along_z) in planes[index / SIDE] {
            for (y, dy, along_y) in planes[index % SIDE] {
                let slopes = &slopes[(z * cells + y) * cells..];
                for (value, [low, high]) in row.iter_mut().zip(&planes) {
                    let pull = |&(x, dx, along_x): &(usize, f32, f32)| {
                        (slopes[x][0] * dx + slopes[x][1] * dy + slopes[x][2] * dz) * along_x
                    };
                    *value += (pull(low) + pull(high)) * along_y * along_z;
                }
            }
        }
    }
    values
}
