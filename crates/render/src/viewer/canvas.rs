//! The world and the panels, onto one texture.

use egui::epaint::textures::TexturesDelta;
use egui::epaint::{ImageDelta, TextureAtlas};
use egui::{ClippedPrimitive, Color32, Mesh, Pos2, Rect, TextureId, pos2};
use egui_wgpu::ScreenDescriptor;
use farpoint_view::Scene;

use crate::pipeline::{pass_over, texture};
use crate::{Gpu, Options, Picture, Renderer};

/// What egui has made since the last drawing.
#[derive(Default)]
pub(super) struct Overlay {
    pub primitives: Vec<ClippedPrimitive>,
    pub textures: TexturesDelta,
    pub pixels_per_point: f32,
}

impl Overlay {
    /// Has the next drawing upload the letters whole, for a device that has none of them.
    pub fn send_again(&mut self, context: &egui::Context) {
        if context.cumulative_pass_nr() > 0 {
            let letters = context.fonts(|fonts| fonts.image());
            let whole = ImageDelta::full(letters, TextureAtlas::texture_options());
            self.textures.push(TextureId::default(), whole);
        }
    }
}

impl Drop for Overlay {
    /// egui asserts that its textures are never dropped unseen.
    fn drop(&mut self) {
        self.textures.clear();
    }
}

pub(super) struct Canvas {
    pub renderer: Renderer,
    gpu: Gpu,
    /// Made for the format of the first texture that is drawn on.
    panels: Option<egui_wgpu::Renderer>,
    /// Where the world is drawn when it has fewer pixels than the panels.
    reduced: Option<(wgpu::Texture, TextureId)>,
}

impl Canvas {
    pub fn new(gpu: &Gpu, options: Options) -> Self {
        Self {
            renderer: Renderer::new(gpu, options),
            gpu: gpu.clone(),
            panels: None,
            reduced: None,
        }
    }

    pub fn draw(&mut self, scene: &Scene, overlay: &mut Overlay, onto: &wgpu::Texture) {
        let new = || egui_wgpu::Renderer::new(self.gpu.device(), onto.format(), Default::default());
        let mut panels = self.panels.take().unwrap_or_else(new);
        let mut primitives = core::mem::take(&mut overlay.primitives);
        let size = [onto.width(), onto.height()];
        if size_of(scene) == size {
            self.renderer.draw(scene, onto);
        } else {
            let corner = pos2(size[0] as f32, size[1] as f32) / overlay.pixels_per_point;
            primitives.insert(0, backdrop(self.draw_reduced(scene, &mut panels), corner));
        }
        self.paint(&mut panels, &primitives, overlay, onto);
        self.panels = Some(panels);
    }

    fn draw_reduced(&mut self, scene: &Scene, panels: &mut egui_wgpu::Renderer) -> TextureId {
        let [width, height] = size_of(scene);
        let is_stale =
            |(old, _): &mut (wgpu::Texture, _)| [old.width(), old.height()] != [width, height];
        self.reduced.take_if(is_stale).inspect(|(_, id)| panels.free_texture(id));
        let (reduced, id) = self.reduced.get_or_insert_with(|| {
            let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
            let new = texture(&self.gpu, [width, height, 1], 1, Picture::FORMAT, usage);
            let view = new.create_view(&Default::default());
            (
                new,
                panels.register_native_texture(self.gpu.device(), &view, wgpu::FilterMode::Linear),
            )
        });
        self.renderer.draw(scene, reduced);
        *id
    }

    fn paint(
        &self,
        panels: &mut egui_wgpu::Renderer,
        primitives: &[ClippedPrimitive],
        overlay: &mut Overlay,
        onto: &wgpu::Texture,
    ) {
        let (device, queue) = (self.gpu.device(), self.gpu.queue());
        for (id, changes) in overlay.textures.set.drain() {
            changes.iter().for_each(|change| panels.update_texture(device, queue, id, change));
        }
        let screen = ScreenDescriptor {
            size_in_pixels: [onto.width(), onto.height()],
            pixels_per_point: overlay.pixels_per_point,
        };
        let mut encoder = device.create_command_encoder(&Default::default());
        let uploads = panels.update_buffers(device, queue, &mut encoder, primitives, &screen);
        let pass = pass_over(&mut encoder, &onto.create_view(&Default::default()));
        panels.render(&mut pass.forget_lifetime(), primitives, &screen);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        overlay.textures.free.drain().for_each(|id| panels.free_texture(&id));
    }
}

fn size_of(scene: &Scene) -> [u32; 2] {
    [scene.viewport.width, scene.viewport.height]
}

/// A texture stretched from the top left to a corner.
fn backdrop(texture: TextureId, corner: Pos2) -> ClippedPrimitive {
    let [rect, whole] = [corner, pos2(1.0, 1.0)].map(|far| Rect::from_min_max(Pos2::ZERO, far));
    let mut mesh = Mesh::with_texture(texture);
    mesh.add_rect_with_uv(rect, whole, Color32::WHITE);
    ClippedPrimitive { clip_rect: rect, primitive: egui::epaint::Primitive::Mesh(mesh) }
}
