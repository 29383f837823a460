//! Streamed terrain, its shadows and its seas.

mod atlas;
mod leaves;
mod maps;
mod materials;
mod patterns;
mod producer;
mod shadows;
mod surface;

use core::ops::Range;

use farpoint_universe::{BodyId, Universe};
use farpoint_view::ground::{Detail, Streamer, Tile};
use farpoint_view::{Scene, TerrainStatus};

use self::atlas::Atlas;
use self::leaves::{Leaf, Leaves};
use self::materials::Materials;
use self::producer::{Hire, Source};
use self::shadows::Casters;
pub(crate) use self::shadows::ShadowMaps;
use crate::bodies::{self, Bodies};
use crate::craft::Crafts;
use crate::frame::{self, FrameGroup};
use crate::pipeline::{Pipeline, shader};
use crate::{Gpu, Options};

/// Group 2 and `shadow(offset, normal)`, for whatever receives shadows.
pub(crate) const SHADOW_WGSL: &str = include_str!("shadows/receive.wgsl");
/// Group 0 of a shadow pass and `project_shadow(offset)`. It takes the place of `frame::WGSL`.
pub(crate) const CASTER_WGSL: &str =
    concat!(include_str!("shadows/cast.wgsl"), include_str!("../turn.wgsl"));

/// Cells of fewer pixels than this get more slots and sharper shadows.
const FINE_CELLS: f64 = 3.0;

/// One body's part of a frame.
struct Batch {
    body: BodyId,
    material: wgpu::BindGroup,
    leaves: Range<u32>,
}

pub(crate) struct Ground {
    pub shadows: ShadowMaps,
    pub hire: Hire,
    options: Options,
    streamer: Streamer<Source>,
    atlas: Atlas,
    leaves: Leaves,
    materials: Materials,
    casters: Casters,
    tiles: wgpu::RenderPipeline,
    batches: Vec<Batch>,
    /// The count of the eye's cuts that the shadows were drawn for, unless they must start afresh.
    cuts: Option<u64>,
}

impl Ground {
    pub fn new(gpu: &Gpu, frame: &FrameGroup, bodies: &Bodies, options: Options) -> Self {
        let is_fine = options.cell_pixels < FINE_CELLS;
        let mut detail = Detail::default();
        detail.cell_pixels = options.cell_pixels;
        detail.slots *= if is_fine { 2 } else { 1 };
        let shadows = ShadowMaps::new(gpu, if is_fine { 2048 } else { 1280 });
        let atlas = Atlas::new(gpu, detail.slots);
        let materials = Materials::new(gpu, &atlas);

        let sources = [
            frame::WGSL,
            bodies::WGSL,
            SHADOW_WGSL,
            include_str!("mesh.wgsl"),
            include_str!("surface.wgsl"),
            include_str!("patterns.wgsl"),
            include_str!("land.wgsl"),
            include_str!("sea.wgsl"),
            include_str!("tiles.wgsl"),
        ];
        let module = shader(gpu, "ground", &sources);
        let groups = [&frame.layout, &bodies.layout, &shadows.layout, &materials.layout];
        let mut tiles = Pipeline::scene(&module, ["tile_vertex", "tile_fragment"], &groups);
        tiles.buffers = &[Some(Leaf::LAYOUT)];
        tiles.primitive.cull_mode = Some(wgpu::Face::Back);
        Self {
            tiles: tiles.build(gpu),
            casters: Casters::new(gpu, &shadows, &atlas),
            leaves: Leaves::new(gpu, detail.slots),
            streamer: Streamer::new(detail),
            batches: Vec::new(),
            cuts: None,
            hire: producer::own_workers(options.workers),
            shadows,
            options,
            atlas,
            materials,
        }
    }

    pub fn stream(&mut self, gpu: &Gpu, scene: &Scene) {
        self.fetch(gpu, scene, false);
        for body in scene.bodies.iter().filter(|body| self.streamer.selection(body.id).is_some()) {
            scene.universe.body(body.id).terrain().inspect(|it| self.materials.expect(it));
        }
        self.materials.load(gpu);
    }

    pub fn settle(&mut self, gpu: &Gpu, scene: &Scene) {
        self.fetch(gpu, scene, true);
        self.stream(gpu, scene);
        while !self.materials.is_loaded() {
            producer::pause(gpu);
            self.materials.load(gpu);
        }
        self.cuts = None;
    }

    fn fetch(&mut self, gpu: &Gpu, scene: &Scene, all: bool) {
        let open = |universe: &Universe| {
            self.cuts = None;
            Source::open(gpu, universe, self.options, &self.hire)
        };
        let keep = |slot: usize, tile: Tile| {
            self.atlas.write(gpu, slot, &tile);
            self.leaves.keep(slot, &tile);
        };
        match all {
            true => self.streamer.settle(scene, open, keep, || producer::pause(gpu)),
            false => self.streamer.update(scene, open, keep),
        }
    }

    pub fn is_settled(&self) -> bool {
        self.streamer.is_settled() && self.materials.is_loaded()
    }

    pub fn status(&self) -> TerrainStatus {
        let (tiles, mut status) = (self.streamer.progress(), TerrainStatus::default());
        status.producer = self.streamer.source().map_or("none", Source::name);
        (status.settled, status.level) = (self.is_settled(), tiles.deepest);
        (status.patches, status.pending, status.cached) =
            (tiles.drawn, tiles.pending, tiles.cached);
        status
    }

    /// Whether a body's patches stand in for its globe.
    pub fn covers(&self, body: BodyId) -> bool {
        self.streamer.selection(body).is_some()
    }

    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        scene: &Scene,
        crafts: &Crafts,
    ) {
        self.batches.clear();
        self.materials.retain(|body| self.streamer.selection(body).is_some());
        let mut nearest = None;
        for body in scene.bodies.iter().rev() {
            let Some(selection) = self.streamer.selection(body.id) else { continue };
            let in_view = selection.leaves().iter().filter(|leaf| leaf.in_view);
            let leaves = self.leaves.list(in_view, body.eye);
            if let Some(terrain) =
                scene.universe.body(body.id).terrain().filter(|_| !leaves.is_empty())
            {
                let material =
                    self.materials.group(gpu, body.id, terrain, scene.exposure.multiplier);
                self.batches.push(Batch { body: body.id, material, leaves });
                nearest.get_or_insert((body, selection));
            }
        }
        let afresh = self.cuts.replace(scene.eye.cuts) != Some(scene.eye.cuts);
        self.casters.plan(scene, nearest, &self.shadows, &mut self.leaves, afresh);
        self.leaves.upload(gpu);
        self.casters.draw_ground(gpu, encoder, &self.shadows, &self.leaves);
        self.casters.draw_crafts(gpu, encoder, &self.shadows, scene, crafts);
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, bodies: &Bodies) {
        for batch in &self.batches {
            pass.set_pipeline(&self.tiles);
            pass.set_bind_group(1, bodies.group(Some(batch.body)), &[]);
            pass.set_bind_group(2, &self.shadows.group, &[]);
            pass.set_bind_group(3, &batch.material, &[]);
            self.leaves.draw(pass, batch.leaves.clone(), true);
        }
    }
}
