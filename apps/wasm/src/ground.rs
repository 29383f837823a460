//! Terrain meshes for another renderer.

use farpoint::Universe;
use farpoint::tasks::WorkerPort;
use farpoint::universe::heightfields::PooledSource;
use farpoint::view::ground::{Detail, Meshes, PatchMesh};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{Crew, Fault, RawSession, to_js};

#[wasm_bindgen]
pub struct RawGround {
    crew: Crew,
    meshes: Meshes<PooledSource<Box<dyn WorkerPort + Send>>>,
    /// Those of the last update's new patches.
    vertices: Vec<f32>,
}

#[wasm_bindgen]
impl RawGround {
    #[wasm_bindgen(constructor)]
    pub fn new(crew: Crew, cell_pixels: f64, slots: usize) -> Self {
        let mut detail = Detail::default();
        (detail.cell_pixels, detail.slots) = (cell_pixels, slots);
        Self { crew, meshes: Meshes::new(detail), vertices: Vec::new() }
    }

    /// Streams for a session's latest scene. For each patch in view it gives its slot, its body's place
    /// among the scene's, the floats of its vertices if they are new, and its matrix.
    pub fn update(&mut self, session: &RawSession) -> Result<Vec<f64>, Fault> {
        let none = || Fault::new("the session has no scene yet; call `scene` first");
        let (scene, mut rows) = (session.scene.as_ref().ok_or_else(none)?, Vec::new());
        let open = |universe: &Universe| PooledSource::new(universe, self.crew.pool(universe));
        self.vertices.clear();
        self.meshes.update(scene, open, |patch| {
            let before = self.vertices.len();
            if patch.is_new {
                let columns = [&patch.mesh.positions[..], &patch.mesh.normals, patch.albedos];
                columns.iter().for_each(|column| self.vertices.extend(column.as_flattened()));
            }
            rows.extend([patch.slot, patch.body, self.vertices.len() - before].map(|it| it as f64));
            rows.extend(patch.transform.to_matrix().0);
        });
        Ok(rows)
    }

    /// Each new patch's positions, then its normals, then its linear albedos.
    #[wasm_bindgen(js_name = takeVertices)]
    pub fn take_vertices(&mut self) -> Vec<f32> {
        core::mem::take(&mut self.vertices)
    }

    pub fn status(&self) -> JsValue {
        let progress = self.meshes.streamer().progress();
        to_js(&json!({
            "settled": self.meshes.streamer().is_settled(),
            "patches": progress.drawn,
            "pending": progress.pending,
            "failure": progress.failure.map(|failure| failure.to_string()),
        }))
    }

    pub fn triangles() -> Vec<u16> {
        PatchMesh::triangles().flatten().collect()
    }
}
