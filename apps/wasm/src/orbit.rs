//! Two-body propagation with no world.

use farpoint::orbit::{Simd, propagate_batch};
use farpoint::{State, vec3};
use wasm_bindgen::prelude::*;

use crate::Fault;

/// Moves each six numbers, a position and a velocity, on by `dt` seconds.
#[wasm_bindgen]
pub fn propagate(mu: f64, states: &mut [f64], dt: f64) -> Result<(), Fault> {
    let (rows, []) = states.as_chunks_mut::<6>() else {
        return Err(Fault::new("each state is six numbers: a position and a velocity"));
    };
    let state = |&[x, y, z, u, v, w]: &[f64; 6]| State::new(vec3(x, y, z), vec3(u, v, w));
    let mut moved: Vec<_> = rows.iter().map(state).collect();
    for (index, state) in moved.iter().enumerate() {
        farpoint::orbit::check_propagation(mu, *state, dt)
            .map_err(|error| Fault::new(format!("state {index}: {error}")))?;
    }
    let (mu, dt) = (vec![mu; rows.len()], vec![dt; rows.len()]);
    propagate_batch(Simd::Auto, &mu, &mut moved, &dt).map_err(Fault::new)?;
    for (row, State { position, velocity }) in rows.iter_mut().zip(moved) {
        row.copy_from_slice([position.to_array(), velocity.to_array()].as_flattened());
    }
    Ok(())
}
