//! Group 3 for each body that has terrain.

use std::collections::BTreeMap;

use farpoint_terrain::{Survey, Terrain};
use farpoint_universe::BodyId;
use wgpu::TextureViewDimension::{D2, D2Array};

use super::atlas::Atlas;
use super::maps::Map;
use super::patterns;
use super::surface::Surface;
use crate::Gpu;
use crate::pipeline::{Binding, bind, layout, texture, uniform_buffer};

/// The atlas of rises, whose single floats cannot be filtered.
pub(super) const RISES: Binding = Binding::Other(wgpu::BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Float { filterable: false },
    view_dimension: D2Array,
    multisampled: false,
});

struct Material {
    buffer: wgpu::Buffer,
    group: wgpu::BindGroup,
    map: Option<Survey>,
}

pub(super) struct Materials {
    pub layout: wgpu::BindGroupLayout,
    /// Rises, slopes, covers and patterns.
    shared: [wgpu::TextureView; 4],
    no_map: wgpu::TextureView,
    maps: Vec<Map>,
    bodies: BTreeMap<BodyId, Material>,
}

impl Materials {
    pub fn new(gpu: &Gpu, atlas: &Atlas) -> Self {
        let (array, flat) = (Binding::Texture(D2Array), Binding::Texture(D2));
        let [rises, slopes, covers] = [&atlas.rises, &atlas.slopes, &atlas.covers]
            .map(|pages| pages.create_view(&Default::default()));
        let blank =
            texture(gpu, [1; 3], 1, wgpu::TextureFormat::R8Unorm, wgpu::TextureUsages::empty());
        Self {
            layout: layout(gpu, &[Binding::Uniform, RISES, array, array, array, flat, flat]),
            shared: [rises, slopes, covers, patterns::bake(gpu)],
            no_map: blank.create_view(&Default::default()),
            maps: Vec::new(),
            bodies: BTreeMap::new(),
        }
    }

    /// Starts on a terrain's real map, if it has one.
    pub fn expect(&mut self, terrain: &Terrain) {
        let is_new = |survey: &Survey| self.maps.iter().all(|map| map.survey() != *survey);
        self.maps.extend(terrain.facts().survey.filter(is_new).map(Map::new));
    }

    pub fn load(&mut self, gpu: &Gpu) {
        self.maps.iter_mut().for_each(|map| map.advance(gpu));
    }

    pub fn is_loaded(&self) -> bool {
        self.maps.iter().all(|map| map.views().is_some())
    }

    /// A body's group for this frame. `exposure` multiplies its glow.
    pub fn group(
        &mut self,
        gpu: &Gpu,
        body: BodyId,
        terrain: &Terrain,
        exposure: f64,
    ) -> wgpu::BindGroup {
        let survey = terrain.facts().survey;
        let views = self.maps.iter().find(|map| Some(map.survey()) == survey).and_then(Map::views);
        let map = views.and(survey);
        let material =
            self.bodies.remove(&body).filter(|kept| kept.map == map).unwrap_or_else(|| {
                let ([a, b, c, d], [luma, chroma]) =
                    (&self.shared, views.unwrap_or([&self.no_map; 2]));
                let buffer = uniform_buffer::<Surface>(gpu);
                let group = bind(gpu, &self.layout, &[&buffer, a, b, c, d, luma, chroma]);
                Material { buffer, group, map }
            });
        let surface = Surface::new(terrain, map, exposure, gpu.is_software());
        gpu.queue.write_buffer(&material.buffer, 0, bytemuck::bytes_of(&surface));
        self.bodies.entry(body).or_insert(material).group.clone()
    }

    pub fn retain(&mut self, is_needed: impl Fn(BodyId) -> bool) {
        self.bodies.retain(|&body, _| is_needed(body));
    }
}
