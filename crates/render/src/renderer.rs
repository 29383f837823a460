//! The order of a frame.

use std::sync::Arc;

use farpoint_tasks::Pool;
use farpoint_universe::Universe;
use farpoint_view::{Histogram, Scene, TerrainStatus, Viewport};

use crate::bodies::Bodies;
use crate::craft::Crafts;
use crate::frame::FrameGroup;
use crate::ground::Ground;
use crate::labels::Labels;
use crate::pipeline::texture;
use crate::post::Post;
use crate::sky::Sky;
use crate::targets::Targets;
use crate::{Gpu, Picture, RenderError};

/// What makes heightfields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Producer {
    /// The tile kernel on a real GPU, and the pool where drawing is in software.
    #[default]
    Auto,
    /// The worker pool, whose field is the canonical one.
    Cpu,
    /// The tile kernel.
    Gpu,
}

/// How a [`Renderer`] works. None of it can change the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// What makes heightfields.
    pub producer: Producer,
    /// The pool's threads.
    pub workers: usize,
    /// The most pixels that a cell of a heightfield may cover. Less is finer and slower.
    pub cell_pixels: f64,
}

impl Default for Options {
    fn default() -> Self {
        Self { producer: Producer::Auto, workers: 2, cell_pixels: 4.0 }
    }
}

/// Draws [`Scene`]s, and keeps what one frame can lend the next.
pub struct Renderer {
    gpu: Gpu,
    frame: FrameGroup,
    targets: Option<Targets>,
    sky: Sky,
    bodies: Bodies,
    ground: Ground,
    crafts: Crafts,
    post: Post,
    labels: Labels,
}

impl Renderer {
    /// A renderer on a device.
    pub fn new(gpu: &Gpu, options: Options) -> Self {
        let frame = FrameGroup::new(gpu);
        let bodies = Bodies::new(gpu, &frame);
        let ground = Ground::new(gpu, &frame, &bodies, options);
        Self {
            gpu: gpu.clone(),
            targets: None,
            sky: Sky::new(gpu, &frame),
            crafts: Crafts::new(gpu, &frame, &bodies, &ground),
            post: Post::new(gpu, &frame),
            labels: Labels::new(gpu),
            ground,
            bodies,
            frame,
        }
    }

    /// Has `hire` make each universe's pool in place of the renderer's own threads, as on a page. Its
    /// workers need that universe's [`HeightfieldTask`](farpoint_universe::heightfields::HeightfieldTask).
    /// Call it before the first scene.
    pub fn set_workers(&mut self, hire: impl Fn(&Universe) -> Pool + Send + Sync + 'static) {
        self.ground.hire = Arc::new(hire);
    }

    /// Moves the work that spans frames along, without drawing or waiting. [`draw`](Self::draw) does
    /// it too.
    pub fn stream(&mut self, scene: &Scene) {
        // Clouds wait for the ground, which may need the GPU.
        if self.ground.is_settled() {
            let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
            self.frame.prepare(&self.gpu, scene);
            self.bodies.prepare(&self.gpu, &mut encoder, &self.frame, scene, false);
            self.gpu.queue.submit([encoder.finish()]);
        }
        self.ground.stream(&self.gpu, scene);
    }

    /// Whether the ground and the clouds of the latest scene are all there.
    pub fn is_settled(&self) -> bool {
        self.ground.is_settled() && self.bodies.is_painted()
    }

    /// How the ground is streaming, for a [`RenderHost`](farpoint_view::RenderHost).
    pub fn terrain(&self) -> TerrainStatus {
        self.ground.status()
    }

    /// Draws a frame onto a texture of the scene's size, with whatever terrain is ready.
    pub fn draw(&mut self, scene: &Scene, onto: &wgpu::Texture) {
        self.draw_frame(scene, onto, false);
    }

    /// The light of a recent frame whose exposure asked for it. Each is given once.
    pub fn take_histogram(&mut self) -> Option<Histogram> {
        self.post.take_histogram(&self.gpu)
    }

    /// Waits for the terrain to settle, then draws a frame into memory.
    pub fn picture(&mut self, scene: &Scene) -> Result<Picture, RenderError> {
        let Viewport { width, height, .. } = scene.viewport;
        let limit = self.gpu.device.limits().max_texture_dimension_2d;
        if ![width, height].iter().all(|side| (1..=limit).contains(side)) {
            return Err(RenderError::Size { width, height, limit });
        }
        self.ground.settle(&self.gpu, scene);
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let onto = texture(&self.gpu, [width, height, 1], 1, Picture::FORMAT, usage);
        self.draw_frame(scene, &onto, true);
        Picture::read(&self.gpu, &onto)
    }

    /// A `still` frame finishes all that would otherwise be spread over several.
    fn draw_frame(&mut self, scene: &Scene, onto: &wgpu::Texture, still: bool) {
        self.ground.stream(&self.gpu, scene);
        let (gpu, size) = (&self.gpu, [scene.viewport.width, scene.viewport.height]);
        let kept = self.targets.take().filter(|targets| targets.size == size);
        let targets = &*self.targets.insert(kept.unwrap_or_else(|| Targets::new(gpu, size)));
        let mut encoder = gpu.device.create_command_encoder(&Default::default());

        self.frame.prepare(gpu, scene);
        self.sky.prepare(gpu, &mut encoder, &self.frame, scene, still);
        self.bodies.prepare(gpu, &mut encoder, &self.frame, scene, still);
        self.crafts.prepare(gpu, scene);
        self.ground.prepare(gpu, &mut encoder, scene, &self.crafts);

        let mut pass = targets.begin(&mut encoder);
        pass.set_bind_group(0, &self.frame.group, &[]);
        self.crafts.draw_hulls(&mut pass, &self.bodies, &self.ground);
        self.ground.draw(&mut pass, &self.bodies);
        self.sky.draw(&mut pass);
        self.bodies.draw(&mut pass, |body| self.ground.covers(body));
        self.crafts.draw_glows(&mut pass);
        drop(pass);

        self.post.finish(gpu, &mut encoder, &self.frame, scene, targets, onto);
        self.labels.draw(gpu, &mut encoder, &self.frame, scene, onto);
        gpu.queue.submit([encoder.finish()]);
    }
}
