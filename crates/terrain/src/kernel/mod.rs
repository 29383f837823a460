//! Heightfields from a compute shader, for a host with a GPU. Nothing here calls a graphics API.
//!
//! Bind a terrain's [`program`] and a buffer of [`Slot`]s to the [`shader`], and run one invocation
//! for each slot. [`write_points`] fills the slots beforehand, and [`read_heightfield`] reads them
//! afterward. The words mean something only to the same version of this crate.
//!
//! What needs `f64` stays on the CPU: the figure, the edits and the sea. The result is for drawing.
//! It differs from [`Ground::heightfield`] by the GPU's rounding, within [`height_error`].

mod points;

use farpoint_math::lanes::Simd;
use farpoint_procedural::noise;

use self::points::Points;
use crate::ground::Column;
use crate::{Cover, Ground, Heightfield, Region, Terrain, geology};

/// One sample: a point before the shader has run, and its height and cover after.
pub type Slot = [u32; 3];

/// The slots of one heightfield.
pub const SLOTS: usize = Heightfield::STRIDE * Heightfield::STRIDE;

/// The invocations in one of the shader's workgroups.
pub const WORKGROUP: u32 = 64;

/// One WGSL shader for every terrain, within WebGPU's default limits. Its entry point is `main`.
/// Group 0 has two storage buffers: the program, read only, and then the slots.
pub fn shader() -> String {
    [noise::WGSL, geology::WGSL].join("\n")
}

/// All that the shader needs to know of a terrain: about 50 KB, or 4 MB with Earth's maps.
pub fn program(terrain: &Terrain) -> Vec<u32> {
    terrain.geology().program()
}

/// Puts a region's points in the slots. They are the points that [`Ground::heightfield`] reads, so
/// regions agree on those that they share.
pub fn write_points(terrain: &Terrain, region: Region, slots: &mut [Slot; SLOTS]) {
    Simd::Auto.run(Points { terrain, region, slots });
}

/// The heightfield in slots that the shader has run on, with the ground's edits and its sea. It is
/// `None` if a height is beyond the relief or NaN, which only a faulty driver gives.
pub fn read_heightfield(
    ground: Ground<'_>,
    region: Region,
    slots: &[Slot; SLOTS],
) -> Option<Heightfield> {
    let highest = ground.terrain.highest() as f32;
    if !slots.iter().all(|slot| f32::from_bits(slot[0]).abs() <= highest) {
        return None;
    }
    let is_edited = !ground.edits.as_slice().is_empty();
    let (mut heights, mut covers) = (Vec::with_capacity(SLOTS), Vec::with_capacity(SLOTS));
    for (j, row) in Heightfield::RANGE.zip(slots.chunks(Heightfield::STRIDE)) {
        for (i, &[height, low, high]) in (-Heightfield::BORDER..).zip(row) {
            // Adding zero gives a zero height one sign.
            let natural = f64::from(f32::from_bits(height) + 0.0);
            let mut cover =
                Cover::from_bytes((u64::from(high) << 32 | u64::from(low)).to_le_bytes());
            let height = if is_edited {
                let direction = region.grid_direction(Heightfield::CELLS, i, j);
                let datum = ground.terrain.datum_radius(direction);
                let column = Column { datum, natural, solid: natural, height: natural };
                let edits = ground.edits.near(direction, 0.0);
                ground.edited(direction, &edits, column, Some(&mut cover)).height
            } else {
                ground.flooded(natural, Some(&mut cover))
            };
            heights.push(height as f32);
            covers.push(u64::from_le_bytes(cover.to_bytes()));
        }
    }
    Some(Heightfield::new(region, heights, covers))
}

/// How far a height from the shader may be from the canonical one, m. It is measured, not proven.
pub fn height_error(terrain: &Terrain) -> f64 {
    const OF_RELIEF: f64 = 2e-5;
    OF_RELIEF * terrain.highest()
}
