//! Terrain meshes for another renderer.

use farpoint::Universe;
use farpoint::tasks::WorkerPort;
use farpoint::universe::heightfields::PooledSource;
use farpoint::view::ground::{Detail, Node, PatchMesh, Streamer, Tile};
use farpoint::view::{BodyView, Scene};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::scene::matrix;
use crate::{Crew, Fault, RawSession, to_js};

struct Slot {
    tile: Tile,
    /// With the morph that it was built for.
    mesh: Option<([f32; 4], PatchMesh)>,
}

#[wasm_bindgen]
pub struct RawGround {
    crew: Crew,
    streamer: Streamer<PooledSource<Box<dyn WorkerPort + Send>>>,
    slots: Vec<Option<Slot>>,
}

#[wasm_bindgen]
impl RawGround {
    #[wasm_bindgen(constructor)]
    pub fn new(crew: Crew, cell_pixels: f64, slots: usize) -> Self {
        let mut detail = Detail::default();
        (detail.cell_pixels, detail.slots) = (cell_pixels, slots);
        let streamer = Streamer::new(detail);
        Self { crew, slots: (0..streamer.detail().slots).map(|_| None).collect(), streamer }
    }

    /// Streams for a session's latest scene. For each patch in view it gives its slot, its body's place
    /// among the scene's, 1 if its mesh is new, and its matrix.
    pub fn update(&mut self, session: &RawSession) -> Result<Vec<f64>, Fault> {
        let scene = latest(session)?;
        let open = |universe: &Universe| PooledSource::new(universe, self.crew.pool(universe));
        let keep = |slot: usize, tile| self.slots[slot] = Some(Slot { tile, mesh: None });
        self.streamer.update(scene, open, keep);

        let mut rows = Vec::new();
        for (place, body) in scene.bodies.iter().enumerate() {
            let leaves = self.streamer.selection(body.id).map_or(&[][..], |all| all.leaves());
            for leaf in leaves.iter().filter(|leaf| leaf.in_view) {
                let Some(slot) = &mut self.slots[leaf.slot] else { continue };
                let (mesh, is_new) = slot.placed(leaf, body, scene);
                rows.extend([leaf.slot as f64, place as f64, f64::from(u8::from(is_new))]);
                rows.extend(matrix(mesh.placement, mesh.orientation, 1.0));
            }
        }
        Ok(rows)
    }

    /// A patch's positions, then its normals, then its linear albedos.
    pub fn vertices(&self, session: &RawSession, slot: usize, body: usize) -> Option<Vec<f32>> {
        let (scene, (_, mesh)) =
            (session.scene.as_ref()?, self.slots.get(slot)?.as_ref()?.mesh.as_ref()?);
        let palette = scene.universe.body(scene.bodies.get(body)?.id).terrain()?.palette();
        let albedos: Vec<_> = mesh.covers.iter().map(|&cover| palette.albedo(cover)).collect();
        Some([&mesh.positions[..], &mesh.normals, &albedos].map(<[_]>::as_flattened).concat())
    }

    pub fn status(&self) -> JsValue {
        let progress = self.streamer.progress();
        to_js(&json!({
            "settled": self.streamer.is_settled(),
            "patches": progress.drawn,
            "pending": progress.pending,
            "failure": progress.failure.map(|failure| failure.to_string()),
        }))
    }

    pub fn triangles() -> Vec<u16> {
        PatchMesh::triangles().flatten().collect()
    }
}

impl Slot {
    /// Its mesh in a scene, and whether that had to be built.
    fn placed(&mut self, leaf: &Node, body: &BodyView, scene: &Scene) -> (&PatchMesh, bool) {
        self.mesh.take_if(|(detail, _)| *detail != leaf.detail);
        let is_new = self.mesh.is_none();
        let build = || (leaf.detail, PatchMesh::new(&self.tile, leaf, body, scene));
        let (_, mesh) = self.mesh.get_or_insert_with(build);
        mesh.follow(body, scene);
        (mesh, is_new)
    }
}

fn latest(session: &RawSession) -> Result<&Scene, Fault> {
    session
        .scene
        .as_ref()
        .ok_or_else(|| Fault::new("the session has no scene yet; call `scene` first"))
}
