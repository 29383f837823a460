//! The craft that are large enough to have a shape, drawn in instances of each mesh.

use core::ops::Range;
use std::collections::BTreeMap;

use bytemuck::{Pod, Zeroable};
use farpoint_math::portable::min;
use farpoint_sim::Deck;
use farpoint_universe::BodyId;
use farpoint_view::{CraftView, Scene};
use wgpu::vertex_attr_array;

use super::mesh::Corner;
use super::{deck, glow, ship};
use crate::Gpu;
use crate::bodies::{self, Bodies};
use crate::frame::{self, FrameGroup, quaternion, with_w};
use crate::ground::{CASTER_WGSL, SHADOW_WGSL, ShadowMaps};
use crate::pipeline::{Instances, Pipeline, shader};

const BUFFERS: &[Option<wgpu::VertexBufferLayout<'static>>] = &[
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Corner>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Uint32],
    }),
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Hull>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &vertex_attr_array![
            4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32x4, 8 => Float32x4
        ],
    }),
];
/// Enhanced exposure gives every side of a craft this much light, where sunlit white has about 3.6.
const FILL: f32 = 0.09;

/// `Hull` in `placed.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Hull {
    place: [f32; 4],
    turn: [f32; 4],
    sun: [f32; 4],
    light: [f32; 4],
    livery: [f32; 4],
}

impl Hull {
    fn of(craft: &CraftView, scene: &Scene) -> Self {
        let exposed = |lux: f64| min(lux * scene.exposure.multiplier, 1e12) as f32;
        let light = craft.light.map(|it| it.colour.map(|part| part * exposed(it.illuminance)));
        let ([r, g, b], [red, green, blue]) = (light.unwrap_or_default(), craft.colour);
        Self {
            place: with_w(craft.offset, if has_hull(craft) { 1.0 } else { craft.radius }),
            turn: quaternion(craft.orientation),
            sun: craft.light.map_or([0.0, 1.0, 0.0, 0.0], |light| with_w(light.direction, 0.0)),
            light: [r, g, b, if scene.exposure.enhanced { FILL } else { 0.0 }],
            livery: [red, green, blue, glow(scene)],
        }
    }
}

/// Whether it is drawn from its own grids.
pub(super) fn has_hull(craft: &CraftView) -> bool {
    hull_of(craft).is_some()
}

fn hull_of(craft: &CraftView) -> Option<&Deck> {
    let has_solids = |deck: &&Deck| deck.grids().grids().any(|it| deck.solidity(it.id()).is_some());
    craft.deck.as_ref().filter(has_solids)
}

/// Clones of a deck share an address until one is edited. The ship's is zero.
fn address_of(craft: &CraftView) -> usize {
    hull_of(craft).map_or(0, |deck| core::ptr::from_ref(deck.grids()).addr())
}

struct Model {
    corners: Instances,
    /// Keeps the address from being given to another.
    _deck: Option<Deck>,
}

pub(super) struct Hulls {
    lit: wgpu::RenderPipeline,
    cast: wgpu::RenderPipeline,
    /// By address.
    models: BTreeMap<usize, Model>,
    batches: Vec<(usize, Option<BodyId>, Range<u32>)>,
    instances: Instances,
}

impl Hulls {
    pub fn new(gpu: &Gpu, frame: &FrameGroup, bodies: &Bodies, shadows: &ShadowMaps) -> Self {
        const PLACED: &str = include_str!("placed.wgsl");
        let sources = [frame::WGSL, bodies::WGSL, SHADOW_WGSL, PLACED, include_str!("hulls.wgsl")];
        let (module, groups) =
            (shader(gpu, "hulls", &sources), [&frame.layout, &bodies.layout, &shadows.layout]);
        let mut lit = Pipeline::scene(&module, ["hull_vertex", "hull_fragment"], &groups);
        (lit.buffers, lit.primitive.cull_mode) = (BUFFERS, Some(wgpu::Face::Back));

        let module = shader(gpu, "hull shadows", &[CASTER_WGSL, PLACED, include_str!("cast.wgsl")]);
        let groups = [&shadows.caster_layout];
        let cast =
            Pipeline { buffers: BUFFERS, ..ShadowMaps::caster(&module, "hull_shadow", &groups) };
        Self {
            lit: lit.build(gpu),
            cast: cast.build(gpu),
            models: BTreeMap::new(),
            batches: Vec::new(),
            instances: Instances::default(),
        }
    }

    pub fn prepare(&mut self, gpu: &Gpu, scene: &Scene, mut crafts: Vec<&CraftView>) {
        let key = |craft: &CraftView| (address_of(craft), craft.body);
        crafts.sort_by_cached_key(|craft| key(craft));
        let (mut kept, mut start) = (core::mem::take(&mut self.models), 0);
        self.models.extend(kept.remove_entry(&0));
        self.batches.clear();
        for batch in crafts.chunk_by(|a, b| key(a) == key(b)) {
            let ((address, body), end) = (key(batch[0]), start + batch.len() as u32);
            let model =
                || kept.remove(&address).unwrap_or_else(|| Model::new(gpu, hull_of(batch[0])));
            self.models.entry(address).or_insert_with(model);
            self.batches.push((address, body, start..end));
            start = end;
        }
        let hulls: Vec<_> = crafts.iter().map(|craft| Hull::of(craft, scene)).collect();
        self.instances.write(gpu, &hulls);
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, bodies: &Bodies, shadows: &ShadowMaps) {
        self.draw_with(pass, &self.lit, |pass, body| {
            pass.set_bind_group(1, bodies.group(body), &[]);
            pass.set_bind_group(2, &shadows.group, &[]);
        });
    }

    pub fn draw_shadows(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.draw_with(pass, &self.cast, |_, _| {});
    }

    fn draw_with(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        pipeline: &wgpu::RenderPipeline,
        bind: impl Fn(&mut wgpu::RenderPass<'_>, Option<BodyId>),
    ) {
        if self.instances.bind(pass, 1).is_none() {
            return;
        }
        pass.set_pipeline(pipeline);
        for (address, body, hulls) in &self.batches {
            if let Some(corners) = self.models[address].corners.bind(pass, 0) {
                bind(pass, *body);
                pass.draw(0..corners, hulls.clone());
            }
        }
    }
}

impl Model {
    fn new(gpu: &Gpu, deck: Option<&Deck>) -> Self {
        let mut corners = Instances::default();
        corners.write(gpu, &deck.map_or_else(ship::ship, deck::mesh_of).corners);
        Self { corners, _deck: deck.cloned() }
    }
}
