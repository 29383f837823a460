//! Globes, air, clouds and rings.

mod bands;
mod billows;
mod climate;
mod look;
mod optics;
mod rings;
mod skin;
mod stock;
mod tables;
mod uniform;
mod upload;

use std::cell::OnceCell;
use std::collections::BTreeMap;

use farpoint_galaxy::SystemId;
use farpoint_math::portable::max;
use farpoint_procedural::Seed;
use farpoint_universe::{Body, BodyId};
use farpoint_view::{BodyView, Scene};

use self::look::Look;
use self::stock::Stock;
use self::uniform::Uniform;
use crate::Gpu;
use crate::frame::{self, FrameGroup};
use crate::pipeline::{MULTIPLY, OVER, Pipeline, shader, uniform_buffer};

/// Group 1 and its functions. It follows `frame::WGSL`.
pub(crate) const WGSL: &str = concat!(
    include_str!("medium.wgsl"),
    include_str!("body.wgsl"),
    include_str!("shadows.wgsl"),
    include_str!("clouds.wgsl"),
    include_str!("air.wgsl"),
);

/// A body with a smaller radius than this is only a point of light.
const LEAST_PIXELS: f64 = 0.3;
/// The looks of bodies out of sight are kept, up to this many.
const SPARE_LOOKS: usize = 2;
/// The texels of skin painted in a frame: on a real GPU, and in software.
const PAINT_BUDGET: [u32; 2] = [1 << 18, 1 << 15];

/// The steps of drawing one body, from back to front.
#[derive(Clone, Copy)]
enum Layer {
    FarRings,
    Tint,
    Sky,
    Globe,
    NearRings,
}

pub(crate) struct Bodies {
    pub layout: wgpu::BindGroupLayout,
    gpu: Gpu,
    frame_layout: wgpu::BindGroupLayout,
    stock: Stock,
    nowhere: wgpu::BindGroup,
    /// Each with its body's seed, which tells it from a body of another universe.
    looks: BTreeMap<BodyId, (Seed, Look)>,
    /// From far to near.
    shown: Vec<(BodyId, Uniform)>,
    frames: u64,
    module: OnceCell<wgpu::ShaderModule>,
    pipelines: [OnceCell<wgpu::RenderPipeline>; 5],
}

impl Bodies {
    pub fn new(gpu: &Gpu, frame: &FrameGroup) -> Self {
        let (stock, buffer) = (Stock::new(gpu), uniform_buffer::<Uniform>(gpu));
        gpu.queue.write_buffer(&buffer, 0, bytemuck::bytes_of(&Uniform::nowhere()));
        Self {
            layout: stock.layout.clone(),
            gpu: gpu.clone(),
            frame_layout: frame.layout.clone(),
            nowhere: look::group(gpu, &stock.layout, &buffer, &stock.blanks()),
            stock,
            looks: BTreeMap::new(),
            shown: Vec::new(),
            frames: 0,
            module: OnceCell::new(),
            pipelines: Default::default(),
        }
    }

    /// Group 1 for a body. With none, or one too small to see, it has no light, air or shadow.
    pub fn group(&self, body: Option<BodyId>) -> &wgpu::BindGroup {
        let look = body.and_then(|body| self.looks.get(&body)).map(|(_, look)| look);
        look.filter(|look| look.wanted == self.frames).map_or(&self.nowhere, |look| &look.group)
    }

    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        frame: &FrameGroup,
        scene: &Scene,
        still: bool,
    ) {
        self.frames += 1;
        self.shown.clear();
        let scale = scene.lens.pixels_per_radian(scene.viewport);
        let pixels = |view: &BodyView| scale * view.radius / max(view.offset.length(), view.radius);
        let mut budget =
            if still { u32::MAX } else { PAINT_BUDGET[usize::from(gpu.is_software())] };
        // The nearest is the first to be painted.
        for view in scene.bodies.iter().rev() {
            if view.light.is_none() || pixels(view) < LEAST_PIXELS {
                continue;
            }
            let body = scene.universe.body(view.id);
            if self.looks.get(&view.id).is_none_or(|(seed, _)| *seed != body.seed()) {
                let look = Look::new(gpu, encoder, frame, &mut self.stock, &body);
                self.looks.insert(view.id, (body.seed(), look));
            }
            let Some((_, look)) = self.looks.get_mut(&view.id) else { continue };
            let uniform = look.fixed.seen(scene, view);
            look.wanted = self.frames;
            if still {
                look.start_afresh();
            }
            look.refine(gpu, encoder, frame, &mut self.stock, pixels(view), &mut budget);
            gpu.queue.write_buffer(&look.buffer, 0, bytemuck::bytes_of(&uniform));
            self.shown.push((view.id, uniform));
        }
        self.shown.reverse();
        self.forget_the_stalest();
    }

    /// Whether every body of the last frame has the skin that suits its size.
    pub fn is_painted(&self) -> bool {
        self.looks.values().all(|(_, look)| look.wanted != self.frames || look.is_painted())
    }

    fn forget_the_stalest(&mut self) {
        while self.looks.len() > self.shown.len() + SPARE_LOOKS {
            let stalest = self.looks.iter().min_by_key(|(_, (_, look))| look.wanted);
            let Some((&id, _)) = stalest else { return };
            self.looks.remove(&id);
        }
    }

    /// Draws over the sky, and around whatever has written depth. A body that `has_ground` gets no globe.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, has_ground: impl Fn(BodyId) -> bool) {
        for (id, seen) in &self.shown {
            let layers = [
                (Layer::FarRings, seen.shows_rings()),
                (Layer::Tint, seen.shows_air()),
                (Layer::Sky, seen.shows_air()),
                (Layer::Globe, seen.shows_globe() && !has_ground(*id)),
                (Layer::NearRings, seen.shows_rings()),
            ];
            for (layer, _) in layers.into_iter().filter(|(_, is_shown)| *is_shown) {
                pass.set_pipeline(self.pipeline(layer));
                pass.set_bind_group(1, self.group(Some(*id)), &[]);
                pass.draw(0..4, 0..1);
            }
        }
    }

    fn pipeline(&self, layer: Layer) -> &wgpu::RenderPipeline {
        self.pipelines[layer as usize].get_or_init(|| {
            let sources = [frame::WGSL, WGSL, include_str!("globe.wgsl")];
            let module = self.module.get_or_init(|| shader(&self.gpu, "globes", &sources));
            let groups = [&self.frame_layout, &self.layout];
            let start = |entries| Pipeline::scene(module, entries, &groups).strips();
            match layer {
                Layer::FarRings => start(["around_rings", "far_rings"]).blended(OVER),
                Layer::Tint => start(["around_globe", "tint"]).blended(MULTIPLY),
                Layer::Sky => start(["around_globe", "sky"]).blended(OVER),
                Layer::Globe => Pipeline { blend: Some(OVER), ..start(["around_globe", "globe"]) },
                Layer::NearRings => start(["around_rings", "near_rings"]).blended(OVER),
            }
            .build(&self.gpu)
        })
    }
}

/// Its name, if it is one of the Solar System's and so has a known face.
fn sol_name(body: &Body) -> Option<&str> {
    (body.system() == SystemId::SOL).then(|| body.name())
}
