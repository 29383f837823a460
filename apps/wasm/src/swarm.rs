//! Colliding spheres with no world.

use farpoint::Vec3;
use farpoint::swarm::{Body, Swarm};
use wasm_bindgen::prelude::*;

use crate::{Fault, to_js};

#[wasm_bindgen]
#[derive(Default)]
pub struct RawSwarm(Swarm);

#[wasm_bindgen]
impl RawSwarm {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// `numbers` are its position, velocity, radius, mass and restitution.
    pub fn insert(&mut self, id: u32, numbers: &[f64]) -> Result<(), Fault> {
        let &[x, y, z, u, v, w, radius, mass, restitution] = numbers else {
            return Err(Fault::new("a sphere is nine numbers"));
        };
        let mut body = Body::new(id.into(), Vec3::new(x, y, z), radius);
        (body.velocity, body.mass, body.restitution) = (Vec3::new(u, v, w), mass, restitution);
        self.0.insert(body).map_err(Fault::new)
    }

    pub fn remove(&mut self, id: u32) -> Result<(), Fault> {
        self.0
            .remove(id.into())
            .map(drop)
            .ok_or_else(|| Fault::new(format!("no sphere has the id {id}")))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn step(&mut self, dt: f64) -> Result<JsValue, Fault> {
        Ok(to_js(&self.0.step(dt).map_err(Fault::new)?))
    }

    pub fn ids(&self) -> Vec<u32> {
        self.0.unordered().map(|body| body.id as u32).collect()
    }

    /// From an origin, in the order of the ids.
    pub fn positions(&self, x: f64, y: f64, z: f64) -> Vec<f32> {
        let offsets = self.0.unordered().map(|body| body.position - Vec3::new(x, y, z));
        offsets.flat_map(Vec3::to_array).map(|part| part as f32).collect()
    }
}
